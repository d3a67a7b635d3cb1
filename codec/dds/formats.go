package dds

import (
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/fault"
)

// native is a format whose bytes go in and out as they are, under each of its names.
// The first of each list is the one that is written.
type native struct {
	format  surface.Format
	fourCCs []string
	dxgi    []uint32 // UNORM or the like, then the TYPELESS, SRGB or depth format with the same bytes
	masks   masks
	// disputed is set for masks that tools read in two ways. A file only keeps them, and is never given them.
	disputed bool
}

var natives = []native{
	{format: surface.BC1, fourCCs: []string{"DXT1"}, dxgi: []uint32{71, 70, 72}},
	{format: surface.BC2, fourCCs: []string{"DXT3", "DXT2"}, dxgi: []uint32{74, 73, 75}},
	{format: surface.BC3, fourCCs: []string{"DXT5", "DXT4", fourCCRXGB}, dxgi: []uint32{77, 76, 78}},
	{format: surface.BC4, fourCCs: []string{"ATI1", "BC4U"}, dxgi: []uint32{80, 79}},
	{format: surface.BC4S, fourCCs: []string{"BC4S"}, dxgi: []uint32{81}},
	{format: surface.BC5, fourCCs: []string{"ATI2", "BC5U"}, dxgi: []uint32{83, 82}},
	{format: surface.BC5S, fourCCs: []string{"BC5S"}, dxgi: []uint32{84}},
	{format: surface.BC6H, dxgi: []uint32{95, 94}},
	{format: surface.BC6HS, dxgi: []uint32{96}},
	{format: surface.BC7, dxgi: []uint32{98, 97, 99}},
	{format: surface.R16F, fourCCs: numbered(111), dxgi: []uint32{54}},
	{format: surface.RG16F, fourCCs: numbered(112), dxgi: []uint32{34}},
	{format: surface.RGBA16F, fourCCs: numbered(113), dxgi: []uint32{10}},
	{format: surface.R32F, fourCCs: numbered(114), dxgi: []uint32{41, 40}},
	{format: surface.RG32F, fourCCs: numbered(115), dxgi: []uint32{16}},
	{format: surface.RGB32F, dxgi: []uint32{6}},
	{format: surface.RGBA32F, fourCCs: numbered(116), dxgi: []uint32{2}},
	{format: surface.R11G11B10F, dxgi: []uint32{26}},
	{format: surface.R9G9B9E5, dxgi: []uint32{67}},
	{format: surface.R10G10B10A2, dxgi: []uint32{24, 23}, masks: masksFor(surface.R10G10B10A2, 0), disputed: true},
	{format: surface.B10G10R10A2, masks: masksFor(surface.B10G10R10A2, 0), disputed: true},
	{format: surface.R16, dxgi: []uint32{56, 55}, masks: masksFor(surface.R16, 0)},
	{format: surface.RG16, dxgi: []uint32{35}, masks: masksFor(surface.RG16, 0)},
	{format: surface.RGBA16, fourCCs: numbered(36), dxgi: []uint32{11}},
	{format: surface.RGBA, dxgi: []uint32{28, 27, 29}, masks: masksFor(surface.RGBA, 0)},
	{format: surface.BGRA, dxgi: []uint32{87, 90, 91}, masks: masksFor(surface.BGRA, 0)},
	{format: surface.RGB, masks: masksFor(surface.RGB, 0)},
	{format: surface.BGR, masks: masksFor(surface.BGR, 0)},
	{format: surface.B5G6R5, dxgi: []uint32{85}, masks: masksFor(surface.B5G6R5, 0)},
	{format: surface.B5G5R5A1, dxgi: []uint32{86}, masks: masksFor(surface.B5G5R5A1, 0)},
	{format: surface.L8, dxgi: []uint32{61, 60}, masks: masksFor(surface.L8, 0)},
	{format: surface.L8A8, masks: masksFor(surface.L8A8, 0)},
	{format: surface.A8, dxgi: []uint32{65}, masks: masksFor(surface.A8, 0)},

	{format: surface.R8S, dxgi: []uint32{63}},
	{format: surface.RG8S, dxgi: []uint32{51}, masks: masksFor(surface.RG8S, pixelSigned)},
	{format: surface.RGBA8S, dxgi: []uint32{31}, masks: masksFor(surface.RGBA8S, pixelSigned)},
	{format: surface.R16S, dxgi: []uint32{58}},
	{format: surface.RG16S, dxgi: []uint32{37}, masks: masksFor(surface.RG16S, pixelSigned)},
	{format: surface.RGBA16S, fourCCs: numbered(110), dxgi: []uint32{13}},
	{format: surface.U5V5L6, masks: masksFor(surface.U5V5L6, pixelSignedAndLuminance)},
	{format: surface.U8V8L8X8, masks: masksFor(surface.U8V8L8X8, pixelSignedAndLuminance)},
	{format: surface.U10V10W10A2, masks: masksFor(surface.U10V10W10A2, pixelSigned)},

	{format: surface.R8UI, dxgi: []uint32{62}},
	{format: surface.RG8UI, dxgi: []uint32{50}},
	{format: surface.RGBA8UI, dxgi: []uint32{30}},
	{format: surface.R16UI, dxgi: []uint32{57}},
	{format: surface.RG16UI, dxgi: []uint32{36}},
	{format: surface.RGBA16UI, dxgi: []uint32{12}},
	{format: surface.R32UI, dxgi: []uint32{42}},
	{format: surface.RG32UI, dxgi: []uint32{17}},
	{format: surface.RGB32UI, dxgi: []uint32{7}},
	{format: surface.RGBA32UI, dxgi: []uint32{3}},
	{format: surface.R10G10B10A2UI, dxgi: []uint32{25}},
	{format: surface.R8I, dxgi: []uint32{64}},
	{format: surface.RG8I, dxgi: []uint32{52}},
	{format: surface.RGBA8I, dxgi: []uint32{32}},
	{format: surface.R16I, dxgi: []uint32{59}},
	{format: surface.RG16I, dxgi: []uint32{38}},
	{format: surface.RGBA16I, dxgi: []uint32{14}},
	{format: surface.R32I, dxgi: []uint32{43}},
	{format: surface.RG32I, dxgi: []uint32{18}},
	{format: surface.RGB32I, dxgi: []uint32{8}},
	{format: surface.RGBA32I, dxgi: []uint32{4}},
}

