package dds

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"texsmith/codec/internal/deep"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

var errShortHeader = errors.New("the DDS ends inside its header")

// Decode reads a whole file and keeps no hold on data. Stored blocks come back untouched;
// premultiplied ones come back decoded, and pixels that no surface.Format describes as RGBA.
// Where the header's pitch, flags or mip count disagree with the data, the data wins.
func Decode(data []byte) (*surface.Surface, error) {
	source, err := DecodeSource(data)
	return source.Surface, err
}

// DecodeShared is like Decode, but the result shares the bytes of a file that holds it as it is.
func DecodeShared(data []byte) (*surface.Surface, error) {
	if f, err := parse(data, len(data)); err == nil && f.isExact() && f.size() == f.desc().Bytes() {
		return f.surface(data[f.start:][:f.size():f.size()]), nil
	}
	return Decode(data)
}

func (f *file) surface(pixels []byte) *surface.Surface {
	return &surface.Surface{Desc: f.desc(), Data: pixels, SRGB: f.isSRGB(), StatesSRGB: f.isExtended(), XInAlpha: f.isRXGB()}
}

// DecodeSource is like Decode, but also says whether the file's format has alpha, and whether values were rounded.
func DecodeSource(data []byte) (pixel.Source, error) {
	f, err := parse(data, len(data))
	if err != nil {
		return pixel.Source{}, err
	}
	s := f.surface(f.gather(data[f.start:]))
	source := pixel.Source{Surface: s, NoAlpha: !s.Format.HasAlpha()}
	if f.isPremultiplied() {
		source.Surface, err = straighten(s, f.encoding)
		return source, err
	}
	if m := f.encoding.masks; f.encoding.format == 0 {
		source.Rounded = m.rounds(s.Data)
		s.Data, source.NoAlpha = m.unpack(s.Data)
	}
	if f.encoding.paletted {
		applyPalette(s, readPalette(data[f.start-paletteBytes:f.start]))
	}
	return source, nil
}

// file is a DDS as far as its headers and size tell.
type file struct {
	header    header
	extension extension
	layout
	start int // of the pixels
}

// parse takes the start of a file of size bytes.
func parse(head []byte, size int) (*file, error) {
	f, stated := new(file), layout{align: 1}
	var err error
	if f.start, err = binary.Decode(head, le, &f.header); err != nil {
		return nil, errShortHeader
	}
	if string(f.header.Magic[:]) != magic {
		return nil, errors.New("this is not a DDS file")
	}
	if f.isExtended() {
		if _, err = binary.Decode(head[f.start:], le, &f.extension); err != nil {
			return nil, errShortHeader
		}
		f.start += binary.Size(f.extension)
		stated.encoding, err = dxgiEncoding(f.extension.Format)
	} else {
		stated.encoding, err = legacyEncoding(f.header.Pixel)
	}
	if err != nil {
		return nil, err
	}
	if stated.Desc, err = describe(f.header, f.extension, cmp.Or(stated.encoding.format, surface.RGBA)); err != nil {
		return nil, err
	}
	if stated.encoding.paletted {
		if size-f.start == stated.size() || size-f.start < paletteBytes {
			return nil, errors.New("the DDS is indexed, and its palette is missing")
		}
		f.start += paletteBytes
	}
	if size < f.start {
		return nil, errShortHeader
	}
	stated.Array = countLayers(stated, int(f.extension.ArraySize), size-f.start)
	if err := validate(stated.desc()); err != nil {
		return nil, err
	}
	if f.layout, err = chooseLayout(stated, f.header, size-f.start); err != nil {
		return nil, err
	}
	return f, validate(f.desc())
}

func validate(d surface.Desc) error {
	if err := d.Validate(); err != nil {
		return fmt.Errorf("the DDS cannot be read: %w", err)
	}
	return nil
}

func (f *file) isExtended() bool { return string(f.header.Pixel.FourCC[:]) == extendedFourCC }

func (f *file) isOneRow() bool { return f.extension.Dimension == dimension1D && f.Height == 1 }

func (f *file) isRXGB() bool { return string(f.header.Pixel.FourCC[:]) == fourCCRXGB }

// isExact reports whether the file's pixels are those of a surface.Format.
func (f *file) isExact() bool {
	return f.encoding.format != 0 && !f.encoding.paletted && !f.encoding.paired && !f.isPremultiplied()
}

// isPremultiplied is false where that makes no difference, as in BC1.
func (f *file) isPremultiplied() bool {
	fourCC := string(f.header.Pixel.FourCC[:])
	marked := fourCC == "DXT2" || fourCC == "DXT4" || f.extension.AlphaMode&alphaModeBits == alphaPremultiplied
	return marked && f.Format.HasAlpha() && f.Format != surface.BC1
}

// desc leaves out the mips past the full chain.
func (l layout) desc() surface.Desc {
	d := l.Desc
	d.Mips = min(d.Mips, d.FullChain())
	return d
}

// describe returns what the headers state, with a size that is within the limits.
func describe(h header, x extension, format surface.Format) (surface.Desc, error) {
	d := surface.FlatDesc(format, int(h.Width), int(h.Height))
	if x.Dimension == dimension1D {
		d.Height = max(d.Height, 1)
	}
	switch faces := bits.OnesCount32(h.Caps2 & caps2Faces); {
	case x.Flags&extendedCube == 0 && faces > 0 && faces < 6:
		return d, fault.Unsupported("the DDS holds only %d of a cube's six faces: save it with all of them", faces)
	case x.Flags&extendedCube != 0 || h.Caps2&(caps2Cube|caps2Faces) != 0:
		d.Kind = surface.Cube
	case h.Depth > 1 && (x.Dimension == dimension3D || h.Caps2&caps2Volume != 0):
		d.Kind, d.Depth = surface.Volume, int(h.Depth)
	}
	err := validate(d)
	d.Mips = int(min(max(h.Mips, 1), mostMips))
	return d, err
}

// Info is what a file's headers and size say.
type Info struct {
	// Desc has the shape that Decode returns. Where that returns RGBA for pixels of another
	// kind, the format is the narrowest of L8, L8A8, RGB and RGBA that holds them.
	surface.Desc
	DX10, SRGB, XInAlpha bool
	// OneRow is set for a 1D texture.
	OneRow bool
	// Exact is set if the pixels are stored in Format as they are.
	Exact bool
	// Formats are those that Rewrite can store under a header of this kind, with its sRGB flag.
	// There are none for a file that it cannot rewrite: one with a palette, premultiplied alpha or paired pixels.
	// The signed and integer formats are only among them if the file has one.
	Formats []surface.Format
}

// Describe reads the headers at the start of a file of size bytes.
func Describe(head []byte, size int) (Info, error) {
	f, err := parse(head, size)
	if err != nil {
		return Info{}, err
	}
	info := Info{Desc: f.desc(), DX10: f.isExtended(), SRGB: f.isSRGB(), XInAlpha: f.isRXGB(), OneRow: f.isOneRow(), Exact: f.isExact()}
	if f.encoding.paletted || f.encoding.paired || f.isPremultiplied() {
		info.Format = deep.Working(f.Format)
		return info, nil
	}
	for _, n := range natives {
		if _, named := f.naming(n, f.isSRGB()); named && (f.Format.Numeric() || !n.format.Numeric() || n.format.Compressed()) {
			info.Formats = append(info.Formats, n.format)
		}
	}
	if f.encoding.format == 0 {
		info.Format = surface.Holding(!f.encoding.masks.grey, f.encoding.masks.of[3] != 0, false)
	}
	return info, nil
}
