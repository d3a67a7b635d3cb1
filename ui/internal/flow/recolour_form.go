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

const (
	recolourLabels = 76
	noSource       = -1
)

// recolourEvents are how the form speaks to its dialog.
type recolourEvents struct {
	changed  func()
	pick     func(inspect.Slots)
	copyFrom func(source int)
}

// recolourForm is the controls of a recolouring.
type recolourForm struct {
	recolourEvents
	work   *recolouring
	rows   []fyne.CanvasObject
	source *modal.Choice[int]
	// fault says why what was typed last cannot be used.
	fault error

	syncs []func()
	// typing is the field whose text is being acted on, and must not be rewritten meanwhile.
	typing  *modal.Entry
	syncing bool
}

func newRecolourForm(dialogs *modal.Stack, work *recolouring, sources []modal.Option[int], events recolourEvents) *recolourForm {
	f := &recolourForm{recolourEvents: events, work: work}
	slots := f.field(dialogs, "All. Pick swatches or pixels", func() string { return work.slots.String() }, func(text string) error {
		picked, err := inspect.ParseSlots(text, len(work.base[work.number]))
		if err == nil {
			f.pick(picked)
		}
		return err
	})
	all := style.NewGroup(style.NewChip("All", nil, func() { f.pick(inspect.Slots{}) }))
	sources = append([]modal.Option[int]{option("Another palette…", noSource)}, sources...)
	f.source = modal.NewChoiceAmong(dialogs, recolourLabels, "Copy from", func(source int) {
		if source != noSource {
			f.copyFrom(source)
			f.changed()
			f.source.Set(sources, source)
		}
	})
	f.syncs = append(f.syncs, func() { f.source.Set(sources, noSource) })
	again := style.NewGroup(style.NewChip("Start again", theme.ContentUndoIcon(), func() {
		work.setBase(work.before)
		f.changed()
	}))
	f.rows = []fyne.CanvasObject{
		modal.Labelled(recolourLabels, "Slots", container.NewBorder(nil, nil, nil, container.NewCenter(all), slots)),
		style.Column(0, f.shiftSlider("Hue", "%+d°", 180, &work.shift.Hue),
			f.shiftSlider("Saturation", "%+d%%", 100, &work.shift.Saturation), f.shiftSlider("Lightness", "%+d%%", 100, &work.shift.Lightness)),
		f.colourEditor(dialogs), f.source.Row, modal.Labelled(recolourLabels, "", modal.Row(again)),
	}
	return f
}

// sync brings the controls into line with the recolouring.
func (f *recolourForm) sync() {
	f.syncing, f.fault = true, nil
	for _, sync := range f.syncs {
		sync()
	}
	f.syncing = false
}

func (f *recolourForm) field(dialogs *modal.Stack, placeHolder string, text func() string, typed func(string) error) *modal.Entry {
	entry := dialogs.Entry(placeHolder)
	entry.OnChanged = func(text string) {
		if !f.syncing {
			f.typing = entry
			f.fault = typed(text)
			f.typing = nil
		}
	}
	f.syncs = append(f.syncs, func() {
		if f.typing != entry && entry.Text != text() {
			entry.SetText(text())
		}
	})
	return entry
}

func (f *recolourForm) slider(label, format string, low, high int, value func() int, set func(int)) fyne.CanvasObject {
	slider := style.NewSlider(0, func(to int) {
		set(to)
		f.changed()
	})
	number := style.NewCaption("")
	number.Color, number.MinWidth, number.Alignment = modal.Normal, 40, fyne.TextAlignTrailing
	f.syncs = append(f.syncs, func() {
		slider.Set(value(), low, high)
		number.SetText(fmt.Sprintf(format, value()))
	})
	return modal.Labelled(recolourLabels-8, label, container.NewBorder(nil, nil, nil, number, slider))
}

func (f *recolourForm) shiftSlider(label, format string, most int, value *int) fyne.CanvasObject {
	return f.slider(label, format, -most, most, func() int { return *value }, func(to int) { *value = to })
}

// colourEditor keeps its room while several slots are picked, so that what is below it stays in place.
func (f *recolourForm) colourEditor(dialogs *modal.Stack) fyne.CanvasObject {
	colour := f.work.firstColour
	code := f.field(dialogs, "#RRGGBB", func() string { c := colour(); return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B) }, func(text string) error {
		rgb, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), "#"))
		if err != nil || len(rgb) != 3 {
			return errors.New("give the colour as six digits, such as #C03020")
		}
		f.work.paint(func(c *color.NRGBA) { c.R, c.G, c.B = rgb[0], rgb[1], rgb[2] })
		f.changed()
		return nil
	})
	sample := &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1, StrokeColor: theme.Color(theme.ColorNameInputBorder)}
	editor := style.Column(0, modal.Labelled(recolourLabels, "Colour", style.Columns(6, code, sample)))
	for i, name := range []string{"Red", "Green", "Blue", "Alpha"} {
		channel := func(c *color.NRGBA) *uint8 { return [4]*uint8{&c.R, &c.G, &c.B, &c.A}[i] }
		editor.Add(f.slider(name, "%d", 0, 255, func() int { c := colour(); return int(*channel(&c)) }, func(to int) {
			f.work.paint(func(c *color.NRGBA) { *channel(c) = uint8(to) })
		}))
	}
	hint := style.Column(0, modal.Note("Pick one swatch, or click a pixel, to set its colour. "+
		"Drag over the swatches for a range, and hold Ctrl to add to it.", modal.Dim))
	f.syncs = append(f.syncs, func() {
		sample.FillColor = colour()
		sample.Refresh()
		style.SetVisible(editor, len(f.work.targets()) == 1)
		style.SetVisible(hint, !editor.Visible())
	})
	room := canvas.NewRectangle(color.Transparent)
	room.SetMinSize(editor.MinSize())
	return container.NewStack(room, editor, style.Inset(0, 8, hint))
}
