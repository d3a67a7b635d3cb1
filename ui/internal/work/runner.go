// Package work runs the window's blocking jobs off the UI thread and hands their results back to it.
//
// Except for Runner.Post, everything here is called on the UI thread, and every callback runs on it.
package work

import (
	"context"
	"fmt"
	"log"
	"runtime/debug"
	"sync"
	"time"

	"fyne.io/fyne/v2"
)

// Runner starts jobs. A window has one.
type Runner struct {
	ctx    context.Context
	close  context.CancelFunc
	queued bool

	mu      sync.Mutex
	changed sync.Cond
	running int
	queue   []func()
}

// New returns a runner whose results reach the UI thread through fyne.Do.
func New() *Runner {
	r := &Runner{}
	r.ctx, r.close = context.WithCancel(context.Background())
	r.changed.L = &r.mu
	return r
}

// NewQueued returns a runner for tests, whose results wait for Drain. Fyne's test driver
// runs fyne.Do on the calling goroutine, which would race with the test.
func NewQueued() *Runner {
	r := New()
	r.queued = true
	return r
}

// Close cancels every job. No callback runs after it.
func (r *Runner) Close() { r.close() }

// Post runs call on the UI thread, later. A job may use it to report progress.
func (r *Runner) Post(call func()) {
	if r.ctx.Err() != nil {
		return
	}
	unlessClosed := func() {
		if r.ctx.Err() == nil {
			call()
		}
	}
	first := false
	r.update(func() { r.queue, first = append(r.queue, unlessClosed), len(r.queue) == 0 })
	// While frames are slow Fyne runs about one function between two of them, so one takes all that waits.
	if first && !r.queued {
		fyne.Do(r.runWaiting)
	}
}

func (r *Runner) runWaiting() {
	var waiting []func()
	r.update(func() { waiting, r.queue = r.queue, nil })
	for _, call := range waiting {
		call()
	}
}

// Drain returns once no job is running. A queued runner runs its callbacks meanwhile, on
// the caller's goroutine, and waits for the jobs that they start too.
func (r *Runner) Drain() {
	for r.Step() {
		continue
	}
}

// Step waits for a queued runner's next callback and runs it, so that a test can act while
// a job is under way. It returns false when there is neither a job nor a callback.
func (r *Runner) Step() bool {
	r.mu.Lock()
	for len(r.queue) == 0 && r.running > 0 {
		r.changed.Wait()
	}
	if len(r.queue) == 0 {
		r.mu.Unlock()
		return false
	}
	call := r.queue[0]
	r.queue[0], r.queue = nil, r.queue[1:]
	r.mu.Unlock()
	call()
	return true
}

func (r *Runner) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.changed.Broadcast()
}

// Every calls tick at each interval until stop is called. Ticks never pile up behind a
// busy UI thread, and Drain does not wait for them.
func (r *Runner) Every(interval time.Duration, tick func()) (stop func()) {
	ctx, stop := context.WithCancel(r.ctx)
	var fire func()
	fire = func() {
		r.Post(func() {
			if ctx.Err() == nil {
				time.AfterFunc(interval, fire)
				tick()
			}
		})
	}
	time.AfterFunc(interval, fire)
	return stop
}

// Go runs job in the background and passes its result to done. A panic becomes an error.
// Calling cancel ends the job's context, but done still hears how the job ended: a save
// that completed in spite of it must be known to have.
func Go[T any](r *Runner, job func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	r.update(func() { r.running++ })
	go func() {
		defer r.update(func() { r.running-- })
		result, err := guarded(ctx, job)
		r.Post(func() {
			defer cancel()
			done(result, err)
		})
	}()
	return cancel
}

func guarded[T any](ctx context.Context, job func(context.Context) (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic in a background job: %v\n%s", cause, debug.Stack())
			err = fmt.Errorf("a fault in Texsmith stopped this: %v", cause)
		}
	}()
	return job(ctx)
}
