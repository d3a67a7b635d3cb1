package pixel_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/testkit"
)

var (
	asColour = usage.Usage{Role: usage.Color}
	asData   = usage.Usage{Role: usage.Data}
	asCutOut = usage.Usage{Role: usage.Color, Alpha: usage.Cutout, Mips: usage.Mips{KeepCoverage: true}}
)

func corpus(t testing.TB, name string) *surface.Surface {
	t.Helper()
	return must(picture.ReadSource(testkit.Shared(t, "public", "corpus", name+".png"))).Surface
}

func TestFilteringByContent(t *testing.T) {
	red := rgbaOf(255, 0, 0, 255)
	for name, c := range map[string]struct{ even, odd, colour, data rgba }{
		"linear light":    {grey(0), grey(255), grey(188), grey(128)},
		"no halo":         {red, rgbaOf(0, 200, 0, 0), rgbaOf(255, 0, 0, 128), rgbaOf(128, 100, 0, 128)},
		"all transparent": {rgbaOf(0, 40, 0, 0), rgbaOf(255, 40, 0, 0), rgbaOf(188, 40, 0, 0), rgbaOf(128, 40, 0, 0)},
	} {
		for content, want := range map[usage.Usage]rgba{asColour: c.colour, asData: c.data} {
			job := pixel.Job{Source: checker(16, c.even, c.odd), Target: flat(surface.RGBA, 16, 16, 2), Usage: content}
			wantEqual(t, name+", mip", mip(build(t, job).Surface, 1).NRGBAAt(3, 3), want)
			job.Target = flat(surface.RGBA, 8, 8, 1)
			wantEqual(t, name+", resampled", mip(build(t, job).Surface, 0).NRGBAAt(3, 3), want)
		}
	}
}

func TestFlatColoursSurviveEveryFilter(t *testing.T) {
	for v := range 256 {
		c := rgbaOf(byte(v), byte(255-v), 1, byte(v*7))
		got := build(t, pixel.Job{Source: filled(9, 5, c), Target: flat(surface.RGBA, 6, 13, 4), Usage: asColour}).Surface
		for p := range slices.Chunk(got.Data, 4) {
			if rgbaOf(p[0], p[1], p[2], p[3]) != c {
				t.Fatalf("%v became %v", c, p)
			}
		}
	}
}

func TestOddMipsWeighByArea(t *testing.T) {
	source := paint(5, 1, func(x, _ int) rgba { return grey([]int{0, 0, 250, 0, 100}[x]) })
	got := build(t, pixel.Job{Source: source, Target: flat(surface.L8, 5, 1, 3), Usage: asData})
	wantEqual(t, "mips", fmt.Sprintf("%d", got.Surface.Data[5:]), "[50 90 70]")
}

func TestResamplingKeepsWavesAndDropsAliases(t *testing.T) {
	wave := func(width int, cycles float64) *surface.Surface {
		return paint(width, 1, func(x, _ int) rgba {
			return grey(int(128.5 + 100*math.Sin(2*math.Pi*cycles*(float64(x)+0.5)/float64(width))))
		})
	}
	for name, c := range map[string]struct{ source, want *surface.Surface }{
		"up":       {wave(100, 10), wave(370, 10)},
		"down":     {wave(370, 10), wave(100, 10)},
		"too fine": {wave(400, 110), wave(100, 0)},
	} {
		got := build(t, pixel.Job{Source: c.source, Target: c.want.Desc, Usage: asData})
		middle := image.Rect(8, 0, c.want.Width-8, 1)
		psnr := pixel.PSNR(mip(got.Surface, 0).SubImage(middle).(*image.NRGBA), mip(c.want, 0).SubImage(middle).(*image.NRGBA))
		if psnr < 48 || !got.Resampled { // a linear filter gets about 41 dB
			t.Errorf("%s: %.1f dB, resampled %t", name, psnr, got.Resampled)
		}
	}
}

func TestResampledEdgesTakeNoHiddenColour(t *testing.T) {
	disc := paint(64, 64, func(x, y int) rgba {
		if math.Hypot(float64(x-32), float64(y-32)) < 20 {
			return rgbaOf(250, 200, 10, 255)
		}
		return rgba{}
	})
	for _, side := range []int{23, 150} {
		got := build(t, pixel.Job{Source: disc, Target: flat(surface.RGBA, side, side, 4), Usage: asColour})
		for p := range slices.Chunk(got.Surface.Data, 4) {
			if p[3] > 0 && [3]byte(p) != [3]byte{250, 200, 10} {
				t.Fatalf("at %d pixels, the edge has %v", side, p)
			}
		}
	}
}

func solidShare(img *image.NRGBA) float64 {
	solid := 0
	for p := range slices.Chunk(img.Pix, 4) {
		solid += int(p[3] >> 7)
	}
	return float64(solid) / float64(len(img.Pix)/4)
}

func checkCoverage(t *testing.T, source *surface.Surface, format surface.Format, tolerance float64) {
	t.Helper()
	target := flat(format, source.Width, source.Height, 1)
	target.Mips = target.FullChain()
	got, want := build(t, pixel.Job{Source: source, Target: target, Usage: asCutOut}).Surface, solidShare(mip(source, 0))
	for level := range target.Mips - 4 {
		if share := solidShare(mip(got, level)); math.Abs(share-want) > tolerance {
			t.Errorf("%s mip %d: %.3f is solid, want %.3f", format, level, share, want)
		}
	}
}

