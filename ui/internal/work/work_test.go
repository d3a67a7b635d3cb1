package work

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2/test"
)

func give(n int) func(context.Context) (int, error) {
	return func(context.Context) (int, error) { return n, nil }
}

func untilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 0, ctx.Err()
}

func TestDrainRunsProgressResultsAndTheJobsTheyStart(t *testing.T) {
	r := NewQueued()
	var got []int
	Go(r, func(context.Context) (int, error) {
		r.Post(func() { got = append(got, 1) })
		return 2, nil
	}, func(n int, _ error) {
		got = append(got, n)
		Go(r, give(3), func(n int, _ error) { got = append(got, n) })
	})
	r.Drain()
	if !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestResultsReturnThroughFyne(t *testing.T) {
	test.NewTempApp(t)
	got := make(chan int)
	Go(New(), give(7), func(n int, _ error) { got <- n })
	if n := <-got; n != 7 {
		t.Errorf("got %d", n)
	}
}

func TestCancelledJobStillReports(t *testing.T) {
	r := NewQueued()
	var got error
	Go(r, untilCancelled, func(_ int, err error) { got = err })()
	r.Drain()
	if !errors.Is(got, context.Canceled) {
		t.Errorf("got %v", got)
	}
}

func TestPanicBecomesAnErrorAndFreesItsPlace(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	r := NewQueued()
	slot := r.NewSlot()
	var got error
	Latest(slot, func(context.Context) (int, error) { panic("boom") }, func(_ int, err error) { got = err })
	r.Drain()
	next := 0
	Latest(slot, give(4), func(n int, _ error) { next = n })
	r.Drain()
	if got == nil || !strings.Contains(got.Error(), "boom") || next != 4 {
		t.Errorf("got %v, then %d", got, next)
	}
}

func TestSlotDeliversOnlyTheLatest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewQueued()
		slot := r.NewSlot()
		var got []int
		keep := func(n int, _ error) { got = append(got, n) }
		Latest(slot, untilCancelled, keep)
		synctest.Wait()
		Latest(slot, give(2), keep)
		synctest.Wait() // finished, but not yet delivered
		Latest(slot, give(3), keep)
		busy := slot.Busy()
		r.Drain()
		if !slices.Equal(got, []int{3}) || !busy || slot.Busy() {
			t.Errorf("got %v; busy %t, then %t", got, busy, slot.Busy())
		}
	})
}

func TestPoolIsBoundedAndSkipsCancelledJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewQueued()
		pool := r.NewPool(2)
		var started atomic.Int32
		release, delivered := make(chan int), 0
		var cancel func()
		for range 5 {
			cancel = Queue(pool, func(context.Context) (int, error) {
				started.Add(1)
				return <-release, nil
			}, func(int, error) { delivered++ })
			synctest.Wait()
		}
		atOnce := started.Load()
		cancel()
		close(release)
		r.Drain()
		if atOnce != 2 || started.Load() != 4 || delivered != 4 {
			t.Errorf("%d at once, %d in all, %d delivered", atOnce, started.Load(), delivered)
		}
	})
}

func TestCloseCancelsAndSilences(t *testing.T) {
	r := NewQueued()
	Go(r, untilCancelled, func(int, error) { t.Error("done ran after Close") })
	r.Post(func() { t.Error("a posted call ran after Close") })
	r.Close()
	r.Drain()
}

func TestTicksDoNotPileUpAndStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewQueued()
		ticks := 0
		stop := r.Every(time.Second, func() { ticks++ })
		for round := range 4 {
			time.Sleep(time.Minute)
			if round == 2 {
				stop()
			}
			r.Drain()
		}
		if ticks != 2 {
			t.Errorf("%d ticks, want 2", ticks)
		}
	})
}
