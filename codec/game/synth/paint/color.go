package paint

import (
	"image/color"
	"math"
)

// Color is sRGB with straight alpha. Each value runs from 0 to 1, and is clipped only when it is stored.
type Color struct{ R, G, B, A float64 }

// The colours of light and shadow.
var (
	White = Hex(0xFFFFFF)
	Black = Hex(0x000000)
)

// Hex returns the opaque colour 0xRRGGBB.
func Hex(rgb uint32) Color {
	return Color{float64(rgb>>16&255) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255, 1}
}

// Mix blends towards another colour, by a fraction clamped to 0..1.
func (c Color) Mix(to Color, share float64) Color {
	t := Clamp(share)
	return Color{Lerp(c.R, to.R, t), Lerp(c.G, to.G, t), Lerp(c.B, to.B, t), Lerp(c.A, to.A, t)}
}

// Lit scales the brightness.
func (c Color) Lit(by float64) Color { return Color{c.R * by, c.G * by, c.B * by, c.A} }

// Faded scales the alpha.
func (c Color) Faded(by float64) Color {
	c.A *= Clamp(by)
	return c
}

// NRGBA rounds to 8 bits.
func (c Color) NRGBA() color.NRGBA {
	level := func(v float64) uint8 { return uint8(math.Round(Clamp(v) * 255)) }
	return color.NRGBA{R: level(c.R), G: level(c.G), B: level(c.B), A: level(c.A)}
}

func (c Color) over(under Color) Color {
	alpha := c.A + under.A*(1-c.A)
	if alpha <= 0 {
		return under
	}
	mixed := under.Mix(c, c.A/alpha)
	mixed.A = alpha
	return mixed
}

// Ramp interpolates between two or more evenly spaced colours, for t from 0 to 1.
func Ramp(t float64, stops ...uint32) Color {
	at := Clamp(t) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return Hex(stops[i]).Mix(Hex(stops[i+1]), at-float64(i))
}

// Clamp limits v to 0..1.
func Clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

// Lerp interpolates linearly from a to b.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Step is smoothstep: it eases from 0 to 1 as v goes from one edge to the other. The edges may be in either order.
func Step(from, to, v float64) float64 {
	t := Clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}

// Glow is a bell curve of that radius, which is 1 at distance 0.
func Glow(distance, radius float64) float64 {
	return math.Exp(-distance * distance / (radius * radius))
}

// Wrap returns v modulo period, never negative.
func Wrap(v, period float64) float64 { return v - period*math.Floor(v/period) }
