package flow

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
)

// benchOfOne opens a picture of 64 × 32 by itself.
func benchOfOne(t *testing.T, name string) *bench {
	file, err := os.Create(filepath.Join(t.TempDir(), name))
	require.NoError(t, err)
	require.NoError(t, picture.Write(file, filepath.Ext(name), pixel.FromImage(solid(64, 32, red)), picture.Selection{}))
	require.NoError(t, file.Close())
	b := newUnscanned(t, file.Name())
	b.must(b.game.Scan(t.Context()))
	return b
}

// exportTo agrees to the dialog, and returns the name that it has proposed.
func (b *bench) exportTo(file string) string {
	b.Helper()
	b.answers <- file
	b.enter()
	b.succeeded("Wrote " + filepath.Base(file))
	return (<-b.requests).Name
}

func TestAPNGBecomesTheDDSThatIsShown(t *testing.T) {
	b := benchOfOne(t, "helmet.png")
	file := filepath.Join(b.game.Source.Root, "helmet.dds")
	d := showExport(b.session, b.texture("helmet.png"), whole, new(string))
	b.sees("DDS", "7 mips")
	d.format.choose(surface.BC7)
	b.tapChip("sRGB, for colour")
	d.mips.Choose("3")
	b.sees("64×32 bc7, 3 mips, sRGB")
	shown := d.shown.After
	require.Equal(t, "helmet.dds", b.exportTo(file))
	require.Equal(t, shown.Desc, b.read(file).Desc)
	require.Equal(t, shown.Data, b.read(file).Data)
	require.True(t, b.read(file).SRGB)
	b.hasUnsaved()

	folder := newUnscanned(t, b.game.Source.Root)
	folder.must(folder.game.Scan(t.Context()))
	require.NotNil(t, folder.game.Catalog().ByID("helmet.dds"), "it is a picture of its folder, and no export inside a game")
}

func TestAnExportIsNamedWithoutTheFilesOwnExtension(t *testing.T) {
	b := benchOfOne(t, "helmet.dds")
	for extension, want := range map[string]string{"": "helmet.png", ".jpg": "helmet.jpg", ".dds": "helmet_export.dds"} {
		showExport(b.session, b.texture("helmet.dds"), whole, &extension)
		file := filepath.Join(t.TempDir(), want)
		require.Equal(t, want, b.exportTo(file))
		require.Equal(t, "64×32", b.read(file).Dimensions())
	}
	zips := benchOfZips(t)
	require.Equal(t, "door.tga", exportName(zips.game, zips.texture(doorTGA), picture.Selection{}), "there is also a door.jpg")
}

func TestWithNoChoiceTheDialogWritesWhatTheCommandDoes(t *testing.T) {
	for _, sample := range []string{"shred", "reborn"} {
		b, dir := newBench(t, sample), t.TempDir()
		for _, texture := range b.game.Catalog().Textures {
			for _, extension := range []string{".png", ".dds"} {
				plain, converted := filepath.Join(dir, "plain"+extension), filepath.Join(dir, "converted"+extension)
				b.must(b.game.Exporter.Texture(t.Context(), texture, plain, picture.Selection{}))
				c, err := b.game.Exporter.Prepare(t.Context(), texture, false, importer.ConvertOptions{Extension: extension, Preview: true})
				b.must(err)
				b.must(c.WriteFile(t.Context(), converted))
				if !bytes.Equal(testkit.ReadFile(t, plain), testkit.ReadFile(t, converted)) {
					t.Errorf("%s%s is %s, and from the command %s", texture.ID, extension, b.read(converted), b.read(plain))
				}
				require.EqualValues(t, len(testkit.ReadFile(t, converted)), c.Size())
			}
		}
	}
}

func TestAJPEGExportSaysThatAlphaIsLost(t *testing.T) {
	b := newBench(t, "shred")
	showExport(b.session, b.texture("levels/textures/decal"), whole, new(".jpg"))
	b.sees("JPEG", "PSNR", "alpha is lost")
	b.press(fyne.KeyEscape)

	b.Export(b.texture("levels/textures/decal"), whole)
	b.exportTo(filepath.Join(t.TempDir(), "typed.jpg"))
	b.noted("alpha is lost")
}

func TestThePartThatWasShownCanBeLeftForTheWhole(t *testing.T) {
	b := newBench(t, "shred")
	showExport(b.session, b.texture(sky), inspect.Selection{Face: new(surface.NegY), Mip: 2}, new(".dds"))
	b.sees("Only what was shown is written: Face", "Mip 2")
	b.tapChip("Export it all")
	file := filepath.Join(t.TempDir(), "sky.dds")
	b.exportTo(file)
	require.True(t, b.read(file).Equal(b.load(sky)))
}

func TestAnExportNeverOverwritesThePictureThatIsOpen(t *testing.T) {
	b := benchOfOne(t, "helmet.dds")
	before := testkit.ReadFile(t, b.game.Source.Opened)
	d := showExport(b.session, b.texture("helmet.dds"), whole, new(".dds"))
	b.settle()
	d.format.choose(surface.BC1)
	b.answers <- b.game.Source.Opened
	b.enter()
	b.sees("choose another place")
	require.Equal(t, before, testkit.ReadFile(t, b.game.Source.Opened))
	b.enter()
	b.sees("Export helmet.dds")
}
