package render

import (
	"image"
	"math"
)

// Shape is what stands in the middle of a scene that the eye circles.
type Shape uint8

// The shapes. A floor and a wall have no end, and a tile on them is one unit along its longer side.
const (
	Floor Shape = iota
	Wall
	Sphere
	Box
)

// viewpoint is where the eye starts, and how far it may go.
type viewpoint struct {
	home                Gaze
	distance            float64
	mostYaw, mostPitch  float64
	farthest, mostClose float64 // in doublings
}

const steepest = math.Pi / 2

var viewpoints = [...]viewpoint{
	Floor:  {Gaze{Pitch: -0.3}, 2.6, math.Inf(1), -0.02, -5, 6},
	Wall:   {Gaze{Yaw: 0.5}, 2.2, steepest - 0.02, steepest - 0.02, -5, 6},
	Sphere: {Gaze{Pitch: -0.2}, 2.6, math.Inf(1), steepest, -5, 1.3},
	Box:    {Gaze{Yaw: -0.6, Pitch: -0.4}, 2.1, math.Inf(1), steepest, -2, 1},
}

// Home returns the gaze that shows a shape well.
func (s Shape) Home() Gaze { return viewpoints[s].home }

// Orbit turns the shape with a drag, and moves the eye closer by some doublings. The eye stays in front of the shape.
func (s Shape) Orbit(g Gaze, by Point, closer float64, screen image.Point) Gaze {
	limits, turn := viewpoints[s], 2.5/float64(max(min(screen.X, screen.Y), 1))
	return Gaze{
		Yaw:    min(max(g.Yaw+by.X*turn, -limits.mostYaw), limits.mostYaw),
		Pitch:  min(max(g.Pitch-by.Y*turn, 0.02-steepest), limits.mostPitch),
		Closer: min(max(g.Closer+closer, limits.farthest), limits.mostClose),
	}
}

// lens sees 53° across the screen's shorter side.
func (s Shape) lens(g Gaze, screen image.Point) lens {
	l := Gaze{g.Yaw, g.Pitch, 1}.lens(screen)
	l.eye = l.ahead.times(-viewpoints[s].distance * math.Exp2(-g.Closer))
	return l
}

// basis is a surface's own axes: the picture's right and down, and the way out of it.
type basis struct{ right, down, out vector }

func (b *basis) local(v vector) vector { return vector{v.dot(b.right), v.dot(b.down), v.dot(b.out)} }

var planes = [...]basis{
	Floor: {vector{x: 1}, vector{z: -1}, vector{y: 1}},
	Wall:  {vector{x: 1}, vector{y: -1}, vector{z: -1}},
}

// sphereTiles is how many square tiles go around the sphere.
const sphereTiles = 4

// tiling returns how many tiles of a size lie along a unit of a plane, or around the sphere and from pole to pole.
func (s Shape) tiling(size image.Point) Point {
	longer := float64(max(size.X, size.Y))
	tiles := Point{longer / float64(size.X), longer / float64(size.Y)}
	if s == Sphere {
		return Point{math.Round(sphereTiles * tiles.X), sphereTiles / 2 * tiles.Y}
	}
	return tiles
}

// hit is where a ray meets a shape.
type hit struct {
	basis
	footprint
}

// reach returns the multiple of a ray at which it meets the shape, or 0 if it passes. That is also a pixel's width there.
func (s Shape) reach(l *lens, ray vector) float64 {
	if s != Sphere {
		if slope := ray.dot(planes[s].out); slope < -1e-3 {
			return -l.eye.dot(planes[s].out) / slope
		}
		return 0
	}
	a, b := ray.dot(ray), ray.dot(l.eye)
	if inside := b*b - a*(l.eye.dot(l.eye)-1); inside > 1e-6*a {
		return (-b - math.Sqrt(inside)) / a
	}
	return 0
}

// trace fills h for a ray that has a reach. The middle of a tile faces the eye at its zero gaze.
func (s Shape) trace(h *hit, l *lens, ray vector, reach float64, tiles Point) {
	at := l.eye.plus(ray.times(reach))
	if s == Sphere {
		radius := math.Sqrt(max(at.x*at.x+at.z*at.z, 1e-12))
		sin, cos := at.x/radius, -at.z/radius
		h.basis = basis{vector{cos, 0, sin}, vector{sin * at.y, -radius, -cos * at.y}, at}
		tiles = Point{tiles.X / (2 * math.Pi), tiles.Y / math.Pi}
		h.u, h.v = 0.5+tiles.X*math.Atan2(sin, cos), 0.5-tiles.Y*math.Atan2(at.y, radius)
		tiles.X /= radius
	} else {
		h.basis = planes[s]
		h.u, h.v = 0.5+tiles.X*at.dot(h.right), 0.5+tiles.Y*at.dot(h.down)
	}
	// The next pixel's ray meets the same tangent plane after sliding along this one.
	along, right, down := h.local(ray), h.local(l.right), h.local(l.down)
	slideX, slideY := along.x/along.z, along.y/along.z
	h.dudx, h.dvdx = reach*tiles.X*(right.x-slideX*right.z), reach*tiles.Y*(right.y-slideY*right.z)
	h.dudy, h.dvdy = reach*tiles.X*(down.x-slideX*down.z), reach*tiles.Y*(down.y-slideY*down.z)
}

// Missing is Layer.Missing for a map on this shape: shift is the first mip to give LoadMips.
func (s Shape) Missing(layer Layer, g Gaze, screen image.Point) (need Need, shift int) {
	const mostSide, slant = 8192, 1.4
	l, finest := s.lens(g, screen), math.Inf(1)
	for i := range 9 {
		if reach := s.reach(&l, l.ray(Point{float64(i%3*screen.X) / 2, float64(i/3*screen.Y) / 2})); reach > 0 {
			finest = min(finest, reach)
		}
	}
	longer := max(layer.Size.X, layer.Size.Y)
	for longer>>shift > mostSide || longer>>shift > 1 && float64(longer>>shift)*finest > 2*slant {
		shift++
	}
	switch {
	case shift >= layer.Picture.shift:
		return NoDetail, 0
	case layer.Detail != nil && layer.Detail.shift <= shift:
		return SameDetail, 0
	}
	return OtherDetail, shift
}
