package inspect

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/surface"
)

func flat() Subject { return Subject{ID: "flat", Current: texture(surface.Flat, 32, 1, 3, numbered)} }

func TestTheWindowShowsThePictureOnceItIsDecoded(t *testing.T) {
	b := showing(t, Subject{ID: "other", Current: solid(4, rgb(1, 1, 1))})
	b.Set(0, flat())
	same(t, len(b.stage.layers), 0)
	b.bench.runner.Drain()
	at := origin(b.stage).Add(spot(b.stage, 0, 20, 7))
	same(t, color.NRGBAModel.Convert(b.window.Canvas().Capture().At(int(at.X), int(at.Y))).(color.NRGBA), rgb(20, 7, 0))
	test.MoveMouse(b.window.Canvas(), at)
	same(t, b.told.Place+"|"+b.told.Value, "20, 7|RGBA 20 7 0 255")
	b.set(Subject{})
	same(t, b.told, Status{})
	same(t, b.stage.cache.Len(), 0)
}

func TestZoomAboutTheCursorPanAndFit(t *testing.T) {
	for _, scale := range []float32{1, 2} {
		b := showing(t, flat())
		b.window.Canvas().(test.WindowlessCanvas).SetScale(scale)
		at := spot(b.stage, 0, 25, 4)
		hover(b.stage, at)
		fitted := b.told
		b.stage.Scrolled(&fyne.ScrollEvent{PointEvent: fyne.PointEvent{Position: at}, Scrolled: fyne.NewDelta(0, 2*wheelNotch)})
		same(t, b.told.Place+" "+b.told.Zoom, fmt.Sprintf("25, 4 %.0f%%", 1600*scale))
		b.stage.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: at}, Dragged: fyne.NewDelta(32, -16)})
		same(t, drawn(b.stage, at), rgb(23, 5, 0))
		b.press(fyne.KeyZ)
		same(t, b.told.Zoom, "100%")
		same(t, b.stage.camera().Project(b.stage.layers[0].Rect, b.stage.screen()).Dx(), 32)
		b.press(fyne.KeyF)
		same(t, b.told, fitted)
	}
}

func TestAMipKeepsThePicturesPlaceAndItsOwnNumber(t *testing.T) {
	subject := flat()
	subject.FirstMip = 2
	b := showing(t, subject)
	b.press(fyne.KeyEqual)
	at := spot(b.stage, 0, 21, 10)
	b.press(fyne.KeyRightBracket, fyne.KeyRightBracket)
	same(t, drawn(b.stage, at), rgb(5, 2, 200))
	same(t, b.Selection(), Selection{Mip: 2})
	same(t, b.TypedKey(fyne.KeyRightBracket), false)

	b.click("All")
	same(t, strings.Join(texts(b.stage), "|"), "2 · 32×32|3 · 16×16|4 · 8×8")
	b.shows(1, 3, 4, rgb(3, 4, 100))
	b.stage.DoubleTapped(&fyne.PointEvent{Position: spot(b.stage, 1, 0, 0)})
	same(t, b.Selection(), Selection{Mip: 1})
}

func TestChannelsBackdropAndTiles(t *testing.T) {
	b := showing(t, Subject{Current: solid(8, color.NRGBA{200, 100, 40, 0})})
	b.press(fyne.Key2)
	b.shows(0, 1, 1, rgb(100, 100, 100))
	b.click("R")
	b.shows(0, 1, 1, rgb(200, 100, 0))
	b.press(fyne.Key4, fyne.Key4, fyne.KeyB, fyne.KeyB)
	b.shows(0, 1, 1, rgb(255, 255, 255))
	b.click("A")
	b.click("Tiled")
	b.shows(8, 7, 7, rgb(200, 100, 40))

	// Alpha alone would show any texture that has none as plain white.
	b.press(fyne.Key4)
	b.set(Subject{ID: "opaque", Current: &surface.Surface{Desc: surface.Desc{Format: surface.RGB, Width: 1, Height: 1, Depth: 1, Mips: 1}, Data: []byte{1, 2, 3}}})
	b.shows(0, 0, 0, rgb(1, 2, 3))
}

