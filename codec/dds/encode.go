package dds

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"

	"texsmith/codec/surface"
)

// MaxSide is the longest side that Direct3D 11 loads. It also wants the largest mip of a block format to be whole blocks.
const MaxSide = 16384

// Holds reports whether Encode takes such a texture. An array needs a DX10 header, which lacks some formats.
func Holds(d surface.Desc) bool {
	n, ok := findNative(func(n native) bool { return n.format == d.Format })
	return ok && (d.Array == 0 || n.dxgi != nil)
}

// HoldsSRGB reports whether the format has a form for a surface that is marked as sRGB.
func HoldsSRGB(format surface.Format) bool {
	n, _ := findNative(func(n native) bool { return n.format == format })
	_, ok := n.srgbCode()
	return ok
}

// Encode writes a texture's bytes as they are, under a legacy header wherever there is one
// for the format, since more tools read those. Only a DX10 header can say sRGB, or count layers.
func Encode(w io.Writer, s *surface.Surface) error {
	if !Holds(s.Desc) {
		return fmt.Errorf("a DDS cannot hold %s", s.Desc)
	}
	n, _ := findNative(func(n native) bool { return n.format == s.Format })
	h, x := header{Magic: [4]byte([]byte(magic)), Size: headerSize, Pixel: n.pixelFormat()}, extension{}
	if code, ok := n.srgbCode(); ok && s.SRGB {
		h.Pixel, x.Format = native{}.pixelFormat(), code
	} else if s.Array > 0 || n.disputed && n.dxgi != nil {
		h.Pixel = native{}.pixelFormat()
	} else if s.XInAlpha && s.Format == surface.BC3 {
		copy(h.Pixel.FourCC[:], fourCCRXGB)
	}
	setShape(&h, &x, layout{Desc: s.Desc, encoding: encoding{format: s.Format}})
	if err := binary.Write(w, le, h); err != nil {
		return err
	}
	if string(h.Pixel.FourCC[:]) == extendedFourCC {
		x.Format = cmp.Or(x.Format, n.dxgi[0])
		if err := binary.Write(w, le, x); err != nil {
			return err
		}
	}
	_, err := w.Write(s.Data)
	return err
}

// setShape states a layout with no padding, and leaves the headers' other fields alone.
func setShape(h *header, x *extension, l layout) {
	h.Flags = h.Flags&^(flagPitch|flagLinearSize|flagDepth|flagMips) | flagsRequired
	h.Width, h.Height, h.Depth, h.Mips = uint32(l.Width), uint32(l.Height), 0, 0
	h.Caps, h.Caps2 = h.Caps&^(capsComplex|capsMips)|capsTexture, 0
	x.Flags, x.ArraySize = x.Flags&^extendedCube, uint32(l.Layers())
	if x.Dimension != dimension1D || l.Height > 1 || l.Format.Compressed() {
		x.Dimension = dimension2D
	}
	if l.Format.Compressed() {
		h.Flags, h.Pitch = h.Flags|flagLinearSize, uint32(l.Format.PlaneBytes(l.Width, l.Height))
	} else {
		h.Flags, h.Pitch = h.Flags|flagPitch, uint32(l.encoding.rowBytes(l.Width))
	}
	if l.Mips > 1 { // 0 A.D. refuses the flag with a count of 1
		h.Flags, h.Mips, h.Caps = h.Flags|flagMips, uint32(l.Mips), h.Caps|capsComplex|capsMips
	}
	switch l.Kind {
	case surface.Cube:
		h.Caps, h.Caps2, x.Flags = h.Caps|capsComplex, caps2Cube|caps2Faces, x.Flags|extendedCube
	case surface.Volume:
		h.Caps, h.Caps2, x.Dimension = h.Caps|capsComplex, caps2Volume, dimension3D
		h.Flags, h.Depth = h.Flags|flagDepth, uint32(l.Depth)
	}
}

func (n native) pixelFormat() pixelFormat {
	p := pixelFormat{Size: pixelFormatSize, Flags: pixelFourCC}
	switch {
	case n.fourCCs != nil:
		copy(p.FourCC[:], n.fourCCs[0])
		return p
	case n.masks.bits == 0:
		copy(p.FourCC[:], extendedFourCC)
		return p
	case n.masks.bump != 0:
		p.Flags = n.masks.bump
	case n.masks.of[0] == 0:
		p.Flags = pixelAlphaOnly
	case n.masks.grey:
		p.Flags = pixelLuminance
	default:
		p.Flags = pixelRGB
	}
	if n.masks.of[0] != 0 && n.masks.of[3] != 0 && !n.format.Fields()[3].Signed() {
		p.Flags |= pixelHasAlpha
	}
	p.Bits = uint32(n.masks.bits)
	for c, mask := range n.masks.of {
		p.Masks[c] = uint32(mask)
	}
	return p
}
