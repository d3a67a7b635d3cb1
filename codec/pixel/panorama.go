package pixel

import (
	"context"
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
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
	blend := blending{lightCurve, true}
	return cube, forBands(ctx, side, 6*side, func(top, bottom int) error {
		row := make([]uint64, side)
		for line := top; line < bottom; line++ {
			v := float64(2*(line%side)+1) / float64(2*side)
			for x := range row {
				dir := cubemap.Direction(surface.Face(line/side), float64(2*x+1)/float64(2*side), v)
				level := math.Sqrt(float64(dir[0]*dir[0]) + float64(dir[2]*dir[2]))
				row[x] = blend.sampleSphere(img, turns(dir[0], dir[2])+0.5, 2*turns(level, dir[1]))
			}
			blend.narrowRow(cube.Data[4*side*line:], row)
		}
		return nil
	})
}

// sampleSphere interpolates at u, v from 0 to 1, wrapping around the sides.
func (b blending) sampleSphere(img *image.NRGBA, u, v float64) uint64 {
	const one = 256
	size := img.Rect.Size()
	x, y := int(u*float64(size.X*one))-one/2+size.X*one, max(int(v*float64(size.Y*one))-one/2, 0)
	var stored [16]byte
	for i := range 4 {
		copy(stored[4*i:][:4], img.Pix[min(y/one+i/2, size.Y-1)*img.Stride+4*((x/one+i%2)%size.X):])
	}
	var pixels [4]uint64
	b.widenRow(pixels[:], stored[:])
	right, down := uint64(x%one), uint64(y%one)
	return b.mix(pixels[:], []uint64{(one - right) * (one - down), right * (one - down), (one - right) * down, right * down})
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
