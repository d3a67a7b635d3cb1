package layout

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/resample"
	"texsmith/codec/internal/turn"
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
		cells, how = wideCross(grid{img, side})
	case isGrid(3, 4):
		cells, how = tallCross(grid{img, side}), "a 3 × 4 cross"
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
	if err == nil && isGrid(3, 4) && !rightBack(cube) {
		how += " with -Z upright"
	}
	return cube, how, err
}

// Faces views the six faces of an RGBA cube's largest mip.
func Faces(cube *surface.Surface) (faces [6]*image.NRGBA) {
	for face := range faces {
		faces[face] = resample.ImageOf(cube, surface.Plane{Face: surface.Face(face)})
	}
	return faces
}

// rightBack turns -Z over, as unfolding it over a pole has left it on its head, unless the edges show that it is upright.
func rightBack(cube *surface.Surface) (turned bool) {
	const clearlyBetter = 0.6
	faces := Faces(cube)
	misfit := func() (sum float64) {
		for _, edge := range cubemap.CheckSeams(faces).Edges {
			if edge.A.Face == surface.NegZ || edge.B.Face == surface.NegZ {
				sum += edge.Error
			}
		}
		return sum
	}
	upright := misfit()
	back := turn.Surface(cube.Chain(surface.NegZ, 0), surface.TurnOver)
	faces[surface.NegZ] = resample.ImageOf(back, surface.Plane{})
	if upright < clearlyBetter*misfit() {
		return false
	}
	copy(cube.LevelData(surface.NegZ, 0), back.Data)
	return true
}
