package squeeze

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/codec/tile"
)

var squeezable = []surface.Format{surface.BC2, surface.BC3, surface.BC7}

func TestWithinBudgetIsReturnedAsItIs(t *testing.T) {
	wanted := scene(32, 32)
	encoded := encode(t, surface.BC7, wanted)
	size, err := budgetOf(0, 7).Measure(encoded)
	require.NoError(t, err)
	fitted, _ := fit(t, encoded, wanted, budgetOf(size, 7))
	require.Same(t, encoded, fitted)
}

func TestPhotographFitsAsAPortrait(t *testing.T) {
	wanted := photograph(t, "kodim23.png")
	fitted, size := fit(t, encode(t, surface.BC7, wanted), wanted, budgetOf(portraitCap, 7))
	got := decode(t, fitted, 0)
	t.Logf("%d bytes, RGB %.2f dB, RGBA %.2f dB", size, psnr(wanted, got, 3), psnr(wanted, got, 4))
	require.Greater(t, psnr(wanted, got, 3), 42.5)
	require.Greater(t, size, portraitCap-64)
}

func TestQuality(t *testing.T) {
	for _, format := range squeezable {
		for name, wanted := range map[string]*image.NRGBA{"opaque": scene(126, 94), "cut out": cutOut(96)} {
			t.Run(format.String()+" "+name, func(t *testing.T) {
				encoded := encode(t, format, wanted)
				before := slices.Clone(encoded.Data)
				budget := budgetOf(len(encoded.Data)/2, 7)
				fitted, size := fit(t, encoded, wanted, budget)
				quality := psnr(wanted, decode(t, fitted, 0), 3)
				t.Logf("%.2f dB, %d of %d bytes", quality, size, budget.Bytes)
				require.Greater(t, quality, 37.0)
				require.Greater(t, size, budget.Bytes-64)
				require.Equal(t, before, encoded.Data)
			})
		}
	}
}

func TestNoiseFitsWithExactAlpha(t *testing.T) {
	for _, format := range squeezable {
		for name, alpha := range noiseAlphas {
			t.Run(format.String()+" "+name, func(t *testing.T) {
				wanted := noise(48, alpha)
				encoded := encode(t, format, wanted)
				fit(t, encoded, wanted, portraitShare(encoded))
			})
		}
	}
}

func TestWiderWindowsGain(t *testing.T) {
	// The picture repeats after 6 blocks in its top half, and after 20 in its bottom half.
	pattern := scene(80, 32)
	wanted := paint(240, 32, func(x, y int) color.NRGBA { return pattern.NRGBAAt(x%[2]int{24, 80}[y/16], y) })
	encoded := encode(t, surface.BC7, wanted)
	narrower := 0.0
	for _, windowBits := range []int{4, 7, 10} {
		fitted, _ := fit(t, encoded, wanted, budgetOf(len(encoded.Data)/4, windowBits))
		quality := psnr(wanted, decode(t, fitted, 0), 3)
		require.Greater(t, quality, narrower+0.5, "a window of %d bits", windowBits)
		narrower = quality
	}
}

func TestTiledStorageLosesNoMoreThanRows(t *testing.T) {
	wanted := scene(126, 62)
	encoded := encode(t, surface.BC7, wanted)
	inRows := portraitShare(encoded)
	inTiles := inRows
	inTiles.Measure = func(s *surface.Surface) (int, error) {
		rowBytes, rows := s.Format.RowBytes(s.Width), s.Format.Blocks(s.Height)
		tiled := make([]byte, tile.TegraSize(rowBytes, rows))
		tile.ToTegra(tiled, s.Data, rowBytes, rows)
		return inRows.Measure(&surface.Surface{Data: tiled})
	}
	rows, _ := fit(t, encoded, wanted, inRows)
	tiles, _ := fit(t, encoded, wanted, inTiles)
	require.Greater(t, psnr(wanted, decode(t, tiles, 0), 3), psnr(wanted, decode(t, rows, 0), 3)-0.5)
}

func TestMipsFitAsAWhole(t *testing.T) {
	mips := []*image.NRGBA{scene(96, 80), scene(48, 40), scene(24, 20)}
	encoded := encode(t, surface.BC7, mips...)
	fitted, _ := fit(t, encoded, mips[0], portraitShare(encoded))
	for mip := range mips {
		require.Greater(t, psnr(decode(t, encoded, mip), decode(t, fitted, mip), 3), 30.0, "mip %d", mip)
	}
}

