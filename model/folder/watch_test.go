package folder

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestNoFileInANewSubfolderIsMissed(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	w, err := Watch(ctx, dir)
	require.NoError(t, err)
	defer w.Close()
	const count = 300
	written := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < count && err == nil; i++ {
			sub := filepath.Join(dir, fmt.Sprint(i))
			if err = os.Mkdir(sub, 0o777); err == nil {
				for start := time.Now(); time.Since(start) < time.Duration(i)*time.Microsecond; { // some fall between listing and watching
					runtime.Gosched()
				}
				err = os.WriteFile(filepath.Join(sub, "a.png"), nil, 0o666)
			}
		}
		written <- err
	}()
	reported := map[string]bool{}
	for len(reported) < count {
		paths, err := w.Next(ctx)
		require.NoError(t, err, "%d of %d were reported", len(reported), count)
		for _, path := range paths {
			reported[path] = true
		}
	}
	require.NoError(t, <-written)
}
