package inflate

import (
	"errors"
	"io"
	"sync"
)

// Deflate64 is what Windows Explorer packs large folders with. It differs from DEFLATE in three codes: two more distances
// reach back 64 KiB, and the last length has 16 extra bits.
const (
	// ZipMethod64 is its number in a zip.
	ZipMethod64 = 9
	// MaxRatio64 is the most that it can expand: the longest match from 18 bits.
	MaxRatio64 = longestRun*8/18 + 1

	window     = 1 << 16
	longestRun = 3 + 0xFFFF // of a match or a stored block
)

var deflate64 = sync.OnceValue(func() *dialect { return newDialect(3<<16|16|isLong, distanceSymbols) })

// Decode64 is Decode for Deflate64.
func Decode64(dst, src []byte) error { return decode(deflate64(), dst, src, nil) }

// reader decodes into a buffer that starts with the window, and pauses while there is still room for the longest run.
type reader struct {
	decoder
	read     int // of dst
	err      error
	inputErr error
}

// NewReader64 reads a Deflate64 stream of any size.
func NewReader64(packed io.Reader) io.ReadCloser {
	const step = 2 * window
	r, input := &reader{}, make([]byte, 16<<10)
	r.dialect, r.dst, r.pauseAt = deflate64(), make([]byte, window+step+longestRun), window+step
	r.more = func() (piece []byte) {
		for len(piece) == 0 && r.inputErr == nil {
			var n int
			n, r.inputErr = packed.Read(input)
			piece = input[:n]
		}
		return piece
	}
	return io.NopCloser(r)
}

func (r *reader) Read(p []byte) (int, error) {
	if r.read == r.out && r.err == nil {
		r.advance()
	}
	n := copy(p, r.dst[r.read:r.out])
	if r.read += n; r.read < r.out {
		return n, nil
	}
	return n, r.err
}

func (r *reader) advance() {
	if r.out > window {
		r.out = copy(r.dst, r.dst[r.out-window:r.out])
		r.read = r.out
	}
	switch r.err = r.blocks(); {
	case r.starved() || errors.Is(r.err, errCut):
		if r.err = r.inputErr; errors.Is(r.err, io.EOF) {
			r.err = errCut
		}
	case r.err == nil && r.ended():
		r.err = io.EOF
	}
}
