package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEveryJobRunsOnce(t *testing.T) {
	runs := make([]int, 100)
	if err := For(t.Context(), len(runs), func(i int) error { runs[i]++; return nil }); err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Fatalf("got %v, %v", runs, err)
	}
}

func TestErrorAndCancelStopIt(t *testing.T) {
	failure := errors.New("failure")
	if err := For(t.Context(), 1<<40, func(int) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := For(ctx, 1<<40, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "in a job") {
			t.Errorf("got %s", got)
		}
	}()
	_ = For(t.Context(), 10, func(int) error { panic("in a job") })
}
