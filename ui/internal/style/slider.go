package style

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const knobSide = 12

// Slider is a compact slider over whole numbers. Like a Chip, it never takes the focus.
type Slider struct {
	widget.BaseWidget
	// OnRest, unless nil, hears when the user lets go.
	OnRest func()

	width            float32
	value, low, high int
	changed          func(int)
}

// NewSlider returns a slider that calls changed when the user moves it.
func NewSlider(width float32, changed func(value int)) *Slider {
	s := &Slider{width: width, changed: changed}
	s.ExtendBaseWidget(s)
	return s
}

// Set gives the value and its range, both ends included, without calling changed.
func (s *Slider) Set(value, low, high int) {
	if s.value != value || s.low != low || s.high != high {
		s.value, s.low, s.high = value, low, high
		s.Refresh()
	}
}

// Tapped moves the knob to the pointer.
func (s *Slider) Tapped(event *fyne.PointEvent) {
	s.follow(event)
	s.DragEnd()
}

// follow catches at zero, for which a long scale has less than a pixel.
func (s *Slider) follow(event *fyne.PointEvent) {
	const catch = 2
	perPixel := float64(s.high-s.low) / float64(s.Size().Width-2*knobSide)
	value := float64(s.low) + float64(event.Position.X-knobSide)*perPixel
	if s.low < 0 && math.Abs(value) <= catch*perPixel {
		value = 0
	}
	s.pick(int(math.Round(value)))
}

// Dragged keeps the knob under the pointer.
func (s *Slider) Dragged(event *fyne.DragEvent) { s.follow(&event.PointEvent) }

// DragEnd calls OnRest.
func (s *Slider) DragEnd() {
	if s.OnRest != nil {
		s.OnRest()
	}
}

// Scrolled moves the knob by one.
func (s *Slider) Scrolled(event *fyne.ScrollEvent) {
	if event.Scrolled.DY != 0 {
		s.pick(s.value + int(math.Copysign(1, float64(event.Scrolled.DY))))
	}
}

func (s *Slider) pick(value int) {
	if value = min(max(value, s.low), s.high); value != s.value {
		s.Set(value, s.low, s.high)
		s.changed(value)
	}
}

// CreateRenderer is for Fyne.
func (s *Slider) CreateRenderer() fyne.WidgetRenderer {
	track, knob := &canvas.Rectangle{CornerRadius: 1}, &canvas.Rectangle{CornerRadius: knobSide / 2}
	return (&Renderer{
		Parts:   []fyne.CanvasObject{track, knob},
		Measure: func() fyne.Size { return fyne.NewSize(s.width, ControlHeight) },
		Arrange: func(size fyne.Size) {
			length := size.Width - 2*knobSide
			along := float32(s.value-s.low) / float32(max(s.high-s.low, 1))
			Place(track, knobSide, size.Height/2-1, length, 2)
			Place(knob, knobSide/2+along*length, (size.Height-knobSide)/2, knobSide, knobSide)
		},
		Paint: func() {
			track.FillColor, knob.FillColor = theme.Color(theme.ColorNameDisabled), theme.Color(theme.ColorNamePrimary)
			Refresh(track, knob)
		},
	}).Painted()
}
