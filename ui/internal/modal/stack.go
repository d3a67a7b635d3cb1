// Package modal shows dialogs over a window, and holds the controls that go in them.
//
// Every control hands Enter and Escape to its Stack, so they work wherever the focus is;
// only a field of several lines keeps Enter.
// Every text is shown as it is, with control characters spelled out. All of it belongs to the UI thread.
package modal

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Fill is the Width or Height of a Dialog that takes all the room that the window has.
const Fill = 1 << 14

// Dialog is a card over the window. Only Title is needed.
type Dialog struct {
	Title, Subtitle string
	Icon            fyne.Resource
	Body            fyne.CanvasObject
	// Footer takes the room to the left of the Buttons.
	Footer  fyne.CanvasObject
	Buttons []*Button
	// Width has a default. Without a Height the card is as tall as Body, which scrolls if it must.
	// Both give way to a smaller window.
	Width, Height float32
	// Focus is the control that starts with the focus.
	Focus fyne.Focusable
	// Passive marks a dialog that only tells, and which the user's next action may close.
	Passive bool

	// OnConfirm hears Enter and OnCancel Escape. Where one is nil, its key closes the dialog.
	OnConfirm, OnCancel func()
	// OnUndo and OnRedo, unless nil, take the place of the window's own.
	OnUndo, OnRedo func()
	// OnKey hears the other keys.
	OnKey    func(fyne.KeyName) bool
	OnClosed func()

	stack *Stack
	sheet *sheet
}

// Stack is the dialogs of one window.
type Stack struct {
	// Route, unless nil, gets the keys that controls hand over, in place of TypedKey.
	Route func(fyne.KeyName) bool
	// OnChanged, unless nil, hears when a dialog has opened or closed.
	OnChanged func()

	canvas fyne.Canvas
	open   []*Dialog
}

// NewStack returns an empty stack over a canvas.
func NewStack(canvas fyne.Canvas) *Stack { return &Stack{canvas: canvas} }

// Top returns the dialog in front, or nil.
func (s *Stack) Top() *Dialog {
	if len(s.open) == 0 {
		return nil
	}
	return s.open[len(s.open)-1]
}

// Show puts a dialog in front.
func (s *Stack) Show(d *Dialog) {
	// An open menu would take the dialog with it when it closes.
	s.closeMenus()
	d.stack, d.sheet = s, newSheet(s, d)
	s.open = append(s.open, d)
	s.raise(d)
	s.changed()
}

func (s *Stack) closeMenus() {
	for _, overlay := range slices.Backward(slices.Clone(s.canvas.Overlays().List())) {
		if _, ours := overlay.(*sheet); ours {
			return
		}
		overlay.Hide()
		s.canvas.Overlays().Remove(overlay)
	}
}

func (s *Stack) raise(d *Dialog) {
	s.canvas.Overlays().Add(d.sheet)
	d.sheet.Resize(s.canvas.Size())
	if d.Focus != nil {
		s.canvas.Focus(d.Focus)
	} else {
		s.canvas.Focus(d.sheet)
	}
}

func (s *Stack) changed() {
	if s.OnChanged != nil {
		s.OnChanged()
	}
}

// Focus moves the focus to a control of the dialog in front.
func (s *Stack) Focus(control fyne.Focusable) { s.canvas.Focus(control) }

// CloseAll closes every dialog.
func (s *Stack) CloseAll() {
	for _, d := range slices.Backward(slices.Clone(s.open)) {
		d.Close()
	}
}

// TypedKey gives a key to the dialog in front, and reports whether there is one.
func (s *Stack) TypedKey(key fyne.KeyName) bool {
	d := s.Top()
	switch {
	case d == nil:
		return false
	case IsEnter(key):
		d.answer(d.OnConfirm)
	case key == fyne.KeyEscape:
		d.answer(d.OnCancel)
	case d.OnKey != nil:
		d.OnKey(key)
	}
	return true
}

func (s *Stack) route(key fyne.KeyName) {
	if s.Route != nil {
		s.Route(key)
	} else {
		s.TypedKey(key)
	}
}

// IsEnter reports whether a key is either of the two that confirm.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

func (d *Dialog) answer(handler func()) {
	if handler == nil {
		handler = d.Close
	}
	handler()
}

// IsOpen reports whether the dialog is shown, in front or under another.
func (d *Dialog) IsOpen() bool { return d.stack != nil }

// Refresh lays the dialog out again, after its title or what its body holds has changed.
func (d *Dialog) Refresh() {
	if d.IsOpen() {
		d.sheet.Refresh()
	}
}

// Remind puts a few words beside the title until the dialog closes. A large one hides the window's status bar.
func (d *Dialog) Remind(text string) {
	if d.IsOpen() {
		d.sheet.reminder.Set(text, Warning)
		d.sheet.Refresh()
	}
}

// Close takes the dialog away and leaves the others. It does nothing to one that is not open.
func (d *Dialog) Close() {
	s := d.stack
	if s == nil {
		return
	}
	at := slices.Index(s.open, d)
	s.open, d.stack = slices.Delete(s.open, at, at+1), nil
	// Fyne removes whatever lies above an overlay along with it.
	s.canvas.Overlays().Remove(d.sheet)
	for _, above := range s.open[at:] {
		s.raise(above)
	}
	if d.OnClosed != nil {
		d.OnClosed()
	}
	s.changed()
}
