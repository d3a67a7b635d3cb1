package tga

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"texsmith/codec/internal/packing"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
	"texsmith/internal/memory"
)

// Describe reads the header at the start of a file. The format is the narrowest of L8, L8A8,
// RGB and RGBA that holds whatever such a file can.
func Describe(head []byte) (surface.Desc, error) {
	h, err := checkedHeader(head)
	if err != nil {
		return surface.Desc{}, err
	}
	return h.desc(h.narrowest()), nil
}

// colourBits returns the depth of a colour, be it in a pixel or in the map.
func (h header) colourBits() uint8 {
	if h.Type&^typeRLE == typeMapped {
		return h.MapBits
	}
	return h.Bits
}

func (h header) narrowest() surface.Format {
	switch grey, bits := h.Type&^typeRLE == typeGrey, h.colourBits(); {
	case grey && bits == 8:
		return surface.L8
	case grey:
		return surface.L8A8
	case bits == 32, bits == 16 && h.Descriptor&alphaBits != 0:
		return surface.RGBA
	}
	return surface.RGB
}

// plainKinds says how each format is stored in a file that had another.
var plainKinds = map[surface.Format]struct{ kind, bits, alpha uint8 }{
	surface.L8: {typeGrey, 8, 0}, surface.L8A8: {typeGrey, 16, 8}, surface.RGB: {typeColour, 24, 0}, surface.RGBA: {typeColour, 32, 8},
}

// Rewrite returns a file like original that holds s, which is flat and in one of Describe's formats.
// It keeps the origin, the compression and the image's id and, unless the format is another, the
// depth. A colour map takes new colours as far as it has room, and the nearest ones after that.
func Rewrite(original []byte, s *surface.Surface) ([]byte, error) {
	was, err := checkedHeader(original)
	kind, known := plainKinds[s.Format]
	switch {
	case err != nil:
		return nil, err
	case !known || s.Kind != surface.Flat || max(s.Width, s.Height) > math.MaxUint16:
		return nil, fmt.Errorf("a TGA cannot hold %s", s.Desc)
	case was.pixelStart() > len(original):
		return nil, errShortHeader
	case statedAlpha(original) == alphaPremultiplied && was.narrowest().HasAlpha():
		return nil, fault.Unsupported("a TGA with premultiplied alpha is not written")
	}
	h, colourMap := was, original[was.mapStart():was.pixelStart()]
	h.Width, h.Height = uint16(s.Width), uint16(s.Height)
	newFormat := s.Format != was.narrowest()
	if newFormat {
		h.Type, h.Bits, h.Descriptor = h.Type&typeRLE|kind.kind, kind.bits, h.Descriptor&^alphaBits|kind.alpha
		h.HasMap, h.MapFirst, h.MapLength, h.MapBits, colourMap = 0, 0, 0, 0, nil
	}
	var slots []byte
	if h.Type&^typeRLE == typeMapped {
		if slots, colourMap, err = h.remap(original, s); err != nil {
			return nil, err
		}
	}
	head, err := binary.Append(nil, le, h)
	head = slices.Concat(head, original[headerBytes:was.mapStart()], colourMap)
	size := len(head) + s.Pixels()*bytesOf(h.Bits)
	data := append(memory.Make[byte](size + 1<<10)[:0], head...)[:size] // with room for the usual footer
	stored := data[len(head):]
	if copy(stored, slots); slots == nil {
		h.pack(stored, s.LevelData(0, 0), s.Format)
	}
	h.orient(stored, bytesOf(h.Bits))
	if h.Type&typeRLE != 0 {
		data = appendRuns(append(memory.Make[byte](size + size/longestRun + 1<<10)[:0], head...), stored, s.Width, bytesOf(h.Bits))
	}
	if h == was && h.Type&typeRLE == 0 && len(data) <= len(original) {
		return append(data, original[len(data):]...), err // all that follows is where it was
	}
	return h.withFooter(data, original, newFormat), err
}

