package reborn

import (
	"fmt"
	"slices"

	"texsmith/codec/surface"
)

// btxFormatCode is one value of the header's format byte.
type btxFormatCode struct {
	name string
	// format is zero if the name leaves the layout ambiguous, such as the order of packed bits.
	format surface.Format
}

var btxFormats = [...]btxFormatCode{
	{"R8G8B8A8", surface.RGBA}, {"R8G8B8", surface.RGB}, {"R5G6B5", 0}, {"R5G5B5A1", 0}, {"R4G4B4A4", 0}, {"P8", 0}, {"P4", 0},
	7: {"BC1", surface.BC1}, {"BC2", surface.BC2}, {"BC3", surface.BC3}, {"BC4", surface.BC4}, {"BC5", surface.BC5}, {"BC6H", surface.BC6H},
	13: {"BC7", surface.BC7}, {"D24S8", 0}, {"D15S1", 0},
	16: {"L8", surface.L8}, {"A8", surface.A8}, {"L4A4", 0}, {"L8A8", surface.L8A8},
	20: {"YUV", 0}, {"PVRTII_4", 0}, {"PVRTII_2", 0}, {"U16U16", 0}, {"F16F16", surface.RG16F}, {"F32", surface.R32F}, {"RGBA_U32U32", 0},
	27: {"R16G16B16A16F", surface.RGBA16F}, {"R32G32B32A32F", surface.RGBA32F}, {"D32F", 0}, {"R10G10B10A2", 0}, {"R11G11B10", 0},
	32: {"R16_UNorm", surface.R16}, {"R16F", surface.R16F},
	34: {"B8G8R8A8", surface.BGRA}, {"A8R8G8B8", surface.ARGB}, {"A8B8G8R8", surface.ABGR}, {"B8G8R8", surface.BGR},
	38: {"B5G6R5", surface.B5G6R5}, {"B5G5R5A1", surface.B5G5R5A1}, {"B4G4G4A4", 0},
}

var (
	shippedFormats = []surface.Format{surface.RGBA, surface.BC1, surface.BC7}
	// offeredFormats are those that the game loads and that can be encoded.
	offeredFormats = []surface.Format{surface.BC7, surface.BC1, surface.RGBA, surface.BC3, surface.BC2, surface.BGRA}
)

func knownToLoad(format surface.Format) bool {
	return format == surface.BC6H || slices.Contains(offeredFormats, format)
}

// formatName returns, for example, "13 (BC7)".
func formatName(code byte) string {
	if int(code) >= len(btxFormats) {
		return fmt.Sprintf("%d (unnamed)", code)
	}
	return fmt.Sprintf("%d (%s)", code, btxFormats[code].name)
}

func formatCode(format surface.Format) (byte, error) {
	code := slices.IndexFunc(btxFormats[:], func(c btxFormatCode) bool { return c.format == format })
	if code < 0 {
		return 0, fmt.Errorf("a btx cannot hold %s", format)
	}
	return byte(code), nil
}

// rowPitch returns the usual pitch: rows of blocks are unpadded, and rows of pixels are padded to 16 bytes.
func rowPitch(format surface.Format, width int) int {
	if format.Compressed() {
		return format.RowBytes(width)
	}
	return roundUp(format.RowBytes(width), 16)
}
