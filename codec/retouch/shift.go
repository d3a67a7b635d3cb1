package retouch

import (
	"image/color"
	"math"

	"texsmith/codec/internal/deep"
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
	p := []deep.Pixel{{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}}
	s.apply(p, false)
	return color.NRGBA{R: byte(deep.ToByte(p[0][0])), G: byte(deep.ToByte(p[0][1])), B: byte(deep.ToByte(p[0][2])), A: c.A}
}

// apply changes pixels in place. Where they are unbounded, a colour may be brighter than white.
func (s Shift) apply(pixels []deep.Pixel, unbounded bool) {
	if s.Hue%360 != 0 || s.Saturation != 0 {
		s.turnAndSaturate(pixels, unbounded)
	}
	switch share := float32(s.Lightness) / 100; {
	case share < 0:
		for i := range pixels {
			p := &pixels[i]
			p[0], p[1], p[2] = p[0]*(1+share), p[1]*(1+share), p[2]*(1+share)
		}
	case share > 0:
		lighter := func(v float32) float32 { return v + float32(deep.Clip(1-v)*share) }
		for i := range pixels {
			p := &pixels[i]
			p[0], p[1], p[2] = lighter(p[0]), lighter(p[1]), lighter(p[2])
		}
	}
}

// turnAndSaturate counts hue in sixths of a turn.
func (s Shift) turnAndSaturate(pixels []deep.Pixel, unbounded bool) {
	turn, gain := float32((s.Hue%360+360)%360)/60, 1+float32(s.Saturation)/100
	for i := range pixels {
		p := &pixels[i]
		high, low, hue, rise := p[0], min(p[0], p[1], p[2]), float32(6), p[1]-p[2]
		if p[1] > high {
			high, hue, rise = p[1], 2, p[2]-p[0]
		}
		if p[2] > high {
			high, hue, rise = p[2], 4, p[0]-p[1]
		}
		chroma, room := high-low, high+low
		if !(chroma > 0) {
			continue
		}
		lightness := room / 2
		if !unbounded && room > 1 {
			room = 2 - room
		}
		hue += rise/chroma + turn
		hue -= float32(int(hue/6) * 6)
		if wanted := chroma * gain; wanted <= room || gain <= 1 {
			chroma = wanted
		} else if room > chroma {
			chroma = room
		}
		// A channel is at its maximum within one sixth of its own hue, and at its minimum from two on.
		channel := func(nearness float32) float32 { return lightness + float32(chroma*(deep.Clip(nearness)-0.5)) }
		p[0], p[1], p[2] = channel(abs(hue-3)-1), channel(2-abs(hue-2)), channel(2-abs(hue-4))
	}
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
