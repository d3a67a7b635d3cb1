package flow

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

const noSource = -1

// recolourEvents are how the form speaks to its dialog.
type recolourEvents struct {
	pick     func(inspect.Slots)
	copyFrom func(source int)
}

// recolourForm is the controls of a recolouring.
type recolourForm struct {
	*form
	work   *recolouring
	rows   []fyne.CanvasObject
	source *modal.Choice[int]
}

func newRecolourForm(form *form, work *recolouring, sources []modal.Option[int], events recolourEvents) *recolourForm {
	f := &recolourForm{form: form, work: work}
	slots := f.field("All. Pick swatches or pixels", func() string { return work.slots.String() }, func(text string) error {
		picked, err := inspect.ParseSlots(text, len(work.base[work.number]))
		if err == nil {
			events.pick(picked)
		}
		return err
	})
	all := style.NewGroup(style.NewChip("All", nil, func() { events.pick(inspect.Slots{}) }))
	sources = append([]modal.Option[int]{option("Another palette…", noSource)}, sources...)
	f.source = modal.NewChoiceAmong(f.dialogs, sliderLabels, "Copy from", func(source int) {
		if source != noSource {
			f.do(func() { events.copyFrom(source) })
			f.source.Set(sources, source)
		}
	})
	f.onSync(func() { f.source.Set(sources, noSource) })
	again := f.button("Start again", func() { work.setBase(work.before) })
	again.Icon = theme.ContentUndoIcon()
	f.rows = []fyne.CanvasObject{
		modal.Labelled(sliderLabels, "Slots", container.NewBorder(nil, nil, nil, container.NewCenter(all), slots)),
		style.Column(0, f.signedSlider("Hue", "%+d°", 180, &work.shift.Hue),
			f.signedSlider("Saturation", "%+d%%", 100, &work.shift.Saturation), f.signedSlider("Lightness", "%+d%%", 100, &work.shift.Lightness)),
		f.colourEditor(), f.source.Row, modal.Labelled(sliderLabels, "", modal.Row(style.NewGroup(again))),
	}
	return f
}

// colourEditor keeps its room while several slots are picked, so that what is below it stays in place.
func (f *recolourForm) colourEditor() fyne.CanvasObject {
	colour := f.work.firstColour
	code := f.field("#RRGGBB", func() string { c := colour(); return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }, func(text string) error {
		rgb, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), "#"))
		if err != nil || len(rgb) != 3 {
			return errors.New("give the colour as six digits, such as #C03020")
		}
		f.work.paint(func(c *color.NRGBA) { c.R, c.G, c.B = rgb[0], rgb[1], rgb[2] })
		return nil
	})
	sample := &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1, StrokeColor: theme.Color(theme.ColorNameInputBorder)}
	editor := style.Column(0, modal.Labelled(sliderLabels, "Colour", style.Columns(6, code, sample)))
	for i, name := range []string{"Red", "Green", "Blue", "Alpha"} {
		channel := func(c *color.NRGBA) *uint8 { return [4]*uint8{&c.R, &c.G, &c.B, &c.A}[i] }
		editor.Add(f.slider(name, scaleOf("%d", 0, 255), func() int { c := colour(); return int(*channel(&c)) }, func(to int) {
			f.work.paint(func(c *color.NRGBA) { *channel(c) = uint8(to) })
		}))
	}
	hint := style.Column(0, modal.Note("Pick one swatch, or click a pixel, to set its colour. "+
		"Drag over the swatches for a range, and hold Ctrl to add to it.", modal.Dim))
	f.onSync(func() {
		sample.FillColor = colour()
		sample.Refresh()
		style.SetVisible(editor, len(f.work.targets()) == 1)
		style.SetVisible(hint, !editor.Visible())
	})
	room := canvas.NewRectangle(color.Transparent)
	room.SetMinSize(editor.MinSize())
	return container.NewStack(room, editor, style.Inset(0, 8, hint))
}
