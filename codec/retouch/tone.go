package retouch

import (
	"math"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// Samples are some pixels of one or several pictures, each with its weight in place of alpha.
type Samples struct {
	pixels    []deep.Pixel
	unbounded bool
}

// Add takes every pixel of a surface in a plain format. With byAlpha, a pixel counts as far as it shows.
func (s *Samples) Add(picture *surface.Surface, byAlpha bool) {
	pixels := make([]deep.Pixel, picture.Pixels())
	codingOf(picture).load(pixels, picture.Data)
	for _, p := range pixels {
		if p[3] = deep.Clip(p[3]); !byAlpha {
			p[3] = 1
		}
		if sum := p[0] + p[1] + p[2]; p[3] > 0 && sum-sum == 0 { // it is a number
			s.pixels = append(s.pixels, p)
		}
	}
	s.unbounded = picture.Format.Float()
}

// tone is a mean colour, and the standard deviation of brightness.
type tone struct {
	mean     [3]float64
	contrast float64
}

// toneAfter returns the tone that the samples have after a match.
func (s *Samples) toneAfter(m Match) (t tone) {
	var weights, brightness, squares float64
	for _, p := range s.pixels {
		p = m.of(p, s.unbounded)
		weight, luma := float64(p[3]), float64(p.Luma())
		weights, brightness, squares = weights+weight, brightness+float64(weight*luma), squares+float64(weight*luma*luma)
		for c := range t.mean {
			t.mean[c] += float64(weight * float64(p[c]))
		}
	}
	for c := range t.mean {
		t.mean[c] /= weights
	}
	brightness /= weights
	t.contrast = math.Sqrt(max(squares/weights-float64(brightness*brightness), 0))
	return t
}

// Match changes a picture's tone. One gain serves all three colours, so that hues keep their relations. The zero value changes nothing.
type Match struct {
	extraGain float32
	lift      [3]float32
}

func (m Match) of(p deep.Pixel, unbounded bool) deep.Pixel {
	for c, lift := range m.lift {
		if p[c] += float32(p[c]*m.extraGain) + lift; !unbounded {
			p[c] = deep.Clip(p[c])
		}
	}
	return p
}

// MatchOf returns the match that gives a picture the tone of another.
func MatchOf(picture, other *Samples) (m Match) {
	// More gain would only bring out the noise of a flat picture. Each round makes up for what the last has clipped.
	const mostGain, rounds = 8, 4
	if len(picture.pixels) == 0 || len(other.pixels) == 0 {
		return m
	}
	wanted := other.toneAfter(Match{})
	for range rounds {
		now, gain := picture.toneAfter(m), 1+float64(m.extraGain)
		by := 1.0
		if now.contrast > 1e-4 {
			by = min(wanted.contrast/now.contrast, mostGain/gain)
		}
		m.extraGain = float32(float64(gain*by) - 1)
		for c := range m.lift {
			m.lift[c] = float32(float64((float64(m.lift[c])-now.mean[c])*by) + wanted.mean[c])
		}
	}
	return m
}
