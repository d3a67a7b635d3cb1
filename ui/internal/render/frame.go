package render

import (
	"context"
	"image"
	"image/color"

	"texsmith/internal/parallel"
)

// bandRows is how many rows of the screen one core draws at a time.
const bandRows = 32

// Frame is the image that is drawn into, reused from one drawing to the next. It is
// always opaque, and never part of a larger image.
type Frame struct{ image image.RGBA }

func (f *Frame) resize(size image.Point) *image.RGBA {
	size = image.Pt(max(size.X, 1), max(size.Y, 1))
	if bytes := 4 * size.X * size.Y; bytes > cap(f.image.Pix) {
		f.image.Pix = make([]byte, bytes)
	} else {
		f.image.Pix = f.image.Pix[:bytes]
	}
	f.image.Stride, f.image.Rect = 4*size.X, image.Rectangle{Max: size}
	return &f.image
}

func inBands(screen image.Rectangle, draw func(band image.Rectangle)) {
	_ = parallel.For(context.Background(), (screen.Dy()+bandRows-1)/bandRows, func(i int) error { // no band fails
		draw(image.Rect(0, i*bandRows, screen.Dx(), (i+1)*bandRows).Intersect(screen))
		return nil
	})
}

// Flat draws layers through a camera. The result is valid until the frame's next drawing.
func (f *Frame) Flat(size image.Point, layers []Layer, camera Camera, style Style) *image.RGBA {
	dst := f.resize(size)
	shader := newShader(style, dst.Rect.Dx())
	var passes []pass
	var grids []grid
	for _, layer := range layers {
		place := camera.Project(layer.Rect, size)
		visible := place.Intersect(dst.Rect)
		if visible.Empty() {
			continue
		}
		sharp := layer.sharpPart(place).Intersect(visible)
		if sharp != visible {
			passes = append(passes, newPass(layer.Picture, layer.Size, place, visible))
		}
		if !sharp.Empty() {
			passes = append(passes, newPass(layer.Detail, layer.Size, place, sharp))
		}
		if style.Grid {
			grids = append(grids, newGrid(layer, place, visible, style.Density))
		}
	}
	inBands(dst.Rect, func(band image.Rectangle) {
		fill(dst, band, style.Surround)
		// A pass reads under two pixels of its level for each one of the screen, and three at the end.
		sums := make([]uint64, 2*band.Dx()+4)
		for i := range passes {
			passes[i].draw(dst, band, shader, sums)
		}
		for i := range grids {
			grids[i].draw(dst, band)
		}
	})
	for _, layer := range layers {
		markSides(dst, camera.Project(layer.Rect, size), layer.Marks, style.markWidth())
	}
	return dst
}

func markSides(dst *image.RGBA, place image.Rectangle, marks Marks, width int) {
	sides := [4]image.Rectangle{place, place, place, place}
	sides[0].Max.Y, sides[1].Min.X = place.Min.Y+width, place.Max.X-width
	sides[2].Min.Y, sides[3].Max.X = place.Max.Y-width, place.Min.X+width
	for side, mark := range marks {
		if mark.A != 0 {
			fill(dst, sides[side], mark)
		}
	}
}

func fill(dst *image.RGBA, area image.Rectangle, c color.NRGBA) {
	if area = area.Intersect(dst.Rect); area.Empty() {
		return
	}
	first := span(dst, area, area.Min.Y)
	for i, p := 0, opaque(c); i < len(first); i += 4 {
		le.PutUint32(first[i:], p)
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(span(dst, area, y), first)
	}
}

// span returns the bytes of row y that lie inside an area.
func span(dst *image.RGBA, area image.Rectangle, y int) []byte {
	return dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
}
