package bundle

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"slices"

	"github.com/ulikunitz/xz/lzma"

	"texsmith/codec/archive"
	"texsmith/internal/human"
)

// The library allocates memory for any count or dictionary size in a header, and Go cannot recover from running out. So we
// first parse the header, following 7-Zip's 7zFormat.txt, only to check those numbers.

const (
	maxDictionary = 1536 << 20 // the largest that 7-Zip's GUI offers
	maxModel      = 256 << 20  // what 7-Zip's highest level gives PPMd
	maxCoders     = 4 * maxEntries
	maxLZMARatio  = 8192 // LZMA packs nothing better than about 7,100 to 1
)

// The property ids in a header.
const (
	markEnd           = 0x00
	markHeader        = 0x01
	markMainStreams   = 0x04
	markFiles         = 0x05
	markPackInfo      = 0x06
	markUnpackInfo    = 0x07
	markSubStreams    = 0x08
	markSizes         = 0x09
	markDigests       = 0x0A
	markFolders       = 0x0B
	markUnpackedSizes = 0x0C
	markStreamCounts  = 0x0D
	markPackedHeader  = 0x17
)

const sevenZipStart = 32 // the size of the signature header; offsets count from its end

var errHeader = errors.New("the archive is damaged: its list of files is cut short, or cannot be read")

// block is what 7-Zip calls a folder: files that are packed as one stream.
type block struct {
	coders []coder
	// memory is what its decoders allocate.
	memory uint64
	// unread is set if it has a method that is not read. The other blocks can still be.
	unread error
}

func checkSevenZip(data archive.Blob) ([]block, error) {
	start, err := data.Read(0, sevenZipStart)
	if err != nil || !hasCRC(start[12:], start[8:]) {
		return nil, errHeader
	}
	offset, size := int64(binary.LittleEndian.Uint64(start[12:])), int64(binary.LittleEndian.Uint64(start[20:]))
	stored, err := data.Slice(sevenZipStart+offset, size)
	if err != nil {
		return nil, errHeader
	}
	if size > maxIndex {
		return nil, errTooManyEntries
	}
	h := &header{archiveSize: uint64(data.Size())}
	if h.rest, h.err = stored.Bytes(); !hasCRC(h.rest, start[28:]) {
		h.fail(errHeader)
	}
	if h.skips(markPackedHeader) {
		h.streams()
		h.unpack(data)
	}
	h.expect(markHeader)
	if h.skips(markMainStreams) {
		h.streams()
	}
	if h.skips(markFiles) {
		h.count()
	} else {
		h.expect(markEnd)
	}
	return h.blocks, h.err
}

func hasCRC(data, sum []byte) bool {
	return crc32.ChecksumIEEE(data) == binary.LittleEndian.Uint32(sum)
}

// header is a parser for a 7z header. After its first error, every read returns zeros.
type header struct {
	rest []byte
	err  error

	archiveSize uint64
	// These describe the last streams that were parsed.
	packedAt  uint64
	blocks    []block
	blockSums []byte
}

func (h *header) fail(err error) { h.rest, h.err = nil, cmp.Or(h.err, err) }

func (h *header) take(size int) []byte {
	if size > len(h.rest) {
		h.fail(errHeader)
		return make([]byte, size)
	}
	taken := h.rest[:size]
	h.rest = h.rest[size:]
	return taken
}

func (h *header) skips(mark byte) bool {
	var found bool
	h.rest, found = bytes.CutPrefix(h.rest, []byte{mark})
	return found
}

func (h *header) expect(mark byte) {
	if !h.skips(mark) {
		h.fail(errHeader)
	}
}

// number reads a variable-length integer. The leading one bits of its first byte count the bytes that follow.
func (h *header) number() uint64 {
	first := h.take(1)[0]
	more := bits.LeadingZeros8(^first)
	var value [9]byte
	copy(value[:], h.take(more))
	value[more] = first & (0x7F >> more)
	return binary.LittleEndian.Uint64(value[:])
}

func (h *header) numbers(count int) (last uint64) {
	for i := 0; i < count && h.err == nil; i++ {
		last = h.number()
	}
	return last
}

func (h *header) count() int { return h.limited(h.number()) }

func (h *header) limited(count uint64) int {
	if count > maxEntries {
		h.fail(errTooManyEntries)
		return 0
	}
	return int(count)
}

func (h *header) digests(count int) (sums []byte) {
	if !h.skips(markDigests) {
		return nil
	}
	if all := h.take(1)[0]; all == 0 {
		defined := h.take((count + 7) / 8)
		total := count
		count = 0
		for i := range total {
			count += int(defined[i/8] >> (7 - i%8) & 1)
		}
	}
	return h.take(4 * count)
}

