package picture

import (
	"bufio"
	"bytes"
	"io"
	"math/bits"
	"slices"

	"github.com/jsummers/gobmp"

	"texsmith/codec/internal/packing"
	"texsmith/codec/picture/bmpfile"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/filetype"
)

// golang.org/x/image/bmp would refuse the run-length, 16-bit and masked files that editors write.
var bmpFiles = library{kind: filetype.BMP, config: gobmp.DecodeConfig, decode: fromBytes(gobmp.Decode)}

// readBMP treats the fourth byte of uncompressed 32-bit pixels as alpha, unless it is 0 everywhere.
// The format calls that byte unused, but Photoshop and others save alpha there.
func readBMP(data []byte) (pixel.Source, error) {
	h := bmpfile.Parse(data)
	short := h.InfoBytes < bmpfile.InfoV3
	if !short && (h.Compression == bmpfile.JPEG || h.Compression == bmpfile.PNG) {
		return pixel.Source{}, fault.Unsupported("a BMP with an embedded JPEG or PNG is not supported: " +
			"save it as an ordinary BMP, or as PNG")
	}
	files, profile := bmpFiles, bytes.Clone(h.EmbeddedProfile(data))
	if short || h.Compression == bmpfile.Uncompressed || h.Compression == bmpfile.Bitfields {
		files.densest = 8
	}
	if !short && h.Bits == 32 && h.Compression == bmpfile.Uncompressed && int(h.PixelStart) < len(data) {
		if pixels := data[h.PixelStart:]; usesFourthByte(pixels, int(h.Width)*h.Rows()) {
			h = bmpfile.NewBGRA(h.Width, h.Height)
			data = slices.Concat(h.Bytes(), pixels)
		}
	}
	source, err := files.read(data)
	if err != nil {
		return pixel.Source{}, err
	}
	masked := h.Compression == bmpfile.Bitfields
	source.Profile, source.NoAlpha = profile, !masked || h.Masks[3] == 0
	source.Rounded = masked && slices.ContainsFunc(h.Masks[:], func(mask uint32) bool { return bits.OnesCount32(mask) > 8 })
	return source, nil
}

func usesFourthByte(pixels []byte, count int) bool {
	for i := range min(len(pixels)/4, count) {
		if pixels[4*i+3] != 0 {
			return true
		}
	}
	return false
}

// writeBMP writes 32 bits, or 8 for an indexed picture file whose pixels are opaque, since a BMP's palette has no alpha.
func writeBMP(w io.Writer, part *surface.Surface, sel Selection) error {
	img, err := sel.image(part)
	if err != nil {
		return err
	}
	size := img.Rect.Size()
	out := bufio.NewWriter(w) // it keeps the first error until Flush
	indexed, ok := slotsOf(part, img)
	if !ok || !img.Opaque() {
		_, _ = out.Write(bmpfile.NewBGRA(int32(size.X), int32(size.Y)).Bytes())
		packing.WriteBGRA(out, img)
		return out.Flush()
	}
	h, row := bmpfile.New(int32(size.X), int32(size.Y), 8), make([]byte, (size.X+3)&^3)
	h.SetContents(len(indexed.Palette), len(row)*size.Y)
	palette := make([]byte, 4*len(indexed.Palette))
	packing.BGR.Pack(palette, 4, indexed.Palette.RGBA())
	_, _ = out.Write(append(h.Bytes(), palette...))
	for y := size.Y - 1; y >= 0; y-- {
		copy(row, indexed.Slots[y*size.X:][:size.X])
		_, _ = out.Write(row)
	}
	return out.Flush()
}
