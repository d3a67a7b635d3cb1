package work

import (
	"context"
	"slices"

	"golang.org/x/sync/semaphore"
)

// Pool runs a bounded number of jobs at once, such as thumbnails.
type Pool struct {
	runner *Runner
	places *semaphore.Weighted
}

// NewPool returns a pool that runs up to workers jobs at once.
func (r *Runner) NewPool(workers int) *Pool {
	return &Pool{r, semaphore.NewWeighted(int64(max(workers, 1)))}
}

// Queue runs job once the pool has room, and passes its result to done. After cancel,
// done is never called, and a job that has not started never does.
func Queue[T any](p *Pool, job func(context.Context) (T, error), done func(T, error)) (cancel func()) {
	wanted := true
	stop := Go(p.runner, func(ctx context.Context) (none T, err error) {
		if err := p.places.Acquire(ctx, 1); err != nil {
			return none, err
		}
		defer p.places.Release(1)
		return job(ctx)
	}, func(result T, err error) {
		if wanted {
			done(result, err)
		}
	})
	return func() {
		wanted = false
		stop()
	}
}

// Slot holds the one job whose result still matters, such as loading the selection.
// Its jobs never overlap, so a burst of them takes the memory of one.
type Slot struct {
	pool   *Pool
	cancel func()
}

// NewSlot returns an empty slot.
func (r *Runner) NewSlot() *Slot { return &Slot{pool: r.NewPool(1)} }

// Latest cancels the slot's job and starts this one in its place. Only a job that has
// been neither replaced nor cancelled reaches its done.
func Latest[T any](s *Slot, job func(context.Context) (T, error), done func(T, error)) {
	s.Cancel()
	s.cancel = Queue(s.pool, job, func(result T, err error) {
		s.cancel = nil
		done(result, err)
	})
}

// Cancel ends the slot's job, if it has one, and drops its result.
func (s *Slot) Cancel() {
	if s.cancel != nil {
		s.cancel()
		s.cancel = nil
	}
}

// Busy reports whether a result is still to come.
func (s *Slot) Busy() bool { return s.cancel != nil }

// Backlog runs jobs one at a time, the newest request first. It suits work for the rows of a
// scrolling list: those in sight are served first, and those scrolled past are dropped in the end.
type Backlog[K comparable] struct {
	slot    *Slot
	limit   int
	running K            // meaningful while slot is busy
	waiting []request[K] // oldest first
}

type request[K comparable] struct {
	key   K
	start func()
}

// NewBacklog returns a backlog in which at most limit jobs wait.
func NewBacklog[K comparable](r *Runner, limit int) *Backlog[K] {
	return &Backlog[K]{slot: r.NewSlot(), limit: limit}
}

// Request makes job the next to run, and passes its result to done. It replaces a waiting job with the same
// key, and does nothing if the running job has that key. Past the limit, the oldest waiting job is dropped.
func Request[K comparable, T any](b *Backlog[K], key K, job func(context.Context) (T, error), done func(T, error)) {
	if b.slot.Busy() && b.running == key {
		return
	}
	start := func() {
		Latest(b.slot, job, func(result T, err error) {
			done(result, err)
			b.startNext()
		})
	}
	b.waiting = slices.DeleteFunc(b.waiting, func(other request[K]) bool { return other.key == key })
	b.waiting = append(b.waiting, request[K]{key, start})
	if len(b.waiting) > b.limit {
		b.waiting = slices.Delete(b.waiting, 0, 1)
	}
	b.startNext()
}

func (b *Backlog[K]) startNext() {
	if b.slot.Busy() || len(b.waiting) == 0 {
		return
	}
	last := len(b.waiting) - 1
	next := b.waiting[last]
	b.waiting = slices.Delete(b.waiting, last, last+1)
	b.running = next.key
	next.start()
}

// Clear cancels the running job and drops the waiting ones, without calling their done.
func (b *Backlog[K]) Clear() {
	b.waiting = nil
	b.slot.Cancel()
}
