// Package triple converts rows between pixels of three bytes and of four, eight pixels at a time.
package triple

import "encoding/binary"

var le = binary.LittleEndian

const (
	first  = 0xFFFFFF
	second = first << 32
	opaque = 0xFF000000_FF000000
)

// Narrow fills dst with the pixels of src, without their fourth bytes. dst may start where src does, or before it.
func Narrow(dst, src []byte) {
	for ; len(dst) >= 24 && len(src) >= 32; dst, src = dst[24:], src[32:] {
		two := func(at int) uint64 { return le.Uint64(src[at:])&first | le.Uint64(src[at:])&second>>8 }
		a, b, c, d := two(0), two(8), two(16), two(24)
		le.PutUint64(dst, a|b<<48)
		le.PutUint64(dst[8:], b>>16|c<<32)
		le.PutUint64(dst[16:], c>>32|d<<16)
	}
	for ; len(dst) >= 3; dst, src = dst[3:], src[4:] {
		copy(dst, src[:3])
	}
}

// Widen gives each pixel of src a fourth byte of 255.
func Widen(dst, src []byte) {
	for ; len(src) >= 26 && len(dst) >= 32; dst, src = dst[32:], src[24:] {
		two := func(at int) uint64 { return le.Uint64(src[at:])&first | le.Uint64(src[at:])<<8&second | opaque }
		le.PutUint64(dst, two(0))
		le.PutUint64(dst[8:], two(6))
		le.PutUint64(dst[16:], two(12))
		le.PutUint64(dst[24:], two(18))
	}
	for ; len(src) >= 3; dst, src = dst[4:], src[3:] {
		*(*[4]byte)(dst) = [4]byte{src[0], src[1], src[2], 255}
	}
}
