// Package memory keeps the garbage of large pictures from piling up, and the collector from running more often than it must.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"unsafe"
)

// large is the size from which a buffer is worth a collection of its own.
const large = 32 << 20

const hugePage = 2 << 20

// Make is make for a buffer that may be large. It then collects garbage first, so that the buffer can take the room of one
// that is no longer used. Go would allocate first, and collect afterwards.
func Make[T any](count int) []T {
	size := count * int(unsafe.Sizeof(*new(T)))
	if size >= large && size >= 2*int(read("/gc/scan/heap:bytes")) {
		debug.FreeOSMemory()
	}
	buffer := make([]T, count)
	if size >= 2*hugePage {
		useHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), size))
	}
	return buffer
}

// Pace ties the garbage that is allowed to the cost of collecting it, unless GOGC is set. By default Go allows as much
// as is in use. But pixels hold no pointers and cost a collection nothing, while a catalogue is all pointers.
var Pace = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
})

func pace() {
	const least = 24 << 20
	live, scanned := max(read("/gc/heap/live:bytes"), 4<<20), read("/gc/scan/heap:bytes")
	debug.SetGCPercent(int(1 + 100*max(least, 3*scanned)/live))
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{}) // again after the next collection
}

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
