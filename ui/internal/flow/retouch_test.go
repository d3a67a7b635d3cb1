package flow

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/cespare/xxhash/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/internal/testkit"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// slider returns the one that follows a label.
func (b *bench) slider(label string) *style.Slider {
	b.Helper()
	passed := false
	for _, object := range b.objects() {
		if line, ok := object.(*modal.Line); ok && line.Text == label {
			passed = true
		} else if slider, ok := object.(*style.Slider); ok && passed {
			return slider
		}
	}
	b.Fatalf("no slider %q in: %s", label, b.screen())
	return nil
}

// dragTo moves a slider's knob to a share of its length, and does not let go.
func dragTo(slider *style.Slider, share float32) {
	const end = 12
	slider.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(end+share*(slider.Size().Width-2*end), 0)}})
}

func (b *bench) slide(label string, shares ...float32) {
	slider := b.slider(label)
	for _, share := range shares {
		dragTo(slider, share)
	}
	slider.DragEnd()
	b.settle()
}

func (b *bench) logo() string {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(img, image.Rect(8, 8, 56, 56), image.NewUniform(green), image.Point{}, draw.Src)
	return b.writePNG(filepath.Join(b.TempDir(), "logo.png"), img)
}

func (b *bench) adjust(id string, selection inspect.Selection) *importDialog {
	d := showImport(b.session, b.texture(id), selection, origin{})
	b.settle()
	return d
}

func TestALogoIsPlacedDraggedAndOpenedAgain(t *testing.T) {
	b := newBench(t, "shred")
	before, file := b.pixels(b.load(brick)), b.logo()
	d := b.startImport(brick, whole, file)
	b.sees("64×64 RGBA", "placed over the old one")
	equal(t, "the middle", b.pixels(d.result.After).NRGBAAt(256, 256), green)

	objects := b.objects()
	frame := objects[slices.IndexFunc(objects, func(o fyne.CanvasObject) bool { _, ok := o.(*inspect.Cropper); return ok && o.Visible() })].(*inspect.Cropper)
	middle := fyne.NewPos(frame.Size().Width/2, frame.Size().Height/2)
	for step := float32(1); step <= 3; step++ {
		frame.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: middle.AddXY(-30*step, 0)}, Dragged: fyne.NewDelta(-30, 0)})
	}
	frame.DragEnd()
	moved := d.options.Retouch.Over
	equal(t, "it has gone left", moved.At.X < 150 && moved.At.Y == 224, true)
	b.enter()
	equal(t, "the logo", b.pixels(b.load(brick)).NRGBAAt(moved.At.X+32, 256), green)

	b.must(os.Remove(file))
	d = b.adjust(brick, whole)
	b.sees("with logo.png", "your unsaved edit")
	equal(t, "the placement", d.options.Retouch.Over, moved)
	b.tapChip("Centre")
	b.enter()
	equal(t, "where the logo was", b.pixels(b.load(brick)).NRGBAAt(moved.At.X+32, 256), before.NRGBAAt(moved.At.X+32, 256))

	b.adjust(brick, whole)
	b.tapChip("Adjust its result instead")
	b.slide("Lightness", 0)
	b.enter()
	b.shows(b.load(brick), color.NRGBA{A: 255})
}

func TestALogoCanReplaceAndDoesSoOnATextureWithAlpha(t *testing.T) {
	b := newBench(t, "shred")
	d := b.startImport(brick, whole, b.logo())
	b.tapChip("Replace instead")
	equal(t, "the corner", b.pixels(d.result.After).NRGBAAt(0, 0).A, 0)
	d.Close()
	d = b.startImport(fence, whole, b.logo())
	b.settle()
	equal(t, "it is placed on the fence", d.options.Retouch.Over.On, false)
}

func TestAnAdjustmentOpensAgainWithItsSettings(t *testing.T) {
	b := newBench(t, "shred")
	b.adjust(ramp, whole)
	b.slide("Lightness", 0.25)
	b.enter()
	d := b.adjust(ramp, whole)
	equal(t, "the lightness", d.options.Retouch.Lightness, -50)
	b.slide("Lightness", 0.5)
	b.enter()
	b.hasUnsaved()
	b.Undo()
	b.hasUnsaved(ramp)
}

func TestUndoWorksInsideADialogAndEscapeAsks(t *testing.T) {
	b := newBench(t, "shred")
	d := b.adjust(ramp, whole)
	b.slide("Lightness", 0.1, 0.2, 0.25)
	b.slide("Hue", 0.75)
	d.OnUndo()
	equal(t, "after one undo", d.options.Retouch.Shift, retouch.Shift{Lightness: -50})
	d.OnUndo()
	b.sees("Nothing changes yet")
	d.OnRedo()
	d.OnRedo()
	b.slide("Contrast", 1)
	b.press(fyne.KeyEscape)
	b.sees("Discard your changes?")
	b.tap("Keep editing")
	equal(t, "the hue", d.options.Retouch.Hue, 90)
	b.press(fyne.KeyEscape)
	b.tap("Discard")
	b.seesNoDialog()
	b.hasUnsaved()
}

