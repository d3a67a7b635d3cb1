package ui

import (
	"runtime/debug"
	"time"
)

// collectOften suits a heap that is mostly pixels, which cost the collector little. Go's usual 100 would double the caches.
func collectOften() { debug.SetGCPercent(30) }

// collectSeldomAwhile is for opening a game on a small heap. Its catalogue is all pointers and
// all stays, so collecting as it grows would take half of the time to the first thumbnails.
func collectSeldomAwhile() {
	debug.SetGCPercent(400)
	time.AfterFunc(time.Second/2, collectOften)
}
