package render

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func read(t *testing.T, src Source, area image.Rectangle) *image.NRGBA {
	t.Helper()
	img, err := src.Read(t.Context(), area)
	if err != nil || img.Rect != area {
		t.Fatalf("reading %v: %v", area, err)
	}
	return img
}

func TestAnAreaOfAPlaneEqualsThatAreaOfTheWhole(t *testing.T) {
	for _, format := range []surface.Format{surface.BC1, surface.BC7, surface.RGB} {
		s, _ := surface.New(surface.Desc{Kind: surface.Cube, Format: format, Width: 38, Height: 38, Depth: 1, Mips: 2})
		_, _ = rand.NewChaCha8([32]byte{}).Read(s.Data)
		plane := surface.Plane{Face: surface.NegY, Mip: 1}
		whole, err := pixel.Decode(s, plane, pixel.Look{})
		if err != nil {
			t.Fatal(err)
		}
		for _, area := range []image.Rectangle{whole.Rect, image.Rect(5, 6, 14, 9), image.Rect(18, 18, 19, 19), image.Rect(0, 7, 17, 19)} {
			part := read(t, Plane(s, plane, pixel.Look{}), area)
			for y := area.Min.Y; y < area.Max.Y; y++ {
				for x := area.Min.X; x < area.Max.X; x++ {
					expect(t, part, x, y, whole.NRGBAAt(x, y))
				}
			}
		}
	}
}

func volume(width, height, depth int, colour func(x, y, z int) color.NRGBA) *surface.Surface {
	s := &surface.Surface{Desc: surface.Desc{Kind: surface.Volume, Format: surface.RGBA, Width: width, Height: height, Depth: depth, Mips: 1}}
	for z := range depth {
		s.Data = append(s.Data, paint(width, height, func(x, y int) color.NRGBA { return colour(x, y, z) }).Pix...)
	}
	return s
}

func TestCuts(t *testing.T) {
	s := volume(5, 6, 7, func(x, y, z int) color.NRGBA { return rgb(uint8(x), uint8(y), uint8(z)) })
	x, y := CutX(s, 0, 3, pixel.Look{}), CutY(s, 0, 2, pixel.Look{})
	if x.Size != image.Pt(7, 6) || y.Size != image.Pt(5, 7) {
		t.Fatalf("sizes %v and %v", x.Size, y.Size)
	}
	expect(t, read(t, x, image.Rect(2, 1, 7, 6)), 6, 4, rgb(3, 4, 6))
	expect(t, read(t, y, image.Rect(1, 2, 5, 7)), 4, 6, rgb(4, 2, 6))
}

func TestGradingBlendsBetweenEntries(t *testing.T) {
	// Red becomes green, green becomes blue, and blue becomes red turned over.
	table := volume(4, 4, 4, func(x, y, z int) color.NRGBA { return rgb(uint8(255-85*z), uint8(85*x), uint8(85*y)) })
	graded := Graded(solid(1, color.NRGBA{10, 130, 255, 77}), table, 0, pixel.Look{})
	expect(t, read(t, graded, graded.Bounds()), 0, 0, color.NRGBA{0, 10, 130, 77})
}

func TestChart(t *testing.T) {
	chart := read(t, Chart(), Chart().Bounds())
	expect(t, chart, 0, 256, rgb(255, 0, 0))
	expect(t, chart, 256, 256, rgb(0, 255, 255))
	expect(t, chart, 256, 440, rgb(128, 128, 128))
	expect(t, chart, 511, 511, white)
}

func TestDifference(t *testing.T) {
	a := solid(2, rgb(100, 100, 100))
	stripes := sourceOf(paint(8, 4, func(x, _ int) color.NRGBA { return rgb(uint8(90+x%2*30), 100, 100) }))
	for want, b := range map[color.NRGBA]Source{
		rgb(8, 16, 255): solid(2, rgb(101, 98, 0)),
		rgb(24, 24, 24): solid(1, color.NRGBA{100, 100, 100, 252}),
		rgb(40, 0, 0):   stripes,
	} {
		expect(t, read(t, Difference(a, b, 8), a.Bounds()), 1, 1, want)
	}
}

func TestReducedLoadReadsBandsAndStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var areas []image.Rectangle
	huge := Source{image.Pt(16384, 16384), func(_ context.Context, area image.Rectangle) (*image.NRGBA, error) {
		areas = append(areas, area)
		cancel()
		return image.NewNRGBA(area), nil
	}}
	_, err := Load(ctx, huge, huge.Bounds(), 4)
	if !errors.Is(err, context.Canceled) || len(areas) != 1 || areas[0] != image.Rect(0, 0, 16384, 256) {
		t.Errorf("read %v: %v", areas, err)
	}
}
