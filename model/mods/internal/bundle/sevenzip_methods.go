package bundle

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"

	"texsmith/codec/inflate"

	"github.com/bodgit/sevenzip"
	"github.com/ulikunitz/xz/lzma"
)

// The ids of coders, from 7-Zip's Methods.txt.
const (
	coderDelta     = "\x03"
	coderDeflate64 = "\x04\x01\x09"
	coderLZMA      = "\x03\x01\x01"
	coderLZMA2     = "\x21"
	coderPPMd      = "\x03\x04\x01"
	coderAES       = "\x06\xF1\x07\x01"
)

// readCoders has the coders that are decoded.
var readCoders = map[string]bool{
	coderDelta: true, coderLZMA: true, coderLZMA2: true, coderPPMd: true, coderDeflate64: true,
	"\x00":             true, // Copy
	"\x03\x03\x01\x03": true, // BCJ
	"\x03\x03\x01\x1B": true, // BCJ2
	"\x03\x03\x02\x05": true, // PPC
	"\x03\x03\x05\x01": true, // ARM
	"\x03\x03\x08\x05": true, // SPARC
	"\x0A":             true, // ARM64
	"\x04\x01\x08":     true, // Deflate
	"\x04\x02\x02":     true, // BZip2
	"\x04\xF7\x11\x01": true, // Zstandard
	"\x04\xF7\x11\x02": true, // Brotli
	"\x04\xF7\x11\x04": true, // LZ4
}

// unreadCoders names the others that 7-Zip writes.
var unreadCoders = map[string]string{
	"\x03\x03\x04\x01": "IA64", "\x03\x03\x07\x01": "ARMT", "\x0B": "RISCV", "\x02\x03\x02": "Swap2", "\x02\x03\x04": "Swap4",
}

func errMethod(method string) error {
	return fmt.Errorf("it is packed by the %s, which is not read; unpack the archive, and choose the folder", method)
}

// coder is one step of a block's decoding.
type coder struct {
	id         string
	properties []byte
	outputs    int
	size       uint64 // of its output
}

func (c coder) unread() error {
	if readCoders[c.id] {
		return nil
	}
	return errMethod(c.name())
}

func (c coder) name() string {
	return "7z method " + cmp.Or(unreadCoders[c.id], fmt.Sprintf("%X", c.id))
}

// memory returns the size of the coder's dictionary or model. A dictionary never needs to be larger than the output.
func (c coder) memory() uint64 {
	switch {
	case c.id == coderPPMd && len(c.properties) >= 5:
		return uint64(binary.LittleEndian.Uint32(c.properties[1:]))
	case c.id == coderLZMA && len(c.properties) >= 5:
		return min(uint64(binary.LittleEndian.Uint32(c.properties[1:])), c.size)
	case c.id == coderLZMA2 && len(c.properties) == 1:
		return min(uint64(2|c.properties[0]&1)<<min(c.properties[0]/2+11, 32), c.size)
	}
	return 0
}

// The library's LZMA2 allocates whatever dictionary a header claims, and its Delta never passes on the end of its input.
// It has no Deflate64.
func init() {
	register(coderLZMA2, newLZMA2)
	register(coderDelta, newDelta)
	register(coderDeflate64, func(_ coder, packed io.Reader) (io.Reader, error) { return inflate.NewReader64(packed), nil })
}

func register(id string, decode func(coder, io.Reader) (io.Reader, error)) {
	sevenzip.RegisterDecompressor([]byte(id), func(properties []byte, size uint64, inputs []io.ReadCloser) (io.ReadCloser, error) {
		if len(inputs) != 1 {
			return nil, errDamaged
		}
		output, err := decode(coder{id: id, properties: properties, size: size}, inputs[0])
		return struct {
			io.Reader
			io.Closer
		}{output, inputs[0]}, err
	})
}

func newLZMA2(c coder, packed io.Reader) (io.Reader, error) {
	return lzma.Reader2Config{DictCap: max(int(c.memory()), lzma.MinDictCap)}.NewReader2(packed)
}

// delta adds to each byte the decoded one at a fixed distance before it.
type delta struct {
	input  io.Reader
	recent []byte // a ring of the last bytes
	at     int
}

func newDelta(c coder, input io.Reader) (io.Reader, error) {
	if len(c.properties) != 1 {
		return nil, errDamaged
	}
	return &delta{input: input, recent: make([]byte, int(c.properties[0])+1)}, nil
}

func (d *delta) Read(p []byte) (int, error) {
	n, err := d.input.Read(p)
	for i := range p[:n] {
		p[i] += d.recent[d.at]
		d.recent[d.at] = p[i]
		if d.at++; d.at == len(d.recent) {
			d.at = 0
		}
	}
	return n, err
}
