package layout

import (
	"context"
	"fmt"
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/resample"
	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// The proportions of a picture of a whole cube, in cells.
var (
	wideCrossCells, tallCrossCells = image.Pt(4, 3), image.Pt(3, 4)
	rowCells, columnCells          = image.Pt(6, 1), image.Pt(1, 6)
	panoramaCells                  = image.Pt(2, 1)
)

// CubeCells returns which of those proportions a picture has, and a cell's side. Both are zero if it has none.
func CubeCells(d surface.Desc) (proportions image.Point, side int) {
	for _, cells := range []image.Point{wideCrossCells, tallCrossCells, rowCells, columnCells, panoramaCells} {
		if side := d.Width / cells.X; side > 0 && cells.Mul(side) == image.Pt(d.Width, d.Height) {
			return cells, side
		}
	}
	return image.Point{}, 0
}

// Cube tells a cube's layout by the picture's proportions. how says it for the user.
func Cube(ctx context.Context, s Picture) (cube *surface.Surface, how string, err error) {
	proportions, side := CubeCells(s.Desc)
	shown := func() grid { return grid{resample.ImageOf(s.Shown(), surface.Plane{}), side} }
	var cells []image.Point
	switch proportions {
	case wideCrossCells:
		cells, how = wideCross(shown())
	case tallCrossCells:
		cells, how = tallCross(shown()), "a 3 × 4 cross"
	case rowCells:
		cells, how = strip(6, image.Pt(1, 0)), "a strip of six faces, left to right"
	case columnCells:
		cells, how = strip(6, image.Pt(0, 1)), "a strip of six faces, top to bottom"
	case panoramaCells:
		cube, err = cubeFromPanorama(ctx, s.Surface)
		return cube, "a 2:1 panorama", err
	default:
		return nil, "", fmt.Errorf("a %s picture is not a whole cube: use a 4 × 3 or 3 × 4 cross, a strip of six faces, "+
			"a 2:1 panorama, six files or a cube DDS, or choose one face", s.Dimensions())
	}
	cube, err = cutCells(s.Surface, surface.Desc{Kind: surface.Cube, Width: side, Height: side, Depth: 1}, cells)
	if err != nil || proportions != tallCrossCells {
		return cube, how, err
	}
	back, err := cutCells(s.Shown(), surface.FlatDesc(surface.RGBA, side, side), cells[surface.NegZ:])
	if err != nil {
		return nil, "", err
	}
	if hasBackUpright(shown().faces(cells), back) {
		return cube, how + " with -Z upright", nil
	}
	copy(cube.LevelData(surface.NegZ, 0), turn.Surface(cube.Chain(surface.NegZ, 0), surface.TurnOver).Data)
	return cube, how, nil
}

// hasBackUpright reports whether the edges show that -Z is upright. Unfolding it over a pole leaves it on its head.
func hasBackUpright(faces [6]*image.NRGBA, back *surface.Surface) bool {
	const clearlyBetter = 0.6
	misfit := func() (sum float64) {
		for _, edge := range cubemap.CheckSeams(faces).Edges {
			if edge.A.Face == surface.NegZ || edge.B.Face == surface.NegZ {
				sum += edge.Error
			}
		}
		return sum
	}
	upright := misfit()
	faces[surface.NegZ] = resample.ImageOf(turn.Surface(back, surface.TurnOver), surface.Plane{})
	return upright < clearlyBetter*misfit()
}

// cubeFromPanorama projects an equirectangular picture whose middle is +Z, with +X to its
// right. A face is a quarter of its width, so both have about as many pixels to a degree.
func cubeFromPanorama(ctx context.Context, flat *surface.Surface) (*surface.Surface, error) {
	side := max(flat.Width/4, 1)
	cube, err := surface.New(surface.Desc{Kind: surface.Cube, Format: deep.Working(flat.Format), Width: side, Height: side, Depth: 1, Mips: 1})
	if err != nil {
		return nil, err
	}
	cube.Tone = flat.Tone
	rowBytes := cube.Format.RowBytes(side)
	return cube, parallel.Bands(ctx, side, 6*side, func(top, bottom int) error {
		for line := top; line < bottom; line++ {
			v := float64(2*(line%side)+1) / float64(2*side)
			resample.Sphere(cube.Data[line*rowBytes:][:rowBytes], flat, func(x int) (float64, float64) {
				dir := cubemap.Direction(surface.Face(line/side), float64(2*x+1)/float64(2*side), v)
				level := math.Sqrt(float64(dir[0]*dir[0]) + float64(dir[2]*dir[2]))
				return turns(dir[0], dir[2]) + 0.5, 2 * turns(level, dir[1])
			})
		}
		return nil
	})
}

// ToStrip fills a picture with the faces of a cube that has its format and one mip.
func ToStrip(dst, cube *surface.Surface) {
	rowBytes := cube.Format.RowBytes(cube.Width)
	for line := range 6 * cube.Width {
		copy(dst.Data[(line%cube.Width*6+line/cube.Width)*rowBytes:], cube.Data[line*rowBytes:][:rowBytes])
	}
}

// ToPanorama is the reverse of cubeFromPanorama, for a cube that has dst's working format and one mip.
func ToPanorama(ctx context.Context, dst, cube *surface.Surface) error {
	column := &surface.Surface{Desc: surface.FlatDesc(cube.Format, cube.Width, 6*cube.Width), Data: cube.Data}
	rowBytes, margin := dst.Format.RowBytes(dst.Width), 0.5/float64(cube.Width)
	sines, cosines := make([]float64, dst.Width), make([]float64, dst.Width)
	for x := range sines {
		sines[x], cosines[x] = math.Sincos(math.Pi * (float64(2*x+1)/float64(dst.Width) - 1))
	}
	return parallel.Bands(ctx, dst.Width, dst.Height, func(top, bottom int) error {
		for y := top; y < bottom; y++ {
			level, height := math.Sincos(math.Pi * float64(2*y+1) / float64(2*dst.Height))
			resample.Sphere(dst.Data[y*rowBytes:][:rowBytes], column, func(x int) (float64, float64) {
				face, u, v := cubemap.Locate([3]float64{level * sines[x], height, level * cosines[x]})
				return min(max(u, margin), 1-margin), (float64(face) + min(max(v, margin), 1-margin)) / 6
			})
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
