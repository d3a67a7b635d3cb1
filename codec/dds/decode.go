package dds

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math/bits"
	"slices"

	"texsmith/codec/surface"
)

var errShortHeader = errors.New("the DDS ends inside its header")

// Decode reads a whole file and keeps no hold on data. Stored blocks come back untouched;
// premultiplied ones, and pixels that no surface.Format describes, come back as RGBA.
// Where the header's pitch, flags or mip count disagree with the data, the data wins.
func Decode(data []byte) (*surface.Surface, error) {
	var h header
	used, err := binary.Decode(data, le, &h)
	if err != nil {
		return nil, errShortHeader
	}
	if string(h.Magic[:]) != Magic {
		return nil, errors.New("this is not a DDS file")
	}
	data = data[used:]
	var x extension
	stated := layout{align: 1}
	if string(h.Pixel.FourCC[:]) == extendedFourCC {
		if used, err = binary.Decode(data, le, &x); err != nil {
			return nil, errShortHeader
		}
		data = data[used:]
		stated.encoding, err = dxgiEncoding(x.Format)
	} else {
		stated.encoding, err = legacyEncoding(h.Pixel)
	}
	if err != nil {
		return nil, err
	}
	if stated.Desc, err = describe(h, x, cmp.Or(stated.encoding.format, surface.RGBA)); err != nil {
		return nil, err
	}
	var palettes []surface.Palette
	if stated.Format.Indexed() {
		if len(data) < paletteBytes {
			return nil, errShortHeader
		}
		palettes, data = []surface.Palette{readPalette(data[:paletteBytes])}, data[paletteBytes:]
	}
	// A count that the data does not bear out, such as six for one cube's faces, is no array.
	if x.ArraySize > 1 && len(data) >= 2*stated.size() {
		return nil, fmt.Errorf("the DDS is an array of %d textures: save one of them by itself", x.ArraySize)
	}
	l, err := chooseLayout(stated, h, len(data))
	if err != nil {
		return nil, err
	}
	desc := l.Desc
	desc.Mips = min(desc.Mips, desc.FullChain())
	if err := desc.Validate(); err != nil {
		return nil, err
	}
	stored := l.gather(data)
	if l.encoding.format == 0 {
		stored = l.encoding.masks.unpack(stored)
	}
	s := &surface.Surface{Desc: desc, Data: stored, Palettes: palettes, SolidSlotZero: palettes != nil}
	if fourCC := string(h.Pixel.FourCC[:]); fourCC == "DXT2" || fourCC == "DXT4" || x.AlphaMode&alphaModeBits == alphaPremultiplied {
		return straighten(s)
	}
	return s, nil
}

// describe returns what the headers state, with a size that is within the limits.
func describe(h header, x extension, format surface.Format) (surface.Desc, error) {
	d := surface.Desc{Format: format, Width: int(h.Width), Height: int(h.Height), Depth: 1, Mips: 1}
	switch faces := bits.OnesCount32(h.Caps2 & caps2Faces); {
	case x.Flags&extendedCube == 0 && faces > 0 && faces < 6:
		return d, fmt.Errorf("the DDS holds only %d of a cube's six faces", faces)
	case x.Flags&extendedCube != 0 || h.Caps2&(caps2Cube|caps2Faces) != 0:
		d.Kind = surface.Cube
	case h.Depth > 1 && (x.Dimension == dimension3D || h.Caps2&caps2Volume != 0):
		d.Kind, d.Depth = surface.Volume, int(h.Depth)
	}
	err := d.Validate()
	d.Mips = int(min(max(h.Mips, 1), mostMips))
	return d, err
}

const paletteBytes = 256 * 4

// readPalette takes a palette with no alpha anywhere for an opaque one.
func readPalette(entries []byte) (palette surface.Palette) {
	for e := range slices.Chunk(entries, 4) {
		palette = append(palette, color.NRGBA{R: e[0], G: e[1], B: e[2], A: e[3]})
	}
	if !slices.ContainsFunc(palette, func(c color.NRGBA) bool { return c.A != 0 }) {
		for i := range palette {
			palette[i].A = 255
		}
	}
	return palette
}
