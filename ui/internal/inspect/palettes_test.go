package inspect

import (
	"image"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
)

// unit is a row of the slots 0 to 15 in 40 palettes, whose red is the slot and whose green the palette.
func unit() Subject {
	s := &surface.Surface{Desc: surface.Desc{Format: surface.P4, Width: 16, Height: 1, Depth: 1, Mips: 1}, Palettes: make([]surface.Palette, 40)}
	for slot := range 16 {
		s.Data = append(s.Data, byte(slot))
		for number := range s.Palettes {
			s.Palettes[number] = append(s.Palettes[number], rgb(slot, number, 0))
		}
	}
	palettes := &Palettes{Notes: make([]PaletteNote, 40), Sheets: 7}
	palettes.Notes[1].Label = "Bakram"
	return Subject{ID: "unit", Current: s, Palettes: palettes}
}

func mouse(at fyne.Position, modifier fyne.KeyModifier) *desktop.MouseEvent {
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: desktop.MouseButtonPrimary, Modifier: modifier}
}

func (b *viewerBench) swatch(slot int) fyne.Position {
	size := b.palettes.swatches.Size()
	return fyne.NewPos((float32(slot)+0.5)*size.Width/16, size.Height/2)
}

func TestPointingAtASwatchLightsItsPixels(t *testing.T) {
	b := showing(t, unit())
	same(t, b.palettes.detail.Text, "colours 7 sheets")
	b.palettes.swatches.MouseMoved(mouse(b.swatch(5), 0))
	b.bench.runner.Drain()
	same(t, b.palettes.detail.Text, "Slot 5 · #050000 · 1 px")
	b.shows(0, 5, 0, rgb(255, 122, 122))
	b.shows(0, 6, 0, rgb(24, 24, 24))
	b.palettes.swatches.MouseOut()
	b.shows(0, 5, 0, rgb(5, 0, 0))
}

func TestPixelsAndSwatchesPickSlots(t *testing.T) {
	b := showing(t, unit())
	press := func(from, to int, modifier fyne.KeyModifier) {
		b.stage.MouseDown(mouse(spot(b.stage, 0, from, 0), modifier))
		b.stage.MouseUp(mouse(spot(b.stage, 0, to, 0), modifier))
	}
	picked := func(want string) {
		t.Helper()
		same(t, b.Selection().Slots.String(), want)
	}
	press(3, 3, 0)
	picked("3")
	press(8, 9, 0) // a pan
	picked("3")
	b.palettes.swatches.MouseDown(mouse(b.swatch(6), fyne.KeyModifierShift))
	picked("3-6")
	b.palettes.swatches.MouseDown(mouse(b.swatch(12), fyne.KeyModifierShortcutDefault))
	b.palettes.swatches.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: b.swatch(10)}})
	picked("3-6, 10-12")
	press(4, 4, fyne.KeyModifierShortcutDefault)
	picked("3, 5-6, 10-12")
	press(0, 0, 0)
	picked("")
}

func TestSlotsAreTyped(t *testing.T) {
	slots, err := ParseSlots(" 9 to 7,0-2  15", 16)
	same(t, err, nil)
	same(t, slots.String(), "1-2, 7-9, 15")
	for _, text := range []string{"0", "16", "3-", "-3", "1-2-3", "red"} {
		if _, err := ParseSlots(text, 16); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestTheStripShowsAndChoosesEveryPalette(t *testing.T) {
	b := showing(t, unit())
	strip := b.palettes.strip
	tap := func(x float32) {
		test.TapCanvas(b.window.Canvas(), origin(strip).AddXY(x, 20))
		b.bench.runner.Drain()
	}
	tap(1.5 * tileWidth)
	same(t, b.palettes.title.Text, "Palette 1 · Bakram")
	b.shows(0, 5, 0, rgb(5, 1, 0))
	b.press(fyne.KeySemicolon, fyne.KeySemicolon)
	tap(strip.Size().Width - 1.5*tileWidth)
	same(t, b.Selection().Look.Palette, 38)

	b.stage.zoomTo(maxZoom, b.stage.middle())
	tile := b.palettes.tile(20)
	same(t, tile.Area.Dx() < 6, true)
	middle := render.Sheet(image.Pt(16, 1), tile.Sheet, tile.Colours, image.Rectangle{}, color.NRGBA{}).RGBAAt(9, 0)
	same(t, middle, color.RGBA{9, 20, 0, 255})

	b.press(fyne.KeyE)
	same(t, strip.Visible(), false)
	b.set(Subject{ID: "picture", Current: solid(4, rgb(1, 2, 3))})
	same(t, b.palettes.panel.Visible(), false)
}
