package render

import (
	"image"
	"math"
)

// maxAnisotropy is the most samples that one pixel takes, as at a game's highest setting.
const maxAnisotropy = 16

// footprint is where a pixel of the screen falls on a repeating texture, in tiles, and how far the next ones to its right and below do.
type footprint struct{ u, v, dudx, dvdx, dudy, dvdy float64 }

// texel is a filtered red, green, blue and alpha.
type texel struct{ r, g, b, a uint8 }

// sampler filters a repeating picture as OpenGL does with LINEAR_MIPMAP_LINEAR and EXT_texture_filter_anisotropic.
// Like a GPU's, its weights have 8 bits, and it filters alpha apart from the colours.
type sampler struct {
	levels        []mipLevel
	first         int     // the number of levels[0] among the texture's mips
	width, height float64 // of that level
	anisotropic   bool
}

type mipLevel struct {
	pix                   []byte
	stride, width, height uint64
}

// newSampler returns nil for a nil layer.
func newSampler(layer *Layer, anisotropic bool) *sampler {
	if layer == nil {
		return nil
	}
	picture := layer.Picture
	if layer.Detail != nil {
		picture = layer.Detail
	}
	size := picture.Image().Rect.Size()
	s := &sampler{first: picture.shift, width: float64(size.X), height: float64(size.Y), anisotropic: anisotropic}
	for _, level := range picture.levels {
		s.levels = append(s.levels, mipLevelOf(level))
	}
	return s
}

func mipLevelOf(img *image.NRGBA) mipLevel {
	return mipLevel{img.Pix, uint64(img.Stride), uint64(img.Rect.Dx()), uint64(img.Rect.Dy())}
}

// taps says which bilinear samples make up a pixel: count of them along a line, in two neighbouring levels.
type taps struct {
	u, v, stepU, stepV uint32
	count              int
	lod                int // among the sampler's levels, in 256ths
}

// plan returns the taps for a footprint.
func (s *sampler) plan(f *footprint) taps {
	squared := func(du, dv float64) float64 { return du*du*s.width*s.width + dv*dv*s.height*s.height }
	long, short, du, dv := squared(f.dudx, f.dvdx), squared(f.dudy, f.dvdy), f.dudx, f.dvdx
	if short > long {
		long, short, du, dv = short, long, f.dudy, f.dvdy
	}
	count := 1
	if s.anisotropic && long > 1 {
		count = maxAnisotropy
		if long < maxAnisotropy*maxAnisotropy*short {
			count = int(math.Sqrt(long/short)-0.0001) + 1 // rounding errors must not add a sample
		}
	}
	du, dv = du*shares[count+1], dv*shares[count+1]
	back := float64(count-1) / 2
	lod := min(max((log2(long)+1)>>1-logsOfCounts[count], 0), (len(s.levels)-1)<<8)
	return taps{fixed(f.u - back*du), fixed(f.v - back*dv), fixed(du), fixed(dv), count, lod}
}

// sharesTaps reports whether two samplers plan alike.
func (s *sampler) sharesTaps(other *sampler) bool {
	return s.width == other.width && s.height == other.height && len(s.levels) == len(other.levels)
}

func (s *sampler) read(t *taps) texel {
	finer, coarser, between := sumTaps(&s.levels[t.lod>>8], t), uint64(0), uint64(t.lod&255)
	if between != 0 {
		coarser = sumTaps(&s.levels[t.lod>>8+1], t)
	}
	// Two lanes at a time have the room for their weights.
	const halves = 0x0000_ffff_0000_ffff
	redGreen := finer&halves*(256-between) + coarser&halves*between
	blueAlpha := finer>>16&halves*(256-between) + coarser>>16&halves*between
	share := wholeShares[t.count]
	mean := func(sum uint64) uint8 { return uint8((uint64(uint32(sum))*share + 1<<31) >> 32) }
	return texel{mean(redGreen), mean(redGreen >> 32), mean(blueAlpha), mean(blueAlpha >> 32)}
}

// fixed returns a place within a tile, in a form that wraps by itself.
func fixed(tiles float64) uint32 { return uint32(int64(tiles * (1 << 32))) }

// sumTapsGo adds up the taps' samples in one level.
func sumTapsGo(l *mipLevel, t *taps) (sum uint64) {
	u, v := t.u, t.v
	for range t.count {
		left, right, fx := straddle(u, l.width)
		upper, lower, fy := straddle(v, l.height)
		pair := func(row uint64) uint64 {
			return uint64(pixelAt(l.pix, int(row*l.stride+4*left))) | uint64(pixelAt(l.pix, int(row*l.stride+4*right)))<<32
		}
		sum += blendSquare(pair(upper), pair(lower), fx, fy)
		u, v = u+t.stepU, v+t.stepV
	}
	return sum
}

// straddle returns the pixels whose middles lie on either side of a place, and the second's share in 256ths.
func straddle(at uint32, size uint64) (before, after, share uint64) {
	place := (uint64(at)*size+1<<23)>>24 + 128
	after = place >> 8
	if before = after - 1; after == 0 {
		before = size - 1
	}
	if after == size {
		after = 0
	}
	return before, after, place & 255
}

// log2 returns a logarithm in 256ths.
func log2(x float64) int {
	bits := math.Float64bits(x)
	return (int(bits>>52)-1023)<<8 + int(logsOfMantissas[bits>>42&1023])
}

var logsOfMantissas = func() (logs [1024]uint16) {
	for i := range logs {
		logs[i] = uint16(math.Round(256 * math.Log2(1+float64(i)/1024)))
	}
	return logs
}()

// For each count of samples: its logarithm, its reciprocal, and that times 1<<24.
var logsOfCounts, shares, wholeShares = func() (logs [maxAnisotropy + 2]int, shares [maxAnisotropy + 2]float64, whole [maxAnisotropy + 2]uint64) {
	for count := 1; count < len(logs); count++ {
		logs[count], shares[count], whole[count] = log2(float64(count)), 1/float64(count), 1<<24/uint64(count)+1
	}
	return logs, shares, whole
}()