// pack stores pixels as colours of the header's depth.
func (h header) pack(stored, pixels []byte, format surface.Format) {
	if plain := plainFormat(h.Type&^typeRLE == typeGrey, h.colourBits()); plain != 0 {
		pixel.ConvertRow(stored, plain, pixels, format)
		return
	}
	masks, rgba := packing.BGR555, make([]byte, 2*len(stored))
	if h.narrowest().HasAlpha() {
		masks = packing.BGRA5551
	}
	pixel.ConvertRow(rgba, surface.RGBA, pixels, format)
	masks.Pack(stored, 2, rgba)
}

// remap gives the header a colour map for new pixels.
func (h *header) remap(original []byte, s *surface.Surface) (slots, colourMap []byte, err error) {
	before, err := Decode(original)
	if err != nil {
		return nil, nil, err
	}
	rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
	if err != nil {
		return nil, nil, err
	}
	count := int(h.MapFirst) + int(h.MapLength)
	indexed := packing.IndexedOf(before, count).Or(s)
	count = max(count, int(slices.Max(indexed.Slots))+1) // Decode fills a palette up to 256
	indexed.Palette = indexed.Palette[:min(count, len(indexed.Palette))]
	indexed = indexed.RepaintNearly(rgba.Data, 256)
	h.MapFirst, h.MapLength = 0, uint16(len(indexed.Palette))
	colourMap = make([]byte, len(indexed.Palette)*bytesOf(h.MapBits))
	h.pack(colourMap, indexed.Palette.RGBA(), surface.RGBA)
	return indexed.Slots, colourMap, nil
}

// appendRuns codes pixels by their runs. It ends every packet with its row, as the specification asks.
func appendRuns(coded, stored []byte, width, size int) []byte {
	for row := range slices.Chunk(stored, width*size) {
		repeats := func(x int) bool { return x+1 < width && bytes.Equal(row[x*size:][:size], row[(x+1)*size:][:size]) }
		for x := 0; x < width; {
			isRun, count := repeats(x), 1
			for ; count < longestRun && x+count < width; count++ {
				if isRun && !repeats(x+count-1) || !isRun && repeats(x+count) {
					break
				}
			}
			if isRun {
				coded = append(append(coded, 0x80|byte(count-1)), row[x*size:][:size]...)
			} else {
				coded = append(append(coded, byte(count-1)), row[x*size:][:count*size]...)
			}
			x += count
		}
	}
	return coded
}

// withFooter ends a file as original ended. The extension area stays, but not the thumbnail and tables that it points to.
func (h header) withFooter(data, original []byte, newFormat bool) []byte {
	if !bytes.HasSuffix(original, []byte(signature)) {
		return data
	}
	var areaStart int
	if area := bytes.Clone(extensionArea(original)); area != nil {
		clear(area[areaOffsets:alphaField])
		if newFormat && h.narrowest().HasAlpha() {
			area[alphaField] = alphaStraight
		} else if newFormat {
			area[alphaField] = alphaAbsent
		}
		areaStart, data = len(data), append(data, area...)
	}
	return append(le.AppendUint64(data, uint64(areaStart)), signature...) // with no developer area
}

// Encode writes an uncompressed 32-bit file, from the bottom up as most tools expect.
func Encode(w io.Writer, img *image.NRGBA) error {
	size := img.Rect.Size()
	if max(size.X, size.Y) > math.MaxUint16 {
		return fmt.Errorf("%d×%d is past a TGA's limit of %d on a side", size.X, size.Y, math.MaxUint16)
	}
	// The buffer keeps the first error until Flush.
	out := bufio.NewWriter(w)
	_ = binary.Write(out, le, header{Type: typeColour, Width: uint16(size.X), Height: uint16(size.Y), Bits: 32, Descriptor: 8})
	packing.WriteBGRA(out, img)
	_, _ = out.Write(append(make([]byte, 8), signature...))
	return out.Flush()
}
