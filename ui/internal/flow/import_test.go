package flow

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/shell"
)

func TestImportStagesAndUndoTakesItBack(t *testing.T) {
	b := newBench(t, "shred")
	before, files := b.load(brick), b.gameFiles()
	b.answers <- b.picture(100, 100, red)
	b.Replace(b.texture(brick), whole)
	b.sees("Replace "+brick, "with picture.png", "resampled from 100×100 to 512×512", "512×512 bc1, 10 mips", "170.7 KiB", "2 copies", "levels/park.pak")
	b.hasUnsaved()
	b.enter()
	b.seesNoDialog()
	b.hasUnsaved(brick)
	b.shows(b.load(brick), red)
	equal(t, "the selection", b.selected, brick)
	b.hasFiles(files)

	b.Undo()
	b.hasUnsaved()
	equal(t, "the picture is the old one", b.load(brick).Equal(before), true)
	b.Redo()
	b.hasUnsaved(brick)
	b.DiscardAll()
	b.hasUnsaved()
}

func TestEscapeCancelsAnImportAtAnyMoment(t *testing.T) {
	b := newBench(t, "shred")
	for _, confirmed := range []bool{false, true} {
		b.Import(b.texture(ramp), whole, b.picture(64, 32, red))
		if confirmed {
			b.press(fyne.KeyReturn)
		} else {
			b.settle()
		}
		b.press(fyne.KeyEscape)
		b.seesNoDialog()
		b.hasUnsaved()
	}
}

func TestChoicesReachTheTexture(t *testing.T) {
	b := newBench(t, "shred")
	d := b.startImport(ramp, whole, b.picture(256, 128, green))
	b.settle()
	offers(t, d.choices.size.Choice, "Keep 64×32", "Image's 256×128", "Other…")
	offers(t, d.choices.part)
	offers(t, d.choices.channel)
	offers(t, d.choices.palette)
	offers(t, d.choices.content, "Colour (guessed)", "Colour", "Data", "Normals")
	d.choices.size.Choose("Image's 256×128")
	d.choices.format.choose(surface.ARGB)
	b.sees("256×128 argb, 9 mips", "lossless")
	offers(t, d.choices.quality)
	d.choices.format.choose(surface.BC3)
	d.choices.mips.Choose("1")
	b.enter()
	equal(t, "the texture", b.load(ramp).String(), "256×128 bc3, 1 mip")
	b.shows(b.load(ramp), green)
}

func TestARefusalNamesItsRuleAndBlocksReplace(t *testing.T) {
	b := newBench(t, "shred")
	d := b.startImport(fence, whole, b.picture(100, 60, red))
	b.settle()
	d.choices.size.Choose("Image's 100×60")
	b.press(fyne.KeyReturn)
	b.Save()
	b.sees("100×60 is not allowed", "the nearest size that works is")
	equal(t, "Replace is disabled", d.Confirm.Disabled(), true)
	b.enter()
	b.hasUnsaved()

	d.choices.size.Choose("Keep 128×128")
	b.enter()
	b.hasUnsaved(fence)
	b.seesNoDialog()
}

func TestAnUnreadablePictureIsNamedInTextThatCanBeCopied(t *testing.T) {
	b := newBench(t, "shred")
	path := filepath.Join(t.TempDir(), "__bad__ ü.png")
	b.must(os.WriteFile(path, []byte("no picture"), 0o666))
	b.Import(b.texture(ramp), whole, path)
	b.press(fyne.KeyReturn)
	b.Save()
	b.press(fyne.KeyReturn)
	b.sees("Cannot replace "+ramp, path)
	b.tap("Copy text")
	equal(t, "the path is on the clipboard", strings.Contains(fyne.CurrentApp().Clipboard().Content(), path), true)
	b.enter()
	b.seesNoDialog()
}

