package resample

import (
	"context"
	"math"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Nodes scales a colour lookup table of RGBA or RGBA32F. Its pixels are points, not areas: the first
// stands for 0 and the last for 1, so the ends stay put and the rest are interpolated, as the
// GPU would. A table of floats is rounded only once, at the end.
func Nodes(ctx context.Context, src *surface.Surface, width, height, depth int) (*surface.Surface, error) {
	value := func(i int) float32 { return math.Float32frombits(le.Uint32(src.Data[4*i:])) }
	if src.Format != surface.RGBA32F {
		value = func(i int) float32 { return float32(src.Data[i]) / 255 }
	}
	dst := NewLevel(width, height, depth)
	xs, ys, zs := nodeTaps(src.Width, width), nodeTaps(src.Height, height), nodeTaps(src.Depth, depth)
	return dst, parallel.For(ctx, height*depth, func(line int) error {
		y, z := ys[line%height], zs[line/height]
		for column, x := range xs {
			var sum sample
			for k, wz := range z.weights {
				for j, wy := range y.weights {
					for i, wx := range x.weights {
						at := 4 * (((z.first+k)*src.Height+y.first+j)*src.Width + x.first + i)
						sum = sum.plus(&sample{value(at), value(at + 1), value(at + 2), value(at + 3)}, wx*wy*wz)
					}
				}
			}
			le.PutUint32(dst.Data[4*(line*width+column):], ToByte(sum.r)|ToByte(sum.g)<<8|ToByte(sum.b)<<16|ToByte(sum.a)<<24)
		}
		return nil
	})
}

func nodeTaps(from, to int) []taps {
	all, steps := make([]taps, to), max(to-1, 1)
	for i := range all {
		all[i] = taps{i * (from - 1) / steps, []float32{1}}
		if past := i * (from - 1) % steps; past != 0 {
			all[i].weights = []float32{float32(steps-past) / float32(steps), float32(past) / float32(steps)}
		}
	}
	return all
}
