package render

import (
	"context"
	"image"
)

// Difference returns an opaque picture of how far a is from b in each colour, times gain. A
// difference in alpha shows as grey. Where the sizes differ, b is scaled to a's.
func Difference(a, b Source, gain int) Source {
	if b.Size != a.Size {
		b = scaled(b, a.Size)
	}
	return Source{a.Size, func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		out, err := a.Read(ctx, area)
		if err != nil {
			return nil, err
		}
		other, err := b.Read(ctx, area)
		if err != nil {
			return nil, err
		}
		gap := func(p, q uint8) int { return int(max(p, q) - min(p, q)) }
		for y := range area.Dy() {
			p, q := rowOf(out, y), rowOf(other, y)
			for i := 0; i < len(p); i += 4 {
				alpha := gap(p[i+3], q[i+3])
				for c := i; c < i+3; c++ {
					p[c] = uint8(min(max(gap(p[c], q[c]), alpha)*gain, 255))
				}
				p[i+3] = 255
			}
		}
		return out, nil
	}}
}

// scaled gives each pixel the mean of the source's pixels under it.
func scaled(src Source, size image.Point) Source {
	under := func(area image.Rectangle) image.Rectangle {
		return image.Rect(area.Min.X*src.Size.X/size.X, area.Min.Y*src.Size.Y/size.Y,
			(area.Max.X*src.Size.X+size.X-1)/size.X, (area.Max.Y*src.Size.Y+size.Y-1)/size.Y)
	}
	rows := max(bandPixels/src.Size.X*size.Y/src.Size.Y, 1)
	return Source{size, func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		out := image.NewNRGBA(area)
		for top := area.Min.Y; top < area.Max.Y && ctx.Err() == nil; top += rows {
			band := image.Rect(area.Min.X, top, area.Max.X, min(top+rows, area.Max.Y))
			from, err := src.Read(ctx, under(band))
			if err != nil {
				return nil, err
			}
			for y := band.Min.Y; y < band.Max.Y; y++ {
				for x := band.Min.X; x < band.Max.X; x++ {
					mean(out.Pix[out.PixOffset(x, y):], from, under(image.Rect(x, y, x+1, y+1)))
				}
			}
		}
		return out, ctx.Err()
	}}
}

func mean(dst []byte, src *image.NRGBA, area image.Rectangle) {
	var sums [4]int
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i, value := range src.Pix[src.PixOffset(area.Min.X, y):][:4*area.Dx()] {
			sums[i%4] += int(value)
		}
	}
	count := area.Dx() * area.Dy()
	for channel, sum := range sums {
		dst[channel] = uint8((sum + count/2) / count)
	}
}
