package bcn

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/internal/bptc"
	"texsmith/codec/internal/deep"
	"texsmith/codec/surface"
)

var hdrFormats = []surface.Format{surface.BC6H, surface.BC6HS}

func paintLight(width, height int, at func(x, y int) deep.Pixel) *surface.Surface {
	s := &surface.Surface{Desc: surface.FlatDesc(surface.RGBA32F, width, height), Data: make([]byte, 16*width*height)}
	for i := range width * height {
		deep.Store(s.Data[16*i:], s.Format, []deep.Pixel{at(i%width, i/width)})
	}
	return s
}

// dusk is the landscape over twelve stops, with a sun.
func dusk(width, height int) *surface.Surface {
	picture := landscape(width, height)
	return paintLight(width, height, func(x, y int) deep.Pixel {
		c, gain := picture.NRGBAAt(x, y), float32(int(1)<<(12*x/width))/(1<<22)
		if (x-40)*(x-40)+(y-20)*(y-20) < 30 {
			return deep.Pixel{9000, 8000, 6000}
		}
		return deep.Pixel{float32(int(c.R)*int(c.R)) * gain, float32(int(c.G)*int(c.G)) * gain, float32(int(c.B)*int(c.B)) * gain}
	})
}

// anyFloats has every kind of value, and in each block a spread of its own.
func anyFloats(width, height int, seed uint64) *surface.Surface {
	return paintLight(width, height, func(x, y int) (p deep.Pixel) {
		block, own := rand.New(rand.NewPCG(seed, uint64(y/4<<16+x/4))), rand.New(rand.NewPCG(seed+1, uint64(y<<16+x)))
		spread := block.IntN(33)
		for c := range p {
			centre := block.Uint32()
			if spread%4 != 0 {
				centre = 0x38000000 + centre>>4
			}
			p[c] = math.Float32frombits(centre + uint32(uint64(own.Uint32())>>max(spread+block.IntN(3)-2, 0)))
		}
		return p
	})
}

func encodedHDR(t testing.TB, picture *surface.Surface, format surface.Format, quality Quality) []byte {
	t.Helper()
	blocks := make([]byte, format.PlaneBytes(picture.Width, picture.Height))
	if err := EncodeHDR(t.Context(), blocks, picture, format, Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return blocks
}

func roundTripHDR(t testing.TB, picture *surface.Surface, format surface.Format, quality Quality) []float32 {
	t.Helper()
	rgb := make([]float32, 3*picture.Pixels())
	if err := DecodeHDR(rgb, picture.Width, picture.Height, format, encodedHDR(t, picture, format, quality)); err != nil {
		t.Fatal(err)
	}
	return rgb
}

// logError is the root mean square difference in ln(1 + value), which keeps the value's sign.
func logError(picture *surface.Surface, rgb []float32) float64 {
	log := func(v float32) float64 { return math.Copysign(math.Log1p(math.Abs(float64(v))), float64(v)) }
	var sum float64
	for i, got := range rgb {
		miss := log(got) - log(math.Float32frombits(binary.LittleEndian.Uint32(picture.Data[i/3*16+i%3*4:])))
		sum += miss * miss
	}
	return math.Sqrt(sum / float64(len(rgb)))
}

func TestHDRBytesAreTheSameOnEveryCPU(t *testing.T) {
	sum := crc32.NewIEEE()
	for _, picture := range []*surface.Surface{dusk(66, 37), anyFloats(61, 50, 1)} {
		for _, format := range hdrFormats {
			for _, quality := range []Quality{Fast, Normal, Best} {
				want := encodedHDR(t, picture, format, quality)
				got := make([]byte, len(want))
				if err := encodeHDRWith(t.Context(), lanes.Portable, got, picture, format, Options{Quality: quality}); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%s at %s: plain Go gives other bytes (%v)", format, quality, err)
				}
				_, _ = sum.Write(got)
			}
		}
	}
	if got := sum.Sum32(); got != 0xbebe31ce {
		t.Errorf("the checksum is %#x", got)
	}
}

