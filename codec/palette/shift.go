package palette

import (
	"image/color"
	"math"
)

// Shift is a hue, saturation and lightness adjustment. The zero value changes nothing.
type Shift struct {
	// Hue is in degrees, from red towards green.
	Hue int
	// Saturation is the change in percent: -100 gives grey, and grey stays grey.
	Saturation int
	// Lightness is the percentage to blend towards white or, if negative, towards black.
	Lightness int
}

// Apply returns the adjusted colour, with the same alpha.
func (s Shift) Apply(c color.NRGBA) color.NRGBA {
	hue, saturation, lightness := toHSL(c)
	saturation = min(max(saturation*(1+float64(s.Saturation)/100), 0), 1)
	chroma := saturation * (1 - math.Abs(2*lightness-1))
	share, goal := min(math.Abs(float64(s.Lightness))/100, 1), 0.0
	if s.Lightness > 0 {
		goal = 1
	}
	// A channel is at its maximum within 60° of its own hue, and at its minimum from 120° on.
	channel := func(own float64) uint8 {
		distance := math.Abs(math.Remainder(hue+float64(s.Hue)-own, 360))
		value := lightness + chroma*(min(max(2-distance/60, 0), 1)-0.5)
		return uint8(math.Round(255 * (value + (goal-value)*share)))
	}
	return color.NRGBA{R: channel(0), G: channel(120), B: channel(240), A: c.A}
}

func toHSL(c color.NRGBA) (hue, saturation, lightness float64) {
	r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	high, low := max(r, g, b), min(r, g, b)
	chroma, lightness := high-low, (high+low)/2
	switch high {
	case low:
		return 0, 0, lightness
	case r:
		hue = 60 * (g - b) / chroma
	case g:
		hue = 120 + 60*(b-r)/chroma
	default:
		hue = 240 + 60*(r-g)/chroma
	}
	return hue, chroma / (1 - math.Abs(2*lightness-1)), lightness
}
