package inspect

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/ui/internal/histogram"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// quickPixels are counted so soon that the last histogram may stay up meanwhile, which spares a flicker.
const quickPixels = 1 << 20

// histogramPane counts what is on the canvas, and plots it below.
type histogramPane struct {
	panel     *style.Panel
	plot      *plot
	low, high *modal.Line    // the ends of the scale
	remark    *modal.Line    // between them
	legend    [4]*modal.Line // a line for each curve
	slot      *work.Slot

	keys    counted
	result  *histogram.Histogram // nil until it is counted
	failure error
	shows   histogramLook
}

// histogramLook is what changes the plot without a new count.
type histogramLook struct {
	// channels is empty for a texture that is only grey.
	channels render.Channels
	// shown are the stored values that show as black and as white.
	shown pixel.Levels
}

func newHistogramPane(runner *work.Runner) *histogramPane {
	small := func(alignment fyne.TextAlign) *modal.Line {
		l := modal.NewSmallLine("", modal.Normal)
		l.Alignment, l.Cut = alignment, style.CutEnd
		return l
	}
	p := &histogramPane{slot: runner.NewSlot(), low: small(fyne.TextAlignLeading), remark: small(fyne.TextAlignCenter), high: small(fyne.TextAlignTrailing)}
	p.plot = newPlot(p.paint)
	parts := container.NewWithoutLayout(p.plot, p.low, p.remark, p.high)
	for i := range p.legend {
		p.legend[i] = small(fyne.TextAlignLeading)
		parts.Add(p.legend[i])
	}
	p.panel = style.NewBar(parts)
	p.panel.Hide()
	return p
}

// follow counts some pictures, or hides the pane for none.
func (p *histogramPane) follow(keys counted, shows histogramLook) {
	stale := !slices.Equal(keys, p.keys)
	if !stale && shows == p.shows {
		return
	}
	style.SetVisible(p.panel, len(keys) > 0)
	switch {
	case len(keys) == 0:
		p.slot.Cancel()
		p.result = nil
	case stale:
		if keys.pixels() > quickPixels {
			p.result = nil
		}
		p.failure = nil
		work.Latest(p.slot, keys.count, func(result *histogram.Histogram, err error) {
			p.result, p.failure = result, err
			p.paint()
		})
	}
	p.keys, p.shows = keys, shows
	p.paint()
}

var channelInks = [4]fyne.ThemeColorName{style.RedChannel, style.GreenChannel, style.BlueChannel, modal.Dim}

// curves leaves out a channel that the format does not store.
func (p *histogramPane) curves() (curves []curve) {
	if p.result == nil {
		return nil
	}
	if p.shows.channels == 0 {
		return []curve{{"Grey", modal.Normal, &p.result.Channels[0]}}
	}
	for i, name := range channelNames {
		channel := &p.result.Channels[i]
		if p.shows.channels&(render.Red<<i) != 0 && *channel != (histogram.Channel{}) {
			curves = append(curves, curve{name[:1], channelInks[i], channel})
		}
	}
	return curves
}

func (p *histogramPane) paint() {
	p.plot.curves, p.plot.black, p.plot.white = p.curves(), 0, 1
	var low, high string
	switch {
	case p.failure != nil:
		p.remark.Set("Cannot count: "+p.failure.Error(), modal.Bad)
	case p.result == nil:
		p.remark.Set("Counting…", modal.Dim)
	default:
		scale := p.result.Scale
		p.plot.black, p.plot.white = scale.Share(p.shows.shown.Black), scale.Share(p.shows.shown.White)
		least, _ := scale.Range(0)
		low, high = figure(least), figure(scale.High)
		p.remark.Set(p.remarkText())
	}
	p.low.Set(low, modal.Dim)
	p.high.Set(high, modal.Dim)
	for i, line := range p.legend {
		if i < len(p.plot.curves) {
			line.Set(p.legendText(p.plot.curves[i]), p.plot.curves[i].ink)
		} else {
			line.Set("", modal.Dim)
		}
	}
	p.plot.Refresh()
}

func (p *histogramPane) remarkText() (string, fyne.ThemeColorName) {
	if len(p.plot.curves) == 0 {
		return "The format lacks this channel", modal.Dim
	}
	if p.plot.pointed != noBin {
		from, to := p.result.Scale.Range(p.plot.pointed)
		if from == to {
			return "At " + figure(from), modal.Normal
		}
		return "From " + figure(from) + " to " + figure(to), modal.Normal
	}
	notFinite := 0
	for _, c := range p.plot.curves {
		notFinite += c.NotFinite
	}
	if notFinite > 0 {
		return fmt.Sprintf("NaN or infinite, and left out: %d", notFinite), modal.Warning
	}
	parts := []string{human.Count(p.result.Pixels, "pixel")}
	if len(p.keys) > 1 {
		parts[0] += " in " + p.keys.several()
	}
	if p.result.Scale.Spacing == histogram.Stops {
		parts = append(parts, "in stops")
	}
	return strings.Join(parts, ", "), modal.Dim
}

