package inspect

import "texsmith/ui/internal/render"

// cell is one picture of a scene, and its place in a world whose unit is a pixel of the top mip.
type cell struct {
	key  pictureKey
	rect render.Rect
	// labels holds a label, and a shorter one for when that does not fit.
	labels [2]string
	// room is the space for a label above the cell. Without any, the label goes inside.
	room render.Point
	// channels, unless zero, are shown in place of the chosen ones.
	channels render.Channels
	use      MapUse // on a lit shape
}

// space is where a scene's cells are put.
type space uint8

const (
	flatSpace  space = iota
	insideCube       // they are its faces
	mirrorBall       // the same
	volumeBox        // they are its slices
	litShape         // they are a material's maps
	spaces
)

// scene is what a stage shows.
type scene struct {
	cells   []cell
	space   space
	shape   render.Shape
	endless bool // the cells are tiles
	// outlines are drawn on the first cell.
	outlines  []render.Outline
	cut       int // the first slice of a box
	greenDown bool
	threshold uint8 // of the alpha test, or 0 for none
	// coverage, unless zero, names the mips of which to chart the share that passes that test.
	coverage pictureKey
	firstMip int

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
