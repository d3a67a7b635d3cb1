package unpainted

import (
	"io"
	"os"
	"sync"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/surface"
	"texsmith/internal/sharing"
)

// Sum stands for all of a file's bytes.
type Sum uint64

// Summing returns a writer that passes on to w, and a function for the sum of what it has passed.
func Summing(w io.Writer) (io.Writer, func() Sum) {
	hash := xxhash.New()
	return io.MultiWriter(w, hash), func() Sum { return Sum(hash.Sum64()) }
}

// buffers are reused, since io.Copy's would be most of what an untouched folder allocates.
var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// SumOf reads a file, unless it is no ordinary one or too large to be the export of such a texture.
func SumOf(path string, texture surface.Desc) (sum Sum, ok bool) {
	const spareBytes, mostPixelBytes = 1 << 20, 32
	most := spareBytes + mostPixelBytes*int64(texture.Pixels())
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > most {
		return 0, false
	}
	file, err := sharing.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	hash, buffer := xxhash.New(), buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	size, err := io.CopyBuffer(hash, io.LimitReader(file, most+1), buffer[:])
	return Sum(hash.Sum64()), err == nil && size <= most
}