// several names what there is more than one of.
func (keys counted) several() string {
	switch first, last := keys[0], keys[len(keys)-1]; {
	case first.plane.Mip != last.plane.Mip:
		return "all mips"
	case first.plane.Layer != last.plane.Layer:
		return "all layers"
	case first.surface.Kind == surface.Cube:
		return "all faces"
	}
	return "all slices"
}

func (p *histogramPane) legendText(c curve) string {
	switch {
	case p.plot.pointed != noBin:
		return c.name + "  " + human.Count(c.Counts[p.plot.pointed], "pixel")
	case c.NotFinite == p.result.Pixels:
		return c.name + "  has no finite value"
	case c.Min == c.Max:
		return c.name + "  all " + figure(c.Min)
	}
	return fmt.Sprintf("%s  %s to %s, mean %s", c.name, figure(c.Min), figure(c.Max), figure(c.Mean))
}

// figure gives three digits, but any value of a half float without an exponent.
func figure(value float64) string {
	if size := math.Abs(value); size >= 100 && size < 1e6 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// arrange lays the pane along the bottom of a room and returns its height.
func (p *histogramPane) arrange(room fyne.Size) float32 {
	if !p.panel.Visible() {
		return 0
	}
	const lineHeight, endWidth = 17, 46
	const plotHeight, height = 3*lineHeight + 3, 4*lineHeight + 3 + barGap + 2
	legendWidth := float32(150)
	if p.keys[0].holdsNumbers() {
		legendWidth = 200
	}
	width := max(room.Width-legendWidth-3*barGap, 2*endWidth)
	style.Place(p.plot, barGap, barGap, width, plotHeight)
	style.Place(p.low, barGap, barGap+plotHeight, endWidth, lineHeight)
	style.Place(p.remark, barGap+endWidth, barGap+plotHeight, width-2*endWidth, lineHeight)
	style.Place(p.high, barGap+width-endWidth, barGap+plotHeight, endWidth, lineHeight)
	for i, line := range p.legend {
		style.Place(line, width+3*barGap, barGap+float32(i)*lineHeight, legendWidth, lineHeight)
	}
	style.Place(p.panel, 0, room.Height-height, room.Width, height)
	return height
}

// counted is the pictures that a histogram is of.
type counted []pictureKey

// countedIn takes each of a scene's pictures once and, of a picture before and after a lookup, the one after.
func countedIn(s scene) (keys counted) {
	for _, c := range s.cells {
		key := c.key
		if key.recipe != graded {
			key.look, key.tested = pixel.Look{Palette: key.look.Palette}, false // the rest changes no stored value
		}
		if key.recipe != ungraded && key.recipe != spriteStep && (len(keys) == 0 || key != keys[len(keys)-1]) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (k pictureKey) holdsNumbers() bool {
	return slices.Contains([]recipe{wholePlane, cutX, cutY}, k.recipe) && k.packing == 0 && hasNumbers(k.surface.Format)
}

// hasNumbers reports whether a format's values are other than the bytes that show them.
func hasNumbers(format surface.Format) bool { return format.Deep() || format.Numeric() }

func (keys counted) pixels() (pixels int) {
	for _, key := range keys {
		size := key.source().Size
		pixels += size.X * size.Y
	}
	return pixels
}

func (keys counted) count(ctx context.Context) (*histogram.Histogram, error) {
	if keys[0].holdsNumbers() {
		var areas []histogram.Area
		for _, key := range keys {
			areas = append(areas, key.areas()...)
		}
		return histogram.OfNumbers(ctx, keys[0].surface, areas...)
	}
	pictures := collect.Map(keys, pictureKey.source)
	return histogram.OfLevels(ctx, pictures...)
}

// areas returns the parts of the surface that a plane or a cut shows.
func (k pictureKey) areas() (areas []histogram.Area) {
	width, height, depth := k.surface.Level(k.plane.Mip)
	rect := image.Rect(0, 0, width, height)
	switch k.recipe {
	case cutX:
		rect.Min.X, rect.Max.X = k.amount, k.amount+1
	case cutY:
		rect.Min.Y, rect.Max.Y = k.amount, k.amount+1
	default:
		return []histogram.Area{{Plane: k.plane, Rect: rect}}
	}
	for slice := range depth {
		areas = append(areas, histogram.Area{Plane: surface.Plane{Mip: k.plane.Mip, Slice: slice}, Rect: rect})
	}
	return areas
}
