package paint

import "math"

const far = 1e5 // beyond any canvas

// Point is a place on a canvas. Y runs down.
type Point struct{ X, Y float64 }

// Shape is an area given as a signed distance field, which is negative inside.
type Shape struct {
	distance func(x, y float64) float64
	min, max Point // the bounding box
}

// Field makes a shape from a distance function.
func Field(distance func(x, y float64) float64) Shape {
	return Shape{distance, Point{-far, -far}, Point{far, far}}
}

// Length is math.Hypot without the slow overflow handling.
func Length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// Circle returns a disc.
func Circle(x, y, radius float64) Shape { return Ellipse(x, y, radius, radius) }

// Ellipse returns an upright oval.
func Ellipse(cx, cy, rx, ry float64) Shape {
	return Shape{func(x, y float64) float64 {
		u, v := (x-cx)/rx, (y-cy)/ry
		r := Length(u, v)
		if r == 0 {
			return -min(rx, ry)
		}
		return r * (r - 1) / Length(u/rx, v/ry)
	}, Point{cx - rx, cy - ry}, Point{cx + rx, cy + ry}}
}

// Box returns a rectangle with rounded corners.
func Box(left, top, right, bottom, radius float64) Shape {
	return Shape{func(x, y float64) float64 {
		dx, dy := max(left-x, x-right)+radius, max(top-y, y-bottom)+radius
		return Length(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
	}, Point{left, top}, Point{right, bottom}}
}

// Union returns all that is in any of the shapes.
func Union(shapes ...Shape) Shape {
	all := shapes[0]
	for _, s := range shapes {
		all.include(s.min)
		all.include(s.max)
	}
	all.distance = func(x, y float64) float64 {
		nearest := far
		for i := range shapes {
			if s := &shapes[i]; s.gap(x, y) < max(nearest, 1) {
				nearest = min(nearest, s.distance(x, y))
			}
		}
		return nearest
	}
	return all
}

func (s *Shape) include(p Point) {
	s.min, s.max = Point{min(s.min.X, p.X), min(s.min.Y, p.Y)}, Point{max(s.max.X, p.X), max(s.max.Y, p.Y)}
}

// gap returns a fast lower bound on the distance from a point outside.
func (s *Shape) gap(x, y float64) float64 { return max(s.min.X-x, x-s.max.X, s.min.Y-y, y-s.max.Y) }

// Distance returns how far a point is outside the shape.
func (s Shape) Distance(x, y float64) float64 { return s.distance(x, y) }

// Grown moves the edge outwards, or inwards by a negative distance.
func (s Shape) Grown(by float64) Shape {
	room := max(by, 0)
	return Shape{func(x, y float64) float64 { return s.distance(x, y) - by },
		Point{s.min.X - room, s.min.Y - room}, Point{s.max.X + room, s.max.Y + room}}
}

// Edge returns a line along the shape's edge.
func (s Shape) Edge(width float64) Shape {
	return Shape{func(x, y float64) float64 { return math.Abs(s.distance(x, y)) }, s.min, s.max}.Grown(width / 2)
}

// Without cuts another shape out.
func (s Shape) Without(hole Shape) Shape {
	return Shape{func(x, y float64) float64 { return max(s.distance(x, y), -hole.distance(x, y)) }, s.min, s.max}
}

// Moved shifts the shape.
func (s Shape) Moved(dx, dy float64) Shape {
	return Shape{func(x, y float64) float64 { return s.distance(x-dx, y-dy) },
		Point{s.min.X + dx, s.min.Y + dy}, Point{s.max.X + dx, s.max.Y + dy}}
}

// Turned rotates the shape clockwise about the origin.
func (s Shape) Turned(degrees float64) Shape {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	turned := Shape{func(x, y float64) float64 { return s.distance(x*cos+y*sin, y*cos-x*sin) }, Point{far, far}, Point{-far, -far}}
	for _, p := range []Point{s.min, s.max, {s.min.X, s.max.Y}, {s.max.X, s.min.Y}} {
		turned.include(Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos})
	}
	return turned
}

// Flipped returns the shape's reflection in the line x = 0.
func (s Shape) Flipped() Shape {
	return Shape{func(x, y float64) float64 { return s.distance(-x, y) }, Point{-s.max.X, s.min.Y}, Point{-s.min.X, s.max.Y}}
}

// Paired returns the shape together with its reflection.
func (s Shape) Paired() Shape { return Union(s, s.Flipped()) }

// Bevel lights a shape from the top left, as if its edge were rounded over a width. The stops start with the darkest,
// and the middle one is for flat areas.
func (s Shape) Bevel(width float64, stops ...uint32) Shader {
	return func(x, y float64) Color {
		step := max(width/6, 0.5)
		facing := (s.distance(x-0.6*step, y-0.8*step) - s.distance(x+0.6*step, y+0.8*step)) / (2 * step)
		return Ramp(0.5+0.5*facing*Clamp(1+s.distance(x, y)/width), stops...)
	}
}