func TestAnEditKeepsTheViewAndSpaceFlips(t *testing.T) {
	subject := flat()
	b := showing(t, subject)
	same(t, b.TypedKey(fyne.KeySpace), false)
	b.press(fyne.KeyEqual, fyne.KeyEqual)
	fromMiddle := spot(b.stage, 0, 10, 20).Subtract(b.stage.middle())
	b.set(Subject{ID: subject.ID, Current: texture(surface.Flat, 16, 1, 1, numbered), Original: subject.Current})
	at := b.stage.middle().Add(fromMiddle)
	same(t, drawn(b.stage, at), rgb(5, 10, 0))
	same(t, strings.Join(texts(b.stage), "|"), "Edited")
	b.press(fyne.KeySpace)
	same(t, drawn(b.stage, at), rgb(10, 20, 0))
	same(t, strings.Join(texts(b.stage), "|"), "Original")
	b.press(fyne.KeyRightBracket) // a mip that the edit lacks
	same(t, b.Selection(), Selection{Mip: 1, Original: true})
	b.set(subject) // undone
	same(t, len(texts(b.stage)), 0)
	same(t, b.view.fit, false)
	b.set(Subject{})
	b.set(Subject{ID: "of that size", Current: subject.Current})
	same(t, spot(b.stage, 0, 10, 20).Subtract(b.stage.middle()), fromMiddle)
	b.set(Subject{ID: "of another", Current: solid(8, rgb(1, 2, 3))})
	same(t, b.view.fit, true)
}

func sheet() *surface.Surface {
	return &surface.Surface{
		Desc: surface.Desc{Format: surface.P4, Width: 2, Height: 1, Depth: 1, Mips: 1}, Data: []byte{0, 1},
		Palettes: []surface.Palette{{rgb(0, 0, 0), rgb(1, 2, 3)}, {rgb(0, 0, 0), rgb(7, 8, 9)}},
	}
}

// bright is one pixel of 2.0.
func bright() *surface.Surface {
	return &surface.Surface{Desc: surface.Desc{Format: surface.R32F, Width: 1, Height: 1, Depth: 1, Mips: 1}, Data: []byte{0, 0, 0, 0x40}}
}

func TestPaletteAndExposure(t *testing.T) {
	b := showing(t, Subject{ID: "sheet", Current: sheet()})
	hover(b.stage, spot(b.stage, 0, 1, 0))
	b.press(fyne.KeyApostrophe)
	b.shows(0, 1, 0, rgb(7, 8, 9))
	same(t, b.told.Value, "Slot 1  RGBA 7 8 9 255")
	same(t, b.Selection().Look.Palette, 1)

	b.set(Subject{ID: "bright", Current: bright()})
	b.press(slices.Repeat([]fyne.KeyName{fyne.Key9}, 6)...)
	b.shows(0, 0, 0, rgb(64, 64, 64))
	hover(b.stage, spot(b.stage, 0, 0, 0))
	same(t, b.told.Value, "R 2")
}

func TestOnlyControlsThatApplyShowAndAllFitIn520Units(t *testing.T) {
	cube := texture(surface.Cube, 8, 1, 2, numbered)
	b := showing(t, Subject{})
	for want, subject := range map[string]Subject{
		"": {},
		"Flat Tiled Lit Fit 1:1 Smooth Grid Histogram Levels":                                             {Current: bright()},
		"Flat Tiled Lit Fit 1:1 R G B A All Smooth Grid Histogram":                                        flat(),
		"Fit 1:1 R G B A All Smooth Grid Histogram Cross Face 3D Mirror +X –X +Y –Y +Z –Z Seams Original": {Current: cube, Original: cube},
		"Fit 1:1 R G B A Smooth Grid Histogram All slices Slice Cut X Cut Y 3D":                           {Current: texture(surface.Volume, 8, 2, 1, numbered)},
	} {
		subject.ID = want
		b.set(subject)
		var got []string
		for _, chip := range chips(b.Viewer) {
			got = append(got, chip.Text)
			if end := origin(chip).Add(chip.Size()); end.X > 520 || end.Y > b.stage.Position().Y {
				t.Errorf("%s ends at %v", chip.Text, end)
			}
		}
		same(t, strings.Join(got, " "), want)
	}
}

