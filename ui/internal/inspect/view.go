package inspect

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"

	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

type backdrop uint8

const (
	checkerboard backdrop = iota
	blackBackdrop
	whiteBackdrop
	colourBackdrop
	backdrops
)

// view is how the user looks at a scene. Stages that share one zoom and pan together.
type view struct {
	fit bool
	// camera holds for a scene of these bounds; another scene shows the same part of itself.
	camera render.Camera
	bounds render.Rect
	gaze   render.Gaze // from inside a cube
	// orbit is the gaze at the shape orbited.
	orbit   render.Gaze
	orbited render.Shape
	light   render.Point

	channels                    render.Channels
	backdrop                    backdrop
	colour                      color.NRGBA
	grid                        bool
	smooth, anisotropic, tinted bool

	moved     func() // after a zoom, pan or turn
	runner    *work.Runner
	stopHurry func() // nil at rest
}

// homeLight comes from the upper left, at the angle at which a surface shows its own colour.
var homeLight = render.Point{X: -0.42, Y: -0.42}

func newView(runner *work.Runner, moved func()) *view {
	return &view{
		fit: true, channels: render.AllChannels, colour: color.NRGBA{255, 0, 255, 255},
		orbit: render.Floor.Home(), light: homeLight, anisotropic: true, moved: moved, runner: runner,
	}
}

// orbitAround starts at a shape's home, unless it is the one that was orbited last.
func (v *view) orbitAround(shape render.Shape) {
	if shape != v.orbited {
		v.orbit, v.orbited = shape.Home(), shape
	}
}

// hurry has scenes in space drawn coarsely, until the user has rested for a moment.
func (v *view) hurry() {
	const moment = 120 * time.Millisecond
	v.rest()
	v.stopHurry = v.runner.Every(moment, func() {
		v.rest()
		v.moved()
	})
}

func (v *view) hurried() bool { return v.stopHurry != nil }

func (v *view) rest() {
	if v.hurried() {
		v.stopHurry()
		v.stopHurry = nil
	}
}

func (v *view) style(density float64) render.Style {
	surround, squares := style.Well()
	if v.backdrop != checkerboard {
		squares = [2]color.NRGBA{v.backdropColour(v.backdrop), v.backdropColour(v.backdrop)}
	}
	return render.Style{Channels: v.channels, Surround: surround, Backdrop: squares, Grid: v.grid, Smooth: v.smooth, Density: density}
}

func (v *view) backdropColour(b backdrop) color.NRGBA {
	return [backdrops]color.NRGBA{blackBackdrop: {A: 255}, whiteBackdrop: {255, 255, 255, 255}, colourBackdrop: v.colour}[b]
}

// solo shows one channel alone or, where it already is, all of them again.
func (v *view) solo(channel render.Channels) {
	if v.channels == channel {
		channel = render.AllChannels
	}
	v.channels = channel
}

// toggle adds or removes a channel. Removing the last of those available brings all back.
func (v *view) toggle(channel, available render.Channels) {
	if v.channels ^= channel; v.channels&available == 0 {
		v.channels = render.AllChannels
	}
}

// addZoom adds Fit and 1:1, which act on the stage that lead returns.
func (c *controls) addZoom(v *view, shown, flat func() bool, lead func() *stage) {
	c.section = "Zoom"
	fit := style.NewChip("Fit", nil, c.add(command{label: "Fit", key: fyne.KeyF, applies: shown, do: func() { v.fit, v.gaze.Closer, v.orbit = true, 0, v.orbited.Home() }}))
	c.onSync(func() { fit.SetOn(v.fit && flat()) })
	c.group(shown, fit, c.chip("1:1", nil, command{label: "Actual Pixels", key: fyne.KeyZ, applies: flat, do: func() { lead().showActualSize() }}))
	c.add(command{label: "Zoom In", key: fyne.KeyEqual, applies: shown, do: func() { lead().zoomBy(1, lead().middle()) }})
	c.add(command{label: "Zoom Out", key: fyne.KeyMinus, applies: shown, do: func() { lead().zoomBy(-1, lead().middle()) }})
}

