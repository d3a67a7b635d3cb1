package render

import (
	"context"
	"image"
	"image/color"
	"math"
	"sync"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Graded returns src with its colours looked up in a mip of a volume, as a game grades a
// frame: red along x, green along y and blue through the slices, blended between entries.
func Graded(src Source, volume *surface.Surface, mip int, look pixel.Look) Source {
	width, height, depth := volume.Level(mip)
	load := sync.OnceValues(func() (slices []*image.NRGBA, err error) {
		slices = make([]*image.NRGBA, depth)
		for z := 0; z < depth && err == nil; z++ {
			slices[z], err = pixel.Decode(volume, surface.Plane{Mip: mip, Slice: z}, look)
		}
		return slices, err
	})
	return Source{src.Size, func(ctx context.Context, area image.Rectangle) (*image.NRGBA, error) {
		slices, err := load()
		if err != nil {
			return nil, err
		}
		img, err := src.Read(ctx, area)
		if err != nil {
			return nil, err
		}
		return img, parallel.For(ctx, area.Dy(), func(y int) error {
			for row := rowOf(img, y); len(row) > 0; row = row[4:] {
				lookUp(row, slices, between(row[0], width), between(row[1], height), between(row[2], depth))
			}
			return nil
		})
	}}
}

// entry is an index along one side of a table, and its share of a colour in 255ths.
type entry struct{ index, share int }

func between(level uint8, entries int) [2]entry {
	at := int(level) * (entries - 1)
	return [2]entry{{at / 255, 255 - at%255}, {min(at/255+1, entries-1), at % 255}}
}

func lookUp(dst []byte, slices []*image.NRGBA, reds, greens, blues [2]entry) {
	const whole = 255 * 255 * 255
	var r, g, b int
	for _, z := range blues {
		for _, y := range greens {
			row := rowOf(slices[z.index], y.index)
			for _, x := range reds {
				share, p := x.share*y.share*z.share, row[4*x.index:]
				r, g, b = r+share*int(p[0]), g+share*int(p[1]), b+share*int(p[2])
			}
		}
	}
	dst[0], dst[1], dst[2] = uint8((r+whole/2)/whole), uint8((g+whole/2)/whole), uint8((b+whole/2)/whole)
}

const chartWidth, chartHeight = 512, 512

// Chart returns a picture for judging a colour lookup table: every hue from light to dark
// and from strong to faint, colours that the eye knows well, and a grey ramp and steps.
func Chart() Source {
	return Source{image.Pt(chartWidth, chartHeight), func(_ context.Context, area image.Rectangle) (*image.NRGBA, error) {
		img := image.NewNRGBA(area)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				img.SetNRGBA(x, y, chartColour(x, y))
			}
		}
		return img, nil
	}}
}

// familiar holds three skin tones, sand, grass, foliage, sky and sea.
var familiar = [8]color.NRGBA{
	{240, 200, 174, 255}, {198, 142, 106, 255}, {110, 72, 52, 255}, {214, 190, 138, 255},
	{112, 156, 62, 255}, {48, 88, 48, 255}, {122, 172, 226, 255}, {28, 78, 124, 255},
}

func chartColour(x, y int) color.NRGBA {
	hue := float64(x) / chartWidth
	grey := func(level int) color.NRGBA { return color.NRGBA{uint8(level), uint8(level), uint8(level), 255} }
	switch {
	case y < 256:
		return hsl(hue, 1, 1-(float64(y)+0.5)/256)
	case y < 352:
		return hsl(hue, 1-float64(y-256)/96, 0.5)
	case y < 416:
		return familiar[x*len(familiar)/chartWidth]
	case y < 464:
		return grey(x * 256 / chartWidth)
	}
	return grey(x * 16 / chartWidth * 17)
}

func hsl(hue, saturation, lightness float64) color.NRGBA {
	reach := saturation * min(lightness, 1-lightness)
	level := func(own float64) uint8 {
		away := math.Abs(math.Remainder(hue-own, 1))
		return uint8(math.Round(255 * (lightness + reach*min(max(3-12*away, -1), 1))))
	}
	return color.NRGBA{level(0), level(1.0 / 3), level(2.0 / 3), 255}
}
