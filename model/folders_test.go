package model

import (
	"context"
	"image"
	"image/draw"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	xdraw "golang.org/x/image/draw"

	"texsmith/codec/bcn"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/output/exports"
)

func rowFor(t *testing.T, b *folder.Batch, file string) folder.Row {
	t.Helper()
	for _, row := range b.Rows {
		if strings.HasSuffix(row.File, file) {
			return row
		}
	}
	t.Fatalf("no row for %s in %v", file, statuses(b))
	return folder.Row{}
}

// doubled exports a game, and enlarges every file.
func doubled(t *testing.T, w *Workspace, filter xdraw.Interpolator) string {
	dir := t.TempDir()
	must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: ".png"}))
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && filetype.ByName(entry.Name()) != "" {
			small := must(pixel.Decode(must(picture.Read(path)), surface.Plane{}, pixel.Look{}))
			large := image.NewNRGBA(image.Rectangle{Max: small.Rect.Max.Mul(2)})
			filter.Scale(large, large.Rect, small, small.Rect, draw.Src, nil)
			writePNG(t, path, large)
		}
		return err
	}))
	return dir
}

func TestADoubledFolderLeavesWhatMustKeepItsSize(t *testing.T) {
	testkit.SkipIfShort(t)
	eachSample(t, func(t *testing.T, sample, first, _ string) {
		w := openSample(t, sample)
		listed := must(folder.List(t.Context(), w.View(), []string{doubled(t, w, xdraw.BiLinear)}))
		batch := must(listed.Revise(t.Context(), w.View(), importer.Encoding{Size: importer.LargerSize, Quality: bcn.Fast}, nil))
		for _, row := range batch.Rows {
			if row.Status == folder.Refused {
				require.Contains(t, row.Reason, "read-only")
			} else if row.After.Width < 2*row.Before.Width {
				require.Contains(t, textOf(row.Notes), "The size must stay: ", row.File)
			}
		}
		kept := map[string][]string{"shred": {"grade.png"}, "reborn": {"Knight.png", "Crate.png", "Knight_mask.png"}}[sample]
		for _, file := range kept {
			require.Equal(t, folder.Same, rowFor(t, batch, file).Status)
		}
		row := rowFor(t, batch, map[string]string{"shred": first, "reborn": "window"}[sample]+".png")
		require.Equal(t, 2*row.Before.Width, row.After.Width)
		before, after := batch.Memory()
		require.Greater(t, after, 2*before)
		w.StageBatch(batch)
		var names []string
		for _, id := range save(t, w).Textures {
			names = append(names, find(t, w, id).Name)
		}
		checkGame(t, w.Source.Opened, sample, names...)
	})
}

func TestRepeatedPixelsAreTakenBackExactly(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	strip := must(pixel.Flatten(load(t, w, grade), 0, pixel.Look{}))
	strip.Pix[0]++
	large := image.NewNRGBA(image.Rectangle{Max: strip.Rect.Max.Mul(3)})
	for i := range len(large.Pix) / 4 {
		large.SetNRGBA(i%large.Rect.Dx(), i/large.Rect.Dx(), strip.NRGBAAt(i%large.Rect.Dx()/3, i/large.Rect.Dx()/3))
	}
	writePNG(t, filepath.Join(dir, "grade.png"), large)
	w.StageBatch(must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{Size: importer.ImageSize})))
	require.Equal(t, strip.Pix, must(pixel.Flatten(load(t, w, grade), 0, pixel.Look{})).Pix)
}

func TestRowsAreLeftOutMatchedAndShapedOneByOne(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	for seed, name := range []string{"ramp.png", "old/ramp.png", "sketch.png", "fence.png"} {
		writePNG(t, at(name), painting(64, 32, seed))
	}
	listed, encoding := must(folder.List(t.Context(), w.View(), []string{dir})), importer.Encoding{Size: importer.KeepSize}
	first := must(listed.Revise(t.Context(), w.View(), encoding, nil))
	require.Equal(t, map[string]folder.Status{"ramp.png": folder.Refused, "old/ramp.png": folder.Refused, "sketch.png": folder.Unmatched, "fence.png": folder.Changed}, statuses(first))

	check(t, os.Remove(at("ramp.png"))) // a row whose choices stay is not read again
	second := must(first.Revise(t.Context(), w.View(), encoding, map[string]folder.RowChoice{
		at("old/ramp.png"): {LeaveOut: true}, at("fence.png"): {LeaveOut: true},
		at("sketch.png"): {Texture: find(t, w, decal), Fix: importer.Fix{Size: "32x16", Format: surface.ARGB}},
	}))
	require.Equal(t, map[string]folder.Status{"ramp.png": folder.Changed, "old/ramp.png": folder.LeftOut, "sketch.png": folder.Changed, "fence.png": folder.LeftOut}, statuses(second))
	require.Equal(t, folder.Refused, rowFor(t, first, "old/ramp.png").Status)
	w.StageBatch(second)
	require.Equal(t, []string{decal, ramp}, w.View().Edits.IDs())
	require.Equal(t, "32×16 argb, 6 mips", load(t, w, decal).String())
	before, after := second.Memory()
	require.Equal(t, int64(load(t, w, decal).Bytes()-find(t, w, decal).Desc.Bytes()), after-before)
}

