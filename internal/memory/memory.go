// Package memory keeps the garbage of large pictures from piling up, and the collector from running more often than it must.
package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"unsafe"
)

// large is the size from which a buffer is worth a collection of its own, and huge pages.
const large = 32 << 20

// Make is make for a buffer that may be large. It then gives garbage back to the system first, since Go would allocate first
// and collect afterwards.
func Make[T any](count int) []T {
	size := count * int(unsafe.Sizeof(*new(T)))
	if size < large {
		return make([]T, count)
	}
	if size >= 2*int(read(withPointers)) { // otherwise collecting would take longer than filling the buffer
		debug.FreeOSMemory()
	}
	buffer := make([]T, count)
	useHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), size))
	return buffer
}

// Pace ties the garbage that a command may leave to the cost of collecting it. By default Go allows as much as is in use.
// But pixels hold no pointers and cost a collection nothing, while a catalogue is all pointers.
func Pace() {
	// The limit is a share of what is in use. Ballast, which is never touched, keeps that share from being huge while little is.
	pace(make([]byte, 16<<20))
}

func pace(ballast []byte) {
	least := uint64(len(ballast))
	debug.SetGCPercent(int(1 + 100*max(least, 4*read(withPointers))/max(least, read(inUse))))
	runtime.AddCleanup(new(*byte), pace, ballast) // again after the next collection
}

// The runtime's names for two sizes of the heap.
const inUse, withPointers = "/gc/heap/live:bytes", "/gc/scan/heap:bytes"

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
