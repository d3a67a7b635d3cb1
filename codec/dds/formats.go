package dds

import (
	"slices"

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
	{format: surface.BC3, fourCCs: []string{"DXT5", "DXT4"}, dxgi: []uint32{77, 76, 78}},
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
