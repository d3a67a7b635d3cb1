package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

type compareMode uint8

const (
	sideBySide compareMode = iota
	flipping
	wiping
	differing
)

// comparison lays out two panes: side by side, or in one place to flip or wipe between. It can show the
// last pane's difference from the one before it, amplified.
type comparison struct {
	panes   []*pane
	titles  []*title
	status  *style.Caption
	mode    compareMode
	front   int // the pane that is shown while flipping
	gain    int
	wipe    *wipe
	cropper *Cropper
	cropped int      // the pane that the cropper stands in for, while it has a picture
	placer  *Cropper // lies on the last pane
	stacked bool     // the panes are above each other
}

type title struct {
	*widget.RichText
	// note, unless empty, takes the place of the picture's size and format.
	label, note string
	shown       [2]string
}

func newComparison(runner *work.Runner, panes []*pane, labels []string) *comparison {
	c := &comparison{panes: panes, status: style.NewCaption(""), gain: 8, cropper: NewCropper(runner), wipe: newWipe(panes[len(panes)-1].stage)}
	c.placer = newPlacer(panes[len(panes)-1].stage)
	for _, label := range labels {
		c.titles = append(c.titles, &title{RichText: &widget.RichText{Truncation: fyne.TextTruncateEllipsis, Scroll: container.ScrollNone}, label: label})
	}
	return c
}

func (c *comparison) parts() []fyne.CanvasObject {
	parts := []fyne.CanvasObject{c.status, c.cropper.View, c.placer, c.wipe}
	for _, t := range c.titles {
		parts = append(parts, t.RichText)
	}
	return parts
}

// SetCrop shows a crop in place of the picture in one of several panes, until it is given the zero Crop.
func (v *Viewer) SetCrop(pane int, crop Crop) {
	v.comparison.cropped = pane
	v.comparison.cropper.Set(crop, v.look)
	v.update()
}

// SetTitle heads a pane. An empty note stands for the size and format of its picture.
func (v *Viewer) SetTitle(pane int, label, note string) {
	v.comparison.titles[pane].label, v.comparison.titles[pane].note = label, note
}

// SetPlacing puts a frame on the last of several panes, until it is given the zero Placing. It turns to the frame's face or slice.
func (v *Viewer) SetPlacing(placing Placing) {
	last := v.comparison.placer.placing
	v.comparison.placer.place(placing)
	if (last.OnMoved == nil) == (placing.OnMoved == nil) && last.Plane == placing.Plane {
		return
	}
	if placing.OnMoved != nil && v.offers(aloneMode) {
		v.mode, v.face, v.position[2] = aloneMode, placing.Plane.Face, placing.Plane.Slice
	}
	v.update()
}

// ShowInside shows a cube from inside, looking at a face, until the user chooses otherwise.
func (v *Viewer) ShowInside(face surface.Face) {
	if v.offers(insideMode) {
		v.mode, v.face, v.view.gaze = insideMode, face, v.view.gaze.Facing(face)
		v.update()
	}
}

// MarkSeams marks the bad ones among the edges of a pane's cube.
func (v *Viewer) MarkSeams(pane int, edges []cubemap.Edge) {
	v.panes[pane].stage.edges = edges
	v.panes[pane].stage.redraw()
}

// ShowLayer shows one layer of each array, until the user chooses another.
func (v *Viewer) ShowLayer(layer int) {
	v.setLayer(layer)
	v.update()
}

// dress shows or hides a pane, gives it its title, and returns its scene as the mode has it.
func (c *comparison) dress(pane int, next scene, states []state) scene {
	last := len(c.panes) - 1
	inSight := c.mode != flipping || pane == c.front
	cropping := pane == c.cropped && c.cropper.crop.Picture != nil
	if style.SetVisible(c.panes[pane].stage, inSight && !cropping); pane == c.cropped {
		style.SetVisible(c.cropper.View, inSight && cropping)
	}
	style.SetVisible(c.wipe, c.mode == wiping)
	style.SetVisible(c.placer, c.placer.places() && c.mode != wiping && c.panes[last].stage.Visible())
	style.SetVisible(c.titles[pane].RichText, inSight)
	label, note := c.titles[pane].label, ""
	switch s := states[pane].shown(); {
	case cropping:
		label, note = c.cropper.crop.Title, c.cropper.crop.Note
	case s != nil && c.mode == differing && pane == last:
		label, note = "Difference", fmt.Sprintf("%s from %s, ×%d", label, c.titles[pane-1].label, c.gain)
		next = next.differenceFrom(&states[pane-1], c.gain)
	case s != nil:
		note = cmp.Or(c.titles[pane].note, s.Dimensions()+" "+s.Format.String())
	}
	c.titles[pane].set(label, note)
	return next
}

// differenceFrom turns each picture into how far it is from the same picture of another surface.
func (s scene) differenceFrom(base *state, gain int) scene {
	own := s.cells[0].key.surface
	if !base.is(own.Kind) {
		return scene{message: "There is no picture of the same kind to compare with."}
	}
	if s.space == litShape {
		s.cells, s.threshold = s.cells[:1], 0
		s.cells[0].use = ColourMap
	}
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool { return c.key.recipe == spriteStep && !base.desc().Format.Indexed() })
	for i := range s.cells {
		key := &s.cells[i].key
		key.base, key.basePacking, key.gain = base.shown(), base.packing(), gain
	}
	s.coverage = pictureKey{}
	return s
}

