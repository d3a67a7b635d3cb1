package pixel

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"texsmith/codec/internal/triple"
	"texsmith/codec/surface"
)

// rowFunc converts a run of pixels between RGBA and a stored format.
type rowFunc func(dst, src []byte)

type plainCodec struct{ unpack, pack rowFunc }

var le = binary.LittleEndian

// plainCodecs has quick ways for the plain formats that pictures of 8 bits come in. The others go through package deep.
var plainCodecs = map[surface.Format]plainCodec{
	surface.RGBA:     {copyRow, copyRow},
	surface.BGRA:     {swapRedBlue, swapRedBlue},
	surface.ABGR:     {reverseChannels, reverseChannels},
	surface.ARGB:     {alphaToEnd, alphaToFront},
	surface.RGB:      {triple.Widen, triple.Narrow},
	surface.BGR:      {unpackBGR, packBGR},
	surface.B8:       {unpackGrey, packGrey},
	surface.L8:       {unpackGrey, packGrey},
	surface.A8:       packedCodec(surface.A8),
	surface.L8A8:     {unpackGreyAlpha, packGreyAlpha},
	surface.B5G6R5:   packedCodec(surface.B5G6R5),
	surface.B5G5R5A1: packedCodec(surface.B5G5R5A1),
}

const opaque = 0xFF << 24 // the alpha of a pixel read as a little-endian word

func copyRow(dst, src []byte) { copy(dst, src) }

func swapRedBlue(dst, src []byte) {
	const reds = 0xFF_000000FF
	swap := func(two uint64) uint64 { return two&^(reds|reds<<16) | two&reds<<16 | two>>16&reds }
	for ; len(src) >= 16 && len(dst) >= 16; dst, src = dst[16:], src[16:] {
		le.PutUint64(dst, swap(le.Uint64(src)))
		le.PutUint64(dst[8:], swap(le.Uint64(src[8:])))
	}
	for i := 0; i+4 <= len(src); i += 4 {
		le.PutUint32(dst[i:], uint32(swap(uint64(le.Uint32(src[i:])))))
	}
}

func unpackBGR(dst, src []byte) {
	triple.Widen(dst, src)
	swapRedBlue(dst, dst[:len(src)/3*4])
}

func packBGR(dst, src []byte) {
	var swapped [1024]byte
	for run := range slices.Chunk(src[:len(dst)/3*4], len(swapped)) {
		swapRedBlue(swapped[:], run)
		triple.Narrow(dst[:len(run)/4*3], swapped[:])
		dst = dst[len(run)/4*3:]
	}
}

func reverseChannels(dst, src []byte) {
	for i := 0; i+4 <= len(src); i += 4 {
		le.PutUint32(dst[i:], binary.BigEndian.Uint32(src[i:]))
	}
}

// alphaToEnd turns ARGB into RGBA: all moves down by a byte, and each alpha is put right.
func alphaToEnd(dst, src []byte) {
	for len(src) >= 16 && len(dst) >= 16 {
		const alphas = opaque<<32 | opaque
		a, b := le.Uint64(src), le.Uint64(src[8:])
		le.PutUint64(dst, a>>8&^alphas|a<<24&alphas)
		le.PutUint64(dst[8:], b>>8&^alphas|b<<24&alphas)
		dst, src = dst[16:], src[16:]
	}
	for i := 0; i+4 <= len(src); i += 4 {
		le.PutUint32(dst[i:], bits.RotateLeft32(le.Uint32(src[i:]), -8))
	}
}

func alphaToFront(dst, src []byte) {
	for i := 0; i+4 <= len(src); i += 4 {
		le.PutUint32(dst[i:], bits.RotateLeft32(le.Uint32(src[i:]), 8))
	}
}

func addDeepAlpha(dst, src []byte) {
	for ; len(src) >= 6 && len(dst) >= 8; dst, src = dst[8:], src[6:] {
		le.PutUint64(dst, uint64(le.Uint32(src))|uint64(le.Uint16(src[4:]))<<32|0xFFFF<<48)
	}
}

func dropDeepAlpha(dst, src []byte) {
	for ; len(src) >= 8 && len(dst) >= 6; dst, src = dst[6:], src[8:] {
		le.PutUint32(dst, le.Uint32(src))
		le.PutUint16(dst[4:], le.Uint16(src[4:]))
	}
}

// luma uses the weights of BT.709, scaled to sum to 2¹⁶ so that a grey stays as it is.
func luma(rgb []byte) byte {
	return byte((13933*uint32(rgb[0]) + 46871*uint32(rgb[1]) + 4732*uint32(rgb[2]) + 1<<15) >> 16)
}

func unpackGrey(dst, src []byte) {
	for i, grey := range src {
		le.PutUint32(dst[4*i:], uint32(grey)*0x010101|opaque)
	}
}

func packGrey(dst, src []byte) {
	for i := range dst {
		dst[i] = luma(src[4*i:])
	}
}

func unpackGreyAlpha(dst, src []byte) {
	for i := range len(src) / 2 {
		le.PutUint32(dst[4*i:], uint32(src[2*i])*0x010101|uint32(src[2*i+1])<<24)
	}
}

func packGreyAlpha(dst, src []byte) {
	for i := range len(dst) / 2 {
		dst[2*i], dst[2*i+1] = luma(src[4*i:]), src[4*i+3]
	}
}

// packedCodec is for pixels of one or two bytes.
func packedCodec(format surface.Format) plainCodec {
	size, fields := format.BlockBytes(), *format.Fields()
	var widen [4][]byte
	for c, f := range fields {
		top := 1<<f.Bits - 1
		widen[c] = make([]byte, top+1)
		for v := 1; v <= top; v++ {
			widen[c][v] = byte((v*255 + top/2) / top)
		}
	}
	if fields[3].Bits == 0 {
		widen[3][0] = 255
	}
	return plainCodec{
		unpack: func(dst, src []byte) {
			channel := func(word uint32, c int) uint32 {
				return uint32(widen[c][word>>(fields[c].Shift&31)&uint32(len(widen[c])-1)])
			}
			for i := range len(src) / size {
				word := uint32(src[size*i])
				if size == 2 {
					word = uint32(le.Uint16(src[2*i:]))
				}
				le.PutUint32(dst[4*i:], channel(word, 0)|channel(word, 1)<<8|channel(word, 2)<<16|channel(word, 3)<<24)
			}
		},
		pack: func(dst, src []byte) {
			for i := range len(dst) / size {
				var word uint
				for c, f := range fields {
					word |= (uint(src[4*i+c])*(1<<f.Bits-1) + 127) / 255 << f.Shift
				}
				for b := range size {
					dst[size*i+b] = byte(word >> (8 * b))
				}
			}
		},
	}
}
