package ui

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
)

// BenchmarkFirstScreenAgain opens a game that has been opened before, and waits for its first screen of thumbnails.
// It reports the time until the grid has its cells, and from there until each has its picture, also without the kept ones.
func BenchmarkFirstScreenAgain(b *testing.B) {
	dir, cache := benchGame(b), b.TempDir()
	u := newUser(b, "")
	u.opener.options.CacheDir = cache
	u.start(dir, "")
	u.runner.Drain()
	screenful := picturesIn(u.browser.Grid())
	if screenful == 0 {
		b.Fatal("no thumbnail is shown")
	}
	reopen := func() (listing, filling time.Duration) {
		u.opener.game.Close()
		u.opener.game = nil
		u = newUser(b, "")
		u.opener.options.CacheDir = cache
		runtime.GC()
		start := time.Now()
		u.start(dir, "")
		for picturesIn(u.browser.Grid()) < screenful {
			if !u.runner.Step() {
				b.Fatal("thumbnails are missing")
			}
			if c := u.browser.Catalog(); listing == 0 && c != nil && c.Complete {
				listing = time.Since(start)
			}
		}
		filling = time.Since(start) - listing
		u.runner.Drain()
		return listing, filling
	}
	var listing, filling, fillingAnew time.Duration
	for b.Loop() {
		listed, filled := reopen()
		if err := os.RemoveAll(filepath.Join(cache, "thumbnails")); err != nil {
			b.Fatal(err)
		}
		_, made := reopen()
		listing, filling, fillingAnew = listing+listed, filling+filled, fillingAnew+made
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(screenful), "thumbnails")
	b.ReportMetric(listing.Seconds()/float64(b.N), "s-to-cells")
	b.ReportMetric(filling.Seconds()/float64(b.N), "s-to-fill")
	b.ReportMetric(fillingAnew.Seconds()/float64(b.N), "s-to-fill-anew")
}

// picturesIn counts the images that are pixels, and not icons.
func picturesIn(object fyne.CanvasObject) (count int) {
	if picture, ok := object.(*canvas.Image); ok && picture.Image != nil && picture.Resource == nil {
		count++
	}
	for _, child := range childrenOf(object) {
		count += picturesIn(child)
	}
	return count
}
