package inspect

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

// wipe is the line between two stages that lie on each other. Left of it the upper one is cut away.
type wipe struct {
	widget.BaseWidget
	upper *stage
	share float32 // of the stage's width
}

const wipeGrip = 22

func newWipe(upper *stage) *wipe {
	w := &wipe{upper: upper, share: 0.5}
	w.Hidden = true
	upper.raster.Generator = func(width, height int) image.Image { return w.cut(upper.draw(width, height)) }
	w.ExtendBaseWidget(w)
	return w
}

func (w *wipe) cut(frame image.Image) image.Image {
	if pixels, ok := frame.(*image.RGBA); ok && w.Visible() {
		left := int(w.share * float32(pixels.Rect.Dx()))
		for y := range pixels.Rect.Dy() {
			clear(pixels.Pix[y*pixels.Stride:][:4*left])
		}
	}
	return frame
}

func (w *wipe) hides(at fyne.Position) bool {
	return w.Visible() && at.X < w.share*w.upper.Size().Width
}

// follow puts the line over the stage, wherever that is now.
func (w *wipe) follow() {
	at, size := w.upper.Position(), w.upper.Size()
	style.Place(w, at.X+w.share*size.Width-wipeGrip/2, at.Y, wipeGrip, size.Height)
}

func (w *wipe) Dragged(event *fyne.DragEvent) {
	w.share = clamp(w.share+event.Dragged.DX/max(w.upper.Size().Width, 1), 0, 1)
	w.follow()
	w.upper.raster.Refresh()
}

func (w *wipe) DragEnd() {}

func (w *wipe) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// CreateRenderer is for Fyne.
func (w *wipe) CreateRenderer() fyne.WidgetRenderer {
	line, knob := &canvas.Rectangle{}, &canvas.Circle{StrokeWidth: 2}
	return (&style.Renderer{
		Parts:   []fyne.CanvasObject{line, knob},
		Measure: func() fyne.Size { return fyne.NewSquareSize(wipeGrip) },
		Arrange: func(size fyne.Size) {
			style.Place(line, size.Width/2-1, 0, 2, size.Height)
			style.Place(knob, 2, (size.Height-wipeGrip)/2+2, wipeGrip-4, wipeGrip-4)
		},
		Paint: func() {
			line.FillColor, knob.FillColor = theme.Color(theme.ColorNamePrimary), theme.Color(theme.ColorNamePrimary)
			knob.StrokeColor = theme.Color(theme.ColorNameForegroundOnPrimary)
			style.Refresh(line, knob)
		},
	}).Painted()
}
