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
	fourCCs []string // Direct3D 9's float formats have a number here
	dxgi    []uint32 // UNORM or the like, then TYPELESS and SRGB, which have the same bytes
	masks   masks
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
	{format: surface.R16F, fourCCs: []string{"\x6F\x00\x00\x00"}, dxgi: []uint32{54}},
	{format: surface.RG16F, fourCCs: []string{"\x70\x00\x00\x00"}, dxgi: []uint32{34}},
	{format: surface.RGBA16F, fourCCs: []string{"\x71\x00\x00\x00"}, dxgi: []uint32{10}},
	{format: surface.R32F, fourCCs: []string{"\x72\x00\x00\x00"}, dxgi: []uint32{41}},
	{format: surface.RGBA32F, fourCCs: []string{"\x74\x00\x00\x00"}, dxgi: []uint32{2}},
	{format: surface.R11G11B10F, dxgi: []uint32{26}},
	{format: surface.R10G10B10A2, dxgi: []uint32{24, 23}},
	{format: surface.R16, dxgi: []uint32{56}, masks: masks{bits: 16, of: [4]uint64{0xFFFF}, grey: true}},
	{format: surface.RGBA, dxgi: []uint32{28, 27, 29}, masks: masks{bits: 32, of: [4]uint64{0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
	{format: surface.BGRA, dxgi: []uint32{87, 90, 91}, masks: masks{bits: 32, of: [4]uint64{0xFF0000, 0xFF00, 0xFF, 0xFF000000}}},
	{format: surface.RGB, masks: masks{bits: 24, of: [4]uint64{0xFF, 0xFF00, 0xFF0000}}},
	{format: surface.BGR, masks: masks{bits: 24, of: [4]uint64{0xFF0000, 0xFF00, 0xFF}}},
	{format: surface.B5G6R5, dxgi: []uint32{85}, masks: masks{bits: 16, of: [4]uint64{0xF800, 0x7E0, 0x1F}}},
	{format: surface.B5G5R5A1, dxgi: []uint32{86}, masks: masks{bits: 16, of: [4]uint64{0x7C00, 0x3E0, 0x1F, 0x8000}}},
	{format: surface.L8, dxgi: []uint32{61, 60}, masks: masks{bits: 8, of: [4]uint64{0xFF}, grey: true}},
	{format: surface.L8A8, masks: masks{bits: 16, of: [4]uint64{0xFF, 3: 0xFF00}, grey: true}},
	{format: surface.A8, dxgi: []uint32{65}, masks: masks{bits: 8, of: [4]uint64{3: 0xFF}}},
}

var (
	rgba16  = masks{bits: 64, of: [4]uint64{0xFFFF, 0xFFFF << 16, 0xFFFF << 32, 0xFFFF << 48}}
	rgb10a2 = masks{bits: 32, of: [4]uint64{0x3FF, 0x3FF << 10, 0x3FF << 20, 3 << 30}}
	bgrx    = masks{bits: 32, of: [4]uint64{0xFF0000, 0xFF00, 0xFF}}

	// unpackedDXGI holds the formats that a surface lacks, which are read as RGBA.
	unpackedDXGI = map[uint32]masks{
		11: rgba16, 88: bgrx, 92: bgrx, 93: bgrx,
		35:  {bits: 32, of: [4]uint64{0xFFFF, 0xFFFF0000}},
		49:  {bits: 16, of: [4]uint64{0xFF, 0xFF00}},
		115: {bits: 16, of: [4]uint64{0xF00, 0xF0, 0xF, 0xF000}},
		191: {bits: 16, of: [4]uint64{0xF000, 0xF00, 0xF0, 0xF}},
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

const fourCCRGBA16 = "\x24\x00\x00\x00"

// fourCCRXGB is Doom 3's name for a BC3 normal map with X in alpha, Y in green and Z in blue. Red is unused.
const fourCCRXGB = "RXGB"

// encoding is how a file stores pixels: in a surface's format, or else under masks.
type encoding struct {
	format surface.Format
	masks  masks
	// paletted says that a palette comes before the pixels. Under masks, their grey is the slot.
	paletted bool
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
	if m, ok := unpackedDXGI[code]; ok {
		return encoding{masks: m}, nil
	}
	return encoding{}, unsupported(dxgiName(code))
}

func legacyEncoding(p pixelFormat) (encoding, error) {
	fourCC := string(p.FourCC[:])
	if n, ok := findNative(func(n native) bool { return slices.Contains(n.fourCCs, fourCC) }); ok {
		return encoding{format: n.format}, nil
	}
	switch {
	case fourCC == fourCCRGBA16:
		return encoding{masks: rgba16}, nil
	case p.FourCC != [4]byte{} && (p.Flags&pixelFourCC != 0 || p.Bits == 0):
		return encoding{}, unsupported(fourCCName(p.FourCC))
	case p.Flags&pixelYUV != 0:
		return encoding{}, unsupported("YUV")
	case p.Flags&pixelSigned != 0:
		return encoding{}, unsupported("signed bump map (V8U8 and its kin)")
	case p.Flags&(pixelIndexed|pixelIndexedFew) != 0:
		return indexedEncoding(p)
	}
	m, err := masksOf(p)
	if n, ok := findNative(func(n native) bool { return n.masks == m }); ok && err == nil {
		return encoding{format: n.format}, nil
	}
	return encoding{masks: m}, err
}

func unsupported(name string) error {
	return fault.Unsupported("the DDS format %s is not supported: save it as BC1 to BC7, or as 8-bit RGBA", name)
}

func (e encoding) rowBytes(width int) int {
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
	40: "A8P8 (indexed)", 41: "P8 (indexed)", 110: "Q16W16V16U16", 115: "G32R32F", 117: "CxV8U8",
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
