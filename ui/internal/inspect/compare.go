package inspect

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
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

// Compare shows versions of a texture in labelled panes that zoom and pan together, even
// where their sizes differ. It can flip or wipe between them in one place, and show the last pane's
// difference from the one before it, amplified. A cube shows as a cross or from inside,
// a volume as its slices, and a lookup table also as what it does to a chart.
type Compare struct {
	widget.BaseWidget

	panes    []*pane
	view     *view
	controls *controls
	status   *style.Caption
	look     pixel.Look
	layer    int
	mode     compareMode
	front    int // the pane that is shown while flipping
	gain     int
	inUse    bool // a cube is seen from inside, and a lookup table is applied
	wipe     *wipe
	cropper  *Cropper
	cropped  int // the pane that the cropper stands in for, while it has a picture
}

type pane struct {
	label   string
	message string
	surface *surface.Surface
	title   *widget.RichText
	titled  [2]string
	stage   *stage
}

// NewCompare returns an empty pane for each of two or more labels, such as "Old", "Source" and "Encoded".
func NewCompare(runner *work.Runner, labels ...string) *Compare {
	c := &Compare{status: style.NewCaption(""), gain: 8, cropper: NewCropper(runner)}
	c.view = newView(func() {
		for _, p := range c.panes {
			p.stage.redraw()
		}
		c.controls.sync()
		c.showStatus()
	})
	for _, label := range labels {
		title := &widget.RichText{Truncation: fyne.TextTruncateEllipsis, Scroll: container.ScrollNone}
		c.panes = append(c.panes, &pane{label: label, title: title, stage: newStage(runner, c.view, c.showStatus)})
	}
	c.wipe = newWipe(c.panes[len(c.panes)-1].stage)
	c.controls = newControls(c.update)
	c.addControls()
	c.ExtendBaseWidget(c)
	c.update()
	return c
}

// Set shows a surface's top mip in a pane, or empties it for nil. The view is kept, and the
// pane's last picture stays until the new one is decoded.
func (c *Compare) Set(pane int, s *surface.Surface) {
	c.panes[pane].surface, c.panes[pane].message = s, ""
	c.update()
}

// SetMessage empties a pane and says why, such as "Encoding…".
func (c *Compare) SetMessage(pane int, message string) {
	c.panes[pane].surface, c.panes[pane].message = nil, message
	c.update()
}

// SetCrop shows a crop in place of a pane's own picture, until it is given the zero Crop.
func (c *Compare) SetCrop(pane int, crop Crop) {
	c.cropped = pane
	c.cropper.Set(crop, c.look)
	c.update()
}

// ShowInUse shows a cube from inside, looking at a face, and a lookup table applied, until the user chooses otherwise.
func (c *Compare) ShowInUse(face surface.Face) {
	c.inUse, c.view.gaze = true, c.view.gaze.Facing(face)
	c.update()
}

// MarkSeams marks the bad ones among the edges of a pane's cube.
func (c *Compare) MarkSeams(pane int, edges []cubemap.Edge) {
	c.panes[pane].stage.edges = edges
	c.panes[pane].stage.redraw()
}

// SetPalette gives the palette for the surfaces that need one.
func (c *Compare) SetPalette(palette int) {
	c.look.Palette = palette
	c.update()
}

// ShowLayer shows a layer of each array, until the user chooses another.
func (c *Compare) ShowLayer(layer int) {
	c.setLayer(layer)
	c.update()
}

func (c *Compare) setLayer(layer int) {
	for _, p := range c.panes {
		if layer != c.layer {
			p.stage.edges = nil
		}
	}
	c.layer = layer
}

// Fit zooms to show the pictures whole, as for another texture.
func (c *Compare) Fit() {
	c.view.fit = true
	c.update()
}

// Clear empties every pane, which stops all work and frees the pictures. Call it when the dialog closes.
func (c *Compare) Clear() {
	for _, p := range c.panes {
		p.surface, p.message = nil, ""
	}
	c.cropper.Set(Crop{}, c.look)
	c.Fit()
}

// TypedKey acts on the Viewer's keys for zoom, channels and backdrop, on Space to flip, on W
// to wipe and on D for the difference. It reports whether the key did anything.
func (c *Compare) TypedKey(key fyne.KeyName) bool { return c.controls.typedKey(key) }

func (c *Compare) surfaces() (all []*surface.Surface) {
	for _, p := range c.panes {
		all = append(all, p.surface)
	}
	return all
}

// lead returns the stage that 1:1 and the zoom refer to: the last in sight that has a picture.
func (c *Compare) lead() *stage {
	for _, p := range slices.Backward(c.panes) {
		if p.stage.Visible() && len(p.stage.layers) > 0 {
			return p.stage
		}
	}
	return c.panes[0].stage
}

