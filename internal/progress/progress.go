// Package progress passes a progress callback through a context.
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

// With returns a context that sends progress to tell. tell is called often, and from any goroutine.
func With(ctx context.Context, tell func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, tell)
}

// Step starts a step of total jobs, and returns the function to call after each job.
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
