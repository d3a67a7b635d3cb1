// Package shell is what a window's dialogs and jobs share: the queue in which input waits, prompts,
// messages, file pickers and the status bar. It knows no game. All of it belongs to the UI thread.
package shell

import (
	"fyne.io/fyne/v2"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/work"
)

// Shell belongs to one window.
type Shell struct {
	*Queue
	*Status
	Dialogs *modal.Stack
	Runner  *work.Runner
	// Scanning reports whether the first scan is still to end, which prompts then wait for.
	Scanning func() bool

	canvas fyne.Canvas
	picker pick.Picker
	// folders holds the folder last chosen under each picker's title.
	folders map[string]string
}

// New returns a shell that calls onDialogs when one has opened or closed.
func New(canvas fyne.Canvas, runner *work.Runner, picker pick.Picker, onDialogs func()) *Shell {
	dialogs := modal.NewStack(canvas)
	queue := &Queue{dialogs: dialogs, runner: runner}
	dialogs.Route = queue.TypedKey
	dialogs.OnChanged = func() {
		onDialogs()
		runner.Post(queue.advance)
	}
	return &Shell{Queue: queue, Status: newStatus(runner), Dialogs: dialogs, Runner: runner, canvas: canvas, picker: picker, folders: map[string]string{}}
}

// DialogUp reports whether a dialog or a file picker is open.
func (s *Shell) DialogUp() bool { return s.Dialogs.Top() != nil }
