package model

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// pakOf gives each texture a size of its own, by which the tests know it. Those that differ in case alone are namesakes.
func pakOf(names ...string) []byte {
	sides := map[string]int{"wall": 8, "WALL": 16, "door": 32, "roof": 64, "Wall": 128}
	var textures []shredgen.Texture
	for _, name := range names {
		textures = append(textures, shredgen.Texture{Name: strings.ToLower(name), Surface: shredgen.Noise(bc1(sides[name], 1), 1)})
	}
	return shredgen.PAK(textures...)
}

func smallWall(w *Workspace) *catalog.Texture {
	for _, t := range w.Catalog().Textures {
		if t.Desc.Width == 8 {
			return t
		}
	}
	return nil
}

// The small wall is looked up, an update rewrites its file, and the game is read again, before each step of an edit in turn.
func TestAnEditNeverReachesAnotherTexture(t *testing.T) {
	for _, update := range [][2][]string{
		{{"wall", "door"}, {"door", "wall"}},
		{{"wall", "WALL"}, {"WALL", "wall"}},
		{{"wall"}, {"WALL", "wall"}},
		{{"wall", "WALL"}, {"wall"}},
		{{"wall", "door"}, {"roof", "door"}},
		{{"wall", "WALL"}, {"WALL", "door"}},
		{{"wall", "WALL"}, {"WALL", "Wall"}},
	} {
		for before := range 3 {
			t.Run(fmt.Sprint(update, before), func(t *testing.T) {
				w := open(t, shredGame(t, map[string][]byte{"a.pak": pakOf(update[0]...)}))
				wall := smallWall(w)
				updateAt := func(step int) {
					if step == before {
						testkit.WriteFile(t, pathIn(w, "a.pak"), pakOf(update[1]...))
						check(t, w.Scan(t.Context()))
					}
				}
				var painted *surface.Surface
				edit := func() error {
					updateAt(0)
					if s, err := w.View().Load(t.Context(), wall); err == nil {
						require.Equal(t, wall.Desc, s.Desc)
					}
					imported, err := importer.Prepare(t.Context(), w.View(), wall, request(painting(8, 8, 1), importer.Encoding{Size: importer.KeepSize}))
					if err != nil {
						return err
					}
					painted = imported.After
					updateAt(1)
					if err := w.Stage(t.Context(), imported); err != nil {
						return err
					}
					updateAt(2)
					for _, other := range w.Catalog().Textures {
						staged := w.View().Edits[other.ID] != nil
						require.Equal(t, other.Desc.Width == 8, staged, other.ID)
					}
					if _, err = w.Save(t.Context()); errors.Is(err, store.ErrChanged) {
						_, err = w.Save(t.Context())
					}
					return err
				}
				err := edit()
				if !slices.Contains(update[1], "wall") {
					wantError(t, err, "no longer in the game")
					require.Equal(t, pakOf(update[1]...), testkit.ReadFile(t, pathIn(w, "a.pak")))
					return
				}
				check(t, err)
				wantOnDisk(t, w.Source.Opened, smallWall(w).ID, painted)
				for _, other := range w.Catalog().Textures {
					require.Equal(t, other.Desc.Width == 8, other.Modified, other.ID)
				}
			})
		}
	}
}

func TestALedgerThatCanBeReadAgainMakesTheGameWritable(t *testing.T) {
	for _, scanFirst := range []bool{true, false} {
		w := openSample(t, "shred")
		paintAndSave(t, w, decal, 1)
		painted := paint(t, w, decal, 2)
		record := testkit.ReadFile(t, pathIn(w, ledger.Name))
		check(t, os.Truncate(pathIn(w, ledger.Name), 10))
		check(t, w.Scan(t.Context()))
		require.Contains(t, w.ReadOnly(), "record of backups")
		testkit.WriteFile(t, pathIn(w, ledger.Name), record)
		if scanFirst {
			check(t, w.Scan(t.Context()))
			require.Empty(t, w.ReadOnly())
		}
		save(t, w)
		wantOnDisk(t, w.Source.Opened, decal, painted)
		must(w.RestoreAll(t.Context()))
		wantOriginal(t, w, "shred")
	}
}

func TestADraftFollowsItsTextureThroughAnUpdate(t *testing.T) {
	drafts := t.TempDir()
	w := openWith(t, shredGame(t, map[string][]byte{"a.pak": pakOf("wall", "WALL")}), Options{DraftDir: drafts})
	paint(t, w, smallWall(w).ID, 1)
	drafts = crash(t, w, drafts)
	testkit.WriteFile(t, pathIn(w, "a.pak"), pakOf("WALL", "wall"))
	w = open(t, w.Source.Opened)
	check(t, w.Resume(t.Context(), edit.Drafts(drafts)[0]))
	require.Equal(t, []string{smallWall(w).ID}, w.View().Edits.IDs())
}

func TestACopyKeptApartIsFoundAgainAfterItsFileChanged(t *testing.T) {
	other := shredgen.Texture{Name: "wall", Surface: shredgen.Noise(bc1(8, 1), 2)}
	door := shredgen.Texture{Name: "door", Surface: shredgen.Noise(bc1(8, 1), 3)}
	w := open(t, shredGame(t, map[string][]byte{"a.pak": pakOf("wall"), "b.pak": shredgen.PAK(other, door)}))
	apart := find(t, w, "wall@b.pak")
	paintAndSave(t, w, "door", 1)
	require.True(t, other.Surface.Equal(must(w.View().Load(t.Context(), apart))))
}

func TestAFileThatChangedSinceTheScanIsNotRead(t *testing.T) {
	w := open(t, shredGame(t, map[string][]byte{"a.pak": pakOf("wall", "door")}))
	testkit.WriteFile(t, pathIn(w, "a.pak"), pakOf("roof", "door"))
	_, err := w.View().Load(t.Context(), smallWall(w))
	require.ErrorIs(t, err, store.ErrChanged)
}
