// Package deep reads and writes the pixels of any plain format as floats, by the format's table of fields.
// Results are the same on every CPU: a product is converted before it is added, which forbids a fused multiply-add.
package deep

import (
	"encoding/binary"
	"math"

	"texsmith/codec/surface"
)

var le = binary.LittleEndian

// Pixel is red, green, blue and alpha. A float has its own value. Other numbers run from 0 for their least to 1 for their greatest.
type Pixel [4]float32

// Working returns the format in which pixels of a format are filtered and mixed without loss.
func Working(format surface.Format) surface.Format {
	switch {
	case format.Float():
		return surface.RGBA32F
	case format.Deep():
		return surface.RGBA16
	}
	return surface.RGBA
}

// Load fills dst from the start of src. Grey goes to all three colours. A channel that is not stored is zero, or opaque.
func Load(dst []Pixel, format surface.Format, src []byte) { LoadBetween(dst, format, src, 0, 1) }

// LoadBetween is Load with the colours of a format that has no floats stretched, so that black becomes 0 and white 1.
// That comes before they are rounded to a float32, which could not tell small 32-bit integers apart.
func LoadBetween(dst []Pixel, format surface.Format, src []byte, black, white float64) {
	fields, size := format.Fields(), format.BlockBytes()
	switch { // the commonest formats take one pass, and not one for each field
	case format == surface.RGBA32F:
		for i := range dst {
			p := (*[16]byte)(src[16*i:])
			dst[i] = Pixel{single(p[:]), single(p[4:]), single(p[8:]), single(p[12:])}
		}
		return
	case format == surface.RGBA16F:
		for i := range dst {
			p := le.Uint64(src[8*i:])
			dst[i] = Pixel{FromHalf(uint16(p)), FromHalf(uint16(p >> 16)), FromHalf(uint16(p >> 32)), FromHalf(uint16(p >> 48))}
		}
		return
	case format == surface.RGBA && black == 0 && white == 1:
		for i := range dst {
			p := le.Uint32(src[4*i:])
			dst[i] = Pixel{ofByte[byte(p)], ofByte[byte(p>>8)], ofByte[byte(p>>16)], ofByte[p>>24]}
		}
		return
	case fields[0].Number == surface.Mantissa:
		loadShared(dst, format, src)
		return
	}
	for c, f := range fields {
		switch c &= 3; {
		case f.Bits > 0 && c == 3:
			loadField(dst, c, f, src, size, 0, 1)
		case f.Bits > 0:
			loadField(dst, c, f, src, size, black, white)
		case c < 3 && !format.HasColor() && c > 0:
			for i := range dst {
				dst[i][c] = dst[i][0]
			}
		default:
			absent := float32(0)
			if c == 3 {
				absent = 1
			} else if fields[0].Signed() {
				absent = 0.5
			}
			for i := range dst {
				dst[i][c] = absent
			}
		}
	}
}

var ofByte = func() (values [256]float32) {
	for v := range values {
		values[v] = float32(v) / 255
	}
	return values
}()

func single(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }

// window finds a field in the four bytes or fewer that hold it.
type window struct {
	start, bytes int
	shift, mask  uint32
}

func windowOf(f surface.Field, pixelBytes int) window {
	w := window{f.Shift / 8, f.Bits / 8, 0, 1<<f.Bits - 1}
	if f.Shift%8 != 0 || f.Bits%8 != 0 {
		w.start, w.bytes, w.shift = 0, pixelBytes, uint32(f.Shift)
	}
	return w
}

func (w window) get(pixels []byte, at int) uint32 {
	switch at += w.start; w.bytes {
	case 1:
		return uint32(pixels[at])
	case 2:
		return uint32(le.Uint16(pixels[at:at+2])) >> (w.shift & 31) & w.mask
	}
	return le.Uint32(pixels[at:at+4]) >> (w.shift & 31) & w.mask
}

// add puts a value where there are zeros.
func (w window) add(pixels []byte, at int, value uint32) {
	switch at, value = at+w.start, value<<(w.shift&31); w.bytes {
	case 1:
		pixels[at] = byte(value)
	case 2:
		le.PutUint16(pixels[at:at+2], le.Uint16(pixels[at:at+2])|uint16(value))
	default:
		le.PutUint32(pixels[at:at+4], le.Uint32(pixels[at:at+4])|value)
	}
}

// scale counts a whole number's steps from its least value. A signed fraction has two codes for -1, and only the higher is written.
type scale struct{ sign, least, steps, leastWritten uint32 }

func scaleOf(f surface.Field) scale {
	s := scale{steps: 1<<f.Bits - 1}
	if f.Signed() {
		s.sign = 1 << (f.Bits - 1)
	}
	if f.Number == surface.SignedFraction {
		s.leastWritten = 1
	}
	// At 16 bits both codes count, so that each has a value of its own in the working format despite a float32's rounding.
	if f.Number == surface.SignedFraction && f.Bits < 16 {
		s.least, s.steps = 1, s.steps-1
	}
	return s
}