func TestThePicturesShapeSaysWhichPartItReplaces(t *testing.T) {
	b := newBench(t, "shred")
	face, slice := inspect.Selection{Face: new(surface.NegY)}, inspect.Selection{Slice: new(2)}
	for _, c := range []struct {
		name, id      string
		selection     inspect.Selection
		width, height int
		says          string
		only          *surface.Plane
	}{
		{"cross.png", sky, face, 64, 48, "Read as a 4 × 3 cross", nil},
		{"strip.png", sky, face, 96, 16, "a strip of six faces", nil},
		{"square.png", sky, face, 32, 32, "Face -Y is replaced", &surface.Plane{Face: surface.NegY}},
		{"odd.png", sky, face, 50, 30, "resampled from 50×30 to 256×256", &surface.Plane{Face: surface.NegY}},
		{"sky_NZ.png", sky, whole, 32, 32, "Face -Z is replaced", &surface.Plane{Face: surface.NegZ}},
		{"slices.png", water, slice, 512, 128, "a strip of 4 slices", nil},
		{"slice.png", water, slice, 128, 128, "Slice 2 is replaced", &surface.Plane{Slice: 2}},
		{"wide.png", water, slice, 256, 128, "Slice 2 is replaced", &surface.Plane{Slice: 2}},
		{"small table.png", grade, slice, 256, 16, "a strip of 16 slices", nil},
	} {
		before := b.load(c.id)
		b.Import(b.texture(c.id), c.selection, b.writePNG(filepath.Join(t.TempDir(), c.name), solid(c.width, c.height, blue)))
		b.sees(c.says)
		b.enter()
		after := b.load(c.id)
		for plane := range after.Planes() {
			if c.only == nil || plane.Face == c.only.Face && plane.Slice == c.only.Slice {
				b.isAll(after, plane, blue)
			} else if !bytes.Equal(after.PlaneData(plane), before.PlaneData(plane)) {
				t.Fatalf("%s changed %+v", c.name, plane)
			}
		}
		b.Undo()
		b.hasUnsaved()
	}
}

func TestACubesSeamsAreChecked(t *testing.T) {
	b := newBench(t, "shred")
	d := b.startImport(sky, whole, b.picture(32, 32, red))
	b.settle()
	d.choices.part.Choose("Face +Z")
	b.settle()
	report, err := pixel.Seams(d.result.After)
	b.must(err)
	equal(t, "the count of seams", report.BadEdges(), 4)
	b.sees(shell.Sentence(report.String()), "Face +Z is replaced")
	d.choices.part.Choose("Whole texture")
	b.sees("32×32 picture is not a whole cube")
}

func TestAGreyPictureCanReplaceOneChannel(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(poster, red)
	d := b.startImport(poster, whole, b.picture(64, 256, color.NRGBA{77, 77, 77, 255}))
	b.settle()
	d.choices.channel.Choose("Alpha only")
	b.enter()
	b.shows(b.load(poster), color.NRGBA{255, 0, 0, 77})
}

func TestASpriteSheetOffersPalettesAndNamesItsMask(t *testing.T) {
	b := newBench(t, "reborn")
	d := b.startImport("Knight", inspect.Selection{Look: pixel.Look{Palette: 1}}, b.picture(128, 96, red))
	b.sees("Renewed with it: Knight_mask")
	equal(t, "the count of palettes", len(d.choices.palette.Labels()), len(b.load("Knight").Palettes))
	equal(t, "the palette", d.options.palette, 1)
	formats, _ := d.choices.format.listed()
	equal(t, "the count of formats", len(formats), 1)
	offers(t, d.choices.quality)
	offers(t, d.choices.content)
	b.enter()
	b.hasUnsaved("Knight", "Knight_mask")
}

func TestAPortraitShowsItsBudget(t *testing.T) {
	b := newBench(t, "reborn")
	b.Import(b.texture("Knight00"), whole, b.picture(512, 512, red))
	b.sees("of the 163840 bytes that the game allows")
	cost := describeBudget(&importer.Import{PSNR: 33.04, Budget: &importer.BudgetUse{Bytes: 163800, Cap: 163840, Squeezed: true, PlainPSNR: 44.5}})
	equal(t, "the cost is shown", strings.Contains(textOf(test.LaidOutObjects(cost)), "33.0 dB in place of 44.5 dB"), true)
}

