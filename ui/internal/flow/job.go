package flow

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"texsmith/model"
	"texsmith/ui/internal/work"
)

// job is the progress of some work, which writes it on any goroutine while meters read it.
type job struct {
	label    string
	progress atomic.Pointer[model.Progress]
	cancel   func()
	// own marks the flow's jobs, which must end before their workspace is closed.
	own bool
}

// tracked makes a task tell its progress to a job.
func tracked[T any](j *job, task func(context.Context) (T, error)) func(context.Context) (T, error) {
	return func(ctx context.Context) (T, error) {
		return task(model.WithProgress(ctx, func(p model.Progress) { j.progress.Store(&p) }))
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
func Run[T any](f *Flow, label string, task func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	return runJob(f, &job{label: label}, task, done)
}

// runOwn is Run for a task that Leave cancels and waits for.
func runOwn[T any](f *Flow, label string, task func(context.Context) (T, error), done func(T, error)) {
	runJob(f, &job{label: label, own: true}, task, done)
}

func runJob[T any](f *Flow, j *job, task func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	j.cancel = work.Go(f.config.Runner, tracked(j, task), func(result T, err error) {
		done(result, err)
		f.status.remove(j)
	})
	f.status.add(j)
	return j.cancel
}

// change runs a task that alters the staged edits, and which the user's next actions must not overtake.
func change[T any](f *Flow, label string, task func(context.Context) (T, error), done func(T, error)) {
	release := f.hold()
	Run(f, label, task, func(result T, err error) {
		done(result, err)
		release(err == nil)
	})
}

// none is the result of a task that has none.
type none struct{}

func cancelled(err error) bool { return errors.Is(err, context.Canceled) }

// scanned waits for the first scan, or makes it where that was cancelled.
func scanned(ctx context.Context, w *model.Workspace) error {
	if w.Catalog().Complete {
		return nil
	}
	return w.Scan(ctx)
}

// current returns a texture from an earlier catalogue as it is now. Its id may have changed during the first scan.
func current(w *model.Workspace, t *model.Texture) (*model.Texture, error) {
	if now := w.Catalog().At(t.Copies[0].File, t.Copies[0].Path); now != nil {
		return now, nil
	}
	if now := w.Catalog().ByID(t.ID); now != nil {
		return now, nil
	}
	return nil, fmt.Errorf("%s is no longer in %s", t.ID, t.Copies[0].File)
}
