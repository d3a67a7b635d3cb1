package bcn

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"texsmith/codec/surface"
)

var (
	encodable = []surface.Format{surface.BC1, surface.BC2, surface.BC3, surface.BC7}
	qualities = []Quality{Fast, Normal, Best}
)

func everySetting(t *testing.T, test func(t *testing.T, format surface.Format, quality Quality)) {
	for _, format := range encodable {
		for _, quality := range qualities {
			t.Run(format.String()+" "+quality.String(), func(t *testing.T) { test(t, format, quality) })
		}
	}
}

func paint(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, at(x, y))
		}
	}
	return picture
}

func clamp(value int) uint8 { return uint8(min(max(value, 0), 255)) }

// wave rises from 0 to 255 and falls again. Pictures are made of whole numbers, so they are the same on every CPU.
func wave(at int) int { return max(at&511-256, 255-at&511) }

// landscape is like a photograph: shading, tinted patches with sharp borders, and grain.
func landscape(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	return paint(width, height, func(x, y int) color.NRGBA {
		light := wave(x*x/9+y*5)/2 + random.IntN(9)
		patch := (x + wave(y*19)/24) / 13 * ((y + x/3) / 11)
		return color.NRGBA{clamp(light + patch%5*24), clamp(light + patch%3*30 + y/2), clamp(light*3/4 + wave(x*7)/4 + random.IntN(4)), 255}
	})
}

// decal is a landscape under alpha that is clear, opaque and soft in turn.
func decal(width, height int) *image.NRGBA {
	picture := landscape(width, height)
	for y := range height {
		for x := range width {
			picture.Pix[picture.PixOffset(x, y)+3] = clamp(3*wave(x*11+y*y/5) - 256)
		}
	}
	return picture
}

// awkward has another kind of trouble in every block: each channel is flat, nearly flat, of two values, extreme or noise.
func awkward(width, height int, seed uint64) *image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 0))
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			shape := random.Uint32()
			for c := range 4 {
				kind, a, b := random.IntN(10), random.IntN(256), random.IntN(256)
				if c == 3 && random.IntN(3) == 0 {
					kind = 0
				}
				for i := range 16 {
					noise := random.IntN(256)
					value := [...]int{
						255, 0, a, a + noise%3, [2]int{a, b}[shape>>i&1], [2]int{a, b}[shape>>i&1] + noise%16,
						255 * (noise & 1), [4]int{0, 255, 127, 128}[noise%4], a&1*255 + noise%5 - 2, noise*2 - 128,
					}[kind]
					if x, y := left+i%4, top+i/4; x < width && y < height {
						picture.Pix[picture.PixOffset(x, y)+c] = clamp(value)
					}
				}
			}
		}
	}
	return picture
}

func encoded(t testing.TB, picture *image.NRGBA, format surface.Format, quality Quality) []byte {
	t.Helper()
	blocks := make([]byte, format.PlaneBytes(picture.Rect.Dx(), picture.Rect.Dy()))
	if err := Encode(t.Context(), blocks, picture, format, Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return blocks
}

func roundTrip(t testing.TB, picture *image.NRGBA, format surface.Format, quality Quality) *image.NRGBA {
	t.Helper()
	decoded := image.NewNRGBA(picture.Rect)
	if err := Decode(decoded, format, encoded(t, picture, format, quality)); err != nil {
		t.Fatal(err)
	}
	return decoded
}

// psnr pools all four channels, or for BC1 the three colours.
func psnr(t testing.TB, picture *image.NRGBA, format surface.Format, quality Quality) float64 {
	t.Helper()
	var sum, count int
	for i, value := range roundTrip(t, picture, format, quality).Pix {
		if miss := int(value) - int(picture.Pix[i]); format != surface.BC1 || i%4 < 3 {
			sum, count = sum+miss*miss, count+1
		}
	}
	return 10 * math.Log10(255*255*float64(count)/float64(sum))
}
