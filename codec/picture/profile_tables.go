package picture

import (
	"math"
	"sync"

	"texsmith/codec/internal/deep"
)

// The library takes far too long for each pixel, so it is sampled into tables. They hold linear light, not yet clipped,
// which is smooth where sRGB's values have a kink at the edge of the gamut.

// light is a colour in linear light with sRGB's primaries. Outside the gamut it passes 0 or 1.
type light [3]float64

// levelOfLight applies the sRGB curve, and gives a value from 0 to 255.
func levelOfLight(v float64) float64 { return 255 * deep.SRGBOfLight(v) }

// A word of packed light has three fields, so that one addition serves all channels. The top 16 bits of each count
// steps of 1/lightSteps from darkest, and the rest are a fraction.
const (
	fieldBits, fractionBits = 21, 5
	lightSteps              = 1 << 13
	darkest, brightest      = -3.5, 4.49
)

// pack rounds each channel times scale. A negative one borrows from the next field, until a sum makes up for it.
func (l light) pack(scale float64) (word uint64) {
	for c, v := range l {
		word += uint64(int64(math.Round(v*scale))) << (fieldBits * c)
	}
	return word
}

// levels has the sRGB value for the top 16 bits of a field.
type levels [1 << 16]byte

var levelOfField = sync.OnceValue(func() *levels {
	const black int = -darkest * lightSteps
	table := new(levels)
	for step := range lightSteps {
		table[black+step] = byte(levelOfLight((float64(step)+0.5)/lightSteps) + 0.5)
	}
	for i := black + lightSteps; i < len(table); i++ {
		table[i] = 255
	}
	return table
})

// pixel returns packed light as a little-endian word of RGBA, with the alpha of another.
func (l *levels) pixel(word uint64, like uint32) uint32 {
	return uint32(l[uint16(word>>fractionBits)]) | uint32(l[uint16(word>>(fieldBits+fractionBits))])<<8 |
		uint32(l[uint16(word>>(2*fieldBits+fractionBits))])<<16 | like&0xFF000000
}

// srgbSlack is how many levels a profile may be off and still count as sRGB. The smallest sRGB profiles have coarse curves.
const srgbSlack = 1.5

// greyConverter returns nil for sRGB's own curve.
func greyConverter(lightOf func(v int) float64) func(dst, src []byte) {
	var table [256]byte
	isSRGB := true
	for v := range table {
		level := levelOfLight(lightOf(v))
		table[v], isSRGB = byte(level+0.5), isSRGB && math.Abs(level-float64(v)) <= srgbSlack
	}
	if isSRGB {
		return nil
	}
	return func(dst, src []byte) {
		for i := 0; i < len(src); i += 4 {
			*(*[4]byte)(dst[i:]) = [4]byte{table[src[i]], table[src[i+1]], table[src[i+2]], src[i+3]}
		}
	}
}

// probe is a colour with the light that a profile gives it.
type probe struct {
	colour [3]int
	light
}

// colourConverter returns nil for sRGB.
func colourConverter(lightOf func(colour [3]int) light) func(dst, src []byte) {
	var probes []probe
	values := []int{0, 12, 40, 80, 128, 170, 215, 255}
	for i := range len(values) * len(values) * len(values) {
		colour := [3]int{values[i%len(values)], values[i/len(values)%len(values)], values[i/len(values)/len(values)]}
		probes = append(probes, probe{colour, lightOf(colour)})
	}
	if areSRGB(probes) {
		return nil
	}
	if sums := newChannelSums(lightOf); sums != nil && sums.match(probes) {
		return sums.convert
	}
	return newColourGrid(lightOf).convert
}

// areSRGB allows for primaries that were rounded differently, which shows in the dark channels of a bright colour.
func areSRGB(probes []probe) bool {
	const primarySlack = 0.003
	for _, p := range probes {
		for c, got := range p.light {
			offInLight := math.Abs(got-deep.LightOfSRGB(float64(p.colour[c])/255)) / max(p.light[0], p.light[1], p.light[2], 1e-9)
			if !(math.Abs(levelOfLight(got)-float64(p.colour[c])) <= srgbSlack || offInLight <= primarySlack) {
				return false
			}
		}
	}
	return true
}

