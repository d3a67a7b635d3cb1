package bcn

import (
	"image"
	"image/color"
	"math"
	"path/filepath"
	"testing"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

var channelFormats = []surface.Format{surface.BC4, surface.BC4S, surface.BC5, surface.BC5S}

// channelPSNR pools red or, for BC5, red and green.
func channelPSNR(t *testing.T, picture *image.NRGBA, format surface.Format, quality Quality) float64 {
	var sum, count int
	for i, value := range roundTrip(t, picture, format, quality).Pix {
		if miss := int(value) - int(picture.Pix[i]); i%4 < format.BlockBytes()/8 {
			sum, count = sum+miss*miss, count+1
		}
	}
	return 10 * math.Log10(255*255*float64(count)/float64(sum))
}

func TestChannelsAreAsGoodAsAlpha(t *testing.T) {
	picture := awkward(61, 62, 3)
	asAlpha := [2]*image.NRGBA{}
	for _, quality := range qualities {
		for channel := range asAlpha {
			moved := paint(61, 62, func(x, y int) color.NRGBA { return color.NRGBA{A: picture.Pix[picture.PixOffset(x, y)+channel]} })
			asAlpha[channel] = roundTrip(t, moved, surface.BC3, quality)
		}
		one, two := roundTrip(t, picture, surface.BC4, quality), roundTrip(t, picture, surface.BC5, quality)
		for at := 0; at < len(picture.Pix); at += 4 {
			if red, green := asAlpha[0].Pix[at+3], asAlpha[1].Pix[at+3]; one.Pix[at] != red || two.Pix[at] != red || two.Pix[at+1] != green {
				t.Fatalf("%s: pixel %d is %d in bc4 and %v in bc5, and %d, %d as alpha", quality, at/4, one.Pix[at], two.Pix[at:at+2], red, green)
			}
		}
		for _, format := range channelFormats {
			checkPortable(t, picture, format, quality)
		}
	}
}

func TestSignedChannelsAreWithinOneOfUnsigned(t *testing.T) {
	aroundZero := paint(64, 64, func(x, y int) color.NRGBA {
		return color.NRGBA{R: uint8(127 + x%2 + y/16*(x%3)), G: uint8(128 - x*y%(x/4+1))}
	})
	for _, picture := range []*image.NRGBA{aroundZero, awkward(64, 64, 4)} {
		for _, quality := range qualities {
			unsigned := roundTrip(t, picture, surface.BC5, quality)
			for i, got := range roundTrip(t, picture, surface.BC5S, quality).Pix {
				if miss := int(got) - int(unsigned.Pix[i]); i%4 < 2 && max(miss, -miss) > 1 {
					t.Fatalf("%s: byte %d is %d, and %d when unsigned", quality, i, got, unsigned.Pix[i])
				}
			}
		}
	}
	flat := paint(4, 4, func(int, int) color.NRGBA { return color.NRGBA{R: 128, G: 255} })
	if got := encoded(t, flat, surface.BC5S, Normal); got[0] != 0 || int8(got[8]) != 127 {
		t.Errorf("128 and 255 are stored as %d and %d, want 0 and 127", int8(got[0]), int8(got[8]))
	}
}

// The floors are rgbcx's figures in docs/performance.md.
func TestChannelQualityOnTheCorpus(t *testing.T) {
	if testing.Short() || lanes.Fastest == lanes.Portable {
		t.Skip("too slow here")
	}
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "public", "corpus"), "*.png"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no pictures:", err)
	}
	for format, floors := range map[surface.Format][]float64{surface.BC4: {44.00, 45.39}, surface.BC5: {44.04, 45.43}} {
		for i, floor := range floors {
			var sum float64
			for _, path := range paths {
				sum += channelPSNR(t, readPNG(t, path), format, qualities[i])
			}
			if mean := sum / float64(len(paths)); mean < floor {
				t.Errorf("%s %s: %.3f dB, want %.2f", format, qualities[i], mean, floor)
			}
		}
	}
}
