package resample

import (
	"context"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Sphere fills a row of pixels from a flat picture that wraps around at its sides. place gives each pixel's u and v, from 0 to 1.
// The row has the picture's working format.
func Sphere(dst []byte, src *surface.Surface, place func(x int) (u, v float64)) {
	blend, working := Colour().ByAlpha(true), deep.Working(src.Format)
	if count := len(dst) / working.BlockBytes(); src.Format == surface.RGBA {
		sphere(dst, count, src, place, arithmetic[uint64](blend))
	} else {
		sphere(dst, count, src, place, arithmetic[deep.Pixel](blend.deep(src.Format, working)))
	}
}

func sphere[P any](dst []byte, count int, src *surface.Surface, place func(int) (u, v float64), blend arithmetic[P]) {
	const one = 256
	picture, size := rowsOf(src, 0), src.Format.BlockBytes()
	stored, weights := make([]byte, 4*count*size), make([]uint64, 0, 4*count)
	for at := range count {
		u, v := place(at)
		x, y := int(u*float64(src.Width*one))-one/2+src.Width*one, max(int(v*float64(src.Height*one))-one/2, 0)
		left := x / one % src.Width
		for i := range 2 {
			pair, row := stored[(4*at+2*i)*size:][:2*size], picture.row(min(y/one+i, src.Height-1))[:size*src.Width]
			if len(pair) == 8 && left+1 < src.Width {
				*(*[8]byte)(pair) = [8]byte(row[size*left:])
			} else {
				copy(pair[copy(pair, row[size*left:]):], row)
			}
		}
		right, down := uint64(x%one), uint64(y%one)
		weights = append(weights, (one-right)*(one-down), right*(one-down), (one-right)*down, right*down)
	}
	pixels := make([]P, 4*count)
	blend.widenRow(pixels, stored)
	for at := range count {
		pixels[at] = blend.mix(pixels[4*at:][:4], weights[4*at:])
	}
	blend.narrowRow(dst, pixels[:count])
}

// Nodes scales a colour lookup table from one plain format to another. Its pixels are points, not areas: the first
// stands for 0 and the last for 1, so the ends stay put and the rest are interpolated, as the
// GPU would. It is rounded only once, at the end.
func Nodes(ctx context.Context, src *surface.Surface, format surface.Format, width, height, depth int) (*surface.Surface, error) {
	dst, err := surface.New(levelDesc(format, width, height, depth))
	if err != nil {
		return nil, err
	}
	xs, ys, zs := nodeTaps(src.Width, width), nodeTaps(src.Height, height), nodeTaps(src.Depth, depth)
	return dst, parallel.For(ctx, height*depth, func(line int) error {
		y, z := ys[line%height], zs[line/height]
		nodes, sums := make([]deep.Pixel, src.Width), make([]deep.Pixel, width)
		for k, wz := range z.weights {
			for j, wy := range y.weights {
				deep.Load(nodes, src.Format, rowsOf(src, z.first+k).row(y.first+j))
				for column, x := range xs {
					for i, wx := range x.weights {
						for c, v := range nodes[x.first+i] {
							sums[column][c] += float32(v * (wx * wy * wz))
						}
					}
				}
			}
		}
		deep.Store(dst.Data[line*format.RowBytes(width):], format, sums)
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
