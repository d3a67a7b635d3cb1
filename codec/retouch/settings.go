// Package retouch has the everyday edits of a picture: its colours, tiling, normals from heights, and a picture laid over another.
//
// It works on pixels in a plain format, and gives the same bytes on every CPU: as in deep, a product is converted before it is added.
package retouch

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"texsmith/codec/surface"
)

// Settings are the edits of one picture, in the order in which they are made. The zero value changes nothing.
type Settings struct {
	Colours
	Invert surface.Channels
	// Offset moves the picture right and down, and wraps it round.
	Offset   image.Point
	Seamless bool
	// Relief, unless zero, makes normals from the picture's brightness. 1 is a moderate strength.
	Relief float64
	Over   Placement
}

// Colours are the edits that change each pixel's colour by itself.
type Colours struct {
	// MatchTone gives the picture the mean colour and the contrast of the game's original.
	MatchTone bool
	Levels    Levels
	// Contrast is the change in percent of each value's distance from middle grey.
	Contrast int
	Shift
}

// MostRelief is the greatest strength.
const MostRelief = 100

// Validate checks each number's range.
func (s Settings) Validate() error {
	percent := func(name string, value int) error {
		if value < -100 || value > 100 {
			return fmt.Errorf("%s runs from -100 to 100, and cannot be %d", name, value)
		}
		return nil
	}
	switch {
	case s.Hue < -360 || s.Hue > 360:
		return fmt.Errorf("hue runs from -360 to 360, and cannot be %d", s.Hue)
	case !(s.Relief >= 0 && s.Relief <= MostRelief):
		return fmt.Errorf("the strength of normals runs from 0 to %d, and cannot be %g", MostRelief, s.Relief)
	case s.Over.Fade < 0 || s.Over.Fade > 100:
		return fmt.Errorf("opacity runs from 0 to 100, and cannot be %d", 100-s.Over.Fade)
	}
	return cmp.Or(percent("saturation", s.Saturation), percent("lightness", s.Lightness), percent("contrast", s.Contrast))
}

// Scaled returns the settings with their places and sizes in the pixels of another texture. The Placement must have its Size.
func (s Settings) Scaled(from, to surface.Desc) Settings {
	across, down := float64(to.Width)/float64(from.Width), float64(to.Height)/float64(from.Height)
	scaled := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*across)), int(math.Round(float64(p.Y)*down)))
	}
	s.Offset = scaled(s.Offset)
	if size := scaled(s.Over.Size); s.Over.On {
		s.Over.At, s.Over.Size = scaled(s.Over.At), image.Pt(max(size.X, 1), max(size.Y, 1))
	}
	return s
}

// Levels maps Black to 0 and White to 255. A Gamma above 1 then brightens the middle. The zero value changes nothing.
type Levels struct {
	Black, White int
	Gamma        float64
}

// The range of Levels.Gamma.
const (
	LeastGamma = 0.1
	MostGamma  = 10
)

// NewLevels returns the zero value for numbers that change nothing.
func NewLevels(black, white int, gamma float64) Levels {
	if levels := (Levels{black, white, gamma}); levels != (Levels{}).OrFull() {
		return levels
	}
	return Levels{}
}

// OrFull gives the zero value its numbers.
func (l Levels) OrFull() Levels { return cmp.Or(l, Levels{0, 255, 1}) }

// UnmarshalText takes "BLACK,WHITE" or "BLACK,WHITE,GAMMA".
func (l *Levels) UnmarshalText(text []byte) error {
	points, gamma, err := string(text), 1.0, error(nil)
	if fields := strings.Split(points, ","); len(fields) == 3 {
		points = fields[0] + "," + fields[1]
		gamma, err = strconv.ParseFloat(strings.TrimSpace(fields[2]), 64)
	}
	n := numbers(points)
	switch {
	case err != nil || len(n) != 2:
		return fmt.Errorf("%q is not BLACK,WHITE or BLACK,WHITE,GAMMA, such as 16,235 or 0,255,1.2", text)
	case n[0] < 0 || n[0] >= n[1] || n[1] > 255:
		return errors.New("black and white run from 0 to 255, and black must be less than white")
	case !(gamma >= LeastGamma && gamma <= MostGamma):
		return fmt.Errorf("gamma runs from %v to %v", LeastGamma, MostGamma)
	}
	*l = NewLevels(n[0], n[1], gamma)
	return nil
}

// Placement lays the picture on the texture, in place of replacing that.
type Placement struct {
	On bool
	// At is the picture's top left corner, in the texture's pixels. A zero Size is the picture's own.
	At, Size image.Point
	// Fade is 100 less the opacity, in percent.
	Fade int
}

// Area returns where a picture goes.
func (p Placement) Area(picture surface.Desc) image.Rectangle {
	return image.Rectangle{Max: cmp.Or(p.Size, image.Pt(picture.Width, picture.Height))}.Add(p.At)
}

// String returns what UnmarshalText takes.
func (p Placement) String() string {
	return fmt.Sprintf("%d, %d, %d, %d", p.At.X, p.At.Y, p.Size.X, p.Size.Y)
}

// UnmarshalText takes "X,Y" or "X,Y,W,H". It leaves Fade alone.
func (p *Placement) UnmarshalText(text []byte) error {
	switch n := numbers(string(text)); {
	case len(n) == 2:
		p.On, p.At, p.Size = true, image.Pt(n[0], n[1]), image.Point{}
	case len(n) == 4 && n[2] > 0 && n[3] > 0:
		p.On, p.At, p.Size = true, image.Pt(n[0], n[1]), image.Pt(n[2], n[3])
	default:
		return fmt.Errorf("%q is not X,Y or X,Y,W,H in pixels, such as 32,64 or 32,64,128,128", text)
	}
	return nil
}

// ParseOffset reads "X,Y".
func ParseOffset(text string) (image.Point, error) {
	if n := numbers(text); len(n) == 2 {
		return image.Pt(n[0], n[1]), nil
	}
	return image.Point{}, fmt.Errorf("%q is not X,Y in pixels, such as 128,0", text)
}

// numbers reads whole numbers between commas, or returns nil. They are small enough to multiply.
func numbers(text string) (all []int) {
	for field := range strings.SplitSeq(text, ",") {
		n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 20)
		if err != nil {
			return nil
		}
		all = append(all, int(n))
	}
	return all
}
