package inspect

import (
	"image/color"

	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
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
	gaze   render.Gaze

	channels render.Channels
	backdrop backdrop
	colour   color.NRGBA
	grid     bool

	moved func() // after a zoom, pan or turn
}

func newView(moved func()) *view {
	return &view{fit: true, channels: render.AllChannels, colour: color.NRGBA{255, 0, 255, 255}, moved: moved}
}

func (v *view) style(density float64) render.Style {
	surround, squares := style.Well()
	if v.backdrop != checkerboard {
		squares = [2]color.NRGBA{v.backdropColour(v.backdrop), v.backdropColour(v.backdrop)}
	}
	return render.Style{Channels: v.channels, Surround: surround, Backdrop: squares, Grid: v.grid, Density: density}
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
