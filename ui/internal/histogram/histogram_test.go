package histogram

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
)

func flat(format surface.Format, width, height int, data []byte) *surface.Surface {
	return &surface.Surface{Desc: surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: 1}, Data: data}
}

func expect(t *testing.T, got Channel, counts map[int]int, least, mean, most float64) {
	t.Helper()
	filled := map[int]int{}
	for bin, count := range got.Counts {
		if count > 0 {
			filled[bin] = count
		}
	}
	if !maps.Equal(filled, counts) || got.Min != least || got.Mean != mean || got.Max != most {
		t.Errorf("got bins %v and %v, %v, %v; want %v and %v, %v, %v", filled, got.Min, got.Mean, got.Max, counts, least, mean, most)
	}
}

func TestLevelsAreCountedOnceAcrossBandsAndPictures(t *testing.T) {
	const width, height = 1001, 600
	var data []byte
	for i := range width * height {
		data = append(data, uint8(i/width/200*100), 7, uint8(i%2*255), 0)
	}
	picture := render.Plane(flat(surface.RGBA, width, height, data), surface.Plane{}, pixel.Look{})
	h, err := OfLevels(t.Context(), picture, picture)
	if err != nil || h.Pixels != 1201200 {
		t.Fatalf("%+v, %v", h, err)
	}
	expect(t, h.Channels[0], map[int]int{0: 400400, 100: 400400, 200: 400400}, 0, 100, 200)
	expect(t, h.Channels[1], map[int]int{7: 1201200}, 7, 7, 7)
	expect(t, h.Channels[2], map[int]int{0: 600600, 255: 600600}, 0, 127.5, 255)
	expect(t, h.Channels[3], map[int]int{0: 1201200}, 0, 0, 0)
}

func TestACancelledCountOfAHugePictureReadsLittleOfIt(t *testing.T) {
	const side = 16384
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var read atomic.Int64
	_, err := OfLevels(ctx, render.Source{Size: image.Pt(side, side), Read: func(_ context.Context, area image.Rectangle) (*image.NRGBA, error) {
		cancel()
		read.Add(int64(area.Dx() * area.Dy()))
		return image.NewNRGBA(area), nil
	}})
	if !errors.Is(err, context.Canceled) || read.Load() > side*side/4 {
		t.Errorf("read %d pixels: %v", read.Load(), err)
	}
	if _, err := OfNumbers(ctx, flat(surface.R32F, 1, 1, make([]byte, 4)), Area{Rect: image.Rect(0, 0, 1, 1)}); !errors.Is(err, context.Canceled) {
		t.Errorf("floats: %v", err)
	}
}

func TestFloatsKeepTheirRange(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, c := range map[string]struct {
		values            []float32
		scale             Scale
		counts            map[int]int
		least, mean, most float64
		notFinite         int
	}{
		"within 0 to 1": {[]float32{0, 0.5, 0.5, 1}, Scale{Linear, 0, 1}, map[int]int{0: 1, 128: 2, 255: 1}, 0, 0.5, 1, 0},
		"signed":        {[]float32{-3, 1, 5}, Scale{Linear, -3, 5}, map[int]int{0: 1, 128: 1, 255: 1}, -3, 1, 5, 0},
		"bright":        {[]float32{0, 1, 4, 200, nan, inf}, Scale{Stops, 1.0 / 256, 256}, map[int]int{0: 1, 128: 1, 160: 1, 250: 1}, 0, 51.25, 200, 2},
		"no number":     {[]float32{nan, -inf}, Scale{Linear, 0, 1}, nil, 0, 0, 0, 2},
	} {
		t.Run(name, func(t *testing.T) {
			data, err := binary.Append(nil, binary.LittleEndian, c.values)
			if err != nil {
				t.Fatal(err)
			}
			h, err := OfNumbers(t.Context(), flat(surface.R32F, len(c.values), 1, data), Area{Rect: image.Rect(0, 0, len(c.values), 1)})
			if err != nil || h.Scale != c.scale || h.Channels[0].NotFinite != c.notFinite {
				t.Fatalf("%+v, %v", h, err)
			}
			expect(t, h.Channels[0], c.counts, c.least, c.mean, c.most)
			for bin := range c.counts {
				if from, to := h.Scale.Range(bin); h.Scale.bin((from+to)/2) != bin {
					t.Errorf("bin %d runs from %v to %v", bin, from, to)
				}
			}
		})
	}
}

func TestHDRBlocksCountAsTheirPixelsDo(t *testing.T) {
	blocks := flat(surface.BC6H, 10, 7, make([]byte, 6*16))
	_, _ = rand.NewChaCha8([32]byte{}).Read(blocks.Data) // it never fails
	floats, err := pixel.Convert(blocks, surface.RGBA32F, pixel.Look{})
	if err != nil {
		t.Fatal(err)
	}
	data := floats.Data
	area := Area{Rect: image.Rect(3, 1, 10, 7)}
	got, gotErr := OfNumbers(t.Context(), blocks, area)
	want, wantErr := OfNumbers(t.Context(), flat(surface.RGBA32F, 10, 7, data), area)
	if err := errors.Join(gotErr, wantErr); err != nil || got.Pixels != 42 || got.Scale.Spacing != Stops {
		t.Fatalf("%+v, %v", got, err)
	}
	for i := range 3 {
		if got.Channels[i].Counts != want.Channels[i].Counts || got.Channels[i].Max != want.Channels[i].Max {
			t.Errorf("channel %d is %v, want %v", i, got.Channels[i], want.Channels[i])
		}
	}
}
