package modal

import (
	"slices"

	"fyne.io/fyne/v2/theme"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

// Button is a button in a dialog. Space presses it while it has the focus.
type Button struct {
	widget.Button
	stack *Stack
}

// Button returns a plain button.
func (s *Stack) Button(text string, tapped func()) *Button {
	b := &Button{stack: s}
	b.Text, b.OnTapped = text, tapped
	b.ExtendBaseWidget(b)
	return b
}

// Primary returns the button that does what Enter does.
func (s *Stack) Primary(text string, tapped func()) *Button {
	b := s.Button(text, tapped)
	b.Importance = widget.HighImportance
	return b
}

// MinSize makes short buttons equally wide, and gives long ones a margin.
func (b *Button) MinSize() fyne.Size {
	return fyne.NewSize(max(float32(int(b.Button.MinSize().Width))+2*gap, buttonWidth), buttonHeight)
}

// TypedKey is for Fyne.
func (b *Button) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeySpace {
		b.Button.TypedKey(event)
	} else {
		b.stack.route(event.Name)
	}
}

// Entry is a text field in a dialog.
type Entry struct {
	widget.Entry
	// Passes has more keys that go to the dialog.
	Passes []fyne.KeyName
	stack  *Stack
}

// Entry returns an empty field of one line.
func (s *Stack) Entry(placeHolder string) *Entry {
	e := &Entry{stack: s}
	e.PlaceHolder, e.Wrapping = placeHolder, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// AcceptsTab lets Tab move on, also from a field of several lines.
func (e *Entry) AcceptsTab() bool { return false }

// TypedKey is for Fyne.
func (e *Entry) TypedKey(event *fyne.KeyEvent) {
	if IsEnter(event.Name) && !e.MultiLine || event.Name == fyne.KeyEscape || slices.Contains(e.Passes, event.Name) {
		e.stack.route(event.Name)
	} else {
		e.Entry.TypedKey(event)
	}
}

// Option is one value of a Choice.
type Option[T comparable] struct {
	Label string
	Value T
}

// Choice is a labelled drop-down list, which hides while there is nothing to choose between.
type Choice[T comparable] struct {
	// Row is the label and the list.
	Row *fyne.Container

	list    *dropDown
	options []Option[T]
	value   T
}

// LabelWidth is that of most forms.
const LabelWidth = 58

// NewChoice returns a choice with no options. changed hears only what the user does.
func NewChoice[T comparable](s *Stack, label string, changed func(T)) *Choice[T] {
	return NewChoiceAmong(s, LabelWidth, label, changed)
}

// NewChoiceAmong is NewChoice for a form whose labels have another width.
func NewChoiceAmong[T comparable](s *Stack, labelWidth float32, label string, changed func(T)) *Choice[T] {
	c := &Choice[T]{list: &dropDown{stack: s}}
	c.list.ExtendBaseWidget(c.list)
	c.list.PlaceHolder = " "
	c.list.OnChanged = func(string) {
		// A list that was opened before Set still has the old labels.
		if at := c.list.SelectedIndex(); at < 0 {
			c.Set(c.options, c.value)
		} else {
			c.value = c.options[at].Value
			changed(c.value)
		}
	}
	c.Row = Labelled(labelWidth, label, outlined(c.list))
	c.Row.Hide()
	return c
}

// Set gives the options, whose labels must differ, and the value that is shown.
func (c *Choice[T]) Set(options []Option[T], value T) {
	c.options, c.value, c.list.Options, c.list.Selected = options, value, nil, ""
	for _, option := range options {
		if c.list.Options = append(c.list.Options, option.Label); option.Value == value {
			c.list.Selected = option.Label
		}
	}
	c.Row.Hidden = len(options) < 2
	c.Row.Refresh()
}

// Labels returns what is on offer, which is nothing while the choice is hidden.
func (c *Choice[T]) Labels() []string {
	if c.Row.Hidden {
		return nil
	}
	return slices.Clone(c.list.Options)
}

// Focus gives the list the keys.
func (c *Choice[T]) Focus() { c.list.stack.Focus(c.list) }

// Choose acts as the user does who picks the option with a label.
func (c *Choice[T]) Choose(label string) { c.list.SetSelected(label) }

type dropDown struct {
	widget.Select
	stack *Stack
}

// TypedKey keeps only the arrows, so that Space still flips a comparison after a choice.
func (d *dropDown) TypedKey(event *fyne.KeyEvent) {
	switch event.Name {
	case fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight:
		d.Select.TypedKey(event)
	default:
		d.stack.route(event.Name)
	}
}

// Row puts buttons side by side, for a dialog's Footer.
func Row(buttons ...fyne.CanvasObject) *fyne.Container { return style.HBox(gap, buttons...) }

// outlined gives an object the border of a text field.
func outlined(object fyne.CanvasObject) fyne.CanvasObject {
	return style.NewPanel(theme.ColorNameInputBorder, 5, style.Inset(1, 1, object))
}

// Labelled puts a dim label of some width before a control.
func Labelled(width float32, label string, control fyne.CanvasObject) *fyne.Container {
	line := NewLine(label)
	line.Color = Dim
	return style.Beside(width, line, control)
}
