package retouch

import (
	"math"
	"slices"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// Grading is all that changes each pixel by itself.
type Grading struct {
	Colours
	// Match is what MatchTone comes to for this picture.
	Match  Match
	Invert surface.Channels
}

// Changes reports whether the grading does anything.
func (g Grading) Changes() bool { return g.Colours != Colours{} || g.Invert != 0 }

// For returns a function that changes some pixels in the format and tone of a surface, in place. Any goroutine may call it.
func (g Grading) For(like *surface.Surface) func(band []byte) {
	c, size := codingOf(like), like.Format.BlockBytes()
	if g.Colours == (Colours{}) && c.format.Float() {
		return func(band []byte) { g.invertFloats(band, c) }
	}
	// The curves of bytes are looked up.
	var table [256]deep.Pixel
	for v := range table {
		table[v] = deep.Pixel{float32(v) / 255, float32(v) / 255, float32(v) / 255, float32(v) / 255}
	}
	g.curves(table[:], false)
	return func(band []byte) {
		var room [512]deep.Pixel
		for run := range slices.Chunk(band, size*len(room)) {
			pixels := room[:len(run)/size]
			if c.format == surface.RGBA {
				for i := range pixels {
					p := (*[4]byte)(run[4*i:])
					pixels[i] = deep.Pixel{table[p[0]][0], table[p[1]][1], table[p[2]][2], table[p[3]][3]}
				}
			} else {
				c.load(pixels, run)
				g.curves(pixels, c.format.Float())
			}
			g.apply(pixels, c.format.Float())
			invert(pixels, g.Invert)
			c.store(run, pixels)
		}
	}
}

// invertFloats leaves the other channels exactly as they are, which the way through the curve would not.
func (g Grading) invertFloats(band []byte, c coding) {
	count := len(band) / c.format.BlockBytes()
	stored, inverted := make([]deep.Pixel, count), make([]deep.Pixel, count)
	deep.Load(stored, c.format, band)
	c.load(inverted, band)
	invert(inverted, g.Invert)
	c.store(band, inverted)
	deep.Load(inverted, c.format, band)
	for i := range stored {
		for channel := range 4 {
			if g.Invert>>channel&1 != 0 {
				stored[i][channel] = inverted[i][channel]
			}
		}
	}
	deep.Store(band, c.format, stored)
}

// curves applies the edits that change each colour channel by itself. Unbounded values are not clipped at 1, nor below 0.
func (g Grading) curves(pixels []deep.Pixel, unbounded bool) {
	clip := deep.Clip
	if unbounded {
		clip = func(v float32) float32 { return v }
	}
	if g.MatchTone {
		for i := range pixels {
			pixels[i] = g.Match.of(pixels[i], unbounded)
		}
	}
	if l := g.Levels; l != (Levels{}) {
		black, gain := float32(l.Black)/255, 255/float32(l.White-l.Black)
		eachColour(pixels, func(v float32) float32 {
			if v = clip((v - black) * gain); l.Gamma != 1 && v > 0 {
				return float32(math.Pow(float64(v), 1/l.Gamma))
			}
			return v
		})
	}
	if gain := 1 + float32(g.Contrast)/100; gain != 1 {
		eachColour(pixels, func(v float32) float32 { return clip(0.5 + float32((v-0.5)*gain)) })
	}
}

func invert(pixels []deep.Pixel, channels surface.Channels) {
	for c := range 4 {
		for i := 0; i < len(pixels) && channels>>c&1 != 0; i++ {
			pixels[i][c] = 1 - pixels[i][c]
		}
	}
}
