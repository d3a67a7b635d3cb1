// Package parallel spreads numbered jobs over the cores.
package parallel

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls job for 0 to count-1, taken in order by one worker for each core.
// It stops at the first error, or when ctx ends. A job's panic goes on in the caller's
// goroutine, where the window can catch it and keep its unsaved edits.
func For(ctx context.Context, count int, job func(i int) error) error {
	var next atomic.Int64
	work := func(ctx context.Context) error {
		for i := next.Add(1) - 1; i < int64(count); i = next.Add(1) - 1 {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := job(int(i)); err != nil {
				return err
			}
		}
		return nil
	}
	workers := min(count, runtime.GOMAXPROCS(0))
	if workers <= 1 {
		return work(ctx)
	}
	var panicked atomic.Pointer[error]
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() (err error) {
			defer func() {
				if value := recover(); value != nil {
					err = fmt.Errorf("%v\n%s", value, debug.Stack())
					panicked.Store(&err)
				}
			}()
			return work(ctx)
		})
	}
	err := group.Wait()
	if first := panicked.Load(); first != nil {
		panic(*first)
	}
	return err
}

// Do is For over jobs of different kinds.
func Do(ctx context.Context, jobs ...func() error) error {
	return For(ctx, len(jobs), func(i int) error { return jobs[i]() })
}

// Bands is For over a picture's rows, in bands that start on a block's edge.
func Bands(ctx context.Context, width, height int, job func(top, bottom int) error) error {
	const bandPixels = 1 << 16
	rows := (bandPixels/width/4 + 1) * 4
	return For(ctx, (height+rows-1)/rows, func(i int) error { return job(i*rows, min((i+1)*rows, height)) })
}

// Tee is io.MultiWriter for writers that each take a while, such as a file and its hash.
type Tee []io.Writer

func (t Tee) Write(p []byte) (int, error) {
	const worthCores = 64 << 10
	if len(p) < worthCores {
		return io.MultiWriter(t...).Write(p)
	}
	err := For(context.Background(), len(t), func(i int) error {
		_, err := t[i].Write(p)
		return err
	})
	if err != nil {
		return 0, err
	}
	return len(p), nil
}