var channelNames = [4]string{"Red", "Green", "Blue", "Alpha"}

// addChannels adds a chip for each available channel. A click adds or removes it; a right click or its key shows it alone.
func (c *controls) addChannels(v *view, available func() render.Channels) {
	c.section = "Channels"
	shown := func() bool { return available() != 0 }
	var solos [4]func()
	for i, key := range [4]fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4} {
		channel := render.Red << i
		solos[i] = c.add(command{
			label: channelNames[i] + " Alone", key: key,
			applies: func() bool { return available()&channel != 0 },
			checked: func() bool { return v.channels&available() == channel },
			do:      func() { v.solo(channel) },
		})
	}
	c.add(command{
		label: "All Channels", key: fyne.Key5, applies: shown,
		checked: func() bool { return v.channels&available() == available() },
		do:      func() { v.channels = render.AllChannels },
	})
	var chips []fyne.CanvasObject
	for i, name := range channelNames {
		channel := render.Red << i
		chip := c.chip(name[:1], nil, command{
			label:   "Include " + name,
			applies: func() bool { return available()&channel != 0 },
			checked: func() bool { return v.channels&channel != 0 },
			do:      func() { v.toggle(channel, available()) },
		})
		chip.OnSecondary, chips = solos[i], append(chips, chip)
	}
	c.group(shown, chips...)
}

// addBackdrops adds a swatch for each backdrop. A click on the coloured one, once it is chosen, changes its colour.
func (c *controls) addBackdrops(v *view, shown func() bool) {
	c.section = "Backdrop"
	var chips [backdrops]*style.Chip
	for b, label := range [backdrops]string{"Checkerboard", "Black", "White", "Colour"} {
		chips[b] = c.chip("", swatch(v.backdropColour(backdrop(b))), command{
			label: label, applies: shown,
			checked: func() bool { return v.backdrop == backdrop(b) },
			do:      func() { v.backdrop = backdrop(b) },
		})
	}
	chips[checkerboard].Icon = checkerIcon
	c.add(command{label: "Next Backdrop", key: fyne.KeyB, applies: shown, do: func() { v.backdrop = (v.backdrop + 1) % backdrops }})

	coloured := chips[colourBackdrop]
	choose := coloured.OnTapped
	coloured.OnSecondary = c.add(command{label: "Choose Colour…", applies: shown, do: func() {
		pickColour(c.panel, v.colour, func(picked color.NRGBA) {
			v.colour, coloured.Icon = picked, swatch(picked)
			coloured.Refresh()
			choose()
		})
	}})
	coloured.OnTapped = func() {
		if v.backdrop == colourBackdrop {
			coloured.OnSecondary()
		}
		choose()
	}
	c.group(shown, chips[0], chips[1], chips[2], chips[3])
}

func pickColour(over fyne.CanvasObject, start color.NRGBA, picked func(color.NRGBA)) {
	driver := fyne.CurrentApp().Driver()
	for _, window := range driver.AllWindows() {
		if window.Canvas() == driver.CanvasForObject(over) {
			picker := dialog.NewColorPicker("Backdrop", "The colour behind transparent pixels", func(c color.Color) {
				solid := color.NRGBAModel.Convert(c).(color.NRGBA)
				solid.A = 255
				picked(solid)
			}, window)
			picker.Advanced = true
			picker.SetColor(start)
			// Fyne's dialog takes no keys, which would go on to the window or a dialog beneath it.
			keys := window.Canvas().OnTypedKey()
			picker.SetOnClosed(func() { window.Canvas().SetOnTypedKey(keys) })
			window.Canvas().SetOnTypedKey(func(event *fyne.KeyEvent) {
				if event.Name == fyne.KeyEscape {
					picker.Hide()
				}
			})
			picker.Show()
			return
		}
	}
}
