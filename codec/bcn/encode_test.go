package bcn

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
)

func checkPortable(t *testing.T, picture *image.NRGBA, format surface.Format, quality Quality) {
	t.Helper()
	want := encoded(t, picture, format, quality)
	got := make([]byte, len(want))
	if err := encodeWith(t.Context(), lanes.Portable, got, picture, format, Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("block %d differs between plain Go and vector code", i/format.BlockBytes())
		}
	}
}

func TestPlainGoGivesTheSameBytes(t *testing.T) {
	if lanes.Fastest == lanes.Portable {
		t.Skip("this CPU has no vector code to compare")
	}
	everySetting(t, func(t *testing.T, format surface.Format, quality Quality) {
		side := map[Quality]int{Fast: 94, Normal: 46, Best: 22}[quality]
		checkPortable(t, awkward(side, side+1, 4), format, quality)
		checkPortable(t, decal(side, side/2), format, quality)
	})
}

// The sum was taken on amd64, so on other CPUs this compares across them. Any change to the search changes it.
func TestBytesAreTheSameOnEveryCPU(t *testing.T) {
	const want uint32 = 0x24c38e4a
	sum := crc32.NewIEEE()
	for _, format := range encodable {
		for _, quality := range qualities {
			sum.Write(encoded(t, awkward(38, 37, 5), format, quality))
			sum.Write(encoded(t, decal(32, 16), format, quality))
		}
	}
	if sum.Sum32() != want {
		t.Errorf("the blocks sum to %#x, want %#x", sum.Sum32(), want)
	}
}

func TestCoresDoNotChangeTheBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	picture := decal(200, 170)
	for _, format := range encodable {
		runtime.GOMAXPROCS(1)
		want := encoded(t, picture, format, Fast)
		runtime.GOMAXPROCS(5)
		if !bytes.Equal(encoded(t, picture, format, Fast), want) {
			t.Errorf("%s differs", format)
		}
	}
}

// Keeping some blocks also gives the others new neighbours in their batches, which must not matter.
func TestKeep(t *testing.T) {
	everySetting(t, func(t *testing.T, format surface.Format, quality Quality) {
		picture, size := awkward(99, 90, 6), format.BlockBytes()
		want := encoded(t, picture, format, quality)
		got, keep := bytes.Repeat([]byte{0xa5}, len(want)), make([]bool, len(want)/size)
		random := rand.New(rand.NewPCG(7, 7))
		for i := range keep {
			if keep[i] = random.IntN(3) == 0; keep[i] {
				copy(want[i*size:][:size], got)
			}
		}
		if err := Encode(t.Context(), got, picture, format, Options{quality, keep}); err != nil {
			t.Fatal(err)
		}
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("block %d, with Keep %t, is wrong", i/size, keep[i/size])
			}
		}
	})
}

func TestEncodePartOfAPicture(t *testing.T) {
	whole := awkward(24, 24, 8)
	for _, size := range []image.Point{{0, 0}, {1, 1}, {2, 7}, {5, 3}, {16, 4}, {19, 21}} {
		part := whole.SubImage(image.Rect(5, 3, 5+size.X, 3+size.Y)).(*image.NRGBA)
		alone := paint(size.X, size.Y, func(x, y int) color.NRGBA { return whole.NRGBAAt(5+x, 3+y) })
		for _, format := range encodable {
			if !bytes.Equal(encoded(t, part, format, Normal), encoded(t, alone, format, Normal)) {
				t.Errorf("%s of %v depends on what surrounds it", format, size)
			}
		}
	}
}

func TestEncodeStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	blocks := make([]byte, 128*128)
	if err := Encode(ctx, blocks, decal(128, 128), surface.BC7, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if bytes.Count(blocks, []byte{0}) != len(blocks) {
		t.Error("blocks were written")
	}
}

func TestRefusals(t *testing.T) {
	ctx, picture, room := t.Context(), decal(9, 5), make([]byte, 96)
	short := &image.NRGBA{Pix: picture.Pix[1:], Stride: picture.Stride, Rect: picture.Rect}
	for want, err := range map[string]error{
		"bc6h is not a block format":       Encode(ctx, room, picture, surface.BC6H, Options{}),
		"no quality number 3":              Encode(ctx, room, picture, surface.BC1, Options{Quality: 3}),
		"take 96 bytes, but there are 95":  Encode(ctx, room[1:], picture, surface.BC7, Options{}),
		"make 6 blocks":                    Encode(ctx, room, picture, surface.BC1, Options{Keep: []bool{}}),
		"take 48 bytes, but there are 0":   Decode(picture, surface.BC1, nil),
		"179 bytes in rows of 36":          Decode(short, surface.BC1, room),
		"is not a block format with 8-bit": Decode(picture, surface.BC6H, room),
		"bc7 is not a block format":        DecodeHDR(nil, 0, 0, surface.BC7, nil),
		"cannot be -1 × 4":                 DecodeHDR(nil, -1, 4, surface.BC6H, room),
		"take 48 values":                   DecodeHDR(make([]float32, 47), 4, 4, surface.BC6H, room),
		`"good" is not a quality`:          new(Quality).UnmarshalText([]byte("good")),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestQualityNames(t *testing.T) {
	for want, name := range map[Quality]string{Fast: "fast", 0: "normal", Best: "best"} {
		var got Quality
		text, _ := want.MarshalText()
		if err := got.UnmarshalText(bytes.ToUpper(text)); err != nil || got != want || string(text) != name {
			t.Errorf("%s is written as %s and read as %s, %v", name, text, got, err)
		}
	}
}

// BenchmarkEncode takes turns on one core and on two, so that a slow spell of the machine hits both.
func BenchmarkEncode(b *testing.B) {
	const side = 1024
	picture := decal(side, side)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, format := range encodable {
		for _, quality := range qualities {
			b.Run(format.String()+"/"+quality.String(), func(b *testing.B) {
				var spent [2]time.Duration
				for b.Loop() {
					for i := range spent {
						runtime.GOMAXPROCS(i + 1)
						start := time.Now()
						encoded(b, picture, format, quality)
						spent[i] += time.Since(start)
					}
				}
				b.ReportMetric(float64(b.N)*side*side/1e6/spent[0].Seconds(), "MPix/s-one-core")
				b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "×two-cores")
			})
		}
	}
}