func loadField(dst []Pixel, c int, f surface.Field, src []byte, size int, black, white float64) {
	w := windowOf(f, size)
	switch c &= 3; {
	case f.Number != surface.Float:
		s := scaleOf(f)
		origin, step := float64(s.least)+float64(black*float64(s.steps)), 1/(float64(s.steps)*(white-black))
		for i := range dst {
			dst[i][c] = float32((float64(max(w.get(src, i*size)^s.sign, s.least)) - origin) * step)
		}
	case f.Bits == 32:
		for i := range dst {
			dst[i][c] = single(src[i*size+w.start:])
		}
	default:
		missing := uint(max(15-f.Bits, 0)) & 15
		for i := range dst {
			dst[i][c] = FromHalf(uint16(w.get(src, i*size) << missing))
		}
	}
}

// Store writes the nearest values that a format holds to the start of dst. One without colour gets the pixels' brightness.
func Store(dst []byte, format surface.Format, src []Pixel) {
	fields, size := format.Fields(), format.BlockBytes()
	switch {
	case format == surface.RGBA32F:
		for i := range src {
			p, out := &src[i], (*[16]byte)(dst[16*i:])
			le.PutUint64(out[:], uint64(math.Float32bits(p[0]))|uint64(math.Float32bits(p[1]))<<32)
			le.PutUint64(out[8:], uint64(math.Float32bits(p[2]))|uint64(math.Float32bits(p[3]))<<32)
		}
		return
	case format == surface.RGBA:
		for i := range src {
			p := &src[i]
			le.PutUint32(dst[4*i:], ToByte(p[0])|ToByte(p[1])<<8|ToByte(p[2])<<16|ToByte(p[3])<<24)
		}
		return
	case format == surface.RGBA16F:
		for i := range src {
			p := &src[i]
			le.PutUint64(dst[8*i:], uint64(toSmallFloat(p[0], 16)|toSmallFloat(p[1], 16)<<16)|uint64(toSmallFloat(p[2], 16)|toSmallFloat(p[3], 16)<<16)<<32)
		}
		return
	case fields[0].Number == surface.Mantissa:
		storeShared(dst, format, src)
		return
	}
	clear(dst[:size*len(src)])
	for c, f := range fields {
		if f.Bits == 0 {
			continue
		}
		w, s, grey := windowOf(f, size), scaleOf(f), c == 0 && !format.HasColor()
		for i := range src {
			v := src[i][c&3]
			if grey {
				v = src[i].Luma()
			}
			switch {
			case f.Number != surface.Float:
				w.add(dst, i*size, max(uint32(float64(float64(Clip(v))*float64(s.steps))+0.5)+s.least, s.leastWritten)^s.sign)
			case f.Bits == 32:
				w.add(dst, i*size, math.Float32bits(v))
			default:
				w.add(dst, i*size, toSmallFloat(v, f.Bits))
			}
		}
	}
}

// Luma returns the brightness by the weights of BT.709. A grey stays as it is.
func (p *Pixel) Luma() float32 {
	if same := math.Float32bits(p[1]); math.Float32bits(p[0]) == same && math.Float32bits(p[2]) == same {
		return p[1]
	}
	return float32(0.2126*p[0]) + float32(0.7152*p[1]) + float32(0.0722*p[2])
}

// Clip keeps a value from 0 to 1. Not-a-number is 0.
func Clip(v float32) float32 {
	// Floats sort as their bits do, and comparing those needs no branch.
	const one = 0x3F800000
	bits := math.Float32bits(v)
	clipped := min(bits, one)
	if bits > infinity {
		clipped = 0
	}
	return math.Float32frombits(clipped)
}

// ToByte clips and rounds a value.
func ToByte(v float32) uint32 { return uint32(int32(float32(Clip(v)*255) + 0.5)) }

// Numbers fills dst with the stored numbers of pixels in a plain format: floats, or whole numbers with their signs.
func Numbers(dst [][4]float64, format surface.Format, src []byte) {
	if format.Float() {
		pixels := make([]Pixel, len(dst))
		Load(pixels, format, src)
		for i, p := range pixels {
			dst[i] = [4]float64{float64(p[0]), float64(p[1]), float64(p[2]), float64(p[3])}
		}
		return
	}
	for c, f := range format.Fields() {
		w, sign := windowOf(f, format.BlockBytes()), scaleOf(f).sign
		for i := 0; i < len(dst) && f.Bits > 0; i++ {
			dst[i][c] = float64(w.get(src, i*format.BlockBytes())^sign) - float64(sign)
		}
	}
}

// Span returns the whole numbers that a field has for 0 and for 1.
func Span(f surface.Field) (least, greatest float64) {
	s := scaleOf(f)
	least = float64(s.least) - float64(s.sign)
	return least, least + float64(s.steps)
}
