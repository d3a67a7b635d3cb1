package model

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/zipgen"
	"texsmith/internal/testkit"
)

func findingsOf(w *Workspace) (text string) {
	for _, file := range w.Catalog().Files {
		for _, finding := range file.Findings {
			text += finding.String() + "\n"
		}
	}
	return text
}

func TestSpareCopiesAreReportedAndNeitherWrittenNorExported(t *testing.T) {
	for _, c := range []struct {
		root, id string
		spares   map[string]string // each with the file that it is a copy of
	}{
		{testkit.CopySample(t, "shred"), decal, map[string]string{"levels - Copy/park.pak": park, "backup/levels/park.pak": park, "old/park.pak": park}},
		{testkit.CopySample(t, "reborn"), "portrait_12", map[string]string{"menu/Menu2.dat": "menu/Menu.dat", "mine/Menu.dat": "menu/Menu.dat"}},
		{pictureGame(t), lawn, map[string]string{"backup.zip": "pak0.pk3", "backup/pak0.pk3": "pak0.pk3", "textures - Copy/lawn.png": lawn}},
	} {
		w := open(t, c.root)
		want, files := ids(w.Catalog().Textures), find(t, w, c.id).Files()
		before := map[string]string{}
		for spare, of := range c.spares {
			before[spare] = content(t, pathIn(w, of))
			testkit.WriteFile(t, pathIn(w, spare), []byte(before[spare]))
		}
		check(t, w.Scan(t.Context()))
		for seed := range 2 {
			paintAndSave(t, w, c.id, seed)
			require.Equal(t, want, ids(w.Catalog().Textures))
			require.Equal(t, files, find(t, w, c.id).Files())
		}
		for spare := range c.spares {
			require.Equal(t, before[spare], content(t, pathIn(w, spare)))
			require.Contains(t, findingsOf(w), spare)
			for _, file := range must(w.Mods().ChooseFiles(t.Context(), "", false)).Files {
				require.NotContains(t, file.Name, spare)
			}
		}
	}
}

func TestASpareFolderOfAGameIsOnlyLookedAt(t *testing.T) {
	w := openSample(t, "shred")
	copyTree(t, pathIn(w, "levels - Copy"), pathIn(w, "levels"))
	spare := open(t, pathIn(w, "levels - Copy"))
	require.NotEmpty(t, spare.Catalog().Textures)
	require.Contains(t, spare.ReadOnly(), "spare copies")
	check(t, w.Scan(t.Context()))
	require.Equal(t, 1, strings.Count(findingsOf(w), "\n"), "one report for the folder")
}

func TestAPK3HasThoseBesideItAsItsGameAndAZipDoesNot(t *testing.T) {
	for extension, copies := range map[string]int{".pk3": 2, ".PK4": 2, ".zip": 1} {
		dir, data := t.TempDir(), zipgen.Of(zipgen.Deflated(lawn, testkit.PNG(t, painting(16, 16, 7))))
		for _, name := range []string{"a" + extension, "b" + extension, "c.other", "deeper/d" + extension} {
			testkit.WriteFile(t, filepath.Join(dir, name), data)
		}
		w := open(t, filepath.Join(dir, "a"+extension))
		paint(t, w, lawn, 1)
		require.Len(t, save(t, w).Files, copies, extension)
	}
}
