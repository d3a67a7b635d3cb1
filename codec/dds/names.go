package dds

import (
	"fmt"
	"strings"
)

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
