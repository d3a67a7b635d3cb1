package layout

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// Cube tells a cube's layout by the picture's proportions. how says it for the user.
func Cube(ctx context.Context, s *surface.Surface) (cube *surface.Surface, how string, err error) {
	img := resample.ImageOf(s, surface.Plane{})
	var side int
	isGrid := func(across, down int) bool {
		side = s.Width / across
		return s.Width == side*across && s.Height == side*down
	}
	var cells []image.Point
	switch {
	case isGrid(4, 3):
		cells, how = wideCross(img, side), "a 4 × 3 cross"
	case isGrid(3, 4):
		cells, how = tallCross(img, side), "a 3 × 4 cross"
	case isGrid(6, 1):
		cells, how = strip(6, image.Pt(1, 0)), "a strip of six faces, left to right"
	case isGrid(1, 6):
		cells, how = strip(6, image.Pt(0, 1)), "a strip of six faces, top to bottom"
	case isGrid(2, 1):
		cube, err = cubeFromPanorama(ctx, img)
		return cube, "a 2:1 panorama", err
	default:
		return nil, "", fmt.Errorf("a %s picture is not a whole cube: use a 4 × 3 or 3 × 4 cross, a strip of six faces, "+
			"a 2:1 panorama, six files or a cube DDS, or choose one face", s.Dimensions())
	}
	cube, err = cutCells(img, surface.Desc{Kind: surface.Cube, Width: side, Height: side, Depth: 1}, cells)
	if err == nil && isGrid(3, 4) {
		turnOver(cube.LevelData(surface.NegZ, 0)) // unfolded over a pole, it lies on its head
	}
	return cube, how, err
}

// wideCross finds the faces of a cross whose upright is in the second column or the third.
func wideCross(img *image.NRGBA, side int) []image.Point {
	shift := 0
	if painted(img, side, image.Pt(1, 0), image.Pt(1, 2))*4 < painted(img, side, image.Pt(2, 0), image.Pt(2, 2)) {
		shift = 1
	}
	cells := make([]image.Point, 6)
	for face := range cells {
		cell := cubemap.CrossCell(surface.Face(face))
		cells[face] = image.Pt((cell.X+shift)%4, cell.Y)
	}
	return cells
}

// tallCross finds the faces of a cross whose bar is in the second row, with -Z at the
// bottom, or in the third, with -Z at the top.
func tallCross(img *image.NRGBA, side int) []image.Point {
	shift := 0
	if painted(img, side, image.Pt(0, 1), image.Pt(2, 1))*4 < painted(img, side, image.Pt(0, 2), image.Pt(2, 2)) {
		shift = 1
	}
	cells := make([]image.Point, 6)
	for face := range cells {
		cell := cubemap.CrossCell(surface.Face(face))
		if surface.Face(face) == surface.NegZ {
			cell = image.Pt(1, 3)
		}
		cells[face] = image.Pt(cell.X, (cell.Y+shift)%4)
	}
	return cells
}

// painted measures how far cells differ from the top left one, which is blank in every cross.
func painted(img *image.NRGBA, side int, cells ...image.Point) (sum uint64) {
	for _, cell := range cells {
		from := Cell(img, cell, side, side)
		for y := range side {
			for i, blank := range img.Pix[y*img.Stride:][:4*side] {
				difference := int(blank) - int(from.Pix[y*from.Stride+i])
				sum += uint64(difference * difference)
			}
		}
	}
	return sum
}

// turnOver turns a whole RGBA picture by 180 degrees.
func turnOver(rgba []byte) {
	for i, j := 0, len(rgba)-4; i < j; i, j = i+4, j-4 {
		*(*[4]byte)(rgba[i:]), *(*[4]byte)(rgba[j:]) = [4]byte(rgba[j:]), [4]byte(rgba[i:])
	}
}
