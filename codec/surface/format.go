package surface

import (
	"fmt"
	"strings"
)

// Format says how a surface's bytes stand for pixels. A plain format's name gives
// its channels from the first byte or, where they are packed, from the lowest bit.
// Files store a format by its name, never by its number.
type Format uint8

// The formats. P4 and P8 hold one palette slot in each byte; a P4 slot is under 16.
// B8 and L8 are both opaque grey, under the name that each game gives it.
const (
	RGBA Format = iota + 1
	BGRA
	ARGB
	ABGR
	RGB
	BGR
	B8
	L8
	A8
	L8A8
	B5G6R5
	B5G5R5A1
	R10G10B10A2
	R16
	R16F
	RG16F
	RGBA16F
	R32F
	RGBA32F
	R11G11B10F
	P4
	P8
	BC1
	BC2
	BC3
	BC4
	BC4S
	BC5
	BC5S
	BC6H
	BC6HS
	BC7
)

type traits uint8

const (
	alpha traits = 1 << iota
	colour
	float
)

type formatFacts struct {
	name       string
	blockEdge  int
	blockBytes int
	traits     traits
}

var formats = [...]formatFacts{
	RGBA:        {"rgba", 1, 4, colour | alpha},
	BGRA:        {"bgra", 1, 4, colour | alpha},
	ARGB:        {"argb", 1, 4, colour | alpha},
	ABGR:        {"abgr", 1, 4, colour | alpha},
	RGB:         {"rgb", 1, 3, colour},
	BGR:         {"bgr", 1, 3, colour},
	B8:          {"b8", 1, 1, 0},
	L8:          {"l8", 1, 1, 0},
	A8:          {"a8", 1, 1, alpha},
	L8A8:        {"l8a8", 1, 2, alpha},
	B5G6R5:      {"b5g6r5", 1, 2, colour},
	B5G5R5A1:    {"b5g5r5a1", 1, 2, colour | alpha},
	R10G10B10A2: {"r10g10b10a2", 1, 4, colour | alpha},
	R16:         {"r16", 1, 2, 0},
	R16F:        {"r16f", 1, 2, float},
	RG16F:       {"rg16f", 1, 4, colour | float},
	RGBA16F:     {"rgba16f", 1, 8, colour | alpha | float},
	R32F:        {"r32f", 1, 4, float},
	RGBA32F:     {"rgba32f", 1, 16, colour | alpha | float},
	R11G11B10F:  {"r11g11b10f", 1, 4, colour | float},
	P4:          {"p4", 1, 1, colour | alpha},
	P8:          {"p8", 1, 1, colour | alpha},
	BC1:         {"bc1", 4, 8, colour | alpha},
	BC2:         {"bc2", 4, 16, colour | alpha},
	BC3:         {"bc3", 4, 16, colour | alpha},
	BC4:         {"bc4", 4, 8, 0},
	BC4S:        {"bc4s", 4, 8, 0},
	BC5:         {"bc5", 4, 16, colour},
	BC5S:        {"bc5s", 4, 16, colour},
	BC6H:        {"bc6h", 4, 16, colour | float},
	BC6HS:       {"bc6hs", 4, 16, colour | float},
	BC7:         {"bc7", 4, 16, colour | alpha},
}

var formatAliases = map[string]Format{"dxt1": BC1, "dxt3": BC2, "dxt5": BC3, "rgba8": RGBA, "bgra8": BGRA}

// ParseFormat takes a format's name, or its Direct3D 9 name, in any letter case.
func ParseFormat(name string) (Format, error) {
	lower := strings.ToLower(name)
	if format, ok := formatAliases[lower]; ok {
		return format, nil
	}
	for format := RGBA; format.known(); format++ {
		if formats[format].name == lower {
			return format, nil
		}
	}
	return 0, fmt.Errorf("%q is not a format; the usual ones are bc1, bc2, bc3, bc7, argb, rgba, bgra and b8", name)
}

func (f Format) known() bool { return f != 0 && int(f) < len(formats) }

func (f Format) facts() formatFacts {
	if !f.known() {
		return formatFacts{name: "unknown", blockEdge: 1}
	}
	return formats[f]
}

// String returns the name that ParseFormat takes.
func (f Format) String() string { return f.facts().name }

// MarshalText stores the format by its name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText is ParseFormat.
func (f *Format) UnmarshalText(text []byte) (err error) {
	*f, err = ParseFormat(string(text))
	return err
}

// BlockEdge is the number of pixels along a block's side: 4 for BC formats, otherwise 1.
func (f Format) BlockEdge() int { return f.facts().blockEdge }

// BlockBytes is the size of a block or, in a plain format, of a pixel.
func (f Format) BlockBytes() int { return f.facts().blockBytes }

// Compressed reports whether pixels are stored in 4 × 4 blocks.
func (f Format) Compressed() bool { return f.BlockEdge() > 1 }

// Indexed reports whether pixels are palette slots.
func (f Format) Indexed() bool { return f == P4 || f == P8 }

// Slots returns how many palette slots a pixel of an indexed format can refer to.
func (f Format) Slots() int {
	if f == P4 {
		return 16
	}
	return 256
}

// HasAlpha reports whether the format can hold any transparency.
func (f Format) HasAlpha() bool { return f.facts().traits&alpha != 0 }

// HasColor reports whether the format can hold more than grey.
func (f Format) HasColor() bool { return f.facts().traits&colour != 0 }

// Float reports whether values can pass 1, so that showing them needs an exposure.
func (f Format) Float() bool { return f.facts().traits&float != 0 }

// Blocks returns how many blocks cover a side of that many pixels.
func (f Format) Blocks(pixels int) int { return (pixels + f.BlockEdge() - 1) / f.BlockEdge() }

// RowBytes returns the size of one unpadded row of blocks.
func (f Format) RowBytes(width int) int { return f.Blocks(width) * f.BlockBytes() }

// PlaneBytes returns the size of one unpadded picture.
func (f Format) PlaneBytes(width, height int) int { return f.RowBytes(width) * f.Blocks(height) }
