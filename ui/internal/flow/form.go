package flow

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// form makes a dialog's controls, each of which shows and changes a part of its choices. It keeps the user's steps, to undo them.
type form struct {
	dialogs *modal.Stack
	prompt  *shell.Prompt
	// snapshot returns what brings the present choices back, and what tells whether they have changed since.
	snapshot func() (restore func(), changed func() bool)
	// changed hears of each change. sliding says that more are likely to follow at once.
	changed func(sliding bool)

	done, undone []func()
	// gesture is the control whose changes make one step, for as long as the user drags it or types in it.
	gesture any

	syncs []func()
	// typing is the field whose text is being acted on, and must not be rewritten meanwhile.
	typing  *modal.Entry
	syncing bool
	// fault says why what was typed last cannot be used.
	fault error
}

// newForm gives a prompt its undo and redo. choices are the dialog's, and a copy of them must share nothing that is written to.
func newForm[T any](s *session, p *shell.Prompt, choices *T, same func(a, b T) bool, changed func(sliding bool)) *form {
	// A couple of choices are quicker made again than a question is answered.
	const momentsWork = 2
	f := &form{dialogs: s.Dialogs, prompt: p, changed: changed}
	f.snapshot = func() (func(), func() bool) {
		was := *choices
		return func() { *choices = was }, func() bool { return !same(was, *choices) }
	}
	p.OnUndo, p.OnRedo = func() { f.turn(&f.done, &f.undone) }, func() { f.turn(&f.undone, &f.done) }
	p.HoldsWork = func() bool { return len(f.done) > momentsWork }
	return f
}

func equals[T comparable](a, b T) bool { return a == b }

// do makes a change of the user's as one step.
func (f *form) do(change func()) { f.step(nil, false, change) }

// slide makes one of the many changes of a drag.
func (f *form) slide(control any, change func()) { f.step(control, true, change) }

// rest ends a drag.
func (f *form) rest() { f.gesture = nil }

func (f *form) step(control any, sliding bool, change func()) {
	if f.prompt.Committing() {
		return
	}
	restore, changed := f.snapshot()
	if change(); !changed() {
		return
	}
	if control == nil || control != f.gesture {
		f.done = append(f.done, restore)
	}
	f.gesture, f.undone = control, nil
	f.prompt.Withdraw()
	f.changed(sliding)
}

func (f *form) turn(from, to *[]func()) {
	last := len(*from) - 1
	if last < 0 || f.prompt.Committing() {
		return
	}
	restore, _ := f.snapshot()
	(*from)[last]()
	*from, *to, f.gesture = (*from)[:last], append(*to, restore), nil
	f.prompt.Withdraw()
	f.changed(false)
}

// sync brings the controls into line with the choices.
func (f *form) sync() {
	f.syncing, f.fault = true, nil
	for _, sync := range f.syncs {
		sync()
	}
	f.syncing = false
}

func (f *form) onSync(sync func()) { f.syncs = append(f.syncs, sync) }

// when shows a control only while it applies.
func (f *form) when(applies func() bool, control fyne.CanvasObject) fyne.CanvasObject {
	f.onSync(func() { style.SetVisible(control, applies()) })
	return control
}

func (f *form) field(placeHolder string, text func() string, typed func(string) error) *modal.Entry {
	entry := f.dialogs.Entry(placeHolder)
	entry.OnChanged = func(text string) {
		if !f.syncing {
			var fault error
			f.typing = entry
			f.step(entry, false, func() { fault = typed(text) })
			f.typing, f.fault = nil, fault
		}
	}
	f.onSync(func() {
		if f.typing != entry && entry.Text != text() {
			entry.SetText(text())
		}
	})
	return entry
}

const sliderLabels = 76

// scale is what a slider covers, and how it shows its number.
type scale struct {
	low, high int
	text      func(value int) string
}

func scaleOf(format string, low, high int) func() scale {
	return func() scale { return scale{low, high, func(value int) string { return fmt.Sprintf(format, value) }} }
}

func (f *form) slider(label string, covers func() scale, value func() int, set func(int)) fyne.CanvasObject {
	var slider *style.Slider
	slider = style.NewSlider(0, func(to int) { f.slide(slider, func() { set(to) }) })
	slider.OnRest = f.rest
	number := modal.NewSmallLine("", modal.Normal)
	number.Alignment = fyne.TextAlignTrailing
	f.onSync(func() {
		s := covers()
		slider.Set(min(max(value(), s.low), s.high), s.low, s.high)
		number.Set(s.text(value()), modal.Normal)
	})
	return modal.Labelled(sliderLabels-8, label, container.NewBorder(nil, nil, nil, style.FixedWidth(40, number), slider))
}

// signedSlider changes a number from -most to most.
func (f *form) signedSlider(label, format string, most int, value *int) fyne.CanvasObject {
	return f.slider(label, scaleOf(format, -most, most), func() int { return *value }, func(to int) { *value = to })
}

func (f *form) button(text string, change func()) *style.Chip {
	return style.NewChip(text, nil, func() { f.do(change) })
}

// lit is a button that is lit while something holds.
func (f *form) lit(text string, holds func() bool, change func()) *style.Chip {
	chip := f.button(text, change)
	f.onSync(func() { chip.SetOn(holds()) })
	return chip
}

func (f *form) toggle(text string, value *bool) *style.Panel {
	return style.NewGroup(f.lit(text, func() bool { return *value }, func() { *value = !*value }))
}

// choiceOf returns a list that changes a value. Its options are given with Set or offer.
func choiceOf[T comparable](f *form, label string, value *T) *modal.Choice[T] {
	return modal.NewChoice(f.dialogs, label, func(to T) { f.do(func() { *value = to }) })
}

// fixedChoice is choiceOf with options that never change.
func fixedChoice[T comparable](f *form, label string, value *T, options ...modal.Option[T]) *modal.Choice[T] {
	choice := choiceOf(f, label, value)
	f.onSync(func() { choice.Set(options, *value) })
	return choice
}

// offer shows options, of which the first stands in for a value that is not among them.
func offer[T comparable](choice *modal.Choice[T], options []modal.Option[T], value *T) {
	if !slices.ContainsFunc(options, func(o modal.Option[T]) bool { return o.Value == *value }) {
		*value = options[0].Value
	}
	choice.Set(options, *value)
}

func option[T comparable](label string, value T) modal.Option[T] {
	return modal.Option[T]{Label: label, Value: value}
}
