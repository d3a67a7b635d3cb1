package pixel_test

import (
	"image"
	"testing"

	"golang.org/x/image/draw"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

const benchSide = 2048

func benchPicture(side int) *surface.Surface {
	tile := noise(flat(surface.L8, 64, 64, 1), 1).Data
	return paint(side, side, func(x, y int) rgba {
		grain := int(tile[y%64*64+x%64] / 16)
		return rgbaOf(byte(x/9+grain), byte(y/9+grain), byte((x+y)/17), 255)
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, format := range []surface.Format{surface.ARGB, surface.B5G6R5, surface.RGBA16F, surface.BC1, surface.BC6H, surface.BC7} {
		s := noise(flat(format, benchSide, benchSide, 1), 1)
		b.Run(format.String(), func(b *testing.B) {
			for b.Loop() {
				mip(s, 0)
			}
		})
	}
}

func BenchmarkBuild(b *testing.B) {
	picture, full := benchPicture(benchSide), flat(surface.BC1, benchSide, benchSide, 12)
	previous := build(b, pixel.Job{Source: picture, Target: full}).Surface
	edited := mip(previous, 0)
	edited.SetNRGBA(5, 5, grey(255))
	for _, c := range []struct {
		name string
		job  pixel.Job
	}{
		{"mips", pixel.Job{Source: picture, Target: flat(surface.RGBA, benchSide, benchSide, 12)}},
		{"halve", pixel.Job{Source: picture, Target: flat(surface.RGBA, benchSide/2, benchSide/2, 1)}},
		{"double", pixel.Job{Source: benchPicture(benchSide / 2), Target: picture.Desc}},
		{"bc1-fast", pixel.Job{Source: picture, Target: full}},
		{"bc1-replace", pixel.Job{Source: picture, Previous: noise(full, 1)}},
		{"bc1-touch-up", pixel.Job{Source: pixel.FromImage(edited), Previous: previous}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				build(b, c.job)
			}
		})
	}
	b.Run("halve-by-x-image", func(b *testing.B) {
		src := (*image.RGBA)(mip(picture, 0))
		for b.Loop() {
			dst := image.NewRGBA(image.Rect(0, 0, benchSide/2, benchSide/2))
			draw.CatmullRom.Scale(dst, dst.Rect, src, src.Rect, draw.Src, nil)
		}
	})
}
