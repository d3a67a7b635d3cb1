package model

import (
	"context"
	"image"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"texsmith/codec/bcn"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/filename"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
)

func writePNG(t testing.TB, path string, img image.Image) {
	t.Helper()
	testkit.WriteFile(t, path, testkit.PNG(t, img))
}

func statuses(b *folder.Batch) map[string]folder.Status {
	byFile := map[string]folder.Status{}
	for _, row := range b.Rows {
		byFile[row.File] = row.Status
	}
	return byFile
}

func TestBatchSortsFilesAndIsOneStep(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	must(w.Exporter.Folder(t.Context(), filtered(t, w, "fence"), dir, folder.ExportOptions{Extension: ".png"}))
	writePNG(t, filepath.Join(dir, "Levels/TEXTURES/Ramp.PNG"), painting(64, 32, 1))
	writePNG(t, filepath.Join(dir, "sorted by me/decal.png"), painting(256, 128, 1))
	writePNG(t, filepath.Join(dir, "poster.png"), painting(8, 8, 1))
	writePNG(t, filepath.Join(dir, "sketch.png"), painting(8, 8, 1))
	writePNG(t, filepath.Join(dir, "button.png"), painting(27, 27, 1))
	writePNG(t, filepath.Join(dir, "flash/menu/button.png"), painting(27, 27, 2))
	testkit.WriteFile(t, filepath.Join(dir, "levels/textures/brick.png"), []byte("not a picture"))
	testkit.WriteFile(t, filepath.Join(dir, "levels/textures/fence.xcf"), []byte("gimp xcf layers"))
	testkit.WriteFile(t, filepath.Join(dir, ".DS_Store"), nil)

	batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{Quality: bcn.Fast}))
	otherCase := "Levels/TEXTURES/Ramp.PNG"
	if _, err := os.Stat(filepath.Join(dir, "LEVELS")); err == nil {
		otherCase = "levels/textures/Ramp.PNG" // a file system that ignores case has just the first folders
	}
	want := map[string]folder.Status{
		otherCase: folder.Changed, "sorted by me/decal.png": folder.Changed, "levels/textures/fence.png": folder.Same,
		"sketch.png": folder.Unmatched, "levels/textures/fence.xcf": folder.Unmatched,
		"poster.png": folder.Refused, "levels/textures/brick.png": folder.Refused, "button.png": folder.Refused, "flash/menu/button.png": folder.Refused,
	}
	if got := statuses(batch); !maps.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	w.StageBatch(batch)
	if got := w.Undo(); !slices.Equal(got, []string{decal, ramp}) || len(w.View().Edits) > 0 {
		t.Fatalf("undo touched %q", got)
	}
	w.Redo()
	save(t, w)
	checkGame(t, w.Source.Opened, "shred", decal, ramp)
}

func TestBatchDoesNotGuessAmongNamesakes(t *testing.T) {
	w, dir := openSample(t, "reborn"), t.TempDir()
	paths := []string{filepath.Join(dir, "thumb.png"), filepath.Join(dir, "thumb@savethumb_frfr_thumb.dat.png")}
	for _, path := range paths {
		writePNG(t, path, painting(160, 88, 1))
	}
	rows := must(folder.Prepare(t.Context(), w.View(), paths, importer.Encoding{Quality: bcn.Fast})).Rows
	if rows[0].Status != folder.Refused || !strings.Contains(rows[0].Reason, "thumb@savethumb_enus") || rows[1].ID != "thumb@savethumb/frfr/thumb.dat" {
		t.Fatalf("got %+v", rows)
	}
}

func TestHostileNamesExportInsideTheFolderAndImportAgain(t *testing.T) {
	names := []string{"../../up", "/abs", "c:/con", "nul.x", "a", "A", "a.png/b", "a?", "a*", "x\x1b[2J", "\xff", "dot./end ", strings.Repeat("long/", 26) + "x"}
	textures := make([]shredgen.Texture, len(names))
	for i, name := range names {
		textures[i] = shredgen.Texture{Name: name, Surface: shredgen.Noise(bc1(4, 1), uint64(i)), Sections: []string{"MAIN"}}
	}
	w, outer := open(t, shredGame(t, map[string][]byte{"a.pak": shredgen.PAK(textures...)})), t.TempDir()
	dir := filepath.Join(outer, "in", "here")
	if failures := must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: ".png"})).Failures; len(failures) > 0 {
		t.Fatal(failures)
	}
	folded := map[string]bool{}
	for name := range testkit.Snapshot(t, outer) {
		if folded[filename.Fold(name)] = true; !strings.HasPrefix(name, "in/here/") || strings.ContainsAny(name, "\x1b:?*") {
			t.Errorf("wrote %q", name)
		}
	}
	if batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{})); len(folded) != len(names)+1 || batch.Count(folder.Same) != len(names) {
		t.Errorf("%d files; %+v", len(folded), batch.Rows)
	}
}

func TestWatcherSeesEveryWayOfSaving(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	watcher := must(folder.Watch(ctx, dir))
	defer watcher.Close()
	picture, nested := filepath.Join(dir, "a.png"), filepath.Join(dir, "new", "deep", "b.PNG")
	for i, c := range []struct {
		save func()
		want string
	}{
		{func() { writePNG(t, picture, painting(4, 4, 1)) }, picture},
		{func() {
			writePNG(t, picture+".tmp", painting(4, 4, 2))
			check(t, os.Rename(picture, picture+"~"))
			check(t, os.Rename(picture+".tmp", picture))
		}, picture},
		{func() { writePNG(t, nested, painting(4, 4, 1)) }, nested},
		{func() { writePNG(t, nested, painting(4, 4, 2)) }, nested},
	} {
		c.save()
		if got, err := watcher.Next(ctx); err != nil || !slices.Equal(got, []string{c.want}) {
			t.Fatalf("save %d gives %q, %v", i, got, err)
		}
	}
}

func TestWatcherOutlivesItsFolderAndTriesAgain(t *testing.T) {
	top := filepath.Join(t.TempDir(), "top")
	dir, picture := filepath.Join(top, "work"), filepath.Join(top, "work", "deep", "a.png")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check(t, os.MkdirAll(dir, 0o777))
	watcher := must(folder.Watch(ctx, dir))
	defer watcher.Close()
	wantPicture := func() {
		if got, err := watcher.Next(ctx); err != nil || !slices.Equal(got, []string{picture}) {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	for _, lose := range []func(string) error{os.RemoveAll, func(dir string) error { return os.Rename(dir, filepath.Join(t.TempDir(), "away")) }} {
		for _, folder := range []string{dir, top} {
			check(t, lose(folder))
			for seed := range 2 {
				writePNG(t, picture, painting(4, 4, seed))
				wantPicture()
			}
		}
	}
	watcher.RetryLocked(&folder.Batch{Rows: []folder.Row{{Path: picture, Cause: fs.ErrPermission}}})
	wantPicture()
}
