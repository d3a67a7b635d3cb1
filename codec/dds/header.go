// Package dds reads and writes DirectDraw Surface files, with legacy or DX10 headers.
package dds

import "encoding/binary"

// magic starts every DDS file.
const magic = "DDS "

var le = binary.LittleEndian

// header is the magic and DDS_HEADER.
type header struct {
	Magic                [4]byte
	Size, Flags          uint32
	Height, Width, Pitch uint32
	Depth, Mips          uint32
	Notes                [11]uint32 // reserved; tools sign here
	Pixel                pixelFormat
	Caps, Caps2          uint32
	MoreCaps             [3]uint32
}

// pixelFormat is DDS_PIXELFORMAT.
type pixelFormat struct {
	Size, Flags uint32
	FourCC      [4]byte
	Bits        uint32
	Masks       [4]uint32 // red, green, blue, alpha
}

// extension is DDS_HEADER_DXT10, which follows the header where the FourCC is "DX10".
type extension struct {
	Format, Dimension, Flags, ArraySize, AlphaMode uint32
}

const (
	headerSize      = 124
	pixelFormatSize = 32
	extendedFourCC  = "DX10"

	flagsRequired  = 0x1007 // caps, height, width and pixel format
	flagPitch      = 0x8
	flagMips       = 0x20000
	flagLinearSize = 0x80000
	flagDepth      = 0x800000

	pixelHasAlpha           = 0x1
	pixelAlphaOnly          = 0x2
	pixelFourCC             = 0x4
	pixelIndexed            = 0x20
	pixelIndexedFew         = 0x1808 // with slots of 1, 2 or 4 bits
	pixelRGB                = 0x40
	pixelYUV                = 0x200
	pixelLuminance          = 0x20000
	pixelSigned             = 0x80000
	pixelSignedAndLuminance = 0x40000
	pixelToolFlags          = 0xC0000000 // NVIDIA's tools mark sRGB and normal maps with these

	capsComplex = 0x8
	capsTexture = 0x1000
	capsMips    = 0x400000

	caps2Cube   = 0x200
	caps2Faces  = 0xFC00
	caps2Volume = 0x200000

	dimension1D  = 2
	dimension2D  = 3
	dimension3D  = 4
	extendedCube = 0x4

	alphaModeBits      = 0x7
	alphaStraight      = 1
	alphaPremultiplied = 2
	alphaOpaque        = 3
)
