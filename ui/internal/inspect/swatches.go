package inspect

import (
	"image"
	"image/color"
	"image/draw"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/surface"
	"texsmith/ui/internal/style"
)

const noSlot = -1

// swatches draws a palette as a grid, and follows the pointer over it.
type swatches struct {
	widget.BaseWidget
	onPoint func()
	// onPick hears a click on a slot, and each slot that a drag from there reaches.
	onPick func(slot int, modifier fyne.KeyModifier, dragged bool)

	colours surface.Palette
	// pixels counts those of the sheet in each slot.
	pixels  [256]int
	picked  Slots
	pointed int
	raster  *canvas.Raster
}

func newSwatches(onPoint func(), onPick func(slot int, modifier fyne.KeyModifier, dragged bool)) *swatches {
	s := &swatches{onPoint: onPoint, onPick: onPick, pointed: noSlot}
	s.raster = newRaster(s.draw)
	s.ExtendBaseWidget(s)
	return s
}

// grid keeps to multiples of 16 columns, since artists lay out their ramps so.
func (s *swatches) grid(width float32) (columns, rows int) {
	const leastWidth = 20
	columns = 16
	for columns < len(s.colours) && columns < 64 && (columns < 32 || float32(2*columns*leastWidth) <= width) {
		columns *= 2
	}
	return columns, max((len(s.colours)+columns-1)/columns, 1)
}

func (s *swatches) heightAt(width float32) float32 {
	_, rows := s.grid(width)
	return float32(rows * min(max(128/rows, 16), 30))
}

func (s *swatches) slotAt(at fyne.Position) int {
	size := s.Size()
	columns, rows := s.grid(size.Width)
	column, row := clamp(int(at.X/size.Width*float32(columns)), 0, columns-1), clamp(int(at.Y/size.Height*float32(rows)), 0, rows-1)
	return min(row*columns+column, len(s.colours)-1)
}

func fill(img *image.RGBA, area image.Rectangle, c color.Color) {
	draw.Draw(img, area, image.NewUniform(c), image.Point{}, draw.Over)
}

func (s *swatches) draw(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	fill(img, img.Rect, theme.Color(theme.ColorNameHeaderBackground))
	columns, rows := s.grid(s.Size().Width)
	line := max(int(float32(width)/max(s.Size().Width, 1)+0.5), 1)
	place := func(slot int) image.Rectangle {
		column, row := slot%columns, slot/columns
		return image.Rect(column*width/columns, row*height/rows, (column+1)*width/columns, (row+1)*height/rows)
	}
	_, checker := style.Well()
	for slot, c := range s.colours {
		area := place(slot)
		if area.Max = area.Max.Sub(image.Pt(line, line)); s.pixels[slot] == 0 {
			area = area.Inset(min(area.Dx(), area.Dy()) * 3 / 10)
		}
		middle := area.Min.Add(area.Size().Div(2))
		fill(img, area, checker[0])
		fill(img, image.Rectangle{area.Min, middle}, checker[1])
		fill(img, image.Rectangle{middle, area.Max}, checker[1])
		if slot > 0 {
			fill(img, area, c)
		}
	}
	outline(img, s.picked, columns, line, place)
	outline(img, SlotRange(s.pointed, s.pointed), columns, line, place)
	return img
}

// outline draws around each patch of slots in two lines, of which one shows on any colour.
func outline(img *image.RGBA, slots Slots, columns, line int, place func(slot int) image.Rectangle) {
	held := func(slot int) bool { return slot >= 0 && slot < len(slots) && slots[slot] }
	for i, ink := range []color.Color{color.Black, color.White} {
		thick := (3 - i) * line
		for _, slot := range slots.List() {
			r := place(slot)
			for side, isEdge := range map[image.Rectangle]bool{
				image.Rect(r.Min.X, r.Min.Y, r.Min.X+thick, r.Max.Y): slot%columns == 0 || !held(slot-1),
				image.Rect(r.Max.X-thick, r.Min.Y, r.Max.X, r.Max.Y): (slot+1)%columns == 0 || !held(slot+1),
				image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+thick): !held(slot - columns),
				image.Rect(r.Min.X, r.Max.Y-thick, r.Max.X, r.Max.Y): !held(slot + columns),
			} {
				if isEdge {
					fill(img, side, ink)
				}
			}
		}
	}
}

func (s *swatches) point(slot int) {
	if slot != s.pointed {
		s.pointed = slot
		s.onPoint()
	}
}

func (s *swatches) MouseIn(event *desktop.MouseEvent)    { s.MouseMoved(event) }
func (s *swatches) MouseMoved(event *desktop.MouseEvent) { s.point(s.slotAt(event.Position)) }
func (s *swatches) MouseOut()                            { s.point(noSlot) }
func (s *swatches) MouseUp(*desktop.MouseEvent)          {}
func (s *swatches) DragEnd()                             {}

func (s *swatches) MouseDown(event *desktop.MouseEvent) {
	if event.Button == desktop.MouseButtonPrimary {
		s.onPick(s.slotAt(event.Position), event.Modifier, false)
	}
}

func (s *swatches) Dragged(event *fyne.DragEvent) {
	s.pointed = s.slotAt(event.Position)
	s.onPick(s.pointed, 0, true)
}

// CreateRenderer is for Fyne.
func (s *swatches) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }
