package bcn

import (
	"image"
	"image/color"
	"math"
	"math/bits"
	"path/filepath"
	"testing"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestQualityOnOurPictures(t *testing.T) {
	pictures := map[string]*image.NRGBA{"landscape": landscape(96, 96), "decal": decal(96, 96), "awkward": awkward(96, 96, 9)}
	for _, floor := range []struct {
		picture  string
		format   surface.Format
		decibels [3]float64 // fast, normal, best
	}{
		{"landscape", surface.BC1, [3]float64{33.80, 34.03, 34.05}},
		{"decal", surface.BC2, [3]float64{34.63, 34.83, 34.85}},
		{"decal", surface.BC3, [3]float64{34.43, 34.75, 34.85}},
		{"awkward", surface.BC3, [3]float64{19.82, 19.89, 19.90}},
		{"landscape", surface.BC7, [3]float64{43.14, 45.07, 45.54}},
		{"decal", surface.BC7, [3]float64{35.23, 36.84, 37.04}},
		{"awkward", surface.BC7, [3]float64{24.77, 25.29, 25.31}},
	} {
		for i, quality := range qualities {
			if got := psnr(t, pictures[floor.picture], floor.format, quality); got < floor.decibels[i] {
				t.Errorf("%s as %s %s: %.3f dB, want %.2f", floor.picture, floor.format, quality, got, floor.decibels[i])
			}
		}
	}
}

func TestBC7UsesEveryMode(t *testing.T) {
	for _, quality := range []Quality{Normal, Best} {
		var used uint8
		for _, picture := range []*image.NRGBA{landscape(96, 96), decal(96, 96), awkward(96, 96, 10)} {
			blocks := encoded(t, picture, surface.BC7, quality)
			for at := 0; at < len(blocks); at += 16 {
				used |= 1 << bits.TrailingZeros8(blocks[at])
			}
		}
		if used != 0xff {
			t.Errorf("%s used only the modes %08b", quality, used)
		}
	}
}

// The floors are the peers' figures in docs/performance.md. Best takes too long for a test, and is left to bcnbench.
func TestQualityOnTheCorpus(t *testing.T) {
	if testing.Short() || lanes.Fastest == lanes.Portable {
		t.Skip("too slow here")
	}
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "public", "corpus"), "*.png"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no pictures:", err)
	}
	var pictures []*image.NRGBA
	for _, path := range paths {
		pictures = append(pictures, readPNG(t, path))
	}
	for format, floors := range map[surface.Format][]float64{surface.BC1: {36.95, 37.59}, surface.BC3: {36.98, 37.54}, surface.BC7: {43.87, 45.60}} {
		for i, floor := range floors {
			var sum, count float64
			for _, picture := range pictures {
				if format != surface.BC1 || picture.Opaque() {
					sum, count = sum+psnr(t, picture, format, qualities[i]), count+1
				}
			}
			if sum/count < floor {
				t.Errorf("%s %s: %.3f dB, want %.2f", format, qualities[i], sum/count, floor)
			}
		}
	}
}

// Two greys in each half of a block lie far along a line, yet two subsets hold them exactly.
func TestBC7FindsPartitionsForFewColours(t *testing.T) {
	greys := [2][2]uint8{{0, 90}, {141, 255}}
	picture := paint(4, 4, func(x, y int) color.NRGBA {
		grey := greys[x/2][(x+y)%2]
		return color.NRGBA{grey, grey, grey, 255}
	})
	for _, quality := range []Quality{Normal, Best} {
		if got := psnr(t, picture, surface.BC7, quality); !math.IsInf(got, 1) {
			t.Errorf("%s: %.1f dB, want no loss", quality, got)
		}
	}
}
