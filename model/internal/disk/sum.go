package disk

import (
	"io"
	"os"
	"sync"

	"github.com/cespare/xxhash/v2"

	"texsmith/internal/heldfile"
)

// Sum is a quick hash of all of a file's bytes.
type Sum uint64

// Summing returns a writer that forwards to w, and a function that returns the Sum of what was written.
func Summing(w io.Writer) (io.Writer, func() Sum) {
	hash := xxhash.New()
	return io.MultiWriter(w, hash), func() Sum { return Sum(hash.Sum64()) }
}

// buffers are pooled, since io.Copy's buffers would dominate the allocations when an unchanged folder is imported.
var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// SumOf returns a file's Sum, or 0 if it is not a regular file, is larger than most bytes or cannot be read.
func SumOf(path string, most int64) Sum {
	if info, err := os.Stat(path); err != nil || !heldfile.IsOrdinary(info.Mode()) || info.Size() > most {
		return 0
	}
	file, err := heldfile.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	hash, buffer := xxhash.New(), buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	if _, err := io.CopyBuffer(hash, io.LimitReader(file, most), buffer[:]); err != nil {
		return 0
	}
	return Sum(hash.Sum64())
}
