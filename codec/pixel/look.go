package pixel

import (
	"image"
	"math"
	"slices"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// Look holds the choices needed to display a surface.
type Look struct {
	Palette  int     // which of an indexed surface's palettes
	Exposure float64 // in stops, for float formats
	Levels   Levels
	// RollOff brings a float's highlights under 1, where they would be clipped.
	RollOff bool
}

// Light returns the linear light that an sRGB value from 0 to 1 stands for.
func Light(value float64) float64 { return deep.LightOfSRGB(value) }

// Levels are the numbers, as Numbers gives them, that show as black and as white. They apply after the exposure,
// and to alpha only in a format that has nothing else. The zero value is the format's Span.
type Levels struct{ Black, White float64 }

// Span returns the levels that a surface is shown with unless others are chosen.
func Span(s *surface.Surface) Levels {
	switch format := s.Format; {
	case format.Float() && s.Tone == surface.Signed:
		return Levels{-1, 1}
	case format.Float():
		return Levels{0, 1}
	case format.Deep() || format.Numeric():
		least, greatest := deep.Span(format.Fields()[0])
		return Levels{least, greatest}
	}
	return Levels{0, 255}
}

// shares returns the look's levels as values of a deep.Pixel.
func (l Look) shares(s *surface.Surface) (black, white float64) {
	span := Span(s)
	switch {
	case l.Levels.Black == l.Levels.White && s.Format.Float():
		return span.Black, span.White
	case l.Levels.Black == l.Levels.White:
		return 0, 1
	case s.Format.Float():
		return l.Levels.Black, l.Levels.White
	}
	return (l.Levels.Black - span.Black) / (span.White - span.Black), (l.Levels.White - span.Black) / (span.White - span.Black)
}

// toner returns what happens to the colours of s on their way to another format.
func (l Look) toner(s *surface.Surface, to surface.Format) func(pixels []deep.Pixel) {
	gain, lift, curve := 1.0, 0.0, func([]deep.Pixel) {}
	switch from := s.Format; {
	case from.Float() && to.Float():
		gain = math.Exp2(l.Exposure)
	case from.Float():
		black, white := l.shares(s)
		if gain, lift = math.Exp2(l.Exposure)/(white-black), -black/(white-black); s.Tone == surface.Light {
			curve = deep.FromLight
		}
	case to.Float() && s.Tone == surface.Light:
		curve = deep.ToLight
	case to.Float() && s.Tone == surface.Signed:
		gain, lift = 2, -1
	}
	if gain == 1 && lift == 0 && !l.RollOff {
		return curve
	}
	return func(pixels []deep.Pixel) {
		gain, lift := float32(gain), float32(lift)
		for i := range pixels {
			for c := range 3 {
				v := float32(pixels[i][c]*gain) + lift
				if l.RollOff && v > 0 {
					v = 1 - 1/(1+v)
				}
				pixels[i][c] = v
			}
		}
		curve(pixels)
	}
}

// stretcher applies the levels to RGBA pixels that s has decoded to. It is nil if they change nothing.
func (l Look) stretcher(s *surface.Surface) func(rgba []byte) {
	black, white := l.shares(s)
	if black == 0 && white == 1 {
		return nil
	}
	var table [256]byte
	for v := range table {
		table[v] = byte(deep.ToByte(float32((float64(v)/255 - black) / (white - black))))
	}
	first, end := 0, 3
	if s.Format.Channels() == surface.A {
		first, end = 3, 4
	}
	return func(rgba []byte) {
		for p := range slices.Chunk(rgba, 4) {
			for c := first; c < end; c++ {
				p[c] = table[p[c]]
			}
		}
	}
}

// EvenLook returns a look under which 8 bits show the shapes in a deep texture, however bright it is and however little
// of its range it uses. It goes by some rows of a mip in the first layer. Any other texture gets the zero Look.
func EvenLook(s *surface.Surface, mip int) Look {
	const midGrey, mostStretch = 0.25, 64
	if !s.Format.Deep() {
		return Look{}
	}
	values := someColours(s, mip)
	if slices.Sort(values); len(values) == 0 {
		return Look{}
	}
	least, greatest := values[0], values[len(values)-1]
	if firstLit, _ := slices.BinarySearch(values, math.SmallestNonzeroFloat32); s.Format.Float() && s.Format.HasColor() && least >= 0 && greatest > 0 {
		return Look{Exposure: math.Round(math.Log2(midGrey / values[(firstLit+len(values))/2])), RollOff: true}
	}
	span := Span(s)
	return Look{Levels: Levels{least, max(greatest, least+(span.White-span.Black)/mostStretch)}}
}

// HasNegatives reports whether some rows of a float texture have colours that are below 0 by more than a filter's overshoot.
func HasNegatives(s *surface.Surface) bool {
	return slices.ContainsFunc(someColours(s, 0), func(v float64) bool { return v < -0.02 })
}

// someColours returns the finite numbers in the colour channels of some rows of each face.
func someColours(s *surface.Surface, mip int) (values []float64) {
	const rows, mostColumns = 16, 256
	width, height, _ := s.Level(mip)
	channels := s.Format.Channels()
	for i := range rows * s.Faces() {
		y := i % rows * (height - 1) / (rows - 1)
		row := Numbers(s, surface.Plane{Face: surface.Face(i / rows), Mip: mip}, image.Rect(0, y, width, y+1))
		for x := 0; x < width; x += width/mostColumns + 1 {
			for c, v := range row[x][:3] {
				if channels>>c&1 != 0 && math.Abs(v) <= math.MaxFloat32 {
					values = append(values, v)
				}
			}
		}
	}
	return values
}
