package inspect

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/histogram"
	"texsmith/ui/internal/style"
)

const noBin = -1

// curve is one channel of a histogram, as it is named and drawn.
type curve struct {
	name string
	ink  fyne.ThemeColorName
	*histogram.Channel
}

// plot draws curves over each other, and follows the pointer along them.
type plot struct {
	widget.BaseWidget
	curves []curve
	// white is the share of the scale from which the canvas shows white. At 1 it is not marked.
	white     float64
	pointed   int
	onPointed func()
}

func newPlot(pointed func()) *plot {
	p := &plot{white: 1, pointed: noBin, onPointed: pointed}
	p.ExtendBaseWidget(p)
	return p
}

func (p *plot) MouseIn(event *desktop.MouseEvent) { p.MouseMoved(event) }
func (p *plot) MouseOut()                         { p.point(noBin) }

func (p *plot) MouseMoved(event *desktop.MouseEvent) {
	p.point(clamp(int(event.Position.X/p.Size().Width*histogram.Bins), 0, histogram.Bins-1))
}

func (p *plot) point(bin int) {
	if bin != p.pointed {
		p.pointed = bin
		p.onPointed()
	}
}

// binsUnder returns those that a column of the screen stands for, so that a narrow plot drops none.
func binsUnder(x, width int) (from, to int) {
	from = x * histogram.Bins / width
	return from, max((x+1)*histogram.Bins/width, from+1)
}

// draw gives each curve the whole height, since an opaque alpha would flatten the others. Heights go by
// the square root of the count, which keeps a few stray pixels in sight beside a plain background.
func (p *plot) draw(width, height int) image.Image {
	const fill, line, clipped = 0.22, 0.9, 0.1
	img := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	tint := func(x, top, bottom int, ink color.Color, share float64) {
		over := color.NRGBAModel.Convert(ink).(color.NRGBA)
		mix := func(under, over uint8) uint8 { return uint8(float64(under)*(1-share) + float64(over)*share + 0.5) }
		for y := top; y < bottom; y++ {
			under := img.RGBAAt(x, y)
			img.SetRGBA(x, y, color.RGBA{mix(under.R, over.R), mix(under.G, over.G), mix(under.B, over.B), 255})
		}
	}
	paper, pen := theme.Color(theme.ColorNameInputBackground), theme.Color(theme.ColorNameForeground)
	for x := range width {
		tint(x, 0, height, paper, 1)
		if float64(x) >= p.white*float64(width) {
			tint(x, 0, height, pen, clipped)
		}
		if from, to := binsUnder(x, width); from <= p.pointed && p.pointed < to {
			tint(x, 0, height, pen, fill)
		}
	}
	for _, c := range p.curves {
		ink, peak, lastTop := theme.Color(c.ink), max(slices.Max(c.Counts[:]), 1), height
		for x := range width {
			from, to := binsUnder(x, width)
			share := math.Sqrt(float64(slices.Max(c.Counts[from:to])) / float64(peak))
			top := height - int(math.Ceil(share*float64(height-2)))
			tint(x, top, height, ink, fill)
			tint(x, min(top, lastTop), min(max(top, lastTop)+1, height), ink, line)
			lastTop = top
		}
	}
	return img
}

// CreateRenderer is for Fyne.
func (p *plot) CreateRenderer() fyne.WidgetRenderer {
	raster := canvas.NewRaster(p.draw)
	raster.ScaleMode = canvas.ImageScalePixels
	return &style.Renderer{
		Parts:   []fyne.CanvasObject{raster},
		Measure: func() fyne.Size { return fyne.Size{} },
		Arrange: raster.Resize,
		Paint:   raster.Refresh,
	}
}
