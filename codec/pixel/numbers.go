package pixel

import (
	"context"
	"fmt"
	"image"
	"math"
	"sync"

	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

// Numbers returns what a deep or numeric format stores in an area inside a plane, row by row: floats, or whole numbers
// with their signs. Only the format's Channels mean anything.
func Numbers(s *surface.Surface, p surface.Plane, area image.Rectangle) [][4]float64 {
	part, origin := s.Crop(p, area)
	if part.Format.Compressed() {
		to := surface.RGBA8S
		if part.Format.Float() {
			to = surface.RGBA32F
		}
		part, _ = Convert(part, to, Look{}) // every block format can be decoded
	}
	numbers, start := make([][4]float64, area.Dx()*area.Dy()), area.Min.Sub(origin)
	for y := range area.Dy() {
		deep.Numbers(numbers[y*area.Dx():][:area.Dx()], part.Format, part.Data[part.Format.RowBytes((start.Y+y)*part.Width+start.X):])
	}
	return numbers
}

// eachFloatStrip is eachStrip for the largest mip of every layer and face, as floats that no tone has changed.
func eachFloatStrip(ctx context.Context, s *surface.Surface, visit func(pixels []deep.Pixel) error) error {
	format := s.Format
	if !format.Plain() {
		format = deep.Working(format)
	}
	for level := range tops(s) {
		err := eachStripAs(ctx, level, format, func(_ int, strip []byte) error {
			room := floatRooms.Get().(*floatRoom)
			defer floatRooms.Put(room)
			deep.Load(sized(&room.pixels, len(strip)/format.BlockBytes()), format, strip)
			return visit(room.pixels)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Clipping returns a sentence on the colours in the largest mip of s that are past the range of another format, or "" if none are.
func Clipping(ctx context.Context, s *surface.Surface, to surface.Format, look Look) (string, error) {
	low, high := deep.Limits(to)
	if !to.Float() {
		black, white := look.shares(s)
		low, high = float32(black), float32(white)
	}
	low, high = low/float32(math.Exp2(look.Exposure)), high/float32(math.Exp2(look.Exposure))
	if ownLow, ownHigh := deep.Limits(s.Format); !s.Format.Float() || ownLow >= low && ownHigh <= high {
		return "", nil
	}
	var mu sync.Mutex
	clipped, least, greatest := 0, high, low
	err := eachFloatStrip(ctx, s, func(pixels []deep.Pixel) error {
		count, lowest, highest := 0, high, low
		for i := range pixels {
			outside := false
			for _, v := range pixels[i][:3] {
				if v < lowest {
					lowest = v
				}
				if v > highest {
					highest = v
				}
				outside = outside || v < low || v > high
			}
			if outside {
				count++
			}
		}
		mu.Lock()
		defer mu.Unlock()
		clipped, least, greatest = clipped+count, min(least, lowest), max(greatest, highest)
		return nil
	})
	if clipped == 0 || err != nil {
		return "", err
	}
	reach := fmt.Sprintf("above %.5g are clipped: they reach %.5g", high, greatest)
	if least < low && greatest > high {
		reach = fmt.Sprintf("outside %.5g to %.5g are clipped: they run from %.5g to %.5g", low, high, least, greatest)
	} else if least < low {
		reach = fmt.Sprintf("below %.5g are clipped: they reach %.5g", low, least)
	}
	return fmt.Sprintf("In %g%% of the pixels, values %s.", math.Ceil(1000*float64(clipped)/float64(s.Pixels()))/10, reach), nil
}

// finerThanBytes reports whether 8 bits would round any value in the largest mip.
func finerThanBytes(ctx context.Context, s *surface.Surface) (bool, error) {
	if !s.Format.Deep() || s.Format.Float() && s.Tone != surface.AsStored {
		return s.Format.Deep(), nil
	}
	return found(eachFloatStrip(ctx, s, func(pixels []deep.Pixel) error {
		for i := range pixels {
			for _, v := range &pixels[i] {
				if off := v*255 - float32(deep.ToByte(v)); !(off*off < 1e-6) {
					return errFound
				}
			}
		}
		return nil
	}))
}
