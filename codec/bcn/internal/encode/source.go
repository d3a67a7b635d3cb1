package encode

import "encoding/binary"

// Source is RGBA pixels, or RGBA32F for BC6H, in which every block is whole: those outside the picture repeat ones inside.
// A block is known by where it starts in Pix, and is never copied on its way into a lane.
type Source struct {
	Pix                []byte
	Stride, PixelBytes int
}

const (
	alphaMask  = 0xff000000
	colourMask = 0x00ffffff
)

func (s *Source) pixel(at, i int) uint32 {
	return binary.LittleEndian.Uint32(s.Pix[at+i/4*s.Stride+i%4*4:])
}

// bits returns the bits that differ between a block's pixels, and those that are set in every one.
func (s *Source) bits(at int) (varying, every uint32) {
	le, pix, stride := binary.LittleEndian, s.Pix, s.Stride
	row := func(at int) (left, right uint64) {
		four := (*[16]byte)(pix[at : at+16 : at+16])
		return le.Uint64(four[:]), le.Uint64(four[8:])
	}
	a, b := row(at)
	c, d := row(at + stride)
	or, and := a|b|c|d, a&b&c&d
	a, b = row(at + 2*stride)
	c, d = row(at + 3*stride)
	or, and = or|a|b|c|d, and&a&b&c&d
	every = uint32(and & (and >> 32))
	return uint32(or|or>>32) ^ every, every
}

// holes has a bit for each pixel whose alpha is under 128.
func (s *Source) holes(at int) (holes uint16) {
	for i := range 16 {
		holes |= uint16(^s.pixel(at, i)>>31) << i
	}
	return holes
}

// nibbleAlpha is the first half of a BC2 block.
func (s *Source) nibbleAlpha(at int) (nibbles uint64) {
	for i := range 16 {
		nibbles |= uint64((s.pixel(at, i)>>24+8)/17) << (4 * i)
	}
	return nibbles
}
