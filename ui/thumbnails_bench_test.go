package ui

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkFirstScreenAgain opens a game that has been opened before, and waits for its first screen of thumbnails.
// By turns it does the same with the index alone in the cache.
func BenchmarkFirstScreenAgain(b *testing.B) {
	dir, cache := benchGame(b), b.TempDir()
	firstScreen := func() time.Duration {
		u := newUser(b, "")
		u.opener.options.CacheDir = cache
		start := time.Now()
		u.start(dir, "")
		u.runner.Drain()
		return time.Since(start)
	}
	firstScreen()
	kept, _ := filepath.Glob(filepath.Join(cache, "thumbnails", "*"))
	if len(kept) == 0 {
		b.Fatal("no thumbnail was kept")
	}
	var with, without time.Duration
	for b.Loop() {
		with += firstScreen()
		if err := os.RemoveAll(filepath.Join(cache, "thumbnails")); err != nil {
			b.Fatal(err)
		}
		without += firstScreen()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(kept)), "thumbnails")
	b.ReportMetric(with.Seconds()/float64(b.N), "s")
	b.ReportMetric(without.Seconds()/float64(b.N), "s-without")
}