func TestActionsAreStableAndSafeInAnyOrder(t *testing.T) {
	b := showing(t, Subject{})
	changes := 0
	b.OnChanged = func() { changes++ }
	b.OnPickPicture = func() { b.SetLookupPicture(sheet()) }
	listed := b.Actions()
	subjects := []Subject{
		{}, flat(), {Current: sheet(), Original: bright()},
		{Current: texture(surface.Cube, 8, 1, 4, numbered), Original: texture(surface.Cube, 2, 1, 1, numbered)},
		{Current: texture(surface.Volume, 4, 4, 3, numbered), Original: texture(surface.Volume, 8, 9, 1, numbered)},
	}
	for _, subject := range subjects {
		b.set(subject)
		for _, stride := range []int{1, 7, 13} {
			for n := range listed {
				if action := listed[n*stride%len(listed)]; action.Label != "Choose Colour…" {
					action.Do()
				}
				b.bench.runner.Drain()
				same(t, b.stage.overlay.message.Text, "")
				hover(b.stage, b.stage.middle())
				if selection := b.Selection(); selection.Slice != nil {
					same(t, subject.Current.Check(surface.Plane{Mip: selection.Mip, Slice: *selection.Slice}), nil)
				}
				keys := map[fyne.KeyName]bool{}
				for i, action := range b.Actions() {
					same(t, action.Label, listed[i].Label)
					if action.Enabled && action.Key != "" {
						same(t, keys[action.Key], false)
						keys[action.Key] = true
					}
				}
			}
		}
	}
	b.set(flat())
	b.click("Flat")
	changes = 0
	b.press(fyne.KeyEqual, fyne.Key1)
	same(t, changes, 1)
}

func TestAFaultIsShown(t *testing.T) {
	b := showing(t, Subject{})
	broken := sheet()
	broken.Palettes = nil
	b.set(Subject{Current: broken})
	message := b.stage.overlay.message.Text
	if cause, found := strings.CutPrefix(message, "This cannot be shown: "); !found || !strings.Contains(cause, "palette") {
		t.Errorf("showing %q", message)
	}
}

func TestAHugeTextureIsHeldReducedAndSharpUpClose(t *testing.T) {
	huge, _ := surface.New(surface.Desc{Format: surface.L8, Width: 8192, Height: 3200, Depth: 1, Mips: 1})
	huge.Data[1600*8192+4097] = 200
	b := showing(t, Subject{Current: huge})
	same(t, b.stage.layers[0].Picture.Image().Rect.Dx(), 4096)
	b.press(fyne.KeyZ)
	b.shows(0, 4096, 1600, rgb(0, 0, 0))
	b.shows(0, 4097, 1600, rgb(200, 200, 200))
	b.press(fyne.KeyF)
	same(t, b.stage.layers[0].Detail, nil)
}

func TestGridShowsAtEveryZoomWhileItIsLit(t *testing.T) {
	b := showing(t, Subject{ID: "wall", Current: solid(1024, rgb(200, 200, 200))})
	picture := func() string {
		return string(b.stage.raster.Generator(b.stage.screen().X, b.stage.screen().Y).(*image.RGBA).Pix)
	}
	for zoom, label := range map[float64]string{0.125: "Grid: every 256 pixels", 1: "Grid: every 32 pixels", 4: "Grid: every 8 pixels", 8: "Grid: pixels"} {
		b.stage.zoomTo(zoom, b.stage.middle())
		bare := picture()
		same(t, len(texts(b.stage)), 0)
		b.click("Grid")
		same(t, picture() != bare, true)
		same(t, strings.Join(texts(b.stage), "|"), label)
		b.press(fyne.KeyG)
	}
}
