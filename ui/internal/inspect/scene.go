package inspect

import (
	"image"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
)

// recipe is how a picture is made from its key's surfaces.
type recipe uint8

const (
	wholePlane recipe = iota
	cutX
	cutY
	ungraded   // other or, without one, the chart
	graded     // the same through surface as a lookup table
	difference // surface against other
)

// pictureKey says all that a picture's pixels depend on.
type pictureKey struct {
	recipe     recipe
	surface    *surface.Surface
	plane      surface.Plane
	look       pixel.Look
	amount     int // where a cut is, or a difference's gain
	other      *surface.Surface
	otherPlane surface.Plane
	lit        Slots // of a sprite sheet, which stand out from the rest
}

func planeKey(s *surface.Surface, plane surface.Plane, look pixel.Look) pictureKey {
	return pictureKey{surface: s, plane: plane, look: lookFor(s, look)}
}

// lookFor keeps a look within what a surface has, since one look serves several.
func lookFor(s *surface.Surface, look pixel.Look) pixel.Look {
	look.Palette = clamp(look.Palette, 0, len(s.Palettes)-1)
	return look
}

// clamp gives low where the range is empty.
func clamp[T int | float32 | float64](value, low, high T) T { return max(min(value, high), low) }

func (k pictureKey) source() render.Source {
	if k.lit != (Slots{}) {
		return render.Plane(lighted(k.surface, k.look.Palette, k.lit), k.plane, pixel.Look{Levels: k.look.Levels})
	}
	switch k.recipe {
	case cutX:
		return render.CutX(k.surface, k.plane.Mip, k.amount, k.look)
	case cutY:
		return render.CutY(k.surface, k.plane.Mip, k.amount, k.look)
	case ungraded:
		return k.otherSource()
	case graded:
		return render.Graded(k.otherSource(), k.surface, k.plane.Mip, k.look)
	case difference:
		return render.Difference(render.Plane(k.surface, k.plane, k.look), k.otherSource(), k.amount)
	default:
		return render.Plane(k.surface, k.plane, k.look)
	}
}

func (k pictureKey) otherSource() render.Source {
	if k.other == nil {
		return render.Chart()
	}
	return render.Plane(k.other, k.otherPlane, lookFor(k.other, k.look))
}

// texel returns the pixel of the surface that a pixel of the picture shows, where it shows one.
func (k pictureKey) texel(at image.Point) (plane surface.Plane, texel image.Point, ok bool) {
	plane = k.plane
	switch k.recipe {
	case cutX:
		plane.Slice, at.X = at.X, k.amount
	case cutY:
		plane.Slice, at.Y = at.Y, k.amount
	case ungraded, graded:
		return plane, at, false
	}
	return plane, at, true
}

// cell is one picture of a scene, and its place in a world whose unit is a pixel of the top mip.
type cell struct {
	key  pictureKey
	rect render.Rect
	// labels holds a label, and a shorter one for when that does not fit.
	labels [2]string
	// room is the space for a label above the cell. Without any, the label goes inside.
	room render.Point
}

// scene is what a stage shows.
type scene struct {
	cells   []cell
	inside  bool   // the cells are a cube's faces, seen from its middle
	badge   string // shown in a corner
	alert   bool   // the badge says that this is not the texture as it stands
	message string // shown in the middle
}

func (s scene) lighting(slots Slots) scene {
	for i := range s.cells {
		s.cells[i].key.lit = slots
	}
	return s
}

func (s scene) bounds() render.Rect {
	if len(s.cells) == 0 {
		return render.Rect{W: 1, H: 1}
	}
	bounds := s.cells[0].rect
	for _, c := range s.cells {
		bounds = bounds.Union(c.rect)
	}
	return bounds
}
