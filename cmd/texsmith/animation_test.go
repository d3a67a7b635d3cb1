package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func TestAnimationsHaveTheFramesThatAnotherPlayerDraws(t *testing.T) {
	ownCache(t)
	type step struct {
		Ticks, X, Y int
		InStrip     [4]int `json:"in_strip"`
	}
	var expected struct {
		Sheet string
		Slots map[int]struct {
			Strip string
			Steps []step
		}
	}
	require.NoError(t, json.Unmarshal(testkit.ReadFile(t, testkit.Animated("expected.json")), &expected))
	game, out := testkit.Animated("reborn"), filepath.Join(t.TempDir(), "a.GIF")
	var sheets []string
	for _, texture := range printedJSON[[]textureJSON](t, 0, "list", game, "--json", "--filter", "format:p8") {
		sheets = append(sheets, texture.ID)
	}
	require.Len(t, sheets, 2)
	for _, sheet := range sheets {
		listed := printedJSON[struct{ Animations []animationJSON }](t, 0, "info", game, sheet, "--json").Animations
		require.Len(t, listed, len(expected.Slots))
		require.Equal(t, animationJSON{0, 0, "walk", 44}, listed[0])
		for _, a := range listed {
			slot := expected.Slots[4*a.Action+a.Facing]
			succeed(t, "export", game, sheet, "-o", out, "--force", "--animation", strconv.Itoa(a.Action), "--facing", strconv.Itoa(a.Facing))
			got, err := gif.DecodeAll(bytes.NewReader(testkit.ReadFile(t, out)))
			require.NoError(t, err)
			require.Len(t, got.Image, len(slot.Steps))
			place := func(s step) image.Rectangle { return image.Rect(s.X, s.Y, s.X+s.InStrip[2], s.Y+s.InStrip[3]) }
			var canvas image.Rectangle
			for _, s := range slot.Steps {
				canvas = canvas.Union(place(s))
			}
			strip, ticks, hundredths := readImage(t, testkit.Animated(slot.Strip)), 0, 0
			for i, s := range slot.Steps {
				ticks, hundredths = ticks+s.Ticks, hundredths+got.Delay[i]
				require.InDelta(t, float64(ticks)/0.6, hundredths, 0.5)
				require.Equal(t, canvas.Size(), got.Image[i].Rect.Size())
				for n := range canvas.Dx() * canvas.Dy() {
					x, y, want := n%canvas.Dx(), n/canvas.Dx(), color.NRGBA{}
					if at := canvas.Min.Add(image.Pt(x, y)); at.In(place(s)) {
						want = strip.NRGBAAt(at.X-s.X+s.InStrip[0], at.Y-s.Y+s.InStrip[1])
					}
					if pixel := color.NRGBAModel.Convert(got.Image[i].At(x, y)).(color.NRGBA); pixel != want && pixel.A|want.A != 0 {
						t.Fatalf("%s, step %d, at %d, %d: got %v, want %v", slot.Strip, i, x, y, pixel, want)
					}
				}
			}
			require.Equal(t, ticks, a.Ticks, fmt.Sprint(a))
		}
	}
	printed(t, 1, "export", game, sheets[0], "-o", out, "--animation", "1")
	printed(t, 2, "export", game, sheets[0], "-o", "a.png", "--animation", "0")
}

func TestTheBuiltInKnightWalks(t *testing.T) {
	ownCache(t)
	game := testkit.Project("resources", "samples", "reborn")
	require.Equal(t, animationJSON{0, 0, "walk", 48}, printedJSON[struct{ Animations []animationJSON }](t, 0, "info", game, "Knight", "--json").Animations[0])
	require.Contains(t, string(printed(t, 0, "info", game, "Crate", "--json")), `"animations": []`)
}
