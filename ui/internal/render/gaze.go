package render

import (
	"image"
	"image/color"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
)

// Gaze is where one looks: from the middle of a cube, or at a Shape. The zero value faces +Z with +Y up.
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
	l := g.lens(screen)
	return cubemap.Locate(l.ray(at).array())
}

// Project returns where a direction appears on the screen, if it is ahead.
func (g Gaze) Project(dir [3]float64, screen image.Point) (at Point, ahead bool) {
	l := g.lens(screen)
	return l.project(vectorOf(dir))
}

type vector struct{ x, y, z float64 }

func vectorOf(v [3]float64) vector { return vector{v[0], v[1], v[2]} }

func (a vector) array() [3]float64       { return [3]float64{a.x, a.y, a.z} }
func (a vector) plus(b vector) vector    { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) times(by float64) vector { return vector{a.x * by, a.y * by, a.z * by} }
func (a vector) dot(b vector) float64    { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) unit() vector            { return a.times(1 / math.Sqrt(a.dot(a))) }

// lens turns points of the screen into rays, whose unit is a pixel of the screen.
type lens struct {
	eye, right, down, ahead vector
	centre                  Point
	focal                   float64
}

func (g Gaze) lens(screen image.Point) lens {
	sinYaw, cosYaw := math.Sincos(g.Yaw)
	sinPitch, cosPitch := math.Sincos(g.Pitch)
	return lens{
		right:  vector{cosYaw, 0, -sinYaw},
		down:   vector{sinYaw * sinPitch, -cosPitch, cosYaw * sinPitch},
		ahead:  vector{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch},
		centre: Point{float64(screen.X) / 2, float64(screen.Y) / 2},
		focal:  g.focalLength(screen),
	}
}

func (l *lens) ray(at Point) vector {
	return l.right.times(at.X - l.centre.X).plus(l.down.times(at.Y - l.centre.Y)).plus(l.ahead.times(l.focal))
}

func (l *lens) project(point vector) (Point, bool) {
	dir := point.plus(l.eye.times(-1))
	depth := dir.dot(l.ahead)
	return Point{l.centre.X + dir.dot(l.right)*l.focal/depth, l.centre.Y + dir.dot(l.down)*l.focal/depth}, depth > 1e-3
}

// line draws between two points, halving the way until each piece is a dot or out of sight.
func (l *lens) line(dst *image.RGBA, a, b vector, mark color.NRGBA, width int) {
	p, aheadA := l.project(a)
	q, aheadB := l.project(b)
	if aheadA && aheadB {
		box := image.Rect(int(p.X), int(p.Y), int(q.X), int(q.Y))
		if !box.Inset(-width).Overlaps(dst.Rect) {
			return
		}
		if box.Dx() <= 1 && box.Dy() <= 1 {
			fill(dst, image.Rect(0, 0, width, width).Add(box.Min).Sub(image.Pt(width/2, width/2)), mark)
			return
		}
	}
	if middle := a.plus(b).times(0.5); (aheadA || aheadB) && middle != a && middle != b {
		l.line(dst, a, middle, mark, width)
		l.line(dst, middle, b, mark, width)
	}
}
