// Package paint draws the sample games' pictures: shapes, lettering and seeded noise on a canvas.
//
// It does not validate its arguments, which are all constants in the source, and panics on a malformed path.
package paint

import (
	"image"
	"math"
)

// Shader gives the colour at a point.
type Shader func(x, y float64) Color

// Down returns a vertical gradient between two y coordinates.
func Down(top, bottom float64, stops ...uint32) Shader {
	return func(_, y float64) Color { return Ramp((y-top)/(bottom-top), stops...) }
}

// Across is a gradient from left to right.
func Across(left, right float64, stops ...uint32) Shader {
	return func(x, _ float64) Color { return Ramp((x-left)/(right-left), stops...) }
}

// Canvas is a picture that is being painted. It starts transparent.
type Canvas struct {
	width, height int
	pixels        []Color
	scale         float64 // pixels per unit
	origin        Point   // in pixels
	clip          *Shape
}

// New returns a canvas whose units are pixels.
func New(width, height int) Canvas {
	return Canvas{width: width, height: height, pixels: make([]Color, width*height), scale: 1}
}

// At returns a view of the same pixels, with its origin at x, y and its units scaled. It is not clipped.
func (c Canvas) At(x, y, scale float64) Canvas {
	c.origin, c.scale, c.clip = Point{c.origin.X + x*c.scale, c.origin.Y + y*c.scale}, c.scale*scale, nil
	return c
}

// Inside returns a view that paints only within a shape.
func (c Canvas) Inside(s Shape) Canvas {
	c.clip = &s
	return c
}

// Cover paints the whole canvas.
func (c Canvas) Cover(shader Shader) {
	c.Shade(Field(func(_, _ float64) float64 { return -far }), shader)
}

// Shade paints a shape with a shader.
func (c Canvas) Shade(s Shape, shader Shader) { c.lay(s, 0, shader) }

// Fill paints a shape in one colour.
func (c Canvas) Fill(s Shape, colour Color) { c.Soft(s, 0, colour) }

// Soft paints a shape whose edge fades over a distance.
func (c Canvas) Soft(s Shape, blur float64, colour Color) {
	c.lay(s, blur, func(_, _ float64) Color { return colour })
}

// Inked paints a shape with an outline.
func (c Canvas) Inked(s Shape, line float64, ink Color, shader Shader) {
	c.Shade(s.Grown(line), func(x, y float64) Color {
		return shader(x, y).Mix(ink, 0.5+s.distance(x, y)*c.scale)
	})
}

func (c Canvas) lay(s Shape, blur float64, shader Shader) {
	reach := max(blur/2, 0.7/c.scale)
	area := c.pixelsOf(s.Grown(reach)).Intersect(image.Rect(0, 0, c.width, c.height))
	if c.clip != nil {
		area = area.Intersect(c.pixelsOf(*c.clip))
	}
	for row := area.Min.Y; row < area.Max.Y; row++ {
		y := (float64(row) + 0.5 - c.origin.Y) / c.scale
		for column := area.Min.X; column < area.Max.X; column++ {
			x := (float64(column) + 0.5 - c.origin.X) / c.scale
			cover := Step(reach, -reach, s.distance(x, y))
			if cover > 0 && c.clip != nil {
				cover *= Clamp(0.5 - c.clip.distance(x, y)*c.scale)
			}
			if cover > 0 {
				pixel := &c.pixels[row*c.width+column]
				*pixel = shader(x, y).Faded(cover).over(*pixel)
			}
		}
	}
}

func (c Canvas) pixelsOf(s Shape) image.Rectangle {
	at := func(v, origin float64) int { return int(math.Floor(v*c.scale + origin)) }
	return image.Rect(at(s.min.X, c.origin.X), at(s.min.Y, c.origin.Y), at(s.max.X, c.origin.X)+2, at(s.max.Y, c.origin.Y)+2)
}

// Image returns what has been painted.
func (c Canvas) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
	for i, pixel := range c.pixels {
		if stored := pixel.NRGBA(); stored.A > 0 {
			img.SetNRGBA(i%c.width, i/c.width, stored)
		}
	}
	return img
}

// Picture renders a shader, with one unit per pixel.
func Picture(width, height int, shader Shader) *image.NRGBA {
	c := New(width, height)
	c.Cover(shader)
	return c.Image()
}
