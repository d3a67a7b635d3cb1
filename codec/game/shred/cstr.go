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
	"texsmith/codec/inflate"
	"texsmith/internal/parallel"
)

const (
	cstrMagic       = "CSTR\xFE\xED"
	cstrVersion     = 1
	cstrHeaderSize  = 16
	blockHeaderSize = 4

	maxBlock    = 65531 // decoded bytes
	maxDeflated = 62255 // the game does not inflate a block whose stored size is larger
	maxCopied   = 3276  // nor one whose decoded size is at most this

	// deflateRatio is deflate's highest compression ratio: a match of 258 bytes in two bits.
	deflateRatio = 1032
)

// gameInflates reports whether the game treats a block as deflated. The game never compares the two sizes.
func gameInflates(stored, decoded int) bool { return stored <= maxDeflated && decoded > maxCopied }

// cstr is a compressed entry: a container with one child.
type cstr struct {
	data  archive.Blob
	count int
	size  int64
}

type block struct {
	stored []byte
	size   int // once decoded
}

// openCSTR reads the header, and checks it against the size in the PAK's table.
func openCSTR(data archive.Blob, listedSize int64) (*cstr, error) {
	count, size, err := readCSTRHeader(data)
	if err != nil {
		return nil, err
	}
	if size != listedSize {
		return nil, fmt.Errorf("its CSTR decodes to %d bytes, and the PAK's table says %d", size, listedSize)
	}
	return &cstr{data: data, count: count, size: size}, nil
}

func readCSTRHeader(data archive.Blob) (count int, size int64, err error) {
	head, err := data.Read(0, cstrHeaderSize)
	if err != nil {
		return 0, 0, fmt.Errorf("its CSTR header: %w", err)
	}
	version, threshold := bigEndian.Uint16(head[6:]), bigEndian.Uint16(head[10:])
	count, size = int(bigEndian.Uint16(head[8:])), int64(bigEndian.Uint32(head[12:]))
	room := data.Size() - cstrHeaderSize - int64(count)*blockHeaderSize
	switch {
	case !bytes.HasPrefix(head, []byte(cstrMagic)):
		return 0, 0, fmt.Errorf("it is marked as compressed, but starts with % X and not as a CSTR", head[:len(cstrMagic)])
	case version != cstrVersion || threshold != maxDeflated:
		return 0, 0, archive.Unsupported("a CSTR of version %d with threshold %d is not read, only version %d with %d",
			version, threshold, cstrVersion, maxDeflated)
	case size > int64(count)*maxBlock || size > room*deflateRatio:
		return 0, 0, fmt.Errorf("a CSTR of %d blocks in %d bytes cannot decode to %d", count, data.Size(), size)
	}
	return count, size, archive.CheckDecodedSize(size)
}

func (*cstr) Kind() string               { return "CSTR" }
func (c *cstr) Entries() []archive.Entry { return []archive.Entry{{Size: c.size}} }

// blocks splits the stream into blocks and checks their sizes. rest is whatever follows the last block.
func (c *cstr) blocks() (blocks []block, rest []byte, err error) {
	if rest, err = c.data.Read(cstrHeaderSize, c.data.Size()-cstrHeaderSize); err != nil {
		return nil, nil, err
	}
	blocks = make([]block, c.count)
	var total int64
	for i := range blocks {
		if len(rest) < blockHeaderSize || len(rest) < blockHeaderSize+int(bigEndian.Uint16(rest)) {
			return nil, nil, fmt.Errorf("cut short: CSTR block %d of %d runs past the entry's %d bytes", i, c.count, c.data.Size())
		}
		stored, size := int(bigEndian.Uint16(rest)), int(bigEndian.Uint16(rest[2:]))
		switch {
		case size > maxBlock || size > stored*deflateRatio:
			return nil, nil, fmt.Errorf("CSTR block %d of %d bytes cannot decode to %d", i, stored, size)
		case stored != size && !gameInflates(stored, size):
			return nil, nil, fmt.Errorf("CSTR block %d has %d bytes for %d, but the game would copy it and not inflate it", i, stored, size)
		}
		blocks[i], rest = block{rest[blockHeaderSize:][:stored], size}, rest[blockHeaderSize+stored:]
		total += int64(size)
	}
	if total != c.size {
		return nil, nil, fmt.Errorf("the CSTR blocks decode to %d bytes, and their header says %d", total, c.size)
	}
	return blocks, rest, nil
}

// Open decodes the blocks in parallel.
func (c *cstr) Open(int) (archive.Blob, error) {
	blocks, _, err := c.blocks()
	if err != nil {
		return archive.Blob{}, err
	}
	if len(blocks) == 1 && !blocks[0].deflated() {
		return archive.Bytes(blocks[0].stored), nil // true of every THP
	}
	decoded, starts := make([]byte, c.size), make([]int, len(blocks)+1)
	for i, b := range blocks {
		starts[i+1] = starts[i] + b.size
	}
	err = parallel.For(context.Background(), len(blocks), func(i int) error {
		if err := blocks[i].decode(decoded[starts[i]:starts[i+1]]); err != nil {
			return fmt.Errorf("CSTR block %d does not inflate to its %d bytes: %w", i, blocks[i].size, err)
		}
		return nil
	})
	if err != nil {
		return archive.Blob{}, err
	}
	return archive.Bytes(decoded), nil
}

func (b block) deflated() bool { return gameInflates(len(b.stored), b.size) }

func (b block) decode(dst []byte) error {
	if b.deflated() {
		return inflate.Decode(dst, b.stored)
	}
	copy(dst, b.stored)
	return nil
}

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

const deflateLevel = 6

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
