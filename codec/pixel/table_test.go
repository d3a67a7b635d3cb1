package pixel_test

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func TestTablesInSquares(t *testing.T) {
	for name, grade := range map[string]func(r, g, b int) rgba{
		"identity": func(r, g, b int) rgba { return rgbaOf(byte(r), byte(g), byte(b), 255) },
		"grey":     func(r, g, b int) rgba { return grey((3*r + 6*g + b) / 10) },
		"odd":      func(r, g, b int) rgba { return rgbaOf(byte(255-b), byte(r*r/255), byte(g&0xC0), 255) },
	} {
		for _, level := range []int{2, 3, 4, 8} {
			side, square := level*level, level*level*level
			node := func(r, g, b int) rgba { return grade(255*r/(side-1), 255*g/(side-1), 255*b/(side-1)) }
			hald := paint(square, square, func(x, y int) rgba { return node(x%side, x/side+y%level*level, y/level) })
			grid := paint(square, square, func(x, y int) rgba { return node(x%side, y%side, x/side+y/side*level) })
			for wantHow, s := range map[string]*surface.Surface{
				fmt.Sprint("a Hald image of level ", level): hald, fmt.Sprintf("a grid of %d × %[1]d slices", level): grid,
			} {
				got, how, err := pixel.Arrange(t.Context(), []pixel.Source{{Surface: s}}, volume(surface.RGB, 32, 32, 32, 1), pixel.Part{})
				if err != nil || how != wantHow || got.Depth != side || !bytes.Equal(got.Data, hald.Data) {
					t.Errorf("%s in %s: read as %q, error %v", name, wantHow, how, err)
				}
			}
		}
	}
}

func TestSquaresThatAreNoTables(t *testing.T) {
	table := volume(surface.RGB, 64, 64, 64, 1)
	slice := paint(64, 64, func(x, y int) rgba { return rgbaOf(byte(4*x), byte(4*y), 0, 255) })
	for _, c := range []struct {
		source *surface.Surface
		like   surface.Desc
		want   string
	}{
		{slice, table, "not a lookup table"},
		{filled(100, 100, grey(0)), table, "not a lookup table"},
		{filled(64, 64, grey(0)), volume(surface.RGB, 16, 16, 8, 1), "not a strip"},
		{filled(64, 64, grey(0)), volume(surface.BC1, 16, 16, 16, 1), "not a strip"},
	} {
		_, _, err := pixel.Arrange(t.Context(), []pixel.Source{{Surface: c.source}}, c.like, pixel.Part{})
		wantError(t, err, c.want)
	}
}

func TestImageMagicksHaldImageIsTheIdentity(t *testing.T) {
	img := must(png.Decode(bytes.NewReader(testkit.Run(t, nil, testkit.ImageMagick(t), "hald:8", "png24:-"))))
	hald := paint(512, 512, func(x, y int) rgba {
		r, g, b, _ := img.At(x, y).RGBA()
		return rgbaOf(byte(r), byte(g), byte(b), 255)
	})
	target := volume(surface.RGB, 18, 18, 18, 1)
	source, _, err := pixel.Arrange(t.Context(), []pixel.Source{{Surface: hald}}, target, pixel.Part{})
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range build(t, pixel.Job{Source: source, Target: target}).Surface.Data {
		if d := int(got) - 15*(i/3/[]int{1, 18, 18 * 18}[i%3]%18); d < -1 || d > 1 {
			t.Fatalf("node %d is off by %d", i/3, d)
		}
	}
}
