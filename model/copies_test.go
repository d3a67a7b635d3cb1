package model

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
)

func wall(side, mips int, seed uint64, sections ...string) []byte {
	return shredgen.PAK(shredgen.Texture{Name: "wall", Surface: shredgen.Noise(bc1(side, mips), seed), Sections: sections})
}

func TestCopyWithOtherPixelsIsKeptApart(t *testing.T) {
	root := shredGame(t, map[string][]byte{"a.pak": wall(16, 5, 1), "b.pak": wall(16, 5, 2), "c.pak": wall(16, 5, 1)})
	before := gameFiles(t, root)
	w := open(t, root)
	if got := must(w.Verify(t.Context())).Findings; len(got) != 1 || got[0].File != "b.pak" || !strings.Contains(got[0].Text, "differ") {
		t.Errorf("verify finds %v", got)
	}
	painted := paintAndSave(t, w, "wall", 1)
	if got := differing(before, gameFiles(t, root)); !slices.Equal(got, []string{"a.pak", "c.pak"}) {
		t.Fatalf("%q changed", got)
	}
	if got := w.TakeNotices(); len(got) != 1 || !strings.Contains(got[0], "wall@b.pak") {
		t.Errorf("the notices are %q", got)
	}
	// Both keep their ids in later runs, whichever has been edited.
	other := paintAndSave(t, open(t, root), "wall@b.pak", 2)
	wantOnDisk(t, root, "wall", painted)
	wantOnDisk(t, root, "wall@b.pak", other)
	if got := find(t, open(t, root+"/b.pak"), "wall").ID; got != "wall@b.pak" {
		t.Errorf("in b.pak alone, wall is %s", got)
	}
}

func TestCopyWithOtherPixelsGoesOutAndInByTheFolder(t *testing.T) {
	root, dir := shredGame(t, map[string][]byte{
		"a.pak": wall(256, 9, 1, shredgen.Streamed), "b.pak": wall(256, 9, 2, shredgen.Streamed), "c.pak": wall(256, 9, 2, shredgen.Prefetch),
	}), t.TempDir()
	w, before := open(t, root), gameFiles(t, root)
	if report := must(w.Verify(t.Context())); report.Count(game.Damage) > 0 {
		t.Errorf("the tail of b.pak's copy passes for stale: %v", report.Findings)
	}
	if got := must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: ".png"})); got.Written != 2 {
		t.Fatalf("got %+v", got)
	}
	writePNG(t, filepath.Join(dir, "wall@b.pak.png"), painting(256, 256, 1))
	w = open(t, root)
	batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))
	if got := statuses(batch); !maps.Equal(got, map[string]folder.Status{"wall.png": folder.Same, "wall@b.pak.png": folder.Changed}) {
		t.Fatalf("got %v", got)
	}
	w.StageBatch(batch)
	save(t, w)
	if got := differing(before, gameFiles(t, root)); !slices.Equal(got, []string{"b.pak", "c.pak"}) {
		t.Fatalf("%q changed", got)
	}
}

func TestCopyWithAnotherHeaderIsAnotherTexture(t *testing.T) {
	w := open(t, shredGame(t, map[string][]byte{"A.pak": wall(16, 5, 1), "b.pak": wall(32, 6, 1)}))
	if got := ids(w.Catalog().Textures); !slices.Equal(got, []string{"wall@a.pak", "wall@b.pak"}) {
		t.Fatalf("got %q", got)
	}
	if got := must(w.Verify(t.Context())).Findings; len(got) != 1 || !strings.Contains(got[0].Text, "kept apart") {
		t.Errorf("verify finds %v", got)
	}
	// Made alike, they stay two.
	stageRequest(t, w, "wall@a.pak", request(painting(32, 32, 1), importer.Encoding{Size: importer.ImageSize}))
	paintAndSave(t, w, "wall@b.pak", 1)
	if got := ids(open(t, w.Source.Opened).Catalog().Textures); !slices.Equal(got, []string{"wall@a.pak", "wall@b.pak"}) {
		t.Fatalf("afterwards: %q", got)
	}
}

func TestPrefetchCopyInAnotherPAKFollows(t *testing.T) {
	root := shredGame(t, map[string][]byte{"a.pak": wall(256, 9, 1, shredgen.Prefetch), "b.pak": wall(256, 9, 1, shredgen.Streamed)})
	w := open(t, root)
	if texture := find(t, w, "wall"); texture.FirstMip != 0 || len(texture.Copies) != 2 {
		t.Fatalf("got %+v", texture)
	}
	after := stageRequest(t, w, "wall", request(painting(512, 512, 1), importer.Encoding{Size: importer.ImageSize})).After
	save(t, w)
	wantOnDisk(t, root, "wall", after)

	testkit.WriteFile(t, pathIn(w, "a.pak"), wall(512, 10, 2, shredgen.Prefetch))
	report := must(open(t, shredGame(t, gameBytes(t, root))).Verify(t.Context()))
	if report.Count(game.Damage) != 1 || !strings.Contains(report.Findings[0].Text, "stale") {
		t.Errorf("verify finds %v", report.Findings)
	}
}

func gameBytes(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	for name, content := range gameFiles(t, dir) {
		files[name] = []byte(content)
	}
	return files
}

// A ledger keeps the keys of replaced copies, which find the other copies only while those get the same.
func TestKeysNeverChange(t *testing.T) {
	shred, reborn := openSample(t, "shred"), openSample(t, "reborn")
	got := []string{find(t, shred, brick).Key, find(t, reborn, knight).Key, find(t, reborn, knightMask).Key}
	if !slices.Equal(got, []string{"36759da015b9bd0b", "10abd2404d437324", "5b714707fc1b815b"}) {
		t.Errorf("got %q", got)
	}
}

func TestIDsOutliveAReplacement(t *testing.T) {
	w := openSample(t, "reborn")
	want := ids(w.Catalog().Textures)
	const english, french = "thumb@savethumb/enus/thumb.dat", "thumb@savethumb/frfr/thumb.dat"
	paintAndSave(t, w, english, 1)
	if got := differing(gameFiles(t, w.Source.Opened), gameFiles(t, testkit.Sample("reborn"))); !slices.Equal(got, []string{"Data/SaveThumb/enUS/thumb.dat"}) {
		t.Fatalf("%q changed", got)
	}
	paintAndSave(t, w, french, 1)
	check(t, w.DropBackups(t.Context()))
	if got := ids(open(t, w.Source.Opened).Catalog().Textures); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}
