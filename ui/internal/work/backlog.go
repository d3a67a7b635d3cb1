package work

import (
	"context"
	"slices"
)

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
