package inspect

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

func always() bool { return true }

func (c *Compare) addControls() {
	bar := c.controls
	channels := func() render.Channels { return channelsOf(c.surfaces()...) }
	isCube := c.showsAny(func(d surface.Desc) bool { return d.Kind == surface.Cube })
	flat := func() bool { return !c.inUse || !isCube() }
	bar.addZoom(c.view, always, flat, c.lead)
	c.addLayouts("Cross", "3D", isCube)
	c.addLayouts("Slices", "Applied", c.showsAny(pixel.IsLookupTable))
	bar.addChannels(c.view, channels)
	bar.addBackdrops(c.view, func() bool { return channels()&render.Alpha != 0 })
	bar.group(flat, bar.gridChip(c.view, flat))
	layers := func() (count int) {
		for _, s := range c.surfaces() {
			if s != nil {
				count = max(count, s.Array)
			}
		}
		return count
	}
	bar.group(func() bool { return layers() > 0 }, bar.layerStepper(layers, func() int { return min(c.layer, layers()-1) }, c.setLayer)...)
	bar.addExposure(&c.look, c.showsAny(func(d surface.Desc) bool { return d.Format.Float() }))

	in := func(m compareMode) func() bool { return func() bool { return c.mode == m } }
	bar.group(always,
		bar.chip("Side by side", nil, command{applies: always, checked: in(sideBySide), do: func() { c.mode = sideBySide }}),
		bar.chip("Flip", nil, command{key: fyne.KeySpace, applies: always, checked: in(flipping), do: c.flip}),
		bar.chip("Wipe", nil, command{key: fyne.KeyW, applies: always, checked: in(wiping), do: c.toggle(wiping)}),
		bar.chip("Difference", nil, command{key: fyne.KeyD, applies: always, checked: in(differing), do: c.toggle(differing)}))

	var fronts, gains []fyne.CanvasObject
	for i, p := range c.panes {
		fronts = append(fronts, bar.chip(p.label, nil, command{applies: always, checked: func() bool { return c.front == i }, do: func() { c.front = i }}))
	}
	bar.group(in(flipping), fronts...)
	for _, gain := range []int{1, 8, 32} {
		gains = append(gains, bar.chip(fmt.Sprintf("×%d", gain), nil, command{applies: always, checked: func() bool { return c.gain == gain }, do: func() { c.gain = gain }}))
	}
	bar.group(in(differing), gains...)
}

func (c *Compare) showsAny(is func(surface.Desc) bool) func() bool {
	return func() bool {
		return slices.ContainsFunc(c.surfaces(), func(s *surface.Surface) bool { return s != nil && is(s.Desc) })
	}
}

func (c *Compare) addLayouts(stored, inUse string, applies func() bool) {
	layout := func(text string, value bool) fyne.CanvasObject {
		return c.controls.chip(text, nil, command{
			applies: applies, checked: func() bool { return c.inUse == value }, do: func() { c.inUse, c.view.fit = value, true },
		})
	}
	c.controls.group(applies, layout(stored, false), layout(inUse, true))
}

// flip goes between the last pane and the first, old against new; the chips reach those between.
func (c *Compare) flip() {
	last := len(c.panes) - 1
	if c.mode == flipping && c.front == last {
		c.front = 0
	} else {
		c.front = last
	}
	c.mode = flipping
}

func (c *Compare) toggle(mode compareMode) func() {
	return func() {
		if c.mode == mode {
			c.mode = sideBySide
		} else {
			c.mode = mode
		}
	}
}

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
