package resample

import (
	"math"
	"slices"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// arithmetic is how a filter averages pixels, which it holds unrounded as P. A Blending is that for RGBA.
type arithmetic[P any] interface {
	widenRow(dst []P, src []byte)
	narrowRow(dst []byte, src []P)
	// halveRows is the usual case of a mip, 2 × 2 pixels.
	halveRows(dst, upper, lower []P)
	// mix averages pixels. Where none of them shows, their hidden colours count alike.
	mix(pixels []P, weights []uint64) P
}

// deepBlending is the arithmetic for every format but RGBA.
type deepBlending struct {
	from, to       surface.Format
	light, byAlpha bool
}

func (b Blending) deep(from, to surface.Format) deepBlending {
	return deepBlending{from, to, b.curve == lightCurve && !from.Float(), b.byAlpha}
}

// widenRow takes not-a-number as 0 and infinity as a large value, since either would spread through every smaller mip.
func (b deepBlending) widenRow(dst []deep.Pixel, src []byte) {
	const largest, infinity = 0x71000000, 0x7F800000
	deep.Load(dst, b.from, src)
	if b.light {
		deep.ToLight(dst)
	}
	for i := 0; i < len(dst) && b.from.Float(); i++ {
		for c, v := range &dst[i] {
			switch size := math.Float32bits(v) &^ (1 << 31); {
			case size > infinity:
				dst[i][c] = 0
			case size > largest:
				dst[i][c] = math.Float32frombits(math.Float32bits(v) - size + largest)
			}
		}
	}
}

func (b deepBlending) narrowRow(dst []byte, src []deep.Pixel) {
	if !b.light {
		deep.Store(dst, b.to, src)
		return
	}
	var buffer [64]deep.Pixel
	for run := range slices.Chunk(src, len(buffer)) {
		curved := buffer[:copy(buffer[:], run)]
		deep.FromLight(curved)
		deep.Store(dst, b.to, curved)
		dst = dst[b.to.RowBytes(len(run)):]
	}
}

func (b deepBlending) halveRows(dst, upper, lower []deep.Pixel) {
	for x := range dst {
		p, q, r, s := &upper[2*x], &upper[2*x+1], &lower[2*x], &lower[2*x+1]
		if b.byAlpha && (p[3] != q[3] || p[3] != r[3] || p[3] != s[3]) {
			dst[x] = b.mix([]deep.Pixel{*p, *q, *r, *s}, []uint64{1, 1, 1, 1})
			continue
		}
		for c := range dst[x] {
			dst[x][c] = (p[c] + q[c] + (r[c] + s[c])) / 4
		}
	}
}

func (b deepBlending) mix(pixels []deep.Pixel, weights []uint64) deep.Pixel {
	var red, green, blue, alpha, colourWeight, total float64
	for i := range pixels {
		p, weight := &pixels[i], float64(int64(weights[i]))
		alpha, total = alpha+float64(weight*float64(p[3])), total+weight
		if b.byAlpha {
			weight = float64(weight * float64(max(p[3], hiddenAlpha/256)))
		}
		red, green, blue = red+float64(weight*float64(p[0])), green+float64(weight*float64(p[1])), blue+float64(weight*float64(p[2]))
		colourWeight += weight
	}
	return deep.Pixel{float32(red / colourWeight), float32(green / colourWeight), float32(blue / colourWeight), float32(alpha / total)}
}
