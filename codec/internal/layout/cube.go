package layout

import (
	"context"
	"fmt"
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/resample"
	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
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

// cubeFromPanorama projects an equirectangular picture whose middle is +Z, with +X to its
// right. A face is a quarter of its width, so both have about as many pixels to a degree.
func cubeFromPanorama(ctx context.Context, img *image.NRGBA) (*surface.Surface, error) {
	size := img.Rect.Size()
	side := max(size.X/4, 1)
	cube, err := surface.New(surface.Desc{Kind: surface.Cube, Format: surface.RGBA, Width: side, Height: side, Depth: 1, Mips: 1})
	if err != nil {
		return nil, err
	}
	return cube, parallel.Bands(ctx, side, 6*side, func(top, bottom int) error {
		for line := top; line < bottom; line++ {
			v := float64(2*(line%side)+1) / float64(2*side)
			for x := range side {
				dir := cubemap.Direction(surface.Face(line/side), float64(2*x+1)/float64(2*side), v)
				level := math.Sqrt(float64(dir[0]*dir[0]) + float64(dir[2]*dir[2]))
				resample.Sphere(cube.Data[4*(side*line+x):], img, turns(dir[0], dir[2])+0.5, 2*turns(level, dir[1]))
			}
		}
		return nil
	})
}

// turns is math.Atan2 in whole turns. The library's last bit depends on the CPU; this one's does not.
func turns(y, x float64) float64 {
	near, far := min(math.Abs(x), math.Abs(y)), max(math.Abs(x), math.Abs(y))
	if far == 0 {
		return 0
	}
	// Halving the angle brings its tangent under 0.42, where seven terms of the series give 1e-7.
	t := near / (far + math.Sqrt(float64(near*near)+float64(far*far)))
	sum := 0.0
	for _, term := range [...]float64{1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1} {
		sum = term - float64(t*t*sum)
	}
	angle := t * sum / math.Pi
	if math.Abs(y) > math.Abs(x) {
		angle = 0.25 - angle
	}
	if x < 0 {
		angle = 0.5 - angle
	}
	return math.Copysign(angle, y)
}
