package squeeze

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/bcn"
	"texsmith/codec/game"
	"texsmith/codec/internal/ashg"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

const portraitCap = 163_840

// budgetOf measures as the game's files do: a btx header, the stream, an ashg header and padding.
func budgetOf(limit, windowBits int) game.Budget {
	return game.Budget{Bytes: limit, Window: 1 << windowBits, Measure: func(s *surface.Surface) (int, error) {
		return (80+len(ashg.Compress(s.Data, windowBits))+16)/16*16 + 16, nil
	}}
}

// portraitShare gives a smaller surface the ten bytes a block that a portrait has, and room for the headers.
func portraitShare(s *surface.Surface) game.Budget {
	return budgetOf(len(s.Data)*10/16+96, 7)
}

func paint(width, height int, pixel func(x, y int) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, pixel(x, y))
		}
	}
	return picture
}

// scene has gradients, hard edges and grain.
func scene(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	return paint(width, height, func(x, y int) color.NRGBA {
		grain := random.IntN(9)
		c := color.NRGBA{uint8(40 + x*160/width + grain), uint8(30 + y*180/height + grain), uint8(90 + (x*x+y*y)/97%60 + grain), 255}
		if (x+2*y)/37%3 == 0 {
			c.R, c.G = c.G, c.R/2
		}
		return c
	})
}

// cutOut is the scene inside a disc with a soft rim.
func cutOut(side int) *image.NRGBA {
	picture := scene(side, side)
	for i := range side * side {
		x, y := i%side-side/2, i/side-side/2
		picture.Pix[4*i+3] = uint8(min(max((side*side/5-x*x-y*y)*64/side, 0), 255))
	}
	return picture
}

func noise(side int, alpha func(random uint8) uint8) *image.NRGBA {
	random := rand.New(rand.NewPCG(3, 4))
	return paint(side, side, func(int, int) color.NRGBA {
		n := random.Uint32()
		return color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), alpha(uint8(n >> 24))}
	})
}

var noiseAlphas = map[string]func(uint8) uint8{
	"opaque": func(uint8) uint8 { return 255 },
	"any":    func(n uint8) uint8 { return n },
	"mask":   func(n uint8) uint8 { return n % 2 * 255 },
	"mixed":  func(n uint8) uint8 { return [3]uint8{0, 255, n}[n%3] },
}

// photograph is the middle 512 × 512 of a picture of the Kodak set.
func photograph(t testing.TB, name string) *image.NRGBA {
	file, err := os.Open(testkit.Shared(t, "public", "corpus", name))
	require.NoError(t, err)
	defer file.Close()
	whole, err := png.Decode(file)
	require.NoError(t, err)
	middle := image.NewNRGBA(image.Rect(0, 0, 512, 512))
	draw.Draw(middle, middle.Rect, whole, whole.Bounds().Size().Sub(middle.Rect.Max).Div(2), draw.Src)
	return middle
}

// encode takes a picture for each mip.
func encode(t testing.TB, format surface.Format, mips ...*image.NRGBA) *surface.Surface {
	s, err := surface.New(surface.Desc{Format: format, Width: mips[0].Rect.Dx(), Height: mips[0].Rect.Dy(), Depth: 1, Mips: len(mips)})
	require.NoError(t, err)
	for mip, picture := range mips {
		require.NoError(t, bcn.Encode(t.Context(), s.LevelData(0, mip), picture, format, bcn.Options{}))
	}
	return s
}

func decode(t testing.TB, s *surface.Surface, mip int) *image.NRGBA {
	width, height, _ := s.Level(mip)
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	require.NoError(t, bcn.Decode(picture, s.Format, s.LevelData(0, mip)))
	return picture
}

// psnr compares the first channels of the pixels that can be seen.
func psnr(wanted, got *image.NRGBA, channels int) float64 {
	sum, samples := 0, 0
	for i, value := range wanted.Pix {
		if i%4 < channels && wanted.Pix[i|3] != 0 {
			gap := int(value) - int(got.Pix[i])
			sum, samples = sum+gap*gap, samples+1
		}
	}
	return 10 * math.Log10(255*255*float64(samples)/float64(sum))
}

// fit checks what every result must satisfy, and returns it with its size.
func fit(t testing.TB, encoded *surface.Surface, wanted *image.NRGBA, budget game.Budget) (*surface.Surface, int) {
	t.Helper()
	fitted, err := Fit(t.Context(), encoded, wanted, budget)
	require.NoError(t, err)
	require.Equal(t, encoded.Desc, fitted.Desc)
	size, err := budget.Measure(fitted)
	require.NoError(t, err)
	require.LessOrEqual(t, size, budget.Bytes)
	got := decode(t, fitted, 0)
	for i := 3; i < len(got.Pix); i += 4 {
		if alpha := wanted.Pix[i]; (alpha == 0 || alpha == 255) && got.Pix[i] != alpha {
			t.Fatalf("pixel %d has alpha %d instead of %d", i/4, got.Pix[i], alpha)
		}
	}
	return fitted, size
}