func (h *header) streams() {
	if h.skips(markPackInfo) {
		h.packedAt = h.number()
		count := h.count()
		if h.skips(markSizes) {
			h.numbers(count)
		}
		h.digests(count)
		h.expect(markEnd)
	}
	h.blocks = nil
	if h.skips(markUnpackInfo) {
		h.expect(markFolders)
		folders := h.count()
		h.expect(0) // the folders are not stored externally
		for i, coders := 0, 0; i < folders && h.err == nil; i++ {
			h.blocks = append(h.blocks, block{coders: h.folder()})
			if coders += len(h.blocks[i].coders); coders > maxCoders {
				h.fail(errTooManyEntries)
			}
		}
		h.expect(markUnpackedSizes)
		h.measureBlocks()
		h.blockSums = h.digests(folders)
		h.expect(markEnd)
	}
	if h.skips(markSubStreams) {
		h.subStreams(len(h.blocks))
	}
	h.expect(markEnd)
}

func (h *header) subStreams(folders int) {
	files, sizes := folders, 0
	if h.skips(markStreamCounts) {
		files = 0
		for range folders {
			count := h.count()
			files, sizes = h.limited(uint64(files+count)), sizes+max(count-1, 0)
		}
	}
	if h.skips(markSizes) {
		h.numbers(sizes)
	}
	h.digests(files)
	h.expect(markEnd)
}

// folder parses one chain of coders.
func (h *header) folder() (coders []coder) {
	const hasCounts, hasProperties, maxStreams = 0x10, 0x20, 64
	var inputs, outputs int
	for left := h.count(); left > 0 && h.err == nil; left-- {
		flags := h.take(1)[0]
		c, in := coder{id: string(h.take(int(flags & 0x0F))), outputs: 1}, 1
		if flags&hasCounts != 0 {
			in, c.outputs = h.count(), h.count()
		}
		if flags&hasProperties != 0 {
			c.properties = h.take(h.count())
		}
		if inputs, outputs = inputs+in, outputs+c.outputs; max(inputs, outputs, left) > maxStreams {
			h.fail(errHeader)
		}
		if c.id == coderAES {
			h.fail(errPassword)
		}
		coders = append(coders, c)
	}
	bound := outputs - 1
	if bound < 0 || inputs < outputs {
		h.fail(errHeader)
	}
	if h.numbers(2 * bound); inputs-bound > 1 {
		h.numbers(inputs - bound)
	}
	return coders
}

// measureBlocks reads the size of each coder's output, and checks the memory that the coders would take.
func (h *header) measureBlocks() {
	var dictionaries uint64
	for i := range h.blocks {
		b, models := &h.blocks[i], uint64(0)
		for j := range b.coders {
			c := &b.coders[j]
			if c.size = h.numbers(c.outputs); c.size > maxTotal {
				h.fail(errTooLarge)
			}
			b.memory, b.unread = b.memory+c.memory(), cmp.Or(b.unread, c.unread())
			if c.id == coderPPMd {
				models += c.memory()
			}
		}
		switch dictionaries += b.memory - models; {
		case b.memory > maxDictionary:
			h.fail(errMemory("dictionary", maxDictionary))
		case models > maxModel:
			h.fail(errMemory("PPMd model", maxModel))
		case dictionaries > h.archiveSize*maxLZMARatio:
			h.fail(errors.New("the archive is damaged: it claims to unpack to more than its bytes can hold"))
		}
	}
}

func errMemory(what string, limit int64) error {
	return fmt.Errorf("its %s is past the limit of %s; unpack it, and choose the folder", what, human.Bytes(limit))
}

// unpack decompresses a packed header, and continues parsing there.
func (h *header) unpack(data archive.Blob) {
	if len(h.blocks) != 1 || len(h.blocks[0].coders) != 1 {
		h.fail(errHeader)
	}
	if h.err != nil {
		return
	}
	c := h.blocks[0].coders[0]
	if h.blocks = nil; c.size > maxIndex {
		h.fail(errTooManyEntries)
		return
	}
	var stream io.Reader = io.NewSectionReader(data, sevenZipStart+int64(h.packedAt), data.Size())
	var err error
	switch c.id {
	case coderLZMA:
		stream, err = lzma.NewReader(io.MultiReader(bytes.NewReader(binary.LittleEndian.AppendUint64(slices.Clone(c.properties), c.size)), stream))
	case coderLZMA2:
		stream, err = newLZMA2(c, stream)
	default:
		h.fail(errMethod(c.name() + " in its list of files"))
		return
	}
	if h.rest = make([]byte, c.size); err == nil {
		_, err = io.ReadFull(stream, h.rest)
	}
	if err != nil || len(h.blockSums) > 0 && !hasCRC(h.rest, h.blockSums) {
		h.fail(errHeader)
	}
}
