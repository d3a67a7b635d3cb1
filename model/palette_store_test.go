package model

import (
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/surface"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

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
			if got := load(t, open(t, w.Source.Opened), sheet).Palettes[0]; !slices.Equal(got, want) {
				t.Fatalf("%v is on disk", got)
			}

			mod, player := filepath.Join(t.TempDir(), "Red"+texmod.Extension), openSample(t, "reborn")
			must(w.CreateMod(t.Context(), mod, sheet, mods.ModInfo{}))
			install(t, player, mod)
			wantSameGame(t, player.Source.Opened, w.Source.Opened)
			must(player.RemoveMod(t.Context(), "Red"))
			check(t, w.StageRestore(t.Context(), find(t, w, id)))
			save(t, w)
			for _, each := range []*Workspace{w, player} {
				wantOriginal(t, each, "reborn")
			}
		})
	}
}