// numbered returns the FourCC of a Direct3D 9 format that has only a number.
func numbered(number byte) []string { return []string{string([]byte{number, 0, 0, 0})} }

var (
	bgrx  = encoding{masks: masks{bits: 32, of: [4]uint64{0xFF0000, 0xFF00, 0xFF}}}
	rg8   = encoding{masks: masks{bits: 16, of: [4]uint64{0xFF, 0xFF00}}}
	bgra4 = encoding{masks: masks{bits: 16, of: [4]uint64{0xF00, 0xF0, 0xF, 0xF000}}}
	rgbg  = encoding{masks: masks{bits: 32, of: [4]uint64{0xFF, 0xFF00, 0xFF0000}}, paired: true}
	grgb  = encoding{masks: masks{bits: 32, of: [4]uint64{0xFF00, 0xFF, 0xFF000000}}, paired: true}

	// otherDXGI and otherFourCCs have the names that are read, and never chosen. What a surface lacks is read as RGBA.
	otherDXGI = map[uint32]encoding{
		88: bgrx, 92: bgrx, 93: bgrx, 48: rg8, 49: rg8, 115: bgra4, 68: rgbg, 69: grgb,
		191: {masks: masks{bits: 16, of: [4]uint64{0xF000, 0xF00, 0xF0, 0xF}}},
	}
	otherFourCCs = map[string]encoding{
		"RGBG": rgbg, "GRGB": grgb, numbered(23)[0]: {format: surface.B5G6R5}, numbered(25)[0]: {format: surface.B5G5R5A1},
		numbered(26)[0]: bgra4, numbered(117)[0]: {format: surface.RG8S},
	}
)

