package shred

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"

	"texsmith/codec/archive"
	"texsmith/internal/parallel"
)

// Rebuild recompresses the child if it has changed. Otherwise it keeps the stored blocks, since our deflater does not
// give the same bytes as the game's tools.
func (c *cstr) Rebuild(w io.Writer, changed map[int]archive.Blob) error {
	blocks, rest, err := c.blocks()
	if err != nil {
		return err
	}
	if child, ok := changed[0]; ok {
		data, err := child.Bytes()
		if err != nil {
			return err
		}
		blocks = compress(data)
	}
	if err := writeCSTR(w, blocks); err != nil {
		return err
	}
	_, err = w.Write(rest)
	return err
}

func writeCSTR(w io.Writer, blocks []block) error {
	if len(blocks) > math.MaxUint16 {
		return fmt.Errorf("%d blocks are more than a CSTR can count", len(blocks))
	}
	size := 0
	for _, b := range blocks {
		size += b.size
	}
	out := []byte(cstrMagic)
	for _, word := range [...]int{cstrVersion, len(blocks), maxDeflated} {
		out = bigEndian.AppendUint16(out, uint16(word))
	}
	if _, err := w.Write(bigEndian.AppendUint32(out, uint32(size))); err != nil {
		return err
	}
	for _, b := range blocks {
		out = bigEndian.AppendUint16(out[:0], uint16(len(b.stored)))
		out = append(bigEndian.AppendUint16(out, uint16(b.size)), b.stored...)
		if _, err := w.Write(out); err != nil {
			return err
		}
	}
	return nil
}

// compress splits data into blocks of the maximum size and deflates each on its own, so that the result does not depend
// on the number of cores.
func compress(data []byte) []block {
	chunks := slices.Collect(slices.Chunk(data, maxBlock))
	packed := make([][]block, len(chunks))
	_ = parallel.For(context.Background(), len(chunks), func(i int) error { // nothing here can fail
		packed[i] = pack(chunks[i], deflate)
		return nil
	})
	return slices.Concat(packed...)
}

// pack encodes data so that the game inflates a block exactly when its stored and decoded sizes differ, since other
// tools use that test. It splits the data where one block cannot satisfy both.
func pack(data []byte, deflate func([]byte) []byte) []block {
	if len(data) <= maxCopied {
		return []block{{data, len(data)}}
	}
	if stored := deflate(data); len(stored) <= maxDeflated && len(stored) != len(data) {
		return []block{{stored, len(data)}}
	}
	if len(data) > maxDeflated {
		return []block{{data, len(data)}}
	}
	half := len(data) / 2
	return append(pack(data[:half], deflate), pack(data[half:], deflate)...)
}

const deflateLevel = 7

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, deflateLevel) // only a wrong level fails
	return w
}}

func deflate(data []byte) []byte {
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	var out bytes.Buffer
	w.Reset(&out)
	_, _ = w.Write(data) // a Buffer takes every write
	_ = w.Close()
	return out.Bytes()
}
