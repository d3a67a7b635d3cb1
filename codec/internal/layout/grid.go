// Package layout reads cubes and volumes out of flat pictures: crosses, strips, panoramas and named files.
// The pictures that it is given are in a plain format.
package layout

import (
	"image"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// Picture is a flat level, and the same as RGBA. That is what its layout is judged by.
type Picture struct {
	*surface.Surface
	Shown func() *surface.Surface
}

// cutCells copies cells of a grid, in the order given, into the faces or slices of a new surface.
func cutCells(flat *surface.Surface, desc surface.Desc, cells []image.Point) (*surface.Surface, error) {
	desc.Format, desc.Mips = flat.Format, 1
	s, err := surface.New(desc)
	if err != nil {
		return nil, err
	}
	s.Tone = flat.Tone
	for p := range s.Planes() {
		corner := image.Pt(cells[0].X*desc.Width, cells[0].Y*desc.Height)
		resample.CopyArea(s.Picture(p), image.Point{}, flat, image.Rect(0, 0, desc.Width, desc.Height).Add(corner))
		cells = cells[1:]
	}
	return s, nil
}

// strip returns count cells in a line, each a step from the last.
func strip(count int, step image.Point) []image.Point {
	cells := make([]image.Point, count)
	for i := range cells {
		cells[i] = step.Mul(i)
	}
	return cells
}