func TestExactBlocksArePreferred(t *testing.T) {
	encoded := encode(t, surface.BC7, scene(96, 96))
	wanted := decode(t, encoded, 0)
	size, err := budgetOf(0, 7).Measure(encoded)
	require.NoError(t, err)
	fitted, _ := fit(t, encoded, wanted, budgetOf(size*98/100, 7))
	kept := 0
	for at := 0; at < len(encoded.Data); at += 16 {
		if slices.Equal(encoded.Data[at:at+16], fitted.Data[at:at+16]) {
			kept += 16
		}
	}
	require.Greater(t, kept, len(encoded.Data)*3/4)

	unaided, err := Fit(t.Context(), encoded, nil, budgetOf(size*98/100, 7))
	require.NoError(t, err)
	require.True(t, fitted.Equal(unaided))
}

func TestPartOfALargerPicture(t *testing.T) {
	part := scene(80, 80).SubImage(image.Rect(9, 5, 57, 53)).(*image.NRGBA)
	alone := paint(48, 48, func(x, y int) color.NRGBA { return part.NRGBAAt(9+x, 5+y) })
	encoded := encode(t, surface.BC7, alone)
	expected, _ := fit(t, encoded, alone, portraitShare(encoded))
	got, err := Fit(t.Context(), encoded, part, portraitShare(encoded))
	require.NoError(t, err)
	require.True(t, expected.Equal(got))
}

// The checksum holds the bytes equal across CPUs. Any change to the search moves it.
func TestSameBytesEverywhere(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	wanted := cutOut(112)
	encoded := encode(t, surface.BC7, wanted)
	copy(encoded.Data, noise(112, noiseAlphas["any"]).Pix) // blocks of every mode, and none that the encoder chose
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		fitted, _ := fit(t, encoded, wanted, budgetOf(5000, 7))
		require.Equal(t, "4d0a0cc3", fmt.Sprintf("%08x", crc32.ChecksumIEEE(fitted.Data)), "%d cores", cores)
	}
}

// interrupted calls stop at the nth measurement, and returns its error.
func interrupted(budget game.Budget, nth int, stop func() error) game.Budget {
	measure := budget.Measure
	budget.Measure = func(s *surface.Surface) (int, error) {
		if nth--; nth == 0 {
			if err := stop(); err != nil {
				return 0, err
			}
		}
		return measure(s)
	}
	return budget
}

func TestCancelAndFailedMeasure(t *testing.T) {
	wanted := scene(64, 64)
	encoded := encode(t, surface.BC7, wanted)
	broken := errors.New("broken")
	for nth := 1; nth <= 4; nth++ {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Fit(ctx, encoded, wanted, interrupted(portraitShare(encoded), nth, func() error { cancel(); return nil }))
		require.ErrorIs(t, err, context.Canceled)
		_, err = Fit(t.Context(), encoded, wanted, interrupted(portraitShare(encoded), nth, func() error { return broken }))
		require.ErrorIs(t, err, broken)
	}
}

func TestRefusals(t *testing.T) {
	wanted := noise(16, noiseAlphas["mask"])
	plain, err := surface.Wrap(surface.Desc{Format: surface.RGBA, Width: 16, Height: 16, Depth: 1, Mips: 1}, wanted.Pix)
	require.NoError(t, err)
	size, err := budgetOf(0, 7).Measure(plain)
	require.NoError(t, err)
	_, err = Fit(t.Context(), plain, wanted, budgetOf(500, 7))
	require.EqualError(t, err, fmt.Sprintf("as rgba the texture compresses to %d bytes, over the cap of 500; bc7 or bc1 will fit", size))

	encoded := encode(t, surface.BC7, wanted)
	_, err = Fit(t.Context(), encoded, wanted, budgetOf(120, 7))
	require.ErrorContains(t, err, "over the cap of 120; that is with all detail given up")
	_, err = Fit(t.Context(), encoded, wanted, budgetOf(120, 3))
	require.ErrorContains(t, err, "looks back only 8 bytes")
	_, err = Fit(t.Context(), encoded, scene(8, 16), budgetOf(120, 7))
	require.EqualError(t, err, "the picture is 8×16, but the texture is 16×16")
}

func BenchmarkPortrait(b *testing.B) {
	for name, load := range map[string]func(*testing.B) *image.NRGBA{
		"kodim23":    func(b *testing.B) *image.NRGBA { return photograph(b, "kodim23.png") },
		"noise mask": func(*testing.B) *image.NRGBA { return noise(512, noiseAlphas["mask"]) },
	} {
		b.Run(name, func(b *testing.B) {
			wanted := load(b)
			encoded := encode(b, surface.BC7, wanted)
			var fitted *surface.Surface
			var size int
			for b.Loop() {
				fitted, size = fit(b, encoded, wanted, budgetOf(portraitCap, 7))
			}
			b.ReportMetric(psnr(wanted, decode(b, fitted, 0), 3), "dB")
			b.ReportMetric(float64(size), "bytes")
		})
	}
}
