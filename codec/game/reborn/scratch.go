package reborn

import (
	"sync"

	"texsmith/codec/archive"
)

// maxScratch is the largest buffer that is kept for the next file.
const maxScratch = 16 << 20

// scratch is memory that one file after another is inflated into. A scan keeps none of a file's
// bytes, and allocating, clearing and collecting them anew would cost half as much as inflating.
type scratch struct{ packed, inflated []byte }

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// reopen returns a node of the same file whose zip, if it has one, inflates into s.
// The node is good until s goes back to the pool.
func (s *scratch) reopen(file *archive.Node) *archive.Node {
	if !hasOneChild(file) || !isScrambled(file.File) {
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

// resize returns size bytes with any contents, from buffer where it is worth keeping them there.
func resize(buffer *[]byte, size int64) []byte {
	if size > maxScratch {
		return make([]byte, size)
	}
	if size > int64(len(*buffer)) {
		*buffer = make([]byte, min(max(size, 2*int64(len(*buffer))), maxScratch))
	}
	return (*buffer)[:size:size]
}