// grainy is a smooth picture with noise, which no two qualities encode alike.
func grainy(side int) *image.NRGBA {
	random, img := rand.New(rand.NewPCG(1, 2)), solid(side, side, red)
	for i := range side * side {
		x, y := i%side*200/side, i/side*200/side
		copy(img.Pix[4*i:], []byte{byte(x + random.IntN(24)), byte(y + random.IntN(24)), byte((x+y)/2 + random.IntN(24))})
	}
	return img
}

// previewed runs callbacks until the dialog says anything about an encoding.
func previewed(b *bench, d *importDialog) {
	for d.facts.Objects = nil; len(d.facts.Objects) == 0 && b.runner.Step(); {
		continue
	}
}

func TestAPreviewIsNeverWhatIsStaged(t *testing.T) {
	b := newBench(t, "shred")
	const cone = "actors/textures/cone"
	path := b.writePNG(filepath.Join(t.TempDir(), "grain.png"), grainy(256))
	sources, err := importer.ReadSources(t.Context(), path)
	b.must(err)
	best, err := importer.Prepare(t.Context(), b.game.View(), b.texture(cone), importer.Request{Sources: sources, Encoding: importer.Encoding{Quality: bcn.Best}})
	b.must(err)

	d := b.startImport(cone, whole, path)
	b.settle()
	equal(t, "normal quality gives the best bytes", d.result.After.Equal(best.After), false)
	d.choices.quality.Choose("Best")
	previewed(b, d)
	equal(t, "a preview is marked", strings.Contains(textOf(test.LaidOutObjects(d.facts)), "quick preview"), true)
	b.press(fyne.KeyReturn)
	b.hasUnsaved(cone)
	equal(t, "the staged bytes are the best", b.load(cone).Equal(best.After), true)
}

func TestAnImportWaitsForTheFirstScan(t *testing.T) {
	early := newBench(t, "shred").texture(ramp)
	b := newUnscanned(t, testkit.CopySample(t, "shred"))
	b.Import(early, whole, b.picture(64, 32, red))
	b.press(fyne.KeyReturn)
	b.hasUnsaved(ramp)
}

// BenchmarkFirstPreview goes from a dropped 2048² PNG to the first encoded picture.
func BenchmarkFirstPreview(t *testing.B) {
	for _, c := range [][3]string{{"bc1", "shred", brick}, {"bc7", "reborn", "clouds"}} {
		t.Run(c[0], func(t *testing.B) {
			b := newBench(t, c[1])
			path := b.writePNG(filepath.Join(t.TempDir(), "grain.png"), grainy(2048))
			d := b.startImport(c[2], whole, b.picture(2048, 2048, red))
			b.settle()
			d.choices.size.Choose("Image's 2048×2048")
			b.enter()
			equal(t, "the texture's width", b.load(c[2]).Width, 2048)
			for t.Loop() {
				d := b.startImport(c[2], whole, path)
				previewed(b, d)
				t.StopTimer()
				equal(t, "it is refused", d.Refused(), false)
				d.Close()
				b.settle()
				t.StartTimer()
			}
		})
	}
}

func TestAFileNamedAfterAFaceReplacesThatFace(t *testing.T) {
	b := newBench(t, "shred")
	for name, want := range map[string]string{
		"sky_top.png": "+Y", "Sky-Down.PNG": "-Y", "sky_nz.png": "-Z", "negx.png": "-X", "sky front 2.png": "+Z", "sky.-y.png": "-Y",
	} {
		d := b.startImport(sky, whole, b.writePNG(filepath.Join(t.TempDir(), name), solid(8, 8, red)))
		b.sees("Face " + want + " is replaced")
		d.Close()
	}
}
