package picture

import (
	"bufio"
	"image"
	"io"
	"slices"

	"github.com/jsummers/gobmp"

	"texsmith/codec/internal/packing"
	"texsmith/codec/picture/bmpfile"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// golang.org/x/image/bmp would refuse the run-length, 16-bit and masked files that editors write.
var bmpFiles = library{kind: filetype.BMP, config: gobmp.DecodeConfig, decode: fromBytes(gobmp.Decode)}

// readBMP treats the fourth byte of uncompressed 32-bit pixels as alpha, unless it is 0 everywhere.
// The format calls that byte unused, but Photoshop and others save alpha there.
func readBMP(data []byte) (*surface.Surface, error) {
	h := bmpfile.Parse(data)
	short := h.InfoBytes < bmpfile.InfoV3
	if !short && (h.Compression == bmpfile.JPEG || h.Compression == bmpfile.PNG) {
		return nil, fault.Unsupported("a BMP with an embedded JPEG or PNG is not supported: " +
			"save it as an ordinary BMP, or as PNG")
	}
	files := bmpFiles
	if short || h.Compression == bmpfile.Uncompressed || h.Compression == bmpfile.Bitfields {
		files.densest = 8
	}
	if !short && h.Bits == 32 && h.Compression == bmpfile.Uncompressed && int(h.PixelStart) < len(data) {
		pixels := data[h.PixelStart:]
		for i := range min(len(pixels)/4, int(h.Width)*h.Rows()) {
			if pixels[4*i+3] != 0 {
				return files.read(slices.Concat(bmpfile.NewBGRA(h.Width, h.Height).Bytes(), pixels))
			}
		}
	}
	return files.read(data)
}

func writeBMP(w io.Writer, img *image.NRGBA) error {
	size := img.Rect.Size()
	out := bufio.NewWriter(w) // it keeps the first error until Flush
	_, _ = out.Write(bmpfile.NewBGRA(int32(size.X), int32(size.Y)).Bytes())
	packing.WriteBGRA(out, img)
	return out.Flush()
}