func TestHDRQuality(t *testing.T) {
	light := dusk(128, 96)
	waves := paintLight(64, 64, func(x, y int) deep.Pixel {
		return deep.Pixel{float32(wave(9*x+y)-128) / 64, float32(wave(7*y)-200) / 16, -float32(wave(5*x+3*y)) / 255}
	})
	for _, c := range []struct {
		picture *surface.Surface
		format  surface.Format
		most    [3]float64
	}{
		{light, surface.BC6H, [3]float64{0.051, 0.024, 0.024}},
		{light, surface.BC6HS, [3]float64{0.051, 0.024, 0.025}},
		{waves, surface.BC6HS, [3]float64{0.051, 0.032, 0.031}},
	} {
		for i, quality := range []Quality{Fast, Normal, Best} {
			if got := logError(c.picture, roundTripHDR(t, c.picture, c.format, quality)); !(got <= c.most[i]) {
				t.Errorf("%s at %s: the error is %.4f, over %g", c.format, quality, got, c.most[i])
			}
		}
	}
}

func TestEveryHalfIsExactInABlockOfOneColour(t *testing.T) {
	const halves = 0x7C00
	for _, format := range hdrFormats {
		sign := uint16(format-surface.BC6H) << 15
		colour := func(block int) deep.Pixel {
			return deep.Pixel{deep.FromHalf(uint16(block)), deep.FromHalf(uint16(block*7%halves) | sign), deep.FromHalf(uint16(halves - 1 - block))}
		}
		picture := paintLight(4, 4*halves, func(_, y int) deep.Pixel { return colour(y / 4) })
		for i, got := range roundTripHDR(t, picture, format, Fast) {
			if want := colour(i / 48)[i%3]; got != want {
				t.Fatalf("%s gives %g for %g", format, got, want)
			}
		}
	}
}

func TestHDRClipsWhatItCannotHold(t *testing.T) {
	picture := paintLight(4, 4, func(int, int) deep.Pixel {
		return deep.Pixel{float32(math.NaN()), float32(math.Inf(1)), -1e9}
	})
	for format, want := range map[surface.Format][]float32{surface.BC6H: {0, 65504, 0}, surface.BC6HS: {0, 65504, -65504}} {
		if got := roundTripHDR(t, picture, format, Normal)[:3]; !slices.Equal(got, want) {
			t.Errorf("%s gives %v, want %v", format, got, want)
		}
	}
}

func TestHDRUsesEveryModeAndGivesNoInfinity(t *testing.T) {
	picture := anyFloats(256, 256, 2)
	for _, format := range hdrFormats {
		var used [32]bool
		for block := range slices.Chunk(encodedHDR(t, picture, format, Normal), 16) {
			if block[0]&2 == 0 {
				block[0] &= 1
			}
			used[block[0]&31] = true
		}
		for number, mode := range bptc.HDRModes {
			if used[number] != (mode.Subsets > 0) {
				t.Errorf("%s: mode %d is used: %t", format, number, used[number])
			}
		}
		if slices.ContainsFunc(roundTripHDR(t, picture, format, Normal), func(v float32) bool { return !(math.Abs(float64(v)) <= 65504) }) {
			t.Errorf("%s gives a value that is not finite", format)
		}
	}
}

func TestAnHDRBlockDependsOnItsOwnPixels(t *testing.T) {
	picture := anyFloats(38, 22, 3)
	all := encodedHDR(t, picture, surface.BC6H, Normal)
	keep := make([]bool, len(all)/16)
	for i := range keep {
		keep[i] = i%3 == 1
	}
	some := make([]byte, len(all))
	if err := EncodeHDR(t.Context(), some, picture, surface.BC6H, Options{Keep: keep}); err != nil {
		t.Fatal(err)
	}
	for i, kept := range keep {
		want := all[16*i:][:16]
		if kept {
			want = make([]byte, 16)
		}
		if !bytes.Equal(some[16*i:][:16], want) {
			t.Errorf("block %d, kept %t, is %x", i, kept, some[16*i:][:16])
		}
	}
}

func BenchmarkEncodeHDR(b *testing.B) {
	picture := dusk(1024, 512)
	blocks := make([]byte, picture.Pixels())
	for _, quality := range []Quality{Fast, Normal, Best} {
		b.Run(quality.String(), func(b *testing.B) {
			for b.Loop() {
				if err := EncodeHDR(b.Context(), blocks, picture, surface.BC6H, Options{Quality: quality}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*picture.Pixels())/1e6/b.Elapsed().Seconds(), "MPix/s")
		})
	}
}
