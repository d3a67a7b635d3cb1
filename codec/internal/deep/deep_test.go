package deep

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"texsmith/codec/surface"
)

func TestKnownPixels(t *testing.T) {
	for format, c := range map[surface.Format]struct {
		stored, numbers string
		want            Pixel
	}{
		surface.RG16:        {"\xFF\xFF\x33\x33", "[65535 13107 0 0]", Pixel{1, 0.2, 0, 1}},
		surface.L16A16:      {"\x33\x33\x00\x00", "[13107 0 0 0]", Pixel{0.2, 0.2, 0.2, 0}},
		surface.B10G10R10A2: {"\xFF\x03\x00\x40", "[0 0 1023 1]", Pixel{0, 0, 1, 1. / 3}},
		surface.RG8S:        {"\x81\x7F", "[-127 127 0 0]", Pixel{0, 1, 0.5, 1}},
		surface.R8S:         {"\x00", "[0 0 0 0]", Pixel{0.5, 0.5, 0.5, 1}},
		surface.U5V5L6:      {"\xF1\xFD", "[-15 15 63 0]", Pixel{0, 1, 1, 1}},
		surface.RGBA8I:      {"\x80\x7F\xB3\x7F", "[-128 127 -77 127]", Pixel{0, 1, 0.2, 1}},
		surface.RG32UI:      {"\xFF\xFF\xFF\xFF\x00\x00\x00\x00", "[4.294967295e+09 0 0 0]", Pixel{1, 0, 0, 1}},
		surface.RG16F:       {"\x00\xC0\x01\x00", "[-2 5.960464477539063e-08 0 1]", Pixel{-2, 0x1p-24, 0, 1}},
		surface.R11G11B10F:  {"\xC0\x03\x1C\x68", "[1 0.5 0.25 1]", Pixel{1, 0.5, 0.25, 1}},
		surface.R9G9B9E5:    {"\x00\x01\x01\x80", "[1 0.5 0 1]", Pixel{1, 0.5, 0, 1}},
		surface.RGBE:        {"\x80\x40\x01\x84", "[8 4 0.0625 1]", Pixel{8, 4, 0.0625, 1}},
	} {
		var got [1]Pixel
		var numbers [1][4]float64
		stored := make([]byte, format.BlockBytes())
		Load(got[:], format, []byte(c.stored))
		Numbers(numbers[:], format, []byte(c.stored))
		Store(stored, format, []Pixel{c.want})
		if got[0] != c.want || fmt.Sprint(numbers[0]) != c.numbers || string(stored) != c.stored {
			t.Errorf("%s: got %v and %v, and stored % x", format, got[0], numbers[0], stored)
		}
	}
}

// What has been stored once must come back the same, also through the working format.
func TestStoringLosesNothingTwice(t *testing.T) {
	const count = 2000
	random := rand.New(rand.NewPCG(1, 2))
	for format := surface.RGBA; format.Channels() != 0; format++ {
		if !format.Plain() || format.Fields()[0].Bits == 32 && !format.Float() {
			continue
		}
		pixels, working := make([]Pixel, count), Working(format)
		for i := range 4 * count {
			if pixels[i/4][i%4] = random.Float32()*1.2 - 0.1; format.Float() {
				pixels[i/4][i%4] *= float32(math.Exp2(float64(random.IntN(50) - 30)))
			}
		}
		first, second, between := make([]byte, format.RowBytes(count)), make([]byte, format.RowBytes(count)), make([]byte, working.RowBytes(count))
		Store(first, format, pixels)
		Load(pixels, format, first)
		Store(between, working, pixels)
		Load(pixels, working, between)
		if Store(second, format, pixels); !bytes.Equal(first, second) {
			t.Errorf("%s changes", format)
		}
	}
}

func TestHalvesRoundToTheNearestAndStayFinite(t *testing.T) {
	for half := range uint16(0x7BFF) {
		low, high := FromHalf(half), FromHalf(half+1)
		middle := (low + high) / 2
		for v, want := range map[float32]uint16{low: half, math.Nextafter32(middle, low): half, middle: half + half%2, math.Nextafter32(middle, high): half + 1} {
			if got := toSmallFloat(v, 16); got != uint32(want) {
				t.Fatalf("%g becomes %#x, want %#x", v, got, want)
			}
		}
	}
	for format, want := range map[surface.Format]Pixel{
		surface.RGBA16F: {65504, -65504, 0, 1}, surface.R11G11B10F: {65024, 0, 0, 1}, surface.R9G9B9E5: {65408, 0, 0, 1},
	} {
		stored, got := make([]byte, 8), []Pixel{{1e9, -1e9, 0, 1}}
		Store(stored, format, got)
		Load(got, format, stored)
		if least, greatest := Limits(format); got[0] != want || greatest != want[0] || least != want[1] {
			t.Errorf("%s: got %v, and limits of %g and %g", format, got[0], least, greatest)
		}
	}
}

func TestTheCurveComesBackAt16Bits(t *testing.T) {
	for v := range 1 << 16 {
		p := []Pixel{{float32(v) / 0xFFFF}}
		ToLight(p)
		if FromLight(p); math.Abs(float64(p[0][0])*0xFFFF-float64(v)) > 0.1 {
			t.Fatalf("%d comes back as %g", v, p[0][0]*0xFFFF)
		}
	}
	if got := LightOfSRGB(128.0 / 255); math.Abs(got-0.21586) > 1e-5 {
		t.Errorf("128 is %g", got)
	}
}

func TestSmall32BitIntegersCanBeStretchedApart(t *testing.T) {
	least, greatest := Span(surface.R32I.Fields()[0])
	share := func(v float64) float64 { return (v - least) / (greatest - least) }
	got := make([]Pixel, 2)
	LoadBetween(got, surface.R32I, []byte{0xFF, 0xFF, 0xFF, 0xFF, 2, 0, 0, 0}, share(-2), share(2))
	if ToByte(got[0][0]) != 64 || ToByte(got[1][0]) != 255 {
		t.Errorf("got %v", got)
	}
}
