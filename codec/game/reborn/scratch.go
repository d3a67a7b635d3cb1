package reborn

import (
	"sync"

	"texsmith/codec/archive"
)

// maxScratch is the largest buffer that is kept for the next file.
const maxScratch = 16 << 20

// scratch holds buffers that a scan reuses for inflating, and a proof for rewriting. Allocating new ones for each file would cost half as much as
// the inflating itself.
type scratch struct{ packed, inflated []byte }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// reopen opens the file again so that its zip, if it has one, inflates into s. The node is valid until s returns to the pool.
func (s *scratch) reopen(file *archive.Node) *archive.Node {
	if file.Reused || !hasOneChild(file) || !isScrambled(file.File) {
		return file
	}
	return archive.Open(file.File, file.Data, func(n *archive.Node) (archive.Container, error) {
		container, err := Game{}.Open(n)
		if z, ok := container.(*zipFile); ok && n.Parent.Parent == nil && len(z.Members()) == 1 {
			z.scratch = s
		}
		return container, err
	})
}

// resize returns size bytes with arbitrary contents. It reuses buffer for sizes up to maxScratch.
func resize(buffer *[]byte, size int64) []byte {
	if size > maxScratch {
		return make([]byte, size)
	}
	if size > int64(len(*buffer)) {
		*buffer = make([]byte, min(max(size, 2*int64(len(*buffer))), maxScratch))
	}
	return (*buffer)[:size:size]
}
