// Package inspect holds the widgets that show textures: Viewer for one, and Compare for
// several side by side. They know surfaces and nothing of games or files.
//
// Every method is called on the UI thread, and every callback runs on it.
package inspect

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// Subject is the texture that a Viewer shows.
type Subject struct {
	// ID tells textures apart. Showing the same ID again, as after an edit, keeps the view.
	ID       string
	Current  *surface.Surface
	Original *surface.Surface // nil unless the texture is edited
	// FirstMip is the number shown for the surfaces' top mip, where the levels above it are not stored.
	FirstMip int
	// Palettes is nil but for a sprite sheet whose palettes can be changed.
	Palettes *Palettes
	// Trial says that Current is being tried out, and Original is what it started from.
	Trial bool
}

// Selection is the part of the subject that is being looked at.
type Selection struct {
	// Layer, Face or Slice is set while one is shown alone. All are nil for the whole texture.
	Layer *int
	Face  *surface.Face
	Slice *int // among the slices of Mip
	// Mip counts from the top of Subject.Current; the user sees it with FirstMip added.
	Mip int
	// Look has no levels, which are only for looking.
	Look pixel.Look
	// Slots are those that the user has picked in a sprite sheet's palette.
	Slots Slots
	// Original is set while the view is flipped to Subject.Original.
	Original bool
}

// PartName returns "Face +X", "Slice 3", "Layer 2", or "" for the whole texture.
func (s Selection) PartName() string {
	var names []string
	if s.Layer != nil {
		names = append(names, "Layer "+strconv.Itoa(*s.Layer))
	}
	if s.Face != nil {
		names = append(names, "Face "+faceName(*s.Face))
	}
	if s.Slice != nil {
		names = append(names, "Slice "+strconv.Itoa(*s.Slice))
	}
	return strings.Join(names, ", ")
}

// Picture returns the selection as an export takes it.
func (s Selection) Picture() picture.Selection {
	return picture.Selection{Mip: s.Mip, Layer: s.Layer, Face: s.Face, Slice: s.Slice, Look: s.Look}
}

// Viewer is the pane for one texture: a bar of controls over a canvas. Its callbacks may be nil.
type Viewer struct {
	widget.BaseWidget

	// OnStatus hears when the pixel under the cursor or the zoom changes.
	OnStatus func(Status)
	// OnChanged hears when Actions or Selection change, except for each step of playing slices.
	OnChanged func()
	// OnPickPicture asks for a picture to try a colour lookup table on. Answer with SetLookupPicture.
	OnPickPicture func()
	// OnMenu asks for a context menu at a position in the window.
	OnMenu func(absolute fyne.Position)
	// OnMend asks for the cure that the seam check names.
	OnMend func()
	// OnRecolour asks to change the palette that is shown.
	OnRecolour func()

	state
	runner      *work.Runner
	view        *view
	stage       *stage
	controls    *controls
	seamCheck   *seamCheck
	palettes    *palettePane
	histogram   *histogramPane
	fitting     *work.Slot
	stopPlaying func() // nil unless slices are playing

	toldStatus  Status
	toldState   state
	toldActions []Action
}

// NewViewer returns a viewer that shows nothing and decodes on runner.
func NewViewer(runner *work.Runner) *Viewer {
	v := &Viewer{runner: runner, fitting: runner.NewSlot()}
	v.view = newView(func() {
		v.stage.redraw()
		v.controls.sync()
		v.palettes.strip.Update(v.palettes.count())
		v.tellStatus()
	})
	v.stage = newStage(runner, v.view, v.tellStatus)
	v.stage.onOpened = v.open
	v.stage.onMenu = func(at fyne.Position) {
		if v.OnMenu != nil {
			v.OnMenu(at)
		}
	}
	v.seamCheck = newSeamCheck(runner, v.stage, v.arrange, func() {
		if v.OnMend != nil {
			v.OnMend()
		}
	})
	v.palettes, v.histogram = newPalettePane(v), newHistogramPane(runner)
	v.stage.onClicked = func(c cell, at image.Point, modifier fyne.KeyModifier) {
		if sheet := c.key.surface; sheet.Format.Indexed() && v.subject.Palettes != nil {
			v.palettes.pick(int(sheet.Data[at.Y*sheet.Width+at.X]), modifier, false)
		}
	}
	v.controls = newControls(v.update)
	v.addControls()
	v.ExtendBaseWidget(v)
	v.update()
	return v
}

// SetSubject shows a texture. The zero Subject shows nothing, stops all work and frees the pictures.
// Another texture starts fitted and whole at its top mip; channels, backdrop, grid, tiling and histogram stay.
func (v *Viewer) SetSubject(subject Subject) {
	previous := v.subject
	v.subject = subject
	if subject.Current != previous.Current {
		v.original = false
	}
	if subject.ID != previous.ID || subject.Current == nil || previous.Current == nil || subject.Current.Kind != previous.Current.Kind {
		v.pause()
		v.fitting.Cancel()
		v.state = state{subject: subject, allMips: v.allMips, tiled: v.tiled, seams: v.seams, counting: v.counting, lookupPicture: v.lookupPicture}
		v.view.fit, v.view.gaze = true, render.Gaze{}
		// The last texture must not stand under this one's name while it is decoded.
		v.stage.show(scene{})
		if subject.Current != nil && v.view.channels&v.channels() == 0 {
			v.view.channels = render.AllChannels
		}
	}
	v.stage.cache.keepOnly(subject.Current, subject.Original, v.lookupPicture)
	v.update()
}

