package picture

import (
	"bufio"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"github.com/jsummers/gobmp"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// golang.org/x/image/bmp would refuse the run-length, 16-bit and masked files that editors write.
var bmpFiles = library{kind: filetype.BMP, config: gobmp.DecodeConfig, decode: fromBytes(gobmp.Decode)}

// bmpHeader is the file's header and a BITMAPV4HEADER, the first with a mask for alpha.
type bmpHeader struct {
	Magic                 [2]byte
	FileBytes             uint32
	_                     uint32
	PixelStart, InfoBytes uint32
	Width, Height         int32
	Planes, Bits          uint16
	Compression           uint32
	PixelBytes            uint32
	_                     [4]uint32
	Masks                 [4]uint32
	Space                 [4]byte
	_                     [12]uint32
}

const (
	bmpFileHeader, bmpShortInfo, bmpMaskedInfo = 14, 40, 108
	bmpPlain, bmpMasked, bmpJPEG, bmpPNG       = 0, 3, 4, 5
)

// withAlpha describes 32-bit pixels that directly follow the header.
func (h bmpHeader) withAlpha() bmpHeader {
	h.Magic, h.Space = [2]byte{'B', 'M'}, [4]byte{'B', 'G', 'R', 's'}
	h.PixelStart, h.InfoBytes = bmpFileHeader+bmpMaskedInfo, bmpMaskedInfo
	h.Planes, h.Bits, h.Compression = 1, 32, bmpMasked
	h.Masks = [4]uint32{0xFF0000, 0xFF00, 0xFF, 0xFF000000}
	return h
}

// readBMP takes a plain 32-bit file's fourth byte for alpha unless it is 0 throughout. The
// format calls it unused, but that is where Photoshop and others save alpha.
func readBMP(data []byte) (*surface.Surface, error) {
	var h bmpHeader
	padded := make([]byte, binary.Size(h))
	copy(padded, data)
	if _, err := binary.Decode(padded, binary.LittleEndian, &h); err != nil {
		return nil, err
	}
	if h.InfoBytes >= bmpShortInfo && (h.Compression == bmpJPEG || h.Compression == bmpPNG) {
		return nil, fault.Unsupported("a BMP with an embedded JPEG or PNG is not supported: " +
			"save it as an ordinary BMP, or as PNG")
	}
	files := bmpFiles
	if h.InfoBytes < bmpShortInfo || h.Compression == bmpPlain || h.Compression == bmpMasked {
		files.densest = 8
	}
	if h.InfoBytes >= bmpShortInfo && h.Bits == 32 && h.Compression == bmpPlain && int(h.PixelStart) < len(data) {
		pixels, count := data[h.PixelStart:], int(h.Width)*max(int(h.Height), -int(h.Height))
		for i := range min(len(pixels)/4, count) {
			if pixels[4*i+3] != 0 {
				_, _ = binary.Encode(padded, binary.LittleEndian, h.withAlpha()) // it has the header's size
				return files.read(slices.Concat(padded, pixels))
			}
		}
	}
	return files.read(data)
}

func writeBMP(w io.Writer, img *image.NRGBA) error {
	size := img.Rect.Size()
	h := bmpHeader{Width: int32(size.X), Height: int32(size.Y), PixelBytes: uint32(4 * size.X * size.Y)}.withAlpha()
	h.FileBytes = h.PixelStart + h.PixelBytes
	// The buffer keeps the first error until Flush.
	out := bufio.NewWriter(w)
	_ = binary.Write(out, binary.LittleEndian, h)
	for y := size.Y - 1; y >= 0; y-- {
		for p := range slices.Chunk(img.Pix[y*img.Stride:][:4*size.X], 4) {
			_, _ = out.Write(append(out.AvailableBuffer(), p[2], p[1], p[0], p[3]))
		}
	}
	return out.Flush()
}