func (c *Compare) update() {
	surfaces := c.surfaces()
	if c.view.channels&channelsOf(surfaces...) == 0 {
		c.view.channels = render.AllChannels
	}
	style.SetVisible(c.wipe, c.mode == wiping)
	for i, p := range c.panes {
		inSight := (c.mode != flipping || i == c.front) && (c.mode != wiping || i == 0 || i == len(c.panes)-1)
		cropping := i == c.cropped && c.cropper.crop.Picture != nil
		style.SetVisible(p.stage, inSight && !cropping)
		if i == c.cropped {
			style.SetVisible(c.cropper.View, inSight && cropping)
		}
		style.SetVisible(p.title, inSight)
		p.stage.cache.keepOnly(surfaces...)
		next, label, note := scene{message: p.message}, p.label, ""
		if p.surface != nil {
			next.cells, note = wholeCells(p.surface, min(c.layer, p.surface.Layers()-1), 0, c.look), p.surface.Dimensions()+" "+p.surface.Format.String()
			if c.mode == differing && i == len(c.panes)-1 {
				base := c.panes[i-1]
				next, label, note = differenceScene(next.cells, base.surface, c.gain), "Difference", fmt.Sprintf("%s from %s, ×%d", p.label, base.label, c.gain)
			} else if c.inUse && pixel.IsLookupTable(p.surface.Desc) {
				next.cells = gradedCells(p.surface, c.look)
			}
			next.inside = c.inUse && p.surface.Kind == surface.Cube && next.cells != nil
		}
		if cropping {
			note = c.cropper.crop.Picture.Dimensions() + ", drag the frame or its corners"
		}
		p.setTitle(label, note)
		p.stage.show(next)
	}
	c.controls.sync()
	c.arrange()
	c.showStatus()
}

func differenceScene(cells []cell, base *surface.Surface, gain int) scene {
	if base == nil || base.Kind != cells[0].key.surface.Kind {
		return scene{message: "There is no picture of the same kind to compare with."}
	}
	for i := range cells {
		key := &cells[i].key
		key.recipe, key.amount, key.other = difference, gain, base
		key.otherPlane = surface.Plane{Layer: min(key.plane.Layer, base.Layers()-1), Face: key.plane.Face, Slice: key.plane.Slice * base.Depth / key.surface.Depth}
	}
	return scene{cells: cells}
}

func (p *pane) setTitle(label, note string) {
	if p.titled == [2]string{label, note} {
		return
	}
	name, facts := line(label, theme.ColorNameForeground, true), line("  "+note, theme.ColorNamePlaceHolder, false)
	name.Style.Inline, facts.Style.Inline = true, true
	p.titled, p.title.Segments = [2]string{label, note}, []widget.RichTextSegment{name, facts}
	p.title.Refresh()
}

func (c *Compare) showStatus() {
	from := c.lead()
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
	c.status.SetText(from.status().String())
}

func (c *Compare) arrange() {
	const titleHeight, statusHeight, gap = 30, 22, 4
	size := c.Size()
	top := c.controls.arrange(size.Width)
	count := float32(len(c.panes))
	if c.mode == flipping || c.mode == wiping {
		count = 1
	}
	width := max(float32(int((size.Width-gap*(count-1))/count)), 0)
	for i, p := range c.panes {
		x := min(float32(i), count-1) * (width + gap)
		if style.Place(p.title, x, top, width, titleHeight); c.mode == wiping {
			style.Place(p.title, float32(min(i, 1))*width/2, top, width/2, titleHeight)
		}
		style.Place(p.stage, x, top+titleHeight, width, max(size.Height-top-titleHeight-statusHeight, 0))
	}
	c.wipe.follow()
	c.cropper.View.Move(c.panes[c.cropped].stage.Position())
	c.cropper.View.Resize(c.panes[c.cropped].stage.Size())
	style.Place(c.status, barGap, size.Height-statusHeight, size.Width-barGap, statusHeight)
}

// CreateRenderer is for Fyne.
func (c *Compare) CreateRenderer() fyne.WidgetRenderer {
	parts := []fyne.CanvasObject{c.controls.panel, c.status}
	for _, p := range c.panes {
		parts = append(parts, p.title, p.stage)
	}
	parts = append(parts, c.cropper.View, c.wipe)
	return &style.Renderer{
		Parts:   parts,
		Measure: func() fyne.Size { return fyne.NewSize(420, 200) },
		Arrange: func(fyne.Size) { c.arrange() },
		Paint:   func() { style.Refresh(parts...) },
	}
}
