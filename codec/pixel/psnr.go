package pixel

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"math"
	"sync"
	"sync/atomic"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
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
	return decibels(float64(sum), 4*size.X*size.Y)
}

func squaredError(want, got []byte, skipHoles bool) (sum uint64) {
	if bytes.HasPrefix(got, want) {
		return 0
	}
	for ; len(want) >= 4 && len(got) >= 4; want, got = want[4:], got[4:] {
		p, q := want, got
		r, g, b, a := int(p[0])-int(q[0]), int(p[1])-int(q[1]), int(p[2])-int(q[2]), int(p[3])-int(q[3])
		sum += uint64(a * a)
		if !skipHoles || q[3] != 0 {
			sum += uint64(r*r + g*g + b*b)
		}
	}
	return sum
}

func decibels(squaredError float64, samples int) float64 {
	if squaredError == 0 {
		return math.Inf(1)
	}
	return 10 * math.Log10(255*255*float64(samples)/squaredError)
}

// Fidelity is PSNR for the largest mips of two textures of one shape, as RGBA. It never has either whole in memory.
func Fidelity(ctx context.Context, wanted, got *surface.Surface) (float64, error) {
	if !wanted.SameSize(got.Desc) {
		return 0, nil
	}
	decode, err := newDecoder(wanted, surface.RGBA, Look{})
	var squares atomic.Uint64
	samples := 0
	for p := range wanted.Planes() {
		if p.Mip > 0 || err != nil {
			continue
		}
		plane := wanted.Picture(p)
		samples += 4 * plane.Pixels()
		err = eachStrip(ctx, got.Picture(p), func(line int, rgba []byte) error {
			room := floatRooms.Get().(*floatRoom)
			defer floatRooms.Put(room)
			size := image.Pt(plane.Width, len(rgba)/4/plane.Width)
			err := decode(sized(&room.rgba, len(rgba)), 4*size.X, size, plane.Data[plane.Format.PlaneBytes(size.X, line):plane.Format.PlaneBytes(size.X, line+size.Y)])
			squares.Add(squaredError(room.rgba, rgba, false))
			return err
		})
	}
	return decibels(float64(squares.Load()), samples), err
}

// fidelity returns the PSNR of the planes in mip 0 that are replaced.
func (b *builder) fidelity(ctx context.Context) (float64, error) {
	var squares float64
	samples := 0
	for p := range b.result.Surface.Planes() {
		if p.Mip > 0 || b.Part.onePlane() && p != b.Part.Plane() {
			continue
		}
		wanted := b.result.Wanted.Picture(p)
		sum, err := encodingError(ctx, b.result.Surface.Picture(p), wanted)
		if err != nil {
			return 0, err
		}
		squares, samples = squares+sum, samples+wanted.Pixels()*cmp.Or(b.Target.Format.OwnChannels(), 4)
	}
	return decibels(squares, samples), nil
}

// encodingError sums the squared errors of one plane, in levels of a byte. BC1 has no colour under its holes,
// so there only alpha counts. In a format that drops some colours, only its own channels do.
func encodingError(ctx context.Context, encoded, wanted *surface.Surface) (total float64, err error) {
	format, working := encoded.Format, wanted.Format
	var mu sync.Mutex
	err = eachStripAs(ctx, encoded, working, func(line int, got []byte) error {
		want := wanted.Data[working.RowBytes(encoded.Width*line):][:len(got)]
		for channel := Red + Channel(cmp.Or(format.OwnChannels(), 4)); channel <= Alpha; channel++ {
			copyChannel(got, channel, want, channel, working)
		}
		var sum float64
		if working == surface.RGBA {
			sum = float64(squaredError(want, got, format == surface.BC1))
		} else if !bytes.Equal(want, got) {
			sum = deepError(want, got, working)
		}
		mu.Lock()
		defer mu.Unlock()
		total += sum
		return nil
	})
	return total, err
}

// deepError measures a value above 1 against its own size, or a sun would outweigh all else.
func deepError(want, got []byte, format surface.Format) (sum float64) {
	room, count := floatRooms.Get().(*floatRoom), len(want)/format.BlockBytes()
	defer floatRooms.Put(room)
	pixels := sized(&room.pixels, 2*count)
	deep.Load(pixels[:count], format, want)
	deep.Load(pixels[count:], format, got)
	for i := range count {
		for c, v := range &pixels[i] {
			off, size := float64(v)-float64(pixels[count+i][c]), math.Abs(float64(v))
			if size > 1 {
				off /= size
			}
			if off*off <= math.MaxFloat64 { // it is a number
				sum += off * off
			}
		}
	}
	return 255 * 255 * sum
}
