package flow

import (
	"bytes"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/internal/testkit"
)

// The textures of benchOfZips. The larger TGA hides the PNG.
const doorPNG, doorTGA = "textures/door.png", "textures/door.tga"

func benchOfZips(t *testing.T) *bench {
	root := t.TempDir()
	pack := func(zip, name string, side int, c color.NRGBA) {
		var file bytes.Buffer
		require.NoError(t, picture.Write(&file, filepath.Ext(name), pixel.FromImage(solid(side, side, c)), picture.Selection{}))
		testkit.WriteFile(t, filepath.Join(root, zip), zipgen.Of(zipgen.Deflated(name, file.Bytes())))
	}
	pack("pak0.pk3", doorPNG, 8, blue)
	pack("z_hd.pk3", doorTGA, 16, blue)
	b := newUnscanned(t, root)
	b.must(b.game.Scan(t.Context()))
	return b
}

func TestSavesInAnEditorGoToTheHiderOnceTheUserAgrees(t *testing.T) {
	for answer, staged := range map[string][]string{"Replace that too": {doorPNG, doorTGA}, "Leave that alone": {doorPNG}} {
		b := benchOfZips(t)
		b.EditInProgram(b.texture(doorPNG), whole)
		b.settle()
		file := (<-b.launched)[1]
		b.writePNG(file, solid(8, 8, red))
		b.until("the offer is shown", b.DialogUp)
		b.sees("may not show", doorTGA)
		b.tap(answer)
		b.hasUnsaved(staged...)

		before := b.load(doorPNG)
		b.writePNG(file, solid(8, 8, green))
		b.until("the second save is staged", func() bool { return !b.load(doorPNG).Equal(before) })
		b.seesNoDialog()
		b.hasUnsaved(staged...)
		b.shows(b.load(staged[len(staged)-1]), green)
	}
}

func TestAWatchedFolderOffersToReplaceTheHider(t *testing.T) {
	b, dir := benchOfZips(t), t.TempDir()
	b.answers <- dir
	b.WatchFolder()
	b.settle()
	b.writePNG(filepath.Join(dir, doorPNG), solid(8, 8, red))
	b.until("the offer is shown", b.DialogUp)
	b.tap("Replace that too")
	b.shows(b.load(doorTGA), red)
	b.seesNoDialog()
}

func TestAnOverrideZipIsOfferedANameThatLoadsLast(t *testing.T) {
	b, dir := benchOfZips(t), t.TempDir()
	b.paint(doorTGA, red)
	b.saveAll()
	export := func(picked string) {
		b.Dialogs.CloseAll()
		showExportMod(b.session).name.SetText("Acme HD")
		b.answers <- filepath.Join(dir, picked)
		b.enter()
		equal(t, "the proposed name", (<-b.requests).Name, "z~Acme HD.pk3")
	}
	export("z~Acme HD.pk3")
	b.noted("z~Acme HD.pk3 takes")

	export("zzz.pk3")
	b.sees("zzz.pk3 does not load after z_hd.pk3", "z~zzz.pk3 loads last")
	b.tap("Cancel")
	b.sees("Export the changed files")
	export("first.pk3")
	b.tap("Use that name")
	export("second.pk3")
	b.tap("Keep my name")
	written, _ := filepath.Glob(filepath.Join(dir, "*"))
	for i := range written {
		written[i] = filepath.Base(written[i])
	}
	require.ElementsMatch(t, []string{"z~Acme HD.pk3", "z~first.pk3", "second.pk3"}, written)
}

func TestOnlyOldUnpaintedPicturesLeaveTheEditFolder(t *testing.T) {
	b := newBench(t, "shred")
	var files []string
	for _, id := range []string{ramp, fence, poster} {
		b.EditInProgram(b.texture(id), whole)
		b.settle()
		files = append(files, (<-b.launched)[1])
	}
	b.StopWatching()
	untouched, painted, besideWork := files[0], files[1], files[2]
	b.writePNG(painted, solid(4, 4, red))
	b.must(os.WriteFile(besideWork+".xcf", []byte("layers"), 0o666))
	own := filepath.Join(b.config.EditDir, "mine", "ramp.png")
	b.must(b.game.Exporter.Texture(t.Context(), b.texture(ramp), own, picture.Selection{}))

	_, err := newEditFolder(b.config.EditDir, "next", time.Now().AddDate(0, 0, 29))
	require.NoError(t, err)
	require.FileExists(t, untouched)
	_, err = newEditFolder(b.config.EditDir, "next", time.Now().AddDate(0, 0, 31))
	require.NoError(t, err)
	require.NoDirExists(t, filepath.Dir(untouched))
	for _, kept := range []string{painted, besideWork, besideWork + ".xcf", own} {
		require.FileExists(t, kept)
	}
}
