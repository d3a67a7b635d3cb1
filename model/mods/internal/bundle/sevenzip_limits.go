package bundle

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"github.com/ulikunitz/xz/lzma"

	"texsmith/codec/archive"
	"texsmith/internal/human"
)

// The library allocates memory for any count or dictionary size in a header, and Go cannot recover from running out. So we
// first parse the header, following 7-Zip's 7zFormat.txt, only to check those numbers.

const maxDictionary = 1536 << 20 // the largest that 7-Zip's GUI offers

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

// The ids of coders.
const (
	coderLZMA  = "\x03\x01\x01"
	coderLZMA2 = "\x21"
	coderPPMd  = "\x03\x04\x01"
	coderAES   = "\x06\xF1\x07\x01"
)

const sevenZipStart = 32 // the size of the signature header; offsets count from its end

var errHeader = damaged(errors.New("its header is cut short, or of a kind that is not read"))

func checkSevenZip(data archive.Blob) error {
	start, err := data.Read(0, sevenZipStart)
	if err != nil {
		return errHeader
	}
	offset, size := int64(binary.LittleEndian.Uint64(start[12:])), int64(binary.LittleEndian.Uint64(start[20:]))
	stored, err := data.Slice(sevenZipStart+offset, size)
	if err != nil {
		return errHeader
	}
	if size > maxIndex {
		return errTooManyEntries
	}
	h := new(header)
	if h.rest, h.err = stored.Bytes(); h.skips(markPackedHeader) {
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
	return h.err
}

// header is a parser for a 7z header. After its first error, every read returns zeros.
type header struct {
	rest []byte
	err  error

	// These describe the last stream that was parsed.
	packedAt, unpackedSize uint64
	coder                  string
	properties             []byte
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

func (h *header) digests(count int) {
	if !h.skips(markDigests) {
		return
	}
	if all := h.take(1)[0]; all == 0 {
		defined := h.take((count + 7) / 8)
		total := count
		count = 0
		for i := range total {
			count += int(defined[i/8] >> (7 - i%8) & 1)
		}
	}
	h.take(4 * count)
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
	folders := 0
	if h.skips(markUnpackInfo) {
		h.expect(markFolders)
		folders = h.count()
		h.expect(0) // the folders are not stored externally
		outputs := 0
		for i := 0; i < folders && h.err == nil; i++ {
			outputs += h.folder()
		}
		h.expect(markUnpackedSizes)
		h.unpackedSize = h.numbers(outputs)
		h.digests(folders)
		h.expect(markEnd)
	}
	if h.skips(markSubStreams) {
		h.subStreams(folders)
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

// folder parses one chain of coders, and returns the number of their outputs.
func (h *header) folder() (outputs int) {
	const hasCounts, hasProperties, maxStreams = 0x10, 0x20, 64
	inputs := 0
	for coders := h.count(); coders > 0 && h.err == nil; coders-- {
		flags := h.take(1)[0]
		h.coder, h.properties = string(h.take(int(flags&0x0F))), nil
		in, out := 1, 1
		if flags&hasCounts != 0 {
			in, out = h.count(), h.count()
		}
		if flags&hasProperties != 0 {
			h.properties = h.take(h.count())
		}
		if inputs, outputs = inputs+in, outputs+out; max(inputs, outputs, coders) > maxStreams {
			h.fail(errHeader)
		}
		h.checkCoder()
	}
	bound := outputs - 1
	if bound < 0 || inputs < outputs {
		h.fail(errHeader)
	}
	if h.numbers(2 * bound); inputs-bound > 1 {
		h.numbers(inputs - bound)
	}
	return outputs
}

func (h *header) checkCoder() {
	var memory uint64
	switch {
	case h.coder == coderAES:
		h.fail(errPassword)
	case (h.coder == coderLZMA || h.coder == coderPPMd) && len(h.properties) >= 5:
		memory = uint64(binary.LittleEndian.Uint32(h.properties[1:]))
	case h.coder == coderLZMA2 && len(h.properties) == 1:
		memory = uint64(2|h.properties[0]&1) << min(h.properties[0]/2+11, 32)
	}
	if memory > maxDictionary {
		h.fail(fmt.Errorf("its dictionary is past the limit of %s; unpack it, and choose the folder", human.Bytes(maxDictionary)))
	}
}

// unpack decompresses a packed header, and continues parsing there.
func (h *header) unpack(data archive.Blob) {
	if h.unpackedSize > maxIndex {
		h.fail(errTooManyEntries)
	}
	if h.err != nil {
		return
	}
	var stream io.Reader = io.NewSectionReader(data, sevenZipStart+int64(h.packedAt), data.Size())
	var err error
	switch h.coder {
	case coderLZMA:
		stream, err = lzma.NewReader(io.MultiReader(bytes.NewReader(binary.LittleEndian.AppendUint64(slices.Clone(h.properties), h.unpackedSize)), stream))
	case coderLZMA2:
		stream, err = lzma.Reader2Config{DictCap: max(int(h.unpackedSize), lzma.MinDictCap)}.NewReader2(stream)
	default:
		err = errHeader
	}
	if h.rest = make([]byte, h.unpackedSize); err == nil {
		_, err = io.ReadFull(stream, h.rest)
	}
	if err != nil {
		h.fail(errHeader)
	}
}
