package paint

import (
	"math"
	"strconv"
	"strings"
)

// Outline returns the area that a path encloses.
//
// A path is written as in SVG, with spaces between all its words: "M x,y" starts a line,
// "L" goes straight to each point that follows, and "Q" curves through each pair of them.
func Outline(path string) Shape {
	var parts []Shape
	for _, line := range flatten(path) {
		parts = append(parts, Polygon(line...))
	}
	return Union(parts...)
}

// Symmetric returns the area between a path of one line and its reflection in x = 0.
func Symmetric(path string) Shape {
	line := flatten(path)[0]
	for i := len(line) - 1; i >= 0; i-- {
		line = append(line, Point{-line[i].X, line[i].Y})
	}
	return Polygon(line...)
}

// Polygon returns the area within the corners.
func Polygon(corners ...Point) Shape {
	return around(corners, func(x, y float64) float64 {
		nearest, sign, a := far*far, 1.0, corners[len(corners)-1]
		for _, b := range corners {
			if squared, _ := toSegment(x, y, a, b); squared < nearest {
				nearest = squared
			}
			if (a.Y > y) != (b.Y > y) && x < a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				sign = -sign
			}
			a = b
		}
		return sign * math.Sqrt(nearest)
	})
}

// Star returns a star about the origin, with one point straight up.
func Star(points int, outer, inner float64) Shape {
	corners := make([]Point, 2*points)
	for i := range corners {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		radius := [2]float64{outer, inner}[i%2]
		corners[i] = Point{radius * sin, -radius * cos}
	}
	return Polygon(corners...)
}

// Stroke returns a path drawn with a pen of constant width.
func Stroke(path string, width float64) Shape { return pen(flatten(path), width, even) }

// Brush returns a path whose strokes widen in the middle and taper to points.
func Brush(path string, width float64) Shape {
	return pen(flatten(path), width, func(along float64) float64 { return 4 * along * (1 - along) })
}

func even(float64) float64 { return 1 }

func pen(lines [][]Point, width float64, pressure func(along float64) float64) Shape {
	parts := make([]Shape, len(lines))
	for i, line := range lines {
		parts[i] = around(line, func(x, y float64) float64 {
			nearest, along := far*far, 0.0
			for j := range len(line) - 1 {
				if squared, t := toSegment(x, y, line[j], line[j+1]); squared < nearest {
					nearest, along = squared, float64(j)+t
				}
			}
			return math.Sqrt(nearest) + width/2*(1-pressure(along/float64(len(line)-1)))
		}).Grown(width / 2)
	}
	return Union(parts...)
}

func around(points []Point, distance func(x, y float64) float64) Shape {
	s := Shape{distance, points[0], points[0]}
	for _, p := range points {
		s.include(p)
	}
	return s
}

// toSegment returns the square of the distance, and how far from a to b the nearest point is.
func toSegment(x, y float64, a, b Point) (squared, t float64) {
	dx, dy := b.X-a.X, b.Y-a.Y
	x, y = x-a.X, y-a.Y
	t = Clamp((x*dx + y*dy) / (dx*dx + dy*dy + 1e-12))
	x, y = x-t*dx, y-t*dy
	return x*x + y*y, t
}

func flatten(path string) (lines [][]Point) {
	const pieces = 8 // of a curve
	command := ""
	for words := strings.Fields(path); len(words) > 0; words = words[1:] {
		if len(words[0]) == 1 {
			command = words[0]
			continue
		}
		to, last := parsePoint(words[0]), len(lines)-1
		switch command {
		case "M":
			lines = append(lines, []Point{to})
		case "L":
			lines[last] = append(lines[last], to)
		case "Q":
			words = words[1:]
			from, pull, end := lines[last][len(lines[last])-1], to, parsePoint(words[0])
			for i := range pieces {
				t := float64(i+1) / pieces
				lines[last] = append(lines[last], between(between(from, pull, t), between(pull, end, t), t))
			}
		default:
			panic("unknown command in path " + path)
		}
	}
	return lines
}

func between(a, b Point, t float64) Point { return Point{Lerp(a.X, b.X, t), Lerp(a.Y, b.Y, t)} }

func parsePoint(word string) Point {
	left, right, _ := strings.Cut(word, ",")
	x, errX := strconv.ParseFloat(left, 64)
	y, errY := strconv.ParseFloat(right, 64)
	if errX != nil || errY != nil {
		panic("malformed point " + word)
	}
	return Point{x, y}
}
