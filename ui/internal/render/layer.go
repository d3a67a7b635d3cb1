package render

import (
	"image"
	"image/color"
	"math/bits"
)

// Layer is a picture laid in the world.
type Layer struct {
	Rect    Rect
	Size    image.Point // of the source
	Picture *Picture    // all of the source, perhaps reduced
	Detail  *Picture    // the part that Missing asked for, or nil
	Block   int         // the side of a compressed block, for the grid
	Marks   Marks
	// Channels, unless zero, are shown in place of the style's.
	Channels Channels
	// Tiles says that its opposite sides meet. Where layers that tile leave room on the screen, they repeat to fill it.
	Tiles bool
	// Outlines are drawn around areas of the source.
	Outlines []Outline
}

// Outline is a thin line inside the edge of an area.
type Outline struct {
	Area   image.Rectangle
	Colour color.NRGBA
}

// PixelAt returns the source's pixel under a pixel of the screen.
func (l Layer) PixelAt(at image.Point, camera Camera, screen image.Point) (pixel image.Point, inside bool) {
	place := camera.Project(l.Rect, screen)
	if l.Tiles {
		at = at.Mod(place)
	}
	return image.Pt(nearest(at.X-place.Min.X, place.Dx(), l.Size.X), nearest(at.Y-place.Min.Y, place.Dy(), l.Size.Y)), at.In(place)
}

// onScreen returns where an area of the source lies, when all of it lies at place.
func (l Layer) onScreen(area, place image.Rectangle) image.Rectangle {
	at := func(p image.Point) image.Point { return image.Pt(p.X*place.Dx()/l.Size.X, p.Y*place.Dy()/l.Size.Y) }
	return image.Rectangle{at(area.Min), at(area.Max)}.Add(place.Min)
}

// nearest returns which of count pixels, spread over length screen pixels, is under the middle of one.
func nearest(at, length, count int) int { return (2*at + 1) * count / (2 * length) }

// levelFor returns how often a source can be halved and keep a pixel for each one of the screen.
func levelFor(size image.Point, place image.Rectangle) int {
	return max(bits.Len(uint(max(size.X/place.Dx(), size.Y/place.Dy())))-1, 0)
}

// Need says how a layer's Detail stands to what is on the screen.
type Need uint8

// The needs.
const (
	NoDetail    Need = iota // the picture is fine enough, or out of sight
	SameDetail              // the detail that the layer has will do
	OtherDetail             // another must be loaded
)

// Missing reports whether a reduced picture is too coarse for the camera and, if so, what
// to Load as its Detail. That is a few screens of pixels at most, whatever the source's size.
func (l Layer) Missing(camera Camera, screen image.Point) (need Need, area image.Rectangle, shift int) {
	place := camera.Project(l.Rect, screen)
	visible := place.Intersect(image.Rectangle{Max: screen})
	shift = levelFor(l.Size, place)
	if visible.Empty() || shift >= l.Picture.shift {
		return NoDetail, area, 0
	}
	if l.Detail != nil && l.Detail.shift <= shift && visible.In(l.sharpPart(place)) {
		return SameDetail, area, 0
	}
	// The margin lets a pan go on for a while; whole cells keep the reductions where the picture has them.
	const margin, cell = 192, 64
	around := visible.Inset(-margin).Intersect(place).Sub(place.Min)
	area.Min = image.Pt(around.Min.X*l.Size.X/place.Dx(), around.Min.Y*l.Size.Y/place.Dy()).Div(cell).Mul(cell)
	area.Max = image.Pt(around.Max.X*l.Size.X/place.Dx(), around.Max.Y*l.Size.Y/place.Dy()).Div(cell).Add(image.Pt(1, 1)).Mul(cell)
	return OtherDetail, area.Intersect(image.Rectangle{Max: l.Size}), shift
}

// sharpPart returns the pixels of the screen that Detail covers whole.
func (l Layer) sharpPart(place image.Rectangle) image.Rectangle {
	if l.Detail == nil {
		return image.Rectangle{}
	}
	area := l.Detail.area
	return image.Rectangle{
		Min: image.Pt((area.Min.X*place.Dx()+l.Size.X-1)/l.Size.X, (area.Min.Y*place.Dy()+l.Size.Y-1)/l.Size.Y),
		Max: image.Pt(area.Max.X*place.Dx()/l.Size.X, area.Max.Y*place.Dy()/l.Size.Y),
	}.Add(place.Min)
}
