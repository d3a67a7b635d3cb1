package render

import (
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
)

// Gaze is where one looks from the middle of a cube. The zero value faces +Z with +Y up.
type Gaze struct {
	Yaw, Pitch float64 // in radians, to the right and upwards
	Closer     float64 // how often the magnification has doubled, from a view of 90° across the screen's shorter side
}

// Facing returns the gaze turned to the middle of a face, which it sees upright.
func (g Gaze) Facing(face surface.Face) Gaze {
	d := cubemap.Direction(face, 0.5, 0.5)
	g.Yaw, g.Pitch = 0, math.Asin(d[1])
	if d[1] == 0 {
		g.Yaw = math.Atan2(d[0], d[2])
	}
	return g
}

// focalLength returns the distance from the eye to the screen, in its pixels.
func (g Gaze) focalLength(screen image.Point) float64 {
	return float64(max(min(screen.X, screen.Y), 1)) / 2 * math.Exp2(g.Closer)
}

// Drag turns the gaze so that the sky follows the pointer.
func (g Gaze) Drag(by Point, screen image.Point) Gaze {
	focal := g.focalLength(screen)
	g.Yaw -= by.X / focal
	g.Pitch = min(max(g.Pitch+by.Y/focal, -math.Pi/2), math.Pi/2)
	return g
}

// Locate returns the place on the cube under a point of the screen.
func (g Gaze) Locate(at Point, screen image.Point) (face surface.Face, u, v float64) {
	return cubemap.Locate(g.lens(screen).ray(at))
}

// Project returns where a direction appears on the screen, if it is ahead.
func (g Gaze) Project(dir [3]float64, screen image.Point) (at Point, ahead bool) {
	return g.lens(screen).project(dir)
}

type lens struct {
	right, down, ahead [3]float64
	centre             Point
	focal              float64
}

func (g Gaze) lens(screen image.Point) lens {
	sinYaw, cosYaw := math.Sincos(g.Yaw)
	sinPitch, cosPitch := math.Sincos(g.Pitch)
	return lens{
		right:  [3]float64{cosYaw, 0, -sinYaw},
		down:   [3]float64{sinYaw * sinPitch, -cosPitch, cosYaw * sinPitch},
		ahead:  [3]float64{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch},
		centre: Point{float64(screen.X) / 2, float64(screen.Y) / 2},
		focal:  g.focalLength(screen),
	}
}

func (l lens) ray(at Point) (dir [3]float64) {
	for i := range dir {
		dir[i] = l.right[i]*(at.X-l.centre.X) + l.down[i]*(at.Y-l.centre.Y) + l.ahead[i]*l.focal
	}
	return dir
}

func (l lens) project(dir [3]float64) (Point, bool) {
	depth := dot(dir, l.ahead)
	return Point{l.centre.X + dot(dir, l.right)*l.focal/depth, l.centre.Y + dot(dir, l.down)*l.focal/depth}, depth > 1e-3
}

func dot(a, b [3]float64) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
