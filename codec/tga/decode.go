package tga

import (
	"fmt"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Decode reads a whole file as RGBA or, where it is colour-mapped, as P8.
// It keeps no hold on data.
func Decode(data []byte) (*surface.Surface, error) {
	source, err := DecodeSource(data)
	return source.Surface, err
}

// DecodeSource is like Decode, but also says whether the file has alpha.
func DecodeSource(data []byte) (pixel.Source, error) {
	h, err := checkedHeader(data)
	if err != nil {
		return pixel.Source{}, err
	}
	s := pixel.Source{Surface: &surface.Surface{Desc: h.desc(surface.RGBA)}}
	mapStart, pixelStart := h.mapStart(), h.pixelStart()
	if pixelStart > len(data) {
		return pixel.Source{}, errShortHeader
	}
	stored, err := h.storedPixels(data[pixelStart:])
	if err != nil {
		return pixel.Source{}, err
	}
	if h.Type&^typeRLE == typeMapped {
		var colours []byte
		colours, s.NoAlpha = h.toRGBA(data[mapStart:pixelStart], h.MapBits, statedAlpha(data))
		s.Format, s.Data, s.SolidSlotZero = surface.P8, slices.Clone(stored), true
		s.Palettes = []surface.Palette{h.palette(colours)}
	} else {
		s.Data, s.NoAlpha = h.toRGBA(stored, h.Bits, statedAlpha(data))
	}
	h.orient(s.Data, s.Format.BlockBytes())
	return s, nil
}

func bytesOf(bits uint8) int { return (int(bits) + 7) / 8 }

// storedPixels undoes the run-length coding, whose packets may run on into the next row.
func (h header) storedPixels(data []byte) ([]byte, error) {
	size := bytesOf(h.Bits)
	needed := int(h.Width) * int(h.Height) * size
	short := fmt.Errorf("the TGA is cut short: %d bytes do not hold its %d×%d pixels", len(data), h.Width, h.Height)
	if h.Type&typeRLE == 0 {
		if len(data) < needed {
			return nil, short
		}
		return data[:needed], nil
	}
	if len(data)*longestRun < needed {
		return nil, short
	}
	stored := make([]byte, 0, needed+longestRun*size)
	for len(stored) < needed {
		if len(data) <= size {
			return nil, short
		}
		repeats, length := 1, min((int(data[0]&0x7F)+1)*size, needed-len(stored))
		if data[0]&0x80 != 0 {
			repeats, length = length/size, size
		}
		if len(data) <= length {
			return nil, short
		}
		for range repeats {
			stored = append(stored, data[1:1+length]...)
		}
		data = data[1+length:]
	}
	return stored, nil
}

func (h header) toRGBA(stored []byte, bits uint8, stated int) (rgba []byte, noAlpha bool) {
	size, grey := bytesOf(bits), h.Type&^typeRLE == typeGrey
	rgba = make([]byte, len(stored)/size*4)
	var alphaSeen byte
	for i := range len(stored) / size {
		from, to := stored[i*size:][:size], rgba[4*i:][:4]
		switch {
		case size >= 3:
			to[0], to[1], to[2] = from[2], from[1], from[0]
		case grey:
			to[0], to[1], to[2] = from[0], from[0], from[0]
		default:
			word := int(le.Uint16(from))
			to[0], to[1], to[2], to[3] = widen5(word>>10), widen5(word>>5), widen5(word), byte(word>>15*255)
		}
		if size == 4 || size == 2 && grey {
			to[3] = from[size-1]
		}
		alphaSeen |= to[3]
	}
	// Tools forget to announce alpha, and others leave the spare bits at zero.
	announced := h.Descriptor&alphaBits != 0 && stated != alphaAbsent && stated != alphaIgnored
	hasAlpha := size == 4 || size == 2 && grey
	switch {
	case hasAlpha && stated == alphaPremultiplied:
		pixel.Unpremultiply(rgba)
	case hasAlpha && (announced || alphaSeen != 0), bits == 16 && announced && alphaSeen != 0:
	default:
		for i := 3; i < len(rgba); i += 4 {
			rgba[i] = 255
		}
		return rgba, true
	}
	return rgba, false
}

func widen5(word int) byte { return byte((word&31*255 + 15) / 31) }

// palette fills the slots that the colour map leaves out with black.
func (h header) palette(rgba []byte) surface.Palette {
	palette := slices.Repeat(surface.Palette{{A: 255}}, 256)
	copy(palette[min(h.MapFirst, 256):], surface.PaletteOf(rgba))
	return palette
}

// orient turns pixels of size bytes from the file's order to one that starts at the top left, or back.
func (h header) orient(pixels []byte, size int) {
	height, rowBytes := int(h.Height), int(h.Width)*size
	row := func(y int) []byte { return pixels[y*rowBytes:][:rowBytes] }
	spare := make([]byte, rowBytes)
	for y := 0; h.Descriptor&topToBottom == 0 && y < height/2; y++ {
		copy(spare, row(y))
		copy(row(y), row(height-1-y))
		copy(row(height-1-y), spare)
	}
	for y := 0; h.Descriptor&rightToLeft != 0 && y < height; y++ {
		slices.Reverse(row(y))
		for p := range slices.Chunk(row(y), size) {
			slices.Reverse(p)
		}
	}
}