// srgbCodes are the DXGI formats whose colours the graphics card makes linear.
var srgbCodes = []uint32{29, 72, 75, 78, 91, 93, 99}

func (f *file) isSRGB() bool { return slices.Contains(srgbCodes, f.extension.Format) }

func (n native) srgbCode() (uint32, bool) {
	for _, code := range n.dxgi {
		if slices.Contains(srgbCodes, code) {
			return code, true
		}
	}
	return 0, false
}

// fourCCRXGB is Doom 3's name for a BC3 normal map with X in alpha, Y in green and Z in blue. Red is unused.
const fourCCRXGB = "RXGB"

// encoding is how a file stores pixels: in a surface's format, or else under masks.
type encoding struct {
	format surface.Format
	masks  masks
	// paletted says that a palette comes before the pixels. Under masks, their grey is the slot.
	paletted bool
	// paired says that two pixels share the red and blue under the masks. The second's green is 16 bits above the first's.
	paired bool
}

func findNative(matches func(native) bool) (native, bool) {
	if i := slices.IndexFunc(natives, matches); i >= 0 {
		return natives[i], true
	}
	return native{}, false
}

func dxgiEncoding(code uint32) (encoding, error) {
	if n, ok := findNative(func(n native) bool { return slices.Contains(n.dxgi, code) }); ok {
		return encoding{format: n.format}, nil
	}
	if e, ok := otherDXGI[code]; ok {
		return e, nil
	}
	return encoding{}, unsupported(dxgiName(code))
}

func legacyEncoding(p pixelFormat) (encoding, error) {
	fourCC := string(p.FourCC[:])
	if n, ok := findNative(func(n native) bool { return slices.Contains(n.fourCCs, fourCC) }); ok {
		return encoding{format: n.format}, nil
	}
	if e, ok := otherFourCCs[fourCC]; ok {
		return e, nil
	}
	switch {
	case p.FourCC != [4]byte{} && (p.Flags&pixelFourCC != 0 || p.Bits == 0):
		return encoding{}, unsupported(fourCCName(p.FourCC))
	case p.Flags&pixelYUV != 0:
		return encoding{}, unsupported("YUV")
	case p.Flags&(pixelIndexed|pixelIndexedFew) != 0:
		return indexedEncoding(p)
	}
	m, err := masksOf(p)
	if n, ok := findNative(func(n native) bool { return n.masks == m }); ok && err == nil {
		return encoding{format: n.format}, nil
	}
	if m.bump != 0 {
		return encoding{}, unsupported("bump map with these channel masks")
	}
	return encoding{masks: m}, err
}

func unsupported(name string) error {
	return fault.Unsupported("the DDS format %s is not supported: save it as BC1 to BC7, or as 8-bit RGBA", name)
}

func (e encoding) rowBytes(width int) int {
	if e.paired {
		width = (width + 1) / 2
	}
	if e.format == 0 {
		return width * e.masks.bits / 8
	}
	return e.format.RowBytes(width)
}