func TestCutOutsKeepTheirCoverage(t *testing.T) {
	// Averaging alone would leave none of these thin rings after two mips.
	rings := paint(128, 128, func(x, y int) rgba {
		if int(math.Hypot(float64(x), float64(y)))%5 == 0 {
			return rgbaOf(0, 200, 0, 255)
		}
		return rgba{}
	})
	checkCoverage(t, rings, surface.BC1, 0.01)
	for _, format := range []surface.Format{surface.RGBA, surface.BC3, surface.BC7} {
		checkCoverage(t, rings, format, 0.1) // pixels of equal alpha pass or fail together
	}
	checkCoverage(t, checker(32, grey(9), rgba{}), surface.BC1, 0)
	// These leaves have soft alpha, which BC7 shares its bits with colour for.
	for format, tolerance := range map[surface.Format]float64{surface.BC1: 0.02, surface.BC3: 0.02, surface.BC7: 0.04} {
		checkCoverage(t, corpus(t, "leaves_alpha"), format, tolerance)
	}
}

func TestAlphaEndsStayExact(t *testing.T) {
	source := noise(flat(surface.RGBA, 32, 32, 1), 1)
	for i := 3; i < len(source.Data); i += 4 {
		source.Data[i] = []byte{0, 255, source.Data[i]}[source.Data[i]%3]
	}
	for _, format := range []surface.Format{surface.BC3, surface.BC7} {
		got := mip(build(t, pixel.Job{Source: source, Target: flat(format, 32, 32, 1)}).Surface, 0)
		for i := 3; i < len(source.Data); i += 4 {
			if want := source.Data[i]; (want == 0 || want == 255) && got.Pix[i] != want {
				t.Fatalf("%s: alpha %d became %d", format, want, got.Pix[i])
			}
		}
		hidden := build(t, pixel.Job{Source: filled(8, 8, rgbaOf(0, 255, 0, 0)), Target: flat(format, 8, 8, 4)}).Surface
		if c := mip(hidden, 3).NRGBAAt(0, 0); c.G < 254 || c.R > 1 || c.A != 0 {
			t.Errorf("%s: hidden green became %v", format, c)
		}
	}
}

func TestOpaquePicturesGetNoHoles(t *testing.T) {
	source := must(pixel.Convert(noise(flat(surface.RGB, 50, 50, 1), 2), surface.RGBA, pixel.Look{}))
	got := build(t, pixel.Job{Source: source, Previous: noise(flat(surface.BC1, 30, 30, 5), 3)}).Surface
	for level := range got.Mips {
		wantEqual(t, "solid share", solidShare(mip(got, level)), 1)
	}
}

func TestVolumesAreResampledInDepth(t *testing.T) {
	source := must(surface.Wrap(volume(surface.L8, 1, 1, 4, 1), []byte{60, 100, 140, 180}))
	got := build(t, pixel.Job{Source: source, Target: volume(surface.L8, 2, 1, 8, 4), Usage: asData}).Surface
	wantEqual(t, "middle slices", fmt.Sprintf("%d", got.Data[6:10]), "[110 110 130 130]")
	wantEqual(t, "last mip", got.Data[len(got.Data)-1], 120)
}

func identityTable(side int) *surface.Surface {
	s := must(surface.New(volume(surface.RGBA, side, side, side, 1)))
	node := func(i int) byte { return byte((i%side*255 + (side-1)/2) / (side - 1)) }
	for i := range side * side * side {
		copy(s.Data[4*i:], []byte{node(i), node(i / side), node(i / side / side), 255})
	}
	return s
}

func TestLookupTablesAreInterpolatedAtTheirNodes(t *testing.T) {
	for from, to := range map[int]int{2: 32, 16: 32, 18: 4} {
		want := identityTable(to)
		got := build(t, pixel.Job{Source: identityTable(from), Target: want.Desc, Usage: asColour})
		wantEqual(t, fmt.Sprint("identity from ", from), got.Surface.Equal(want), true)
	}
}

func TestSameBytesOnAnyMachine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		sum := sha256.New()
		panorama := arrange(t, noise(flat(surface.RGBA, 128, 64, 1), 1), cube(surface.RGBA, 20, 5))
		for _, job := range []pixel.Job{
			{Source: noise(flat(surface.RGBA, 301, 200, 1), 1), Target: flat(surface.RGBA, 640, 450, 10), Usage: asColour},
			{Source: noise(volume(surface.RGBA, 9, 9, 9, 1), 1), Target: volume(surface.RGBA, 7, 6, 5, 3), Usage: asData},
			{Source: noise(volume(surface.RGBA, 9, 9, 9, 1), 1), Target: volume(surface.RGBA, 8, 8, 8, 1)},
			{Source: panorama, Target: cube(surface.RGBA, 20, 5), Usage: asColour},
		} {
			sum.Write(build(t, job).Surface.Data)
		}
		wantEqual(t, "digest", fmt.Sprintf("%.8x", sum.Sum(nil)), "ba45e55f97046967")
	}
}
