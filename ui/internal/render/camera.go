// Package render draws textures into a window-sized image, on all cores and without any toolkit.
//
// A Source reads pixels, a Picture holds them with their reductions, and a Frame shows
// pictures laid out flat through a Camera, or in space through a Gaze: a cube from inside or
// in a mirror, a volume as a box, and a material on a lit Shape.
package render

import (
	"image"
	"math"
)

// Point is a place in the world, where pictures are laid out, or on the screen.
type Point struct{ X, Y float64 }

// Rect is an area of the world.
type Rect struct{ X, Y, W, H float64 }

// Union returns the smallest area that holds both.
func (r Rect) Union(other Rect) Rect {
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.X+r.W, other.X+other.W) - x, max(r.Y+r.H, other.Y+other.H) - y}
}

// Camera maps the world onto a screen.
type Camera struct {
	Centre Point   // the point of the world in the middle of the screen
	Zoom   float64 // screen pixels for each unit of the world
}

// Fit returns the camera that shows all of bounds, with a margin in screen pixels.
func Fit(bounds Rect, screen image.Point, margin float64) Camera {
	width, height := max(float64(screen.X)-2*margin, 1), max(float64(screen.Y)-2*margin, 1)
	return Camera{Point{bounds.X + bounds.W/2, bounds.Y + bounds.H/2}, min(width/bounds.W, height/bounds.H)}
}

// Project returns the screen pixels that an area covers: at least one, and with no gap
// between areas that touch.
func (c Camera) Project(r Rect, screen image.Point) image.Rectangle {
	// The offset keeps a centred picture of odd size, whose edges fall on halves, from rounding both ways.
	const half = 0.5 + 1.0/1024
	x := func(at float64) int { return int(math.Floor((at-c.Centre.X)*c.Zoom + float64(screen.X)/2 + half)) }
	y := func(at float64) int { return int(math.Floor((at-c.Centre.Y)*c.Zoom + float64(screen.Y)/2 + half)) }
	left, top := x(r.X), y(r.Y)
	return image.Rect(left, top, max(x(r.X+r.W), left+1), max(y(r.Y+r.H), top+1))
}

// ZoomAbout changes the zoom and keeps what is under a point of the screen in its place.
func (c Camera) ZoomAbout(at Point, screen image.Point, zoom float64) Camera {
	shift := 1/c.Zoom - 1/zoom
	return Camera{Point{c.Centre.X + (at.X-float64(screen.X)/2)*shift, c.Centre.Y + (at.Y-float64(screen.Y)/2)*shift}, zoom}
}

// Pan moves the picture by screen pixels.
func (c Camera) Pan(by Point) Camera {
	return Camera{Point{c.Centre.X - by.X/c.Zoom, c.Centre.Y - by.Y/c.Zoom}, c.Zoom}
}

// Near returns the closest camera that leaves at least keep pixels of bounds on the screen.
func (c Camera) Near(bounds Rect, screen image.Point, keep float64) Camera {
	slackX, slackY := max(float64(screen.X)/2-keep, 0)/c.Zoom, max(float64(screen.Y)/2-keep, 0)/c.Zoom
	c.Centre.X = min(max(c.Centre.X, bounds.X-slackX), bounds.X+bounds.W+slackX)
	c.Centre.Y = min(max(c.Centre.Y, bounds.Y-slackY), bounds.Y+bounds.H+slackY)
	return c
}

// Rebase returns the camera that shows the same part of to, at the same size, as c does of from.
func (c Camera) Rebase(from, to Rect) Camera {
	if from == to {
		return c
	}
	centre := Point{to.X + (c.Centre.X-from.X)/from.W*to.W, to.Y + (c.Centre.Y-from.Y)/from.H*to.H}
	return Camera{centre, c.Zoom * max(from.W, from.H) / max(to.W, to.H)}
}
