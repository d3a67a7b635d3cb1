// Package progress carries in a context the function that hears how far a call has come.
package progress

import (
	"context"
	"sync/atomic"

	"texsmith/internal/parallel"
)

// Progress is how far a step has come.
type Progress struct {
	Step        string // such as "Reading"
	Done, Total int
}

type progressKey struct{}

// With returns a context whose calls report to tell, often and from any goroutine.
func With(ctx context.Context, tell func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, tell)
}

// Step returns the function to call as each of a step's jobs ends.
func Step(ctx context.Context, step string, total int) (advance func()) {
	tell, ok := ctx.Value(progressKey{}).(func(Progress))
	if !ok || total == 0 {
		return func() {}
	}
	tell(Progress{step, 0, total})
	var done atomic.Int64
	return func() { tell(Progress{step, int(done.Add(1)), total}) }
}

// Each runs a step's jobs on all cores, with progress.
func Each(ctx context.Context, step string, count int, job func(i int) error) error {
	advance := Step(ctx, step, count)
	return parallel.For(ctx, count, func(i int) error {
		defer advance()
		return job(i)
	})
}
