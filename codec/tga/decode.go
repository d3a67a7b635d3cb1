package tga

import (
	"fmt"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/memory"
)

// Decode reads a whole file as RGBA or, where it is colour-mapped, as P8.
// It keeps no hold on data.
func Decode(data []byte) (*surface.Surface, error) {
	source, err := DecodeSource(data)
	return source.Surface, err
}

// DecodeAsGames is like Decode, but takes a fourth channel for alpha even if it is 0 everywhere and the header does not
// declare it. A file of 24 bits gives RGB.
func DecodeAsGames(data []byte) (*surface.Surface, error) {
	source, err := decode(data, true)
	return source.Surface, err
}

// AlphaInDoubt is false if Decode and DecodeAsGames are sure to agree on a file.
func AlphaInDoubt(data []byte) bool {
	h, err := checkedHeader(data)
	stated := statedAlpha(data)
	return err != nil || h.narrowest().HasAlpha() &&
		(h.Descriptor&alphaBits == 0 || h.colourBits() == 16 || stated == alphaAbsent || stated == alphaIgnored || stated == alphaPremultiplied)
}

// DecodeSource is like Decode, but also says whether the file has alpha.
func DecodeSource(data []byte) (pixel.Source, error) { return decode(data, false) }

func decode(data []byte, asGames bool) (pixel.Source, error) {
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
	stated := statedAlpha(data)
	if asGames && h.narrowest().HasAlpha() {
		h.Descriptor, stated = h.Descriptor|8, alphaStraight
	}
	switch {
	case asGames && h.Type&^typeRLE == typeColour && h.Bits == 24:
		if s.Surface, err = pixel.Convert(&surface.Surface{Desc: h.desc(surface.BGR), Data: stored}, surface.RGB, pixel.Look{}); err != nil {
			return pixel.Source{}, err
		}
	case h.Type&^typeRLE == typeMapped:
		var colours []byte
		colours, s.NoAlpha = h.toRGBA(data[mapStart:pixelStart], h.MapBits, stated)
		s.Format, s.Data, s.SolidSlotZero = surface.P8, slices.Clone(stored), true
		s.Palettes = []surface.Palette{h.palette(colours)}
	default:
		s.Data, s.NoAlpha = h.toRGBA(stored, h.Bits, stated)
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
	stored := memory.Make[byte](needed + longestRun*size)[:0]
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
	count, format := len(stored)/size, plainFormat(grey, bits)
	rgba = memory.Make[byte](4 * count)
	if format != 0 {
		pixel.ConvertRow(rgba, surface.RGBA, stored, format)
	}
	for i := 0; i < count && format == 0; i++ {
		word := int(le.Uint16(stored[2*i:]))
		*(*[4]byte)(rgba[4*i:]) = [4]byte{widen5(word >> 10), widen5(word >> 5), widen5(word), byte(word >> 15 * 255)}
	}
	if format != 0 && !format.HasAlpha() {
		return rgba, true
	}
	var alphaSeen byte
	for i := 3; i < len(rgba) && alphaSeen == 0; i += 4 {
		alphaSeen = rgba[i]
	}
	// Tools forget to announce alpha, and others leave the spare bits at zero.
	announced := h.Descriptor&alphaBits != 0 && stated != alphaAbsent && stated != alphaIgnored
	hasAlpha := format != 0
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

// plainFormat returns the format of colours that have a byte for each channel, and 0 for those of five bits.
func plainFormat(grey bool, bits uint8) surface.Format {
	if grey {
		return map[uint8]surface.Format{8: surface.L8, 16: surface.L8A8}[bits]
	}
	return map[uint8]surface.Format{24: surface.BGR, 32: surface.BGRA}[bits]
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
