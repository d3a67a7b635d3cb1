package inspect

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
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
