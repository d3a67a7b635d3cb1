package deep

import (
	"math"

	"texsmith/codec/surface"
)

// The bits of a float32.
const (
	signBit, infinity = 1 << 31, 0x7F800000
	// rebias is the difference between its exponent and a half's.
	rebias = (127 - 15) << 23
)

// FromHalf widens an IEEE 754 binary16.
func FromHalf(half uint16) float32 {
	sign, rest := uint32(half&0x8000)<<16, uint32(half&0x7FFF)
	switch {
	case rest >= 0x7C00:
		return math.Float32frombits(sign | infinity | rest<<13)
	case rest < 0x400:
		return math.Float32frombits(sign | math.Float32bits(float32(rest)*0x1p-24))
	}
	return math.Float32frombits(sign | (rest<<13 + rebias))
}

// toSmallFloat rounds to a half, or to a float of fewer bits without a sign. A finite value stays finite.
func toSmallFloat(v float32, bits int) uint32 {
	word, mantissa := math.Float32bits(v), uint(min(bits, 15)-5)
	sign, rest, dropped, endless := word>>31<<15, word&^signBit, 23-mantissa, uint32(31)<<mantissa
	switch {
	case rest > infinity:
		return endless | 1<<(mantissa-1)
	case sign != 0 && bits < 16:
		return 0
	case rest == infinity:
		return sign | endless
	case rest < rebias+1<<23:
		// Adding a number whose last bit is worth the smallest step does the rounding.
		magic := uint32(rebias + (dropped+1)<<23)
		return sign | (math.Float32bits(math.Float32frombits(rest)+math.Float32frombits(magic)) - magic)
	}
	return sign | min((rest-rebias+1<<(dropped-1)-1+rest>>dropped&1)>>dropped, endless-1)
}

// Limits returns the least and the greatest finite value of a format, as Pixel has them.
func Limits(format surface.Format) (least, greatest float32) {
	f := format.Fields()[0]
	switch {
	case !format.Float():
		return 0, 1
	case f.Number == surface.Mantissa:
		s := sharingOf(format)
		return 0, float32(float64(s.top) * s.step(s.lastExponent))
	case f.Bits == 32:
		return -math.MaxFloat32, math.MaxFloat32
	case f.Bits == 16:
		least = -FromHalf(0x7BFF)
	}
	return least, FromHalf(0x7C00 - 1<<max(15-f.Bits, 0))
}

// sharing is the layout of three mantissas and their exponent. At the exponent bias, a mantissa counts as itself.
type sharing struct {
	bits, top          uint32
	bias, lastExponent int
}

func sharingOf(format surface.Format) sharing {
	if format == surface.RGBE {
		return sharing{8, 255, 128 + 8, 255}
	}
	return sharing{9, 511, 15 + 9, 31}
}

// step returns what the last bit of a mantissa is worth.
func (s sharing) step(exponent int) float64 {
	return math.Float64frombits(uint64(exponent-s.bias+1023) << 52)
}

func loadShared(dst []Pixel, format surface.Format, src []byte) {
	s := sharingOf(format)
	for i := range dst {
		word := le.Uint32(src[4*i:])
		step := float32(s.step(int(word >> (3 * s.bits & 31))))
		if step < 0x1p-126 { // Radiance's exponent 0 is black, and the next few are too dark for a float32
			step = 0
		}
		dst[i] = Pixel{float32(word&s.top) * step, float32(word>>(s.bits&31)&s.top) * step, float32(word>>(2*s.bits&31)&s.top) * step, 1}
	}
}

func storeShared(dst []byte, format surface.Format, src []Pixel) {
	s := sharingOf(format)
	_, greatest := Limits(format)
	held := func(v float32) float64 {
		if v > 0 {
			return float64(min(v, greatest))
		}
		return 0
	}
	for i := range src {
		r, g, b := held(src[i][0]), held(src[i][1]), held(src[i][2])
		// Half a step more, since a mantissa that would round up past its top needs the next exponent.
		brightest := math.Float64bits(max(r, g, b)) + 1<<(52-s.bits)
		exponent := max(int(brightest>>52)-1023+1+s.bias-int(s.bits), 0)
		mantissa := func(v float64) uint32 { return uint32(float64(v*s.step(2*s.bias-exponent)) + 0.5) }
		le.PutUint32(dst[4*i:], mantissa(r)|mantissa(g)<<s.bits|mantissa(b)<<(2*s.bits)|uint32(exponent)<<(3*s.bits))
	}
}