// channelSums has the packed light that each value of each channel adds. That describes a profile of curves and a matrix.
type channelSums [3][256]uint64

// newChannelSums returns nil if a sum might not fit its field.
func newChannelSums(lightOf func([3]int) light) *channelSums {
	const scale = lightSteps << fractionBits
	sums, black := new(channelSums), lightOf([3]int{})
	least, most := black, black
	for channel := range sums {
		var low, high light
		for v := range sums[channel] {
			var colour [3]int
			colour[channel] = v
			added := lightOf(colour)
			for c := range added {
				added[c] -= black[c]
				low[c], high[c] = min(low[c], added[c]), max(high[c], added[c])
			}
			sums[channel][v] = added.pack(scale)
		}
		for c := range least {
			least[c], most[c] = least[c]+low[c], most[c]+high[c]
		}
	}
	if !(min(least[0], least[1], least[2]) > darkest && max(most[0], most[1], most[2]) < brightest) {
		return nil
	}
	for v := range sums[0] {
		sums[0][v] += light{black[0] - darkest, black[1] - darkest, black[2] - darkest}.pack(scale)
	}
	return sums
}

func (t *channelSums) match(probes []probe) bool {
	for _, p := range probes {
		rgba := []byte{byte(p.colour[0]), byte(p.colour[1]), byte(p.colour[2]), 0}
		t.convert(rgba, rgba)
		for c, want := range p.light {
			if math.Abs(float64(rgba[c])-levelOfLight(want)) > 1 {
				return false
			}
		}
	}
	return true
}

func (t *channelSums) convert(dst, src []byte) {
	levels := levelOfField()
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		p := le.Uint32(src)
		le.PutUint32(dst, levels.pixel(t[0][byte(p)]+t[1][byte(p>>8)]+t[2][byte(p>>16)], p))
	}
}

// colourGrid has the packed light, without a fraction, of every eighth value of each channel and of 255.
type colourGrid [gridSide * gridSide * gridSide]uint64

const gridStep, gridSide = 8, 256/gridStep + 1

func newColourGrid(lightOf func([3]int) light) *colourGrid {
	grid := new(colourGrid)
	value := func(node int) int { return min(node%gridSide*gridStep, 255) }
	for i := range grid {
		l := lightOf([3]int{value(i), value(i / gridSide), value(i / gridSide / gridSide)})
		for c, v := range l {
			l[c] = min(max(v, darkest), brightest) - darkest
		}
		grid[i] = l.pack(lightSteps)
	}
	return grid
}

// convert interpolates within a tetrahedron: it steps along each axis in turn, the one with the greatest weight first.
func (g *colourGrid) convert(dst, src []byte) {
	const whole, weightShift = 1 << fractionBits, 16
	var weights [256]uint32 // above the stride of an axis, so that sorting them takes the strides along
	for v := range weights {
		cell := min(gridStep, 255-v/gridStep*gridStep)
		weights[v] = uint32((v%gridStep*whole+cell/2)/cell) << weightShift
	}
	levels := levelOfField()
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		p := le.Uint32(src)
		red, green, blue := weights[byte(p)]|1, weights[byte(p>>8)]|gridSide, weights[byte(p>>16)]|gridSide*gridSide
		first, last := max(red, green, blue), min(red, green, blue)
		middle := red + green + blue - first - last
		a := uint32(byte(p))/gridStep + (uint32(byte(p>>8))/gridStep+uint32(byte(p>>16))/gridStep*gridSide)*gridSide
		b := a + uint32(uint16(first))
		c := b + uint32(uint16(middle))
		wb, wc, wd := uint64(first>>weightShift), uint64(middle>>weightShift), uint64(last>>weightShift)
		le.PutUint32(dst, levels.pixel(g[a]*(whole-wb)+g[b]*(wb-wc)+g[c]*(wc-wd)+g[c+uint32(uint16(last))]*wd, p))
	}
}