// WhenShown calls then once the subject is decoded, or has failed to be, in place of any earlier call that waits.
func (v *Viewer) WhenShown(then func()) {
	if v.stage.whenLoaded = then; !v.stage.loading.Busy() {
		v.stage.loaded()
	}
}

// SetLookupPicture shows a colour lookup table applied to the first plane of picture or, for nil, to the chart.
func (v *Viewer) SetLookupPicture(picture *surface.Surface) {
	v.lookupPicture = picture
	if v.offers(lookupMode) {
		v.pause()
		v.mode, v.view.fit = lookupMode, true
	}
	v.stage.cache.keepOnly(v.subject.Current, v.subject.Original, picture)
	v.update()
}

// Pick shows one of a sprite sheet's palettes, with some of its slots picked.
func (v *Viewer) Pick(palette int, slots Slots) {
	v.look.Palette, v.picked = palette, slots
	v.update()
}

// Selection returns what Replace and Export should act on. It is always a part of the version that is shown.
func (v *Viewer) Selection() Selection {
	current := v.shown()
	if current == nil {
		return Selection{}
	}
	plane := v.plane(current, v.mip)
	if v.showsAllMips() {
		plane = v.plane(current, 0)
	}
	selection := v.selectionOf(plane)
	if v.mode != aloneMode {
		selection.Face, selection.Slice, selection.Slots = nil, nil, v.picked
	}
	if v.showsAllLayers() {
		selection.Layer = nil
	}
	return selection
}

// SelectionAt returns the layer, face or slice under a position in the window, as a drop gives it.
// Off the pictures, and on one that is none of those, it returns Selection and false.
func (v *Viewer) SelectionAt(absolute fyne.Position) (selection Selection, onPart bool) {
	i, _, ok := v.stage.hit(absolute.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(v.stage)))
	if !ok || v.is(surface.Flat) && v.desc().Array == 0 {
		return v.Selection(), false
	}
	key := v.stage.shown.cells[i].key
	if key.recipe != wholePlane || v.shown().Check(key.plane) != nil {
		return v.Selection(), false
	}
	return v.selectionOf(key.plane), true
}

func (v *Viewer) selectionOf(plane surface.Plane) Selection {
	selection := Selection{Mip: plane.Mip, Look: lookFor(v.shown(), v.look), Original: v.original}
	selection.Look.Levels = pixel.Levels{}
	if v.shown().Array > 0 {
		selection.Layer = &plane.Layer
	}
	switch v.subject.Current.Kind {
	case surface.Cube:
		selection.Face = &plane.Face
	case surface.Volume:
		selection.Slice = &plane.Slice
	}
	return selection
}

// Actions lists all that the viewer can do: always the same actions in the same order, with their present state.
func (v *Viewer) Actions() []Action { return v.controls.actions() }

// TypedKey runs the action that has this key, and reports whether one applied.
func (v *Viewer) TypedKey(key fyne.KeyName) bool { return v.controls.typedKey(key) }

// open shows a cell that was double-clicked alone.
func (v *Viewer) open(c cell) {
	if c.key.recipe != wholePlane || v.is(surface.Flat) && !v.showsAllMips() && !v.showsAllLayers() {
		return
	}
	wasAllLayers := v.showsAllLayers()
	v.layer, v.oneLayer = c.key.plane.Layer, true
	v.mip, v.face, v.allMips, v.view.fit = c.key.plane.Mip, c.key.plane.Face, false, true
	if !v.is(surface.Flat) && !wasAllLayers {
		v.mode = aloneMode
	}
	if v.is(surface.Volume) {
		v.setPosition(c.key.plane.Slice)
	}
	v.update()
}

// update brings everything into line with the state.
func (v *Viewer) update() {
	v.resetUnavailable()
	if !v.scrubs() {
		v.pause()
	}
	v.palettes.sync()
	v.stage.show(v.scene().lighting(v.palettes.lit()))
	v.seamCheck.follow(v.seamKey(), !v.original)
	v.histogram.follow(v.counted(), histogramLook{v.view.channels & v.channels(), v.shownLevels()})
	v.controls.sync()
	v.arrange()
	v.tellStatus()

	state, actions := v.state, v.Actions()
	if v.stopPlaying != nil {
		state.position = v.toldState.position
	}
	alike := func(a, b Action) bool { return a.Enabled == b.Enabled && a.Checked == b.Checked }
	if state != v.toldState || !slices.EqualFunc(actions, v.toldActions, alike) {
		v.toldState, v.toldActions = state, actions
		if v.OnChanged != nil {
			v.OnChanged()
		}
	}
}

func (v *Viewer) tellStatus() {
	if status := v.stage.status(); status != v.toldStatus && v.OnStatus != nil {
		v.toldStatus = status
		v.OnStatus(status)
	}
}

func (v *Viewer) arrange() {
	size := v.Size()
	top, bottom := v.controls.arrange(size.Width), v.seamCheck.arrange(size)+v.palettes.arrange(size)
	bottom += v.histogram.arrange(size.SubtractWidthHeight(0, bottom))
	style.Place(v.stage, 0, top, size.Width, max(size.Height-top-bottom, 0))
}

// CreateRenderer is for Fyne.
func (v *Viewer) CreateRenderer() fyne.WidgetRenderer {
	parts := []fyne.CanvasObject{v.stage, v.controls.panel, v.seamCheck.panel, v.palettes.panel, v.histogram.panel}
	return &style.Renderer{
		Parts:   parts,
		Measure: func() fyne.Size { return fyne.NewSize(340, 320) },
		Arrange: func(fyne.Size) { v.arrange() },
		Paint:   func() { style.Refresh(parts...) },
	}
}
