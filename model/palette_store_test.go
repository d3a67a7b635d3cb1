package model

import (
	"encoding/json"
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/internal/ledger"
)

func ledgerVersion(t *testing.T, w *Workspace) int {
	t.Helper()
	var head struct{ Version int }
	check(t, json.Unmarshal(testkit.ReadFile(t, pathIn(w, ledger.Name)), &head))
	return head.Version
}

// Crate has palettes of its own, and Knight borrows the bank's.
func TestAPaletteIsStoredLikeATexture(t *testing.T) {
	for sheet, id := range map[string]string{"Crate": "palettes/Crate/0", "Knight": "palettes/bank/0"} {
		t.Run(sheet, func(t *testing.T) {
			t.Parallel()
			w, red := openSample(t, "reborn"), color.NRGBA{R: 201, A: 255}
			before := load(t, w, sheet).Palettes[0]
			want := slices.Concat(surface.Palette{before[0], red}, before[2:])
			changed := must(w.StagePalettes(t.Context(), "Recolour", find(t, w, sheet), map[int]surface.Palette{0: {red, red}}))
			if got := load(t, w, sheet).Palettes[0]; !slices.Equal(ids(changed), []string{id}) || !slices.Equal(got, want) {
				t.Fatalf("staging %q gives %v", ids(changed), got)
			}
			save(t, w)
			if got := load(t, open(t, w.Path()), sheet).Palettes[0]; !slices.Equal(got, want) || ledgerVersion(t, w) != 2 {
				t.Fatalf("a ledger of version %d, and %v on disk", ledgerVersion(t, w), got)
			}

			mod, player := filepath.Join(t.TempDir(), "Red"+ModExtension), openSample(t, "reborn")
			must(w.CreateMod(t.Context(), mod, sheet, ModInfo{}))
			install(t, player, mod)
			wantSameGame(t, player.Path(), w.Path())
			must(player.RemoveMod(t.Context(), "Red"))
			check(t, w.StageRestore(t.Context(), find(t, w, id)))
			save(t, w)
			for _, each := range []*Workspace{w, player} {
				if wantOriginal(t, each, "reborn"); ledgerVersion(t, each) != 1 {
					t.Error("release 1.0.0 cannot read a ledger that has nothing new in it")
				}
			}
		})
	}
}
