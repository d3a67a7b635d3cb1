package inspect

import (
	"fmt"
	"image"
	"image/color"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/cubemap"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/style"
)

const (
	labelHeight = 18
	labelMargin = 6
	// labelledSide is the least of a picture that must stay in view beside a label on it.
	labelledSide = 64
)

// overlay is the text over a stage. It reuses its labels from one frame to the next.
type overlay struct {
	box     *fyne.Container
	message *widget.Label
	dial    *dial
	labels  []label
	used    int
}

type label struct {
	back *canvas.Rectangle
	text *canvas.Text
}

type ink struct {
	text, back color.Color
	bold       bool
}

// onPicture reads on any colour, in either theme.
var onPicture = ink{text: color.White, back: color.NRGBA{A: 150}}

func newOverlay() *overlay {
	message := &widget.Label{Alignment: fyne.TextAlignCenter, Wrapping: fyne.TextWrapWord}
	dial := newDial()
	return &overlay{box: container.NewWithoutLayout(message, dial.sky, dial.sun), message: message, dial: dial}
}

func labelWidth(text string, bold bool) float32 {
	return fyne.MeasureText(text, theme.CaptionTextSize(), fyne.TextStyle{Bold: bold}).Width
}

func (o *overlay) arrange(s *stage) {
	o.used = 0
	size := s.Size()
	switch s.shown.space {
	case insideCube:
		o.labelFaces(s)
	case flatSpace:
		o.labelCells(s)
		o.labelGrid(s)
	case litShape:
		o.labelMips(s)
	}
	o.chartCoverage(s)
	o.dial.arrange(s)
	if badge := s.shown.badge; badge != "" {
		colours := ink{theme.Color(theme.ColorNameForegroundOnPrimary), theme.Color(theme.ColorNamePrimary), true}
		if s.shown.alert {
			colours = ink{theme.Color(theme.ColorNameForegroundOnWarning), theme.Color(theme.ColorNameWarning), true}
		}
		o.put(badge, colours, size.Width-labelWidth(badge, true)-labelMargin-8, 8, size)
	}
	if s.slow {
		const busy = "Decoding…"
		o.put(busy, onPicture, (size.Width-labelWidth(busy, false))/2, (size.Height-labelHeight)/2, size)
	}
	for _, spare := range o.labels[o.used:] {
		style.SetVisible(spare.back, false)
		style.SetVisible(spare.text, false)
	}
	if o.message.Text != s.shown.message {
		o.message.SetText(s.shown.message)
	}
	style.Place(o.message, 16, size.Height/2-24, max(size.Width-32, 64), 48)
}

func (o *overlay) labelFaces(s *stage) {
	density, screen := s.density(), s.screen()
	for _, c := range s.shown.cells {
		if at, ahead := s.view.gaze.Project(cubemap.Direction(c.key.plane.Face, 0.5, 0.12), screen); ahead {
			o.put(c.labels[0], onPicture, float32(at.X/density)-labelWidth(c.labels[0], false)/2, float32(at.Y/density), s.Size())
		}
	}
}

func (o *overlay) labelCells(s *stage) {
	camera, screen, density := s.camera(), s.screen(), float32(s.density())
	beside := ink{text: theme.Color(theme.ColorNamePlaceHolder), back: color.Transparent}
	for _, c := range s.shown.cells {
		place := camera.Project(c.rect, screen)
		if c.labels[0] == "" || !place.Overlaps(image.Rectangle{Max: screen}) {
			continue
		}
		x, y := float32(place.Min.X)/density, float32(place.Min.Y)/density
		if c.room.Y == 0 {
			// The label stays on the part of its cell that is in view.
			x, y = max(x, 0)+labelMargin+6, max(y, 0)+6
			if float32(place.Max.X)/density-x > labelledSide && float32(place.Max.Y)/density-y > labelledSide {
				o.put(c.labels[0], onPicture, x, y, s.Size())
			}
			continue
		}
		roomX, roomY := float32(c.room.X*camera.Zoom)/density, float32(c.room.Y*camera.Zoom)/density
		for _, text := range c.labels {
			if text != "" && roomY >= labelHeight-2 && labelWidth(text, false)+2 <= roomX {
				o.put(text, beside, x, y-labelHeight, s.Size())
				break
			}
		}
	}
}

// labelGrid says what the squares are, since that changes with the zoom.
func (o *overlay) labelGrid(s *stage) {
	if !s.view.grid || len(s.layers) == 0 {
		return
	}
	layer := s.layers[0]
	ruling := layer.Ruling(s.camera().Project(layer.Rect, s.screen()), s.density())
	text := fmt.Sprintf("Grid: every %d pixels", ruling.Step)
	switch {
	case ruling.Step == 0:
		text = "Grid: pixels"
	case ruling.Pixels:
		text = "Grid: pixels and blocks"
	case ruling.Step == layer.Block:
		text = "Grid: blocks"
	}
	o.put(text, onPicture, labelMargin+8, 8, s.Size())
}

// labelMips says which tint stands for which mip, and if they are not the texture's own.
func (o *overlay) labelMips(s *stage) {
	const box = 20
	x, lead := float32(labelMargin+8), s.shown.cells[0].key.surface
	if !s.view.tinted {
		return
	}
	text, count := "Mip", lead.Mips
	if count == 1 {
		text, count = "Mip, made for this view", lead.FullChain()
	}
	o.put(text, onPicture, x, 8, s.Size())
	x += labelWidth(text, false) + labelMargin + 2
	for mip := 0; mip < count && x+box < s.Size().Width; mip, x = mip+1, x+box+2 {
		o.place(strconv.Itoa(s.shown.firstMip+mip), ink{color.Black, render.MipTint(mip), true}, x, 8, box, labelHeight)
	}
}

// put shows a text that starts at x, y, unless it would reach outside the stage, where nothing clips it.
func (o *overlay) put(text string, colours ink, x, y float32, within fyne.Size) {
	width := labelWidth(text, colours.bold)
	if x < labelMargin || y < 0 || x+width+labelMargin > within.Width || y+labelHeight > within.Height {
		return
	}
	o.place(text, colours, x-labelMargin, y, width+2*labelMargin, labelHeight)
}

// place shows a box with a text in its middle, which may be empty.
func (o *overlay) place(text string, colours ink, x, y, width, height float32) {
	if o.used == len(o.labels) {
		l := label{&canvas.Rectangle{CornerRadius: 4}, &canvas.Text{TextSize: theme.CaptionTextSize()}}
		o.labels, o.box.Objects = append(o.labels, l), append(o.box.Objects, l.back, l.text)
	}
	l := o.labels[o.used]
	o.used++
	if l.text.Text != text || l.text.Color != colours.text || l.back.FillColor != colours.back {
		l.text.Text, l.text.Color, l.text.TextStyle.Bold, l.back.FillColor = text, colours.text, colours.bold, colours.back
		l.text.Refresh()
		l.back.Refresh()
	}
	style.Place(l.back, x, y, width, height)
	textWidth := labelWidth(text, colours.bold)
	style.Place(l.text, x+(width-textWidth)/2, y, textWidth, height)
	style.SetVisible(l.back, true)
	style.SetVisible(l.text, true)
}
