package inspect

import (
	"image"
	"image/color"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/histogram"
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
	// black and white are the shares of the scale past which the canvas shows no difference.
	black, white float64
	pointed      int
	onPointed    func()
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

// heights gives a curve the whole plot, since on one scale an opaque alpha would flatten the others. They go by
// the square root of the count, which keeps a few stray pixels in sight beside a plain background.
func (c curve) heights(width, height int) []int {
	heights, peak := make([]int, width), max(slices.Max(c.Counts[:]), 1)
	for x := range heights {
		from, to := binsUnder(x, width)
		heights[x] = int(math.Ceil(float64(height) * math.Sqrt(float64(slices.Max(c.Counts[from:to]))/float64(peak))))
	}
	return heights
}

// blend is a weighted mean of colours.
type blend struct{ r, g, b, weight uint32 }

func (m blend) with(c color.Color, weight uint32) blend {
	r, g, b, _ := c.RGBA()
	return blend{m.r + r*weight, m.g + g*weight, m.b + b*weight, m.weight + weight}
}

func (m blend) colour() color.RGBA {
	return color.RGBA{uint8(m.r / m.weight >> 8), uint8(m.g / m.weight >> 8), uint8(m.b / m.weight >> 8), 255}
}

// draw mixes the colours of the curves that overlap, so that none hides another.
func (p *plot) draw(width, height int) image.Image {
	const paperWeight, clippedWeight, pointedWeight, curveWeight = 8, 1, 6, 64
	img := image.NewRGBA(image.Rect(0, 0, max(width, 1), max(height, 1)))
	paper, pen := theme.Color(theme.ColorNameInputBackground), theme.Color(theme.ColorNameForeground)
	inks, heights := make([]color.Color, len(p.curves)), make([][]int, len(p.curves))
	for i, c := range p.curves {
		inks[i], heights[i] = theme.Color(c.ink), c.heights(width, height-2)
	}
	for x := range width {
		ground := blend{}.with(paper, paperWeight)
		if float64(x) >= p.white*float64(width) || float64(x+1) <= p.black*float64(width) {
			ground = ground.with(pen, clippedWeight)
		}
		if from, to := binsUnder(x, width); from <= p.pointed && p.pointed < to {
			ground = ground.with(pen, pointedWeight)
		}
		for y := range height {
			mixed := ground
			for i, ink := range inks {
				if height-y <= heights[i][x] {
					mixed = mixed.with(ink, curveWeight)
				}
			}
			img.SetRGBA(x, y, mixed.colour())
		}
	}
	return img
}

// CreateRenderer is for Fyne.
func (p *plot) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(newRaster(p.draw))
}