func TestRenamedFilesMatchUnlessAnotherClaimsTheTexture(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	for seed, name := range []string{
		"ramp_m1_out.png", "ramp (1).png", "levels/textures/fence-2x.png", "fence.png", "decal (1).png", "decal (2).png",
		"poster_normal.png", "poster.png~", "poster.bak", "poster.png.tmp", "poster-autosave.png",
	} {
		writePNG(t, filepath.Join(dir, name), painting(8, 8, seed))
	}
	batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{Size: importer.KeepSize}))
	require.Equal(t, map[string]folder.Status{
		"ramp_m1_out.png": folder.Changed, "ramp (1).png": folder.Changed, "fence.png": folder.Changed,
		"levels/textures/fence-2x.png": folder.Unmatched, "decal (1).png": folder.Unmatched, "decal (2).png": folder.Unmatched, "poster_normal.png": folder.Unmatched,
	}, statuses(batch))
	require.Equal(t, ramp+"_m1", rowFor(t, batch, "ramp_m1_out.png").ID)
	require.Contains(t, rowFor(t, batch, "fence-2x.png").Reason, "fence.png also claims")

	saved := must(folder.PrepareSaved(t.Context(), w.View(), dir, []string{filepath.Join(dir, "decal (2).png"), filepath.Join(dir, "ramp (1).png")}, importer.Encoding{Size: importer.KeepSize}))
	require.Equal(t, map[string]folder.Status{"decal (2).png": folder.Unmatched, "ramp (1).png": folder.Changed}, statuses(saved))
}

func TestAnExportMovesPaintedFilesAside(t *testing.T) {
	w, dir := openSample(t, "shred"), t.TempDir()
	export := func(original bool) []string {
		exported := must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: ".png", Original: original}))
		require.Empty(t, exported.Failures)
		return exported.Replaced
	}
	require.Empty(t, export(false))
	clean, file := testkit.Snapshot(t, dir), filepath.Join(dir, ramp+".png")
	watcher := must(folder.Watch(t.Context(), dir))
	defer watcher.Close()

	// Saved again by another program, and outdated by an edit in the game: neither is painted.
	writePNG(t, file, must(pixel.Decode(load(t, w, ramp), surface.Plane{}, pixel.Look{})))
	paint(t, w, decal, 1)
	require.Empty(t, export(false))

	for seed, want := range []string{".replaced/" + ramp + ".png", ".replaced/" + ramp + " (2).png"} {
		writePNG(t, file, painting(64, 32, seed))
		require.Equal(t, []string{want}, export(false))
	}
	require.Equal(t, testkit.PNG(t, painting(64, 32, 0)), testkit.ReadFile(t, filepath.Join(dir, ".replaced", ramp+".png")))
	require.Equal(t, testkit.PNG(t, painting(64, 32, 1)), testkit.ReadFile(t, filepath.Join(dir, ".replaced", ramp+" (2).png")))
	require.Zero(t, must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{})).Count(folder.Changed))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	require.NotContains(t, strings.Join(must(watcher.Next(ctx)), " "), ".replaced")

	require.Empty(t, export(true))
	check(t, os.RemoveAll(filepath.Join(dir, ".replaced")))
	require.Equal(t, []string{exports.RecordName}, differing(clean, testkit.Snapshot(t, dir)))

	testkit.WriteFile(t, filepath.Join(dir, ".replaced"), nil)
	testkit.WriteFile(t, file, []byte("half saved"))
	blocked := must(w.Exporter.Folder(t.Context(), []*catalog.Texture{find(t, w, ramp)}, dir, folder.ExportOptions{Extension: ".png"}))
	require.ErrorContains(t, blocked.Failures[0], "is in the way, and stays as it is")
	require.Equal(t, "half saved", string(testkit.ReadFile(t, file)))
}

func TestAnExportByCategoryImportsAgain(t *testing.T) {
	w, dir := openSample(t, "reborn"), t.TempDir()
	must(w.Exporter.Folder(t.Context(), w.Catalog().Textures, dir, folder.ExportOptions{Extension: ".png", ByCategory: true}))
	for _, name := range []string{"portraits/Knight00", "sprites/Knight", "sprites/Knight_mask", "effects/spark", "saves/thumb@savethumb_enus_thumb.dat"} {
		require.FileExists(t, filepath.Join(dir, name+".png"))
	}
	writePNG(t, filepath.Join(dir, "menus/window.png"), painting(96, 40, 1))
	batch := must(folder.Prepare(t.Context(), w.View(), []string{dir}, importer.Encoding{}))
	require.Equal(t, len(w.Catalog().Textures)-1, batch.Count(folder.Same))
	require.Equal(t, folder.Changed, rowFor(t, batch, "window.png").Status)
}

func TestAnExportedCrossHidesItsEdgesInTheBlankCells(t *testing.T) {
	w, file := openSample(t, "shred"), filepath.Join(t.TempDir(), "sky.png")
	check(t, w.Exporter.Texture(t.Context(), find(t, w, sky), file, picture.Selection{}))
	cross := must(pixel.Decode(must(picture.Read(file)), surface.Plane{}, pixel.Look{}))
	for blank, edge := range map[image.Point]image.Point{
		{255, 100}: {256, 100}, {100, 255}: {100, 256}, {512, 700}: {511, 700}, {900, 512}: {900, 511}, {600, 250}: {600, 256},
	} {
		want := cross.NRGBAAt(edge.X, edge.Y)
		want.A = 0
		require.Equal(t, want, cross.NRGBAAt(blank.X, blank.Y), blank)
	}
}