func TestUndoWorksInsideRecolour(t *testing.T) {
	b := newBench(t, "reborn")
	d := showRecolour(b.session, b.texture("Knight"), inspect.Selection{Slots: inspect.SlotRange(4, 5)}, colourSource{})
	b.slide("Hue", 0.75)
	turned := d.work.palettes()[0]
	d.viewer.Pick(1, inspect.Slots{})
	b.slide("Lightness", 0)
	b.slide("Lightness", 1)
	b.press(fyne.KeyEscape)
	b.tap("Keep editing")
	d.OnUndo()
	d.OnUndo()
	b.enter()
	b.hasUnsaved("palettes/bank/0")
	equal(t, "the first change is kept", slices.Equal(b.load("Knight").Palettes[0], turned), true)
}

func TestAGreyPictureGoesIntoTheChannelThatIsShown(t *testing.T) {
	b := newBench(t, "shred")
	b.paint(poster, red)
	shown := inspect.Selection{Channel: pixel.Blue}
	b.startImport(poster, shown, b.picture(64, 256, color.NRGBA{77, 77, 77, 255}))
	b.sees("Only blue changes")
	b.enter()
	b.shows(b.load(poster), color.NRGBA{255, 0, 77, 255})

	file := filepath.Join(t.TempDir(), "blue.png")
	b.answers <- file
	b.Export(b.texture(poster), shown)
	b.enter()
	b.shows(b.read(file), color.NRGBA{77, 77, 77, 255})
	equal(t, "the name", (<-b.requests).Name, "poster_blue.png")

	b.startImport(poster, shown, b.picture(64, 256, green))
	b.enter()
	b.shows(b.load(poster), green)
}

func TestAnEnlargedPictureIsProposedAtItsSize(t *testing.T) {
	b := newBench(t, "shred")
	for size, want := range map[image.Point]string{{256, 128}: "256×128", {192, 96}: "256×128", {100, 50}: "64×32", {256, 256}: "64×32", {32, 16}: "64×32"} {
		d := b.startImport(ramp, whole, b.picture(size.X, size.Y, red))
		b.settle()
		equal(t, "the size for "+size.String(), d.result.After.Dimensions(), want)
		d.Close()
	}
	b.startImport(ramp, whole, b.picture(256, 128, red))
	b.tapChip("Keep the old size")
	b.enter()
	equal(t, "the size", b.load(ramp).Dimensions(), "64×32")
}

func TestTheFormatsHaveTheirFiguresAndReasons(t *testing.T) {
	b := newBench(t, "shred")
	b.startImport(brick, whole, b.writePNG(filepath.Join(t.TempDir(), "grain.png"), grainy(512)))
	b.open("Format and mips")
	b.sees("341.4 KiB", "Colour with soft alpha", "about 3", "lossless", "loses colour", "bc7: the game cannot load")
}

func TestNormalsFollowANewColourMap(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(testkit.Project("resources", "samples", "shred"))); err != nil {
		t.Fatal(err)
	}
	b := newUnscanned(t, root)
	b.must(b.game.Scan(t.Context()))
	const normals = brick + "_n"
	b.startImport(brick, whole, b.writePNG(filepath.Join(t.TempDir(), "grain.png"), grainy(512)))
	b.tapChip("Make it from this picture")
	b.enter()
	b.sees("Replace "+normals, "read as height")
	b.enter()
	b.hasUnsaved(brick, normals)
	offered := b.load(normals)
	b.Undo()
	b.hasUnsaved(brick)

	b.adjust(normals, whole)
	b.tapChip("Make them from the colour map")
	b.sees("made from the colour map " + brick)
	b.enter()
	equal(t, "both ways give the same", b.load(normals).Equal(offered), true)
}

func TestASelectionIsDarkenedAsOneStep(t *testing.T) {
	b := newBench(t, "shred")
	b.AdjustMany([]*catalog.Texture{b.texture(ramp), b.texture(brick + "_n"), b.texture(sky)})
	b.slide("Lightness", 0)
	b.enter()
	b.hasUnsaved(ramp, sky)
	b.shows(b.load(ramp), color.NRGBA{A: 255})
	b.Undo()
	b.hasUnsaved()
}

