package layout

import (
	"context"
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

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
