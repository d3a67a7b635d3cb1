package inspect

import (
	"context"
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/ui/internal/histogram"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

const (
	blackKnob = iota
	greyKnob
	whiteKnob
	noKnob

	levelsKnobSide = 12
)

// LevelsEditor is a histogram with a black, a grey and a white knob under it.
type LevelsEditor struct {
	widget.BaseWidget
	// OnChanged hears each move of a knob, and OnRest when the user lets go.
	OnChanged func(retouch.Levels)
	OnRest    func()

	plot   *plot
	counts *histogram.Histogram
	levels retouch.Levels
	held   int
}

// NewLevelsEditor returns one without a histogram.
func NewLevelsEditor() *LevelsEditor {
	e := &LevelsEditor{plot: newPlot(func() {}), held: noKnob, levels: retouch.Levels{}.OrFull()}
	e.ExtendBaseWidget(e)
	return e
}

// CountLevels counts the largest mips of some surfaces, as they are shown.
func CountLevels(ctx context.Context, surfaces ...*surface.Surface) (*histogram.Histogram, error) {
	var pictures []render.Source
	for _, s := range surfaces {
		for p := range s.Planes() {
			if p.Mip == 0 {
				pictures = append(pictures, planeKey(s, p, pixel.Look{}).source())
			}
		}
	}
	return histogram.OfLevels(ctx, pictures...)
}

// SetCounts gives the histogram.
func (e *LevelsEditor) SetCounts(counts *histogram.Histogram) {
	e.counts, e.plot.curves = counts, nil
	for c, ink := range channelInks[:3] {
		e.plot.curves = append(e.plot.curves, curve{ink: ink, Channel: &counts.Channels[c]})
	}
	e.Refresh()
}

// Set moves the knobs, without calling OnChanged.
func (e *LevelsEditor) Set(levels retouch.Levels) {
	if levels = levels.OrFull(); levels != e.levels {
		e.levels, e.plot.black, e.plot.white = levels, float64(levels.Black)/255, float64(levels.White)/255
		e.Refresh()
	}
}

// Fitted returns the levels that stretch the histogram over the whole range, but for a thousandth of the values at each end.
func (e *LevelsEditor) Fitted() retouch.Levels {
	if e.counts == nil {
		return retouch.Levels{}
	}
	end := func(value, step int) int {
		for passed := 0; value+step >= 0 && value+step <= 255; value += step {
			for c := range 3 {
				passed += e.counts.Channels[c].Counts[value]
			}
			if 1000*passed > 3*e.counts.Pixels {
				break
			}
		}
		return value
	}
	if black, white := end(0, 1), end(255, -1); black < white {
		return retouch.NewLevels(black, white, 1)
	}
	return retouch.Levels{}
}

// values returns where the knobs are, from 0 to 255. The grey one is at the value that becomes middle grey.
func (e *LevelsEditor) values() [3]float64 {
	black, white := float64(e.levels.Black), float64(e.levels.White)
	return [3]float64{black, black + (white-black)*math.Pow(0.5, e.levels.Gamma), white}
}

func (e *LevelsEditor) valueAt(x float32) float64 {
	return 255 * float64((x-levelsKnobSide/2)/(e.Size().Width-levelsKnobSide))
}

// Dragged moves the knob that was nearest at the start.
func (e *LevelsEditor) Dragged(event *fyne.DragEvent) {
	if from, values := e.valueAt(event.Position.X-event.Dragged.DX), e.values(); e.held == noKnob {
		e.held = blackKnob
		for knob, value := range values {
			if math.Abs(value-from) < math.Abs(values[e.held]-from) {
				e.held = knob
			}
		}
	}
	l, to := e.levels, e.valueAt(event.Position.X)
	switch e.held {
	case blackKnob:
		l.Black = clamp(int(math.Round(to)), 0, l.White-1)
	case whiteKnob:
		l.White = clamp(int(math.Round(to)), l.Black+1, 255)
	default:
		share := clamp((to-float64(l.Black))/float64(l.White-l.Black), 0.001, 0.999)
		l.Gamma = clamp(math.Round(-20*math.Log2(share))/20, retouch.LeastGamma, retouch.MostGamma)
	}
	if l != e.levels {
		e.OnChanged(retouch.NewLevels(l.Black, l.White, l.Gamma))
	}
}

// DragEnd lets go of the knob.
func (e *LevelsEditor) DragEnd() {
	e.held = noKnob
	e.OnRest()
}

// CreateRenderer is for Fyne.
func (e *LevelsEditor) CreateRenderer() fyne.WidgetRenderer {
	const plotHeight = 52
	parts := []fyne.CanvasObject{newRaster(e.plot.draw)}
	for _, grey := range []uint8{0, 128, 255} {
		parts = append(parts, &canvas.Rectangle{FillColor: color.Gray{Y: grey}, StrokeWidth: 1, CornerRadius: levelsKnobSide / 2})
	}
	return (&style.Renderer{
		Parts:   parts,
		Measure: func() fyne.Size { return fyne.NewSize(0, plotHeight+levelsKnobSide) },
		Arrange: func(size fyne.Size) {
			width := size.Width - levelsKnobSide
			style.Place(parts[0], levelsKnobSide/2, 0, width, plotHeight)
			for knob, value := range e.values() {
				style.Place(parts[1+knob], float32(value/255)*width, plotHeight-2, levelsKnobSide, levelsKnobSide)
			}
		},
		Paint: func() {
			for _, knob := range parts[1:] {
				knob.(*canvas.Rectangle).StrokeColor = theme.Color(theme.ColorNamePrimary)
			}
			style.Refresh(parts...)
		},
	}).Painted()
}
