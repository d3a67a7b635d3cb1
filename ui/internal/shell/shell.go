// Package shell is what a window's dialogs and jobs share: the queue in which input waits, prompts,
// messages, file pickers and the status bar. It knows no game. All of it belongs to the UI thread.
package shell

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"texsmith/internal/progress"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/style"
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
	// notes are those in noteBar.
	notes   []note
	noteBar *fyne.Container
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
	return &Shell{
		Queue: queue, Status: newStatus(canvas, runner), Dialogs: dialogs, Runner: runner,
		canvas: canvas, picker: picker, folders: map[string]string{}, noteBar: style.VBox(0),
	}
}

// DialogUp reports whether a dialog or a file picker is open.
func (s *Shell) DialogUp() bool { return s.Dialogs.Top() != nil }

// job is the progress of some work, which writes it on any goroutine while meters read it.
type job struct {
	label    string
	progress atomic.Pointer[progress.Progress]
	cancel   func()
	// own marks the jobs that must end before their workspace is closed.
	own bool
}

// tracked makes a task tell its progress to a job.
func tracked[T any](j *job, task func(context.Context) (T, error)) func(context.Context) (T, error) {
	return func(ctx context.Context) (T, error) {
		return task(progress.With(ctx, func(p progress.Progress) { j.progress.Store(&p) }))
	}
}

// state returns a text, and the share that is done or, where that is not known, -1.
func (j *job) state() (text string, share float32) {
	p := j.progress.Load()
	if p == nil || p.Total == 0 {
		return j.label + "…", -1
	}
	return fmt.Sprintf("%s %d of %d", p.Step, p.Done, p.Total), float32(p.Done) / float32(p.Total)
}

// Run does a task in the background, and shows it in the status bar under a label such as "Opening".
// The task's context takes progress from model's calls, and ends at Cancel or cancel. done always
// hears the outcome. An import that waits for the first scan shows the progress of the latest job.
func Run[T any](s *Shell, label string, task func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	return runJob(s, &job{label: label}, task, done)
}

// RunOwn is Run for a task that Leave cancels and waits for.
func RunOwn[T any](s *Shell, label string, task func(context.Context) (T, error), done func(T, error)) {
	runJob(s, &job{label: label, own: true}, task, done)
}

func runJob[T any](s *Shell, j *job, task func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	j.cancel = work.Go(s.Runner, tracked(j, task), func(result T, err error) {
		done(result, err)
		s.remove(j)
	})
	s.add(j)
	return j.cancel
}

// Change runs a task that alters the staged edits, and which the user's next actions must not overtake.
func Change[T any](s *Shell, label string, task func(context.Context) (T, error), done func(T, error)) {
	release := s.hold()
	Run(s, label, task, func(result T, err error) {
		done(result, err)
		release(err == nil)
	})
}

// Cancelled reports whether a job ended because it was asked to.
func Cancelled(err error) bool { return errors.Is(err, context.Canceled) }
