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
// B8 and L8 are both opaque grey, under the name that each game gives it. RGBE is a Radiance picture's.
// The endings F, S, UI and I mean floats, signed fractions, and unsigned and signed integers.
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
	RG16
	RGB16
	RGBA16
	L16A16
	B10G10R10A2
	RG32F
	RGB32F
	R9G9B9E5
	RGBE
	R8S
	RG8S
	RGBA8S
	R16S
	RG16S
	RGBA16S
	U5V5L6
	U8V8L8X8
	U10V10W10A2
	R8UI
	RG8UI
	RGBA8UI
	R16UI
	RG16UI
	RGBA16UI
	R32UI
	RG32UI
	RGB32UI
	RGBA32UI
	R10G10B10A2UI
	R8I
	RG8I
	RGBA8I
	R16I
	RG16I
	RGBA16I
	R32I
	RG32I
	RGB32I
	RGBA32I
)

type formatFacts struct {
	name       string
	blockEdge  int
	blockBytes int
	fields     [4]Field
}

var formats = [...]formatFacts{
	RGBA:     plain("rgba", "r8 g8 b8 a8"),
	BGRA:     plain("bgra", "b8 g8 r8 a8"),
	ARGB:     plain("argb", "a8 r8 g8 b8"),
	ABGR:     plain("abgr", "a8 b8 g8 r8"),
	RGB:      plain("rgb", "r8 g8 b8"),
	BGR:      plain("bgr", "b8 g8 r8"),
	B8:       plain("b8", "r8"),
	L8:       plain("l8", "r8"),
	A8:       plain("a8", "a8"),
	L8A8:     plain("l8a8", "r8 a8"),
	B5G6R5:   plain("b5g6r5", "b5 g6 r5"),
	B5G5R5A1: plain("b5g5r5a1", "b5 g5 r5 a1"),

	P4:    coded("p4", 1, 1, "r8 g8 b8 a8"),
	P8:    coded("p8", 1, 1, "r8 g8 b8 a8"),
	BC1:   coded("bc1", 4, 8, "r8 g8 b8 a1"),
	BC2:   coded("bc2", 4, 16, "r8 g8 b8 a8"),
	BC3:   coded("bc3", 4, 16, "r8 g8 b8 a8"),
	BC4:   coded("bc4", 4, 8, "r8"),
	BC4S:  coded("bc4s", 4, 8, "r8s"),
	BC5:   coded("bc5", 4, 16, "r8 g8"),
	BC5S:  coded("bc5s", 4, 16, "r8s g8s"),
	BC6H:  coded("bc6h", 4, 16, "r15f g15f b15f"),
	BC6HS: coded("bc6hs", 4, 16, "r16f g16f b16f"),
	BC7:   coded("bc7", 4, 16, "r8 g8 b8 a8"),

	R16:         plain("r16", "r16"),
	RG16:        plain("rg16", "r16 g16"),
	RGB16:       plain("rgb16", "r16 g16 b16"),
	RGBA16:      plain("rgba16", "r16 g16 b16 a16"),
	L16A16:      plain("l16a16", "r16 a16"),
	R10G10B10A2: plain("r10g10b10a2", "r10 g10 b10 a2"),
	B10G10R10A2: plain("b10g10r10a2", "b10 g10 r10 a2"),

	R16F:       plain("r16f", "r16f"),
	RG16F:      plain("rg16f", "r16f g16f"),
	RGBA16F:    plain("rgba16f", "r16f g16f b16f a16f"),
	R32F:       plain("r32f", "r32f"),
	RG32F:      plain("rg32f", "r32f g32f"),
	RGB32F:     plain("rgb32f", "r32f g32f b32f"),
	RGBA32F:    plain("rgba32f", "r32f g32f b32f a32f"),
	R11G11B10F: plain("r11g11b10f", "r11f g11f b10f"),
	R9G9B9E5:   plain("r9g9b9e5", "r9m g9m b9m x5"),
	RGBE:       plain("rgbe", "r8m g8m b8m x8"),

	R8S:         plain("r8s", "r8s"),
	RG8S:        plain("rg8s", "r8s g8s"),
	RGBA8S:      plain("rgba8s", "r8s g8s b8s a8s"),
	R16S:        plain("r16s", "r16s"),
	RG16S:       plain("rg16s", "r16s g16s"),
	RGBA16S:     plain("rgba16s", "r16s g16s b16s a16s"),
	U5V5L6:      plain("u5v5l6", "r5s g5s b6"),
	U8V8L8X8:    plain("u8v8l8x8", "r8s g8s b8 x8"),
	U10V10W10A2: plain("u10v10w10a2", "r10s g10s b10s a2"),

	R8UI:          plain("r8ui", "r8u"),
	RG8UI:         plain("rg8ui", "r8u g8u"),
	RGBA8UI:       plain("rgba8ui", "r8u g8u b8u a8u"),
	R16UI:         plain("r16ui", "r16u"),
	RG16UI:        plain("rg16ui", "r16u g16u"),
	RGBA16UI:      plain("rgba16ui", "r16u g16u b16u a16u"),
	R32UI:         plain("r32ui", "r32u"),
	RG32UI:        plain("rg32ui", "r32u g32u"),
	RGB32UI:       plain("rgb32ui", "r32u g32u b32u"),
	RGBA32UI:      plain("rgba32ui", "r32u g32u b32u a32u"),
	R10G10B10A2UI: plain("r10g10b10a2ui", "r10u g10u b10u a2u"),
	R8I:           plain("r8i", "r8i"),
	RG8I:          plain("rg8i", "r8i g8i"),
	RGBA8I:        plain("rgba8i", "r8i g8i b8i a8i"),
	R16I:          plain("r16i", "r16i"),
	RG16I:         plain("rg16i", "r16i g16i"),
	RGBA16I:       plain("rgba16i", "r16i g16i b16i a16i"),
	R32I:          plain("r32i", "r32i"),
	RG32I:         plain("rg32i", "r32i g32i"),
	RGB32I:        plain("rgb32i", "r32i g32i b32i"),
	RGBA32I:       plain("rgba32i", "r32i g32i b32i a32i"),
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
	return 0, fmt.Errorf("%q is not a format; the usual ones are bc1 to bc5, bc6h, bc7, argb, rgba, bgra, b8, r16, rgba16 and rgba16f", name)
}

func (f Format) known() bool { return f != 0 && int(f) < len(formats) }

var unknownFormat = formatFacts{name: "unknown", blockEdge: 1}

func (f Format) facts() *formatFacts {
	if !f.known() {
		return &unknownFormat
	}
	return &formats[f]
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

// Blocks returns how many blocks cover a side of that many pixels.
func (f Format) Blocks(pixels int) int { return (pixels + f.BlockEdge() - 1) / f.BlockEdge() }

// RowBytes returns the size of one unpadded row of blocks.
func (f Format) RowBytes(width int) int { return f.Blocks(width) * f.BlockBytes() }

// PlaneBytes returns the size of one unpadded picture.
func (f Format) PlaneBytes(width, height int) int { return f.RowBytes(width) * f.Blocks(height) }