// Whatever is chosen, undoing it all gives the first result again, and the staged edit opens again as it is.
func TestRandomChoicesAreUndoneAndOpenAgain(t *testing.T) {
	testkit.SkipIfShort(t)
	for sample, ids := range map[string][]string{"shred": {ramp, fence, brick + "_n", sky, water, grade, "levels/textures/shadow_ao"}, "reborn": {"Knight", "window"}} {
		b, random := newBench(t, sample), rand.New(rand.NewPCG(5, 6))
		for _, id := range slices.Concat(ids, ids) {
			var d *importDialog
			if random.IntN(3) == 0 {
				d = b.adjust(id, whole)
			} else {
				d = b.startImport(id, whole, b.logo())
			}
			b.settle()
			first := d.result
			for range 14 {
				var controls []fyne.Tappable
				for _, object := range visible(test.LaidOutObjects(d.choices.View)) {
					switch object.(type) {
					case *style.Chip, *style.Slider:
						controls = append(controls, object.(fyne.Tappable))
					}
				}
				controls[random.IntN(len(controls))].Tapped(&fyne.PointEvent{Position: fyne.NewPos(140*random.Float32(), 0)})
				if screen := b.screen(); strings.Contains(screen, "a fault in Texsmith") {
					t.Fatal(id, screen)
				}
			}
			last, steps := d.result, len(d.form.done)
			for range steps {
				d.OnUndo()
			}
			b.settle()
			equal(t, id+" is as at first", first == nil && d.result == nil || first.After.Equal(d.result.After), true)
			for range steps {
				d.OnRedo()
			}
			if b.settle(); last == nil || !last.Changed || d.resumed {
				d.Close()
				continue
			}
			b.enter()
			equal(t, id+" is as it was shown", last.After.Equal(b.load(id)), true)
			d = b.adjust(id, whole)
			equal(t, id+" opens as it is", d.result.After.Equal(last.After), true)
			d.Close()
		}
	}
}

// BenchmarkSlider goes from the move of a slider to the drawn panes, for a 2048² texture.
func BenchmarkSlider(t *testing.B) {
	for _, c := range []struct {
		name, section, slider string
		start                 retouch.Settings
	}{
		{"hue", "", "Hue", retouch.Settings{}},
		{"all", "", "Hue", retouch.Settings{Colours: retouch.Colours{MatchTone: true, Contrast: 9, Levels: retouch.Levels{Black: 9, White: 240, Gamma: 1.2}}, Seamless: true}},
		{"offset", "Channels and tiling", "Offset X", retouch.Settings{}},
		{"logo", "", "Width", retouch.Settings{}},
		{"normals", "Normals", "Strength", retouch.Settings{Relief: 1}},
	} {
		t.Run(c.name, func(t *testing.B) {
			b, id := newBench(t, "shred"), brick
			b.window.Resize(fyne.NewSize(1280, 800))
			if c.start.Relief != 0 {
				id += "_n"
			}
			picture := b.writePNG(filepath.Join(t.TempDir(), "grain.png"), grainy(2048))
			d := b.startImport(id, whole, picture)
			b.settle()
			d.form.do(func() { d.options.Retouch, d.options.Size = c.start, importer.ImageSize })
			b.enter()
			if d = b.adjust(id, whole); c.name == "logo" {
				d.Close()
				logo := grainy(2048)
				clear(logo.Pix[:len(logo.Pix)/8])
				clear(logo.Pix[len(logo.Pix)*7/8:])
				d = b.startImport(id, whole, b.writePNG(picture, logo))
			} else if c.section != "" && c.start.Relief == 0 {
				b.open(c.section)
			}
			slider, moves := b.slider(c.slider), 0
			equal(t, "the texture", d.result.After.Dimensions(), "2048×2048")
			var panes []*canvas.Raster
			for _, object := range test.LaidOutObjects(d.compare) {
				if raster, ok := object.(*canvas.Raster); ok && raster.Size().Height > 200 {
					panes = append(panes, raster)
				}
			}
			drawn := func(pane *canvas.Raster) uint64 {
				return xxhash.Sum64(pane.Generator(int(pane.Size().Width), int(pane.Size().Height)).(*image.RGBA).Pix)
			}
			frame := drawn(panes[afterPane])
			for t.Loop() {
				moves++
				dragTo(slider, 0.3+float32(moves%7)/15)
				equal(t, "a sketch is on its way", d.sketch.drawing.Busy(), true)
				for d.sketch.drawing.Busy() && b.runner.Step() {
					continue
				}
				for last := frame; frame == last && b.runner.Step(); {
					frame = drawn(panes[afterPane])
				}
				drawn(panes[beforePane])
			}
			equal(t, "an encoding has come between", d.result == nil, true)
			d.Close()
			b.settle()
		})
	}
}
