// Package block decodes single blocks in plain Go, as the specifications describe them.
package block

import "encoding/binary"

// Pixels is a block's pixels row by row, each with red in the lowest byte and alpha in the highest.
type Pixels [16]uint32

const (
	opaque   = 0xff << 24
	greyUnit = 0x010101
)

// BC1 decodes eight bytes. The fourth colour of a three-colour block is transparent black.
func BC1(out *Pixels, data []byte) {
	colours(out, data, binary.LittleEndian.Uint16(data) <= binary.LittleEndian.Uint16(data[2:]), opaque)
}

// BC2 decodes sixteen bytes.
func BC2(out *Pixels, data []byte) {
	colours(out, data[8:], false, 0)
	nibbles := binary.LittleEndian.Uint64(data)
	for i := range out {
		out[i] |= uint32(nibbles&15) * 17 << 24
		nibbles >>= 4
	}
}

// BC3 decodes sixteen bytes.
func BC3(out *Pixels, data []byte) {
	colours(out, data[8:], false, 0)
	addChannel(out, data, unsignedRamp(data), 1<<24)
}

// BC4 decodes eight bytes to opaque grey.
func BC4(out *Pixels, data []byte) {
	fill(out, opaque)
	addChannel(out, data, unsignedRamp(data), greyUnit)
}

// BC4S is BC4 for signed values, where -1 becomes black and 1 white.
func BC4S(out *Pixels, data []byte) {
	fill(out, opaque)
	addChannel(out, data, signedRamp(data), greyUnit)
}

// BC5 decodes sixteen bytes to red and green.
func BC5(out *Pixels, data []byte) {
	fill(out, opaque)
	addChannel(out, data, unsignedRamp(data), 1)
	addChannel(out, data[8:], unsignedRamp(data[8:]), 1<<8)
}

// BC5S is BC5 for signed values. The missing blue is a signed zero, which shows as 128.
func BC5S(out *Pixels, data []byte) {
	fill(out, opaque|128<<16)
	addChannel(out, data, signedRamp(data), 1)
	addChannel(out, data[8:], signedRamp(data[8:]), 1<<8)
}

func fill(out *Pixels, pixel uint32) {
	for i := range out {
		out[i] = pixel
	}
}

func colours(out *Pixels, data []byte, threeColours bool, alpha uint32) {
	bits := binary.LittleEndian.Uint64(data)
	r0, g0, b0 := widen565(uint32(bits))
	r1, g1, b1 := widen565(uint32(bits >> 16))
	palette := [4]uint32{r0 | g0<<8 | b0<<16 | alpha, r1 | g1<<8 | b1<<16 | alpha}
	if threeColours {
		palette[2] = (r0+r1)/2 | (g0+g1)/2<<8 | (b0+b1)/2<<16 | alpha
	} else {
		palette[2] = (2*r0+r1)/3 | (2*g0+g1)/3<<8 | (2*b0+b1)/3<<16 | alpha
		palette[3] = (r0+2*r1)/3 | (g0+2*g1)/3<<8 | (b0+2*b1)/3<<16 | alpha
	}
	bits >>= 32
	for i := range out {
		out[i] = palette[bits&3]
		bits >>= 2
	}
}

func widen565(colour uint32) (r, g, b uint32) {
	r, g, b = colour>>11&31, colour>>5&63, colour&31
	return r<<3 | r>>2, g<<2 | g>>4, b<<3 | b>>2
}

// addChannel looks each pixel's three-bit index up in the ramp, and puts the value in the bytes that unit marks.
func addChannel(out *Pixels, data []byte, ramp [8]uint32, unit uint32) {
	indices := binary.LittleEndian.Uint64(data) >> 16
	for i := range out {
		out[i] |= ramp[indices&7] * unit
		indices >>= 3
	}
}

func unsignedRamp(data []byte) [8]uint32 {
	return interpolate(uint32(data[0]), uint32(data[1]), data[0] > data[1])
}

func signedRamp(data []byte) [8]uint32 {
	// Both -128 and -127 stand for -1.
	unsigned := func(b byte) uint32 { return (uint32(max(int(int8(b)), -127)+127)*255 + 127) / 254 }
	return interpolate(unsigned(data[0]), unsigned(data[1]), int8(data[0]) > int8(data[1]))
}

func interpolate(a, b uint32, sevenths bool) [8]uint32 {
	if sevenths {
		return [8]uint32{a, b, (6*a + b) / 7, (5*a + 2*b) / 7, (4*a + 3*b) / 7, (3*a + 4*b) / 7, (2*a + 5*b) / 7, (a + 6*b) / 7}
	}
	return [8]uint32{a, b, (4*a + b) / 5, (3*a + 2*b) / 5, (2*a + 3*b) / 5, (a + 4*b) / 5, 0, 255}
}
