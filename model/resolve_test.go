package model

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/zipgen"
	"texsmith/internal/testkit"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/mods"
	"texsmith/model/mods/texmod"
)

func TestADraftNeverLandsOnATextureThatHasTakenItsID(t *testing.T) {
	for name, update := range map[string][2]map[string][]byte{
		"a namesake":     {{"a.pak": pakOf("wall", "WALL")}, {"a.pak": pakOf("WALL", "Wall")}},
		"another file's": {{"a.pak": pakOf("wall"), "c.pak": pakOf("door")}, {"b.pak": pakOf("WALL")}},
	} {
		drafts := t.TempDir()
		w := openWith(t, shredGame(t, update[0]), Options{DraftDir: drafts})
		id := smallWall(w).ID
		paint(t, w, id, 1)
		drafts = crash(t, w, drafts)
		check(t, os.Remove(pathIn(w, "a.pak")))
		for file, data := range update[1] {
			testkit.WriteFile(t, pathIn(w, file), data)
		}
		w = open(t, w.Source.Opened)
		require.NotNil(t, w.Catalog().ByID(id), name)
		require.ErrorContains(t, w.Resume(t.Context(), edit.Drafts(drafts)[0]), "no longer in the game", name)
		require.Empty(t, w.View().Edits.IDs())
		require.Len(t, edit.Drafts(drafts), 1)
	}
}

func TestAModGoesByItsOriginalBeforeAStaleID(t *testing.T) {
	theirs := open(t, shredGame(t, map[string][]byte{"a.pak": pakOf("wall", "WALL")}))
	mod := filepath.Join(t.TempDir(), "m"+texmod.Extension)
	painted := paint(t, theirs, smallWall(theirs).ID, 1)
	must(theirs.CreateMod(t.Context(), mod, "", mods.ModInfo{}))

	w := open(t, shredGame(t, map[string][]byte{"a.pak": pakOf("WALL", "wall")}))
	require.NotEqual(t, smallWall(theirs).ID, smallWall(w).ID)
	require.Equal(t, []string{smallWall(w).ID}, rowIDs(install(t, w, mod)))
	wantOnDisk(t, w.Source.Opened, smallWall(w).ID, painted)
}

// twins returns a game with Wall.png beside wall.png, loose or in a zip.
func twins(t *testing.T, zipped bool, names ...string) string {
	root := t.TempDir()
	var members []zipgen.Member
	for _, name := range names {
		members = append(members, zipgen.Deflated(name, testkit.PNG(t, painting(8, 8, int(name[0])))))
		if !zipped {
			writePNG(t, filepath.Join(root, name), painting(8, 8, int(name[0])))
		}
	}
	if zipped {
		testkit.WriteFile(t, filepath.Join(root, "a.pk3"), zipgen.Of(members...))
	} else if len(must(os.ReadDir(root))) < len(names) {
		t.Skip("needs a disk that minds letter case")
	}
	return root
}

func TestTwinsInLetterCaseAreNeverTakenForEachOther(t *testing.T) {
	for _, zipped := range []bool{true, false} {
		both := func() *Workspace { return open(t, twins(t, zipped, "Wall.png", "wall.png", "door.png")) }
		w := both()
		require.Empty(t, must(w.Mods().Compare(t.Context(), w.Source.Opened, "")).Rows)
		for id, twin := range map[string]string{"Wall.png": "wall.png", "wall.png": "Wall.png"} {
			theirs, texmod := both(), filepath.Join(t.TempDir(), "m"+texmod.Extension)
			paintAndSave(t, theirs, id, 1)
			must(theirs.CreateMod(t.Context(), texmod, "", mods.ModInfo{}))
			for _, mod := range []string{texmod, exportMod(t, theirs, "m.zip", "")} {
				require.Equal(t, []string{id}, rowIDs(install(t, both(), mod)))
			}
			lacking := open(t, twins(t, zipped, twin, "door.png"))
			require.NotEmpty(t, must(lacking.Mods().Read(t.Context(), texmod)).Rows[0].Refused)
			rows := must(w.Mods().Compare(t.Context(), lacking.Source.Opened, "")).Rows
			require.Len(t, rows, 1)
			require.Equal(t, []any{id, mods.DiffOnlyHere}, []any{rows[0].ID, rows[0].Status})
		}
	}
}

func TestAnAbsentFileIsNotTakenForItsTwin(t *testing.T) {
	root, away := twins(t, false, "Wall.png", "wall.png"), filepath.Join(t.TempDir(), "away")
	stock, w := gameFiles(t, root), open(t, root)
	paintAndSave(t, w, "Wall.png", 1)
	require.Zero(t, must(history.Backups(open(t, pathIn(w, "wall.png")).Catalog())).Files)
	check(t, os.Rename(pathIn(w, "Wall.png"), away))
	require.Empty(t, must(w.ReapplyMods(t.Context())).Files)
	require.Equal(t, []string{"Wall.png"}, must(history.Backups(w.Catalog())).Absent)
	require.True(t, must(w.RestoreAll(t.Context())).Incomplete)
	check(t, os.Rename(away, pathIn(w, "Wall.png")))
	must(w.RestoreAll(t.Context()))
	require.Equal(t, stock, gameFiles(t, root))
}
