package pixel

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"math"
	"sync/atomic"

	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// PSNR compares two images over all four channels, in decibels. It is +Inf for equal
// images, and 0 for images of different sizes.
func PSNR(a, b *image.NRGBA) float64 {
	size := a.Rect.Size()
	if size != b.Rect.Size() {
		return 0
	}
	var sum uint64
	for y := range size.Y {
		sum += squaredError(a.Pix[y*a.Stride:][:4*size.X], b.Pix[y*b.Stride:], false)
	}
	return decibels(sum, 4*size.X*size.Y)
}

func squaredError(want, got []byte, skipHoles bool) (sum uint64) {
	if bytes.HasPrefix(got, want) {
		return 0
	}
	for i := 0; i+4 <= len(want); i += 4 {
		p, q := want[i:i+4:i+4], got[i:i+4:i+4]
		r, g, b, a := int(p[0])-int(q[0]), int(p[1])-int(q[1]), int(p[2])-int(q[2]), int(p[3])-int(q[3])
		sum += uint64(a * a)
		if !skipHoles || q[3] != 0 {
			sum += uint64(r*r + g*g + b*b)
		}
	}
	return sum
}

func decibels(squaredError uint64, samples int) float64 {
	if squaredError == 0 {
		return math.Inf(1)
	}
	return 10 * math.Log10(255*255*float64(samples)/float64(squaredError))
}

// fidelity returns the PSNR of the planes in mip 0 that are replaced.
func (b *builder) fidelity(ctx context.Context) (float64, error) {
	var squares uint64
	samples := 0
	for p := range b.result.Surface.Planes() {
		if p.Mip > 0 || b.Part.onePlane() && p != b.Part.plane() {
			continue
		}
		wanted := b.result.Wanted.Picture(p)
		sum, err := encodingError(ctx, b.result.Surface.Picture(p), wanted)
		if err != nil {
			return 0, err
		}
		squares, samples = squares+sum, samples+len(wanted.Data)/4*cmp.Or(ownChannels(b.Target.Format), 4)
	}
	return decibels(squares, samples), nil
}

// encodingError sums the squared errors of one plane. BC1 has no colour under its holes,
// so there only alpha counts. In BC4 and BC5 only their own channels do.
func encodingError(ctx context.Context, encoded, wanted *surface.Surface) (uint64, error) {
	decode, err := bandDecoder(encoded, Look{})
	if err != nil {
		return 0, err
	}
	format, width := encoded.Format, encoded.Width
	var total atomic.Uint64
	err = parallel.Bands(ctx, width, encoded.Height, func(top, bottom int) error {
		strip := newImage(width, 4)
		for y := top; y < bottom; y += 4 {
			strip.Rect.Max.Y = min(4, bottom-y)
			if err := decode(strip, encoded.Data[format.PlaneBytes(width, y):format.PlaneBytes(width, y+strip.Rect.Max.Y)]); err != nil {
				return err
			}
			want := wanted.Data[4*width*y:][:4*width*strip.Rect.Max.Y]
			for channel := Red + Channel(cmp.Or(ownChannels(format), 4)); channel <= Alpha; channel++ {
				copyChannel(strip.Pix[:len(want)], channel, want, channel)
			}
			total.Add(squaredError(want, strip.Pix, format == surface.BC1))
		}
		return nil
	})
	return total.Load(), err
}