func (t *title) set(label, note string) {
	if t.shown == [2]string{label, note} {
		return
	}
	name, facts := line(label, theme.ColorNameForeground, true), line("  "+note, theme.ColorNamePlaceHolder, false)
	name.Style.Inline, facts.Style.Inline = true, true
	t.shown, t.Segments = [2]string{label, note}, []widget.RichTextSegment{name, facts}
	t.Refresh()
}

// inSight returns the stage that 1:1 and the zoom refer to: the lead or, if that is hidden, the last that is not.
func (c *comparison) inSight(lead *stage) *stage {
	for _, p := range slices.Backward(c.panes) {
		if !lead.Visible() && p.stage.Visible() && len(p.stage.layers) > 0 {
			return p.stage
		}
	}
	return lead
}

func (c *comparison) showStatus(lead *stage) {
	from := c.inSight(lead)
	for _, p := range c.panes {
		if p.stage.hovered && p.stage.Visible() {
			from = p.stage
		}
	}
	if lower := c.panes[0].stage; c.wipe.hides(from.pointer) && from.hovered && from != lower {
		// The upper stage gets the pointer on both sides of the line.
		from, lower.pointer, lower.hovered = lower, from.pointer, true
		defer func() { lower.hovered = false }()
	}
	if c.status.SetText(from.status().String()); c.placer.places() {
		c.placer.Refresh() // the view may have moved
	}
}

// arrange puts the panes side by side, or above each other if that shows their pictures clearly larger.
func (c *comparison) arrange(top float32, room fyne.Size) {
	const titleHeight, statusHeight, gap, worthStacking = 30, 22, 4, 1.2
	count := float32(len(c.panes))
	if c.mode == flipping || c.mode == wiping {
		count = 1
	}
	wide, high := room.Width, max(room.Height-statusHeight, 0)
	width, height := max(float32(int((wide-gap*(count-1))/count)), 0), float32(int(high/count))
	if scene := c.panes[0].stage.wanted; len(scene.cells) > 0 {
		bounds := scene.bounds()
		zoom := func(width, height float32) float64 {
			return min(float64(width)/bounds.W, float64(height-titleHeight)/bounds.H)
		}
		c.stacked = scene.space == flatSpace && zoom(wide, height) > worthStacking*zoom(width, high)
	}
	step := fyne.NewPos(width+gap, 0)
	if c.stacked {
		width, step = wide, fyne.NewPos(0, height)
	} else {
		height = high
	}
	for i, p := range c.panes {
		x, y := min(float32(i), count-1)*step.X, top+min(float32(i), count-1)*step.Y
		if style.Place(c.titles[i].RichText, x, y, width, titleHeight); c.mode == wiping {
			style.Place(c.titles[i].RichText, float32(min(i, 1))*width/2, y, width/2, titleHeight)
		}
		style.Place(p.stage, x, y+titleHeight, width, max(height-titleHeight, 0))
	}
	c.wipe.follow()
	for cover, under := range map[fyne.CanvasObject]*stage{c.cropper.View: c.panes[c.cropped].stage, c.placer: c.placer.stage} {
		cover.Move(under.Position())
		cover.Resize(under.Size())
	}
	style.Place(c.status, barGap, top+room.Height-statusHeight, room.Width-barGap, statusHeight)
}

func always() bool { return true }

func (c *comparison) addControls(bar *controls) {
	in := func(m compareMode) func() bool { return func() bool { return c.mode == m } }
	bar.group(always,
		bar.chip("Side by side", nil, command{applies: always, checked: in(sideBySide), do: func() { c.mode = sideBySide }}),
		bar.chip("Flip", nil, command{key: fyne.KeySpace, applies: always, checked: in(flipping), do: c.flip}),
		bar.chip("Wipe", nil, command{key: fyne.KeyW, applies: always, checked: in(wiping), do: c.toggle(wiping)}),
		bar.chip("Difference", nil, command{key: fyne.KeyD, applies: always, checked: in(differing), do: c.toggle(differing)}))

	var fronts, gains []fyne.CanvasObject
	for i, t := range c.titles {
		chip := bar.chip(t.label, nil, command{applies: always, checked: func() bool { return c.front == i }, do: func() { c.front = i }})
		bar.onSync(func() { chip.SetText(t.label) })
		fronts = append(fronts, chip)
	}
	bar.group(in(flipping), fronts...)
	for _, gain := range []int{1, 8, 32} {
		gains = append(gains, bar.chip(fmt.Sprintf("×%d", gain), nil, command{applies: always, checked: func() bool { return c.gain == gain }, do: func() { c.gain = gain }}))
	}
	bar.group(in(differing), gains...)
}

// flip goes between the last pane and the first, old against new.
func (c *comparison) flip() {
	last := len(c.panes) - 1
	if c.mode == flipping && c.front == last {
		c.front = 0
	} else {
		c.front = last
	}
	c.mode = flipping
}

func (c *comparison) toggle(mode compareMode) func() {
	return func() {
		if c.mode == mode {
			c.mode = sideBySide
		} else {
			c.mode = mode
		}
	}
}
