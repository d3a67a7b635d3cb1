// Package inspect holds Viewer, the widget that shows a texture, or some versions of one side by side.
// It knows surfaces and nothing of games or files.
//
// Every method is called on the UI thread, and every callback runs on it.
package inspect

import (
	"image"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// Viewer is a bar of controls over one or several panes, which all have the same view. Its callbacks may be nil.
type Viewer struct {
	widget.BaseWidget

	// OnStatus hears when the pixel under the cursor or the zoom changes.
	OnStatus func(Status)
	// OnChanged hears when Actions or Selection change, except for each step of playing.
	OnChanged func()
	// OnPickPicture asks for a picture to try a colour lookup table on. Answer with SetLookupPicture.
	OnPickPicture func()
	// OnMenu asks for a context menu at a position in the window.
	OnMenu func(absolute fyne.Position)
	// OnMend asks for the cure that the seam check names, and OnReorder to read a sky in the order in which it fits.
	OnMend    func()
	OnReorder func(cubemap.Order)
	// OnSky asks for the sky that the subject is in, or for the one texture again.
	OnSky func(whole bool)
	// OnRecolour asks to change the palette that is shown, and OnExportAnimation for a file of the animation.
	OnRecolour, OnExportAnimation func()

	// state and stage are those of the pane that the controls go by.
	state
	stage      *stage
	panes      []*pane
	comparison *comparison // nil with one pane
	readers    map[*Company]*companyReader

	runner      *work.Runner
	view        *view
	controls    *controls
	seamCheck   *seamCheck
	palettes    *palettePane
	histogram   *histogramPane
	fitting     *work.Slot
	stopPlaying func() // nil unless slices or an animation are playing
	// lastShape is the kind and size of the last texture, even if nothing has been shown since.
	lastShape surface.Desc

	toldStatus  Status
	toldState   state
	toldActions []Action
}

type pane struct {
	subject Subject
	message string // for while it has no surface
	stage   *stage
}

// NewViewer returns a viewer that shows nothing and decodes on runner. With two labels, such as "Old"
// and "New", it has a pane for each, and can flip or wipe between them and show their difference.
func NewViewer(runner *work.Runner, labels ...string) *Viewer {
	v := &Viewer{runner: runner, fitting: runner.NewSlot(), readers: map[*Company]*companyReader{}}
	v.threshold, v.outlined, v.compared = pixel.SolidAlpha, true, len(labels) > 1
	v.view = newView(runner, func() {
		for _, p := range v.panes {
			p.stage.redraw()
		}
		v.controls.sync()
		v.palettes.strip.Update(v.palettes.count())
		v.tellStatus()
	})
	for range max(len(labels), 1) {
		v.panes = append(v.panes, &pane{stage: v.newStage()})
	}
	v.stage = v.lastPane().stage
	if v.compared {
		v.comparison = newComparison(runner, v.panes, labels)
	}
	v.seamCheck, v.palettes, v.histogram = newSeamCheck(v), newPalettePane(v), newHistogramPane(runner)
	v.controls = newControls(v.update)
	v.addControls()
	v.ExtendBaseWidget(v)
	v.update()
	return v
}

func (v *Viewer) lastPane() *pane { return v.panes[len(v.panes)-1] }

func (v *Viewer) newStage() *stage {
	s := newStage(v.runner, v.view, v.tellStatus)
	s.onOpened = v.open
	s.onMenu = func(at fyne.Position) {
		if v.OnMenu != nil {
			v.OnMenu(at)
		}
	}
	s.onClicked = func(c cell, at image.Point, modifier fyne.KeyModifier) {
		if sheet := c.key.indexed(); sheet != nil && v.subject.Palettes != nil {
			v.palettes.pick(int(sheet.Data[at.Y*sheet.Width+at.X]), modifier, false)
		}
	}
	return s
}

// Set shows a texture in a pane, whose last picture stays until the new one is decoded if it has the same ID.
// Another texture starts whole at its top mip, and fitted unless it has the last one's size. The habits stay.
func (v *Viewer) Set(pane int, subject Subject) {
	v.panes[pane].subject, v.panes[pane].message = subject, ""
	v.follow()
}

// SetMessage empties a pane and says why, such as "Encoding…".
func (v *Viewer) SetMessage(pane int, message string) {
	v.panes[pane].subject, v.panes[pane].message = Subject{}, message
	v.follow()
}

// Clear empties every pane, which stops all work and frees the pictures.
func (v *Viewer) Clear() {
	for _, p := range v.panes {
		p.subject, p.message = Subject{}, ""
	}
	if v.compared {
		v.comparison.cropper.Set(Crop{}, v.look)
	}
	v.follow()
}

// leadPane returns the pane with the most mips, or else the last, among those of the first surface's kind.
func (v *Viewer) leadPane() *pane {
	lead := v.panes[0]
	for _, p := range v.panes {
		if own, rival := p.subject.Current, lead.subject.Current; own != nil && (rival == nil || own.Kind == rival.Kind && own.Mips >= rival.Mips) {
			lead = p
		}
	}
	return lead
}

// follow takes up a change of the panes' subjects.
func (v *Viewer) follow() {
	previous, lead := v.subject, v.leadPane()
	subject := lead.subject
	if v.subject, v.stage = subject, lead.stage; subject.Current != previous.Current {
		v.original = false
	}
	if subject.ID != previous.ID || subject.Current == nil || previous.Current == nil || subject.Current.Kind != previous.Current.Kind {
		v.start()
	}
	for i, p := range v.panes {
		v.beside[i] = p.subject.Current
	}
	maps.DeleteFunc(v.readers, func(company *Company, r *companyReader) bool {
		gone := !slices.ContainsFunc(v.panes, func(p *pane) bool { return p.subject.Company == company })
		if gone {
			r.slot.Cancel()
		}
		return gone
	})
	v.update()
}

// start opens another texture on the view that suits its usage.
func (v *Viewer) start() {
	v.pause()
	v.fitting.Cancel()
	v.state = state{subject: v.subject, habits: v.habits}
	for _, p := range v.panes {
		p.stage.show(scene{}) // the last texture must not stand under this one's name while it is decoded
	}
	if !v.loaded() {
		return
	}
	switch u := v.subject.Usage; {
	case u.Role == usage.Lookup:
		v.mode = lookupMode
	case u.Role == usage.Data && v.offers(channelsMode) && render.ChannelsDiffer(v.shown()):
		v.mode = channelsMode
	}
	shape := v.desc()
	if shape.Format, shape.Mips = 0, 0; shape != v.lastShape {
		v.view.fit, v.view.gaze, v.lastShape = true, render.Gaze{}, shape
	}
	if v.view.channels&v.channels() == 0 {
		v.view.channels = render.AllChannels
	}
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
	v.update()
}

// Pick shows one of a sprite sheet's palettes, with some of its slots picked.
func (v *Viewer) Pick(palette int, slots Slots) {
	v.look.Palette, v.picked = palette, slots
	v.update()
}

// Resume goes to what a Selection of another viewer has: its palette and slots, its animation, its channel and its lit shape.
func (v *Viewer) Resume(selection Selection) {
	if a := selection.Animation; a != nil {
		v.animated, v.action, v.facing = true, a.Action, a.Facing
	}
	if v.lit, v.litOn = selection.Lit, selection.LitOn; selection.Channel != pixel.AllChannels {
		v.mode, v.asStored, v.view.channels = wholeMode, true, render.Red<<(selection.Channel-pixel.Red)
	}
	v.Pick(selection.Look.Palette, selection.Slots)
}

// Actions lists all that the viewer can do: always the same actions in the same order, with their present state.
func (v *Viewer) Actions() []Action { return v.controls.actions() }

// TypedKey runs the action that has this key, and reports whether one applied.
func (v *Viewer) TypedKey(key fyne.KeyName) bool { return v.controls.typedKey(key) }

// open shows a cell that was double-clicked alone.
func (v *Viewer) open(c cell) {
	if c.channels != 0 {
		v.mode, v.view.channels, v.view.fit = wholeMode, c.channels, true
		v.update()
		return
	}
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
	v.companions, _ = v.companionsOf(&v.state)
	v.followPlaying()
	v.view.orbitAround(v.shape())
	v.palettes.sync()
	states := make([]state, len(v.panes))
	for i, p := range v.panes {
		s := &states[i]
		*s = v.state
		s.subject = p.subject
		if !s.offers(s.mode) {
			s.mode = wholeMode
		}
		var waiting bool
		if s.companions, waiting = v.companionsOf(s); !waiting {
			p.stage.show(v.sceneOf(states, i))
		}
		p.stage.cache.keepOnly(s.surfaces()...)
	}
	last := &states[len(states)-1]
	v.seamCheck.follow(last.seamKey())
	v.histogram.follow(last.counted(), histogramLook{v.view.channels & v.channels(), v.shownLevels()})
	v.controls.sync()
	v.arrange()
	v.tellStatus()

	state, actions := v.state, v.Actions()
	if v.stopPlaying != nil {
		state.position, state.step = v.toldState.position, v.toldState.step
	}
	alike := func(a, b Action) bool { return a.Enabled == b.Enabled && a.Checked == b.Checked }
	if state != v.toldState || !slices.EqualFunc(actions, v.toldActions, alike) {
		v.toldState, v.toldActions = state, actions
		if v.OnChanged != nil {
			v.OnChanged()
		}
	}
}

// sceneOf returns a pane's scene, given the states of the panes up to it.
func (v *Viewer) sceneOf(states []state, pane int) scene {
	next := states[pane].scene().lighting(v.palettes.lit())
	if next.message = v.panes[pane].message; v.compared {
		return v.comparison.dress(pane, next, states)
	}
	return next
}

func (v *Viewer) tellStatus() {
	if v.compared {
		v.comparison.showStatus(v.stage)
	} else if status := v.stage.status(); status != v.toldStatus && v.OnStatus != nil {
		v.toldStatus = status
		v.OnStatus(status)
	}
}

func (v *Viewer) arrange() {
	size := v.Size()
	top, bottom := v.controls.arrange(size.Width), v.seamCheck.arrange(size)+v.palettes.arrange(size)
	bottom += v.histogram.arrange(size.SubtractWidthHeight(0, bottom))
	if height := max(size.Height-top-bottom, 0); v.compared {
		v.comparison.arrange(top, fyne.NewSize(size.Width, height))
	} else {
		style.Place(v.stage, 0, top, size.Width, height)
	}
}

// CreateRenderer is for Fyne.
func (v *Viewer) CreateRenderer() fyne.WidgetRenderer {
	var parts []fyne.CanvasObject
	for _, p := range v.panes {
		parts = append(parts, p.stage)
	}
	least := fyne.NewSize(340, 320)
	if v.compared {
		parts, least = append(parts, v.comparison.parts()...), fyne.NewSize(420, 200)
	}
	parts = append(parts, v.controls.panel, v.seamCheck.panel, v.palettes.panel, v.histogram.panel)
	return &style.Renderer{
		Parts:   parts,
		Measure: func() fyne.Size { return least },
		Arrange: func(fyne.Size) { v.arrange() },
		Paint:   func() { style.Refresh(parts...) },
	}
}