// dxgiNames lists DXGI_FORMAT from 0, so that a refusal can name any of them.
var dxgiNames = func() (names []string) {
	const integers, wide = "TYPELESS UNORM UINT SNORM SINT", "TYPELESS FLOAT UINT SINT"
	const halves, srgb = "TYPELESS FLOAT UNORM UINT SNORM SINT", "TYPELESS UNORM UNORM_SRGB"
	add := func(family, types string) {
		for name := range strings.FieldsSeq(types) {
			names = append(names, family+name)
		}
	}
	add("", "UNKNOWN")
	add("R32G32B32A32_", wide)
	add("R32G32B32_", wide)
	add("R16G16B16A16_", halves)
	add("R32G32_", wide)
	add("", "R32G8X24_TYPELESS D32_FLOAT_S8X24_UINT R32_FLOAT_X8X24_TYPELESS X32_TYPELESS_G8X24_UINT")
	add("R10G10B10A2_", "TYPELESS UNORM UINT")
	add("", "R11G11B10_FLOAT")
	add("R8G8B8A8_", srgb+" UINT SNORM SINT")
	add("R16G16_", halves)
	add("", "R32_TYPELESS D32_FLOAT R32_FLOAT R32_UINT R32_SINT")
	add("", "R24G8_TYPELESS D24_UNORM_S8_UINT R24_UNORM_X8_TYPELESS X24_TYPELESS_G8_UINT")
	add("R8G8_", integers)
	add("", "R16_TYPELESS R16_FLOAT D16_UNORM R16_UNORM R16_UINT R16_SNORM R16_SINT")
	add("R8_", integers)
	add("", "A8_UNORM R1_UNORM R9G9B9E5_SHAREDEXP R8G8_B8G8_UNORM G8R8_G8B8_UNORM")
	add("BC1_", srgb)
	add("BC2_", srgb)
	add("BC3_", srgb)
	add("BC4_", "TYPELESS UNORM SNORM")
	add("BC5_", "TYPELESS UNORM SNORM")
	add("", "B5G6R5_UNORM B5G5R5A1_UNORM B8G8R8A8_UNORM B8G8R8X8_UNORM R10G10B10_XR_BIAS_A2_UNORM")
	add("B8G8R8A8_", "TYPELESS UNORM_SRGB")
	add("B8G8R8X8_", "TYPELESS UNORM_SRGB")
	add("BC6H_", "TYPELESS UF16 SF16")
	add("BC7_", srgb)
	add("", "AYUV Y410 Y416 NV12 P010 P016 420_OPAQUE YUY2 Y210 Y216 NV11 AI44 IA44 P8 A8P8 B4G4R4A4_UNORM")
	return names
}()

// Named is a DXGI format that can be written.
type Named struct {
	Name   string // as in "BC7_UNORM_SRGB"
	Format surface.Format
	SRGB   bool
}

// Names returns Direct3D's names of the formats that Encode takes, without the typeless ones and those for depth.
func Names() (names []Named) {
	for _, n := range natives {
		for i, code := range n.dxgi {
			if srgb := slices.Contains(srgbCodes, code); i == 0 || srgb {
				names = append(names, Named{dxgiNames[code], n.format, srgb})
			}
		}
	}
	return names
}

// ParseName takes one of Names in any letter case, with or without DXGI_FORMAT_. It reports whether Direct3D has the name at all.
func ParseName(name string) (_ Named, known bool) {
	name = strings.TrimPrefix(strings.ToUpper(name), "DXGI_FORMAT_")
	for _, named := range Names() {
		if named.Name == name {
			return named, true
		}
	}
	return Named{}, slices.Contains(dxgiNames, name)
}

func dxgiName(code uint32) string {
	switch {
	case code >= 111 && code <= 114:
		return fmt.Sprintf("%s (DXGI %d, indexed)", dxgiNames[code], code)
	case code < uint32(len(dxgiNames)):
		return fmt.Sprintf("%s (DXGI %d)", dxgiNames[code], code)
	case code >= 133 && code <= 187:
		return fmt.Sprintf("ASTC (DXGI %d)", code)
	}
	return fmt.Sprintf("DXGI %d", code)
}

var numberedNames = map[uint32]string{
	40: "A8P8 (indexed)", 41: "P8 (indexed)",
}

func fourCCName(fourCC [4]byte) string {
	number := le.Uint32(fourCC[:])
	if name, ok := numberedNames[number]; ok {
		return name
	}
	if number < 256 {
		return fmt.Sprintf("D3DFMT %d", number)
	}
	return fmt.Sprintf("%+q", fourCC[:])
}
