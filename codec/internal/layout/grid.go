// Package layout reads cubes and volumes out of flat pictures: crosses, strips, panoramas and named files.
// The pictures that it is given are RGBA.
package layout

import (
	"image"

	"texsmith/codec/surface"
)

// cutCells copies cells of a grid, in the order given, into the faces or slices of a new RGBA surface.
func cutCells(img *image.NRGBA, desc surface.Desc, cells []image.Point) (*surface.Surface, error) {
	desc.Format, desc.Mips = surface.RGBA, 1
	s, err := surface.New(desc)
	if err != nil {
		return nil, err
	}
	rest := s.Data
	for _, cell := range cells {
		from := Cell(img, cell, desc.Width, desc.Height)
		for y := range desc.Height {
			rest = rest[copy(rest, from.Pix[y*from.Stride:][:4*desc.Width]):]
		}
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

// Cell returns one cell of a grid, sharing the image's pixels.
func Cell(img *image.NRGBA, cell image.Point, width, height int) *image.NRGBA {
	start := cell.Y*height*img.Stride + 4*cell.X*width
	return &image.NRGBA{Pix: img.Pix[start:], Stride: img.Stride, Rect: image.Rect(0, 0, width, height)}
}
