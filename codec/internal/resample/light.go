package resample

import (
	"math"

	"texsmith/codec/internal/deep"
	"texsmith/codec/usage"
)

// Filters work on 8-bit pixels as 14-bit values: fine enough for the darkest sRGB steps in linear light,
// and small enough that four of them add up in 16 bits.
const (
	wideShift = 6
	wideOne   = 255 << wideShift
	wideMask  = 1<<14 - 1
)

// curve takes stored bytes to the space in which they are averaged, and back.
type curve struct {
	widen  [256]uint16
	narrow [wideMask + 1]byte
	// inLanes is widen for red, green and blue, each at its place in a wide pixel.
	inLanes [3][256]uint64
}

var (
	plainCurve = newCurve(func(v float64) float64 { return v })
	lightCurve = newCurve(deep.LightOfSRGB)
)

func newCurve(toLinear func(float64) float64) *curve {
	var c curve
	wide := func(v float64) int { return int(math.Round(toLinear(v/255) * wideOne)) }
	next := 0
	for v := range 256 {
		c.widen[v] = uint16(wide(float64(v)))
		for channel := range c.inLanes {
			c.inLanes[channel][v] = uint64(c.widen[v]) << (16 * channel)
		}
		for end := min(wide(float64(v)+0.5), len(c.narrow)); next < end; next++ {
			c.narrow[next] = byte(v)
		}
	}
	for ; next < len(c.narrow); next++ {
		c.narrow[next] = 255
	}
	return &c
}

// Blending is how pixels are averaged.
type Blending struct {
	*curve
	byAlpha bool // colour counts as far as it shows
	// Wrap are the axes on which a filter reaches round to the opposite edge.
	Wrap usage.Axes
	// Gentle scales with a filter that never overshoots. Beside a sun, the usual one would leave a black ring.
	Gentle bool
	// sharp leaves the filter as narrow when it shrinks as when it enlarges. It is for halving only.
	sharp bool
}

// Plain averages each channel as it is stored.
func Plain() Blending { return Blending{curve: plainCurve} }

// Colour averages sRGB in linear light.
func Colour() Blending { return Blending{curve: lightCurve} }

// ByAlpha returns the same blending, with colour weighted by alpha or not.
func (b Blending) ByAlpha(weighted bool) Blending {
	b.byAlpha = weighted
	return b
}

// widenRow packs each pixel as four 16-bit lanes, red lowest.
func (c *curve) widenRow(dst []uint64, src []byte) {
	for i := range dst {
		p := le.Uint32(src[4*i:])
		dst[i] = c.inLanes[0][byte(p)] | c.inLanes[1][byte(p>>8)] | c.inLanes[2][byte(p>>16)] | uint64(p>>24)<<(48+wideShift)
	}
}

func (c *curve) narrowRow(dst []byte, src []uint64) {
	for i, p := range src {
		alpha := uint32(p>>48+1<<(wideShift-1)) >> wideShift
		le.PutUint32(dst[4*i:], uint32(c.narrow[p&wideMask])|uint32(c.narrow[p>>16&wideMask])<<8|
			uint32(c.narrow[p>>32&wideMask])<<16|alpha<<24)
	}
}

// average sums wide pixels with integer weights.
type average struct{ r, g, b, alpha, colourWeight, weight uint64 }

func (a *average) add(p, weight uint64, byAlpha bool) {
	a.weight += weight
	a.alpha += weight * (p >> 48)
	if byAlpha {
		weight *= p >> 48
	}
	a.colourWeight += weight
	a.r += weight * (p & wideMask)
	a.g += weight * (p >> 16 & wideMask)
	a.b += weight * (p >> 32 & wideMask)
}

// pixel needs a colourWeight above 0.
func (a *average) pixel() uint64 {
	w := a.colourWeight
	return (a.r+w/2)/w | (a.g+w/2)/w<<16 | (a.b+w/2)/w<<32 | (a.alpha+a.weight/2)/a.weight<<48
}

func (b Blending) mix(pixels, weights []uint64) uint64 {
	const evens = 0xFFFF_0000FFFF // red and blue, with room to add up
	var shown, differ, total, redBlue, greenAlpha uint64
	for i, p := range pixels {
		weight := weights[i]
		shown, differ, total = shown|p>>48*weight, differ|(p^pixels[0]), total+weight
		redBlue, greenAlpha = redBlue+p&evens*weight, greenAlpha+p>>16&evens*weight
	}
	if total == 1<<16 && differ>>48 == 0 { // bilinear weights and one alpha need no division
		const halves = 0x8000_00008000
		return (redBlue+halves)>>16&evens | (greenAlpha+halves)&(evens<<16)
	}
	var sum average
	for i, p := range pixels {
		sum.add(p, weights[i], b.byAlpha && shown != 0)
	}
	return sum.pixel()
}
