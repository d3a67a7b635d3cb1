package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func TestSmoothFilteringBlendsNeighboursAndTheNextTile(t *testing.T) {
	layer, style := layerOf(t, sourceOf(paint(2, 2, func(x, y int) color.NRGBA { return rgb(uint8(160*x), uint8(160*y), 0) })), 0), plain
	style.Smooth = true
	// Eight pixels lie at 0.125, 0.375 and so on of two texels, whose centres are at 0.5 and 1.5.
	for tiles, want := range map[bool][]uint8{false: {0, 0, 20, 60, 100, 140, 160, 160}, true: {60, 20, 20, 60, 100, 140, 140, 100}} {
		layer.Tiles = tiles
		img := fitted(layer, 8, style)
		for at, value := range want {
			expect(t, img, at, at, rgb(value, value, 0))
		}
	}
}

func TestTilesFillTheScreenAtAnyZoom(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		width, height := rapid.IntRange(1, 40).Draw(r, "width"), rapid.IntRange(1, 40).Draw(r, "height")
		layer, style := layerOf(t, sourceOf(paint(width, height, func(int, int) color.NRGBA { return white })), 0), plain
		layer.Tiles, style.Smooth = true, rapid.Bool().Draw(r, "smooth")
		camera := Camera{Point{rapid.Float64Range(-99, 99).Draw(r, "x"), 3}, rapid.Float64Range(0.01, 30).Draw(r, "zoom")}
		for _, value := range new(Frame).Flat(image.Pt(61, 47), []Layer{layer}, camera, style).Pix {
			require.EqualValues(r, 255, value)
		}
	})
	layer := layerOf(t, sourceOf(paint(7, 5, numbered)), 0)
	layer.Tiles = true
	camera, screen := Camera{Zoom: 1}, image.Pt(100, 100)
	expect(t, new(Frame).Flat(screen, []Layer{layer}, camera, plain), 50-3*7+2, 50+4*5+3, rgb(2, 3, 0))
	at, _ := layer.PixelAt(image.Pt(50-3*7+2, 50+4*5+3), camera, screen)
	require.Equal(t, image.Pt(2, 3), at)
}

func TestPackedNormalsAndTheAlphaTest(t *testing.T) {
	s := pixel.FromImage(paint(1, 1, func(int, int) color.NRGBA { return color.NRGBA{255, 128, 0, 204} }))
	expect(t, load(t, Normals(s, surface.Plane{}, pixel.Look{}, usage.AG), image.Rect(0, 0, 1, 1), 0).Image(), 0, 0, rgb(204, 128, 229))
	for threshold, alpha := range map[uint8]uint8{0: 255, 204: 255, 205: 0} {
		tested := AlphaTested(Plane(s, surface.Plane{}, pixel.Look{}), threshold)
		expect(t, load(t, tested, tested.Bounds(), 0).Image(), 0, 0, color.NRGBA{255, 128, 0, alpha})
	}
}
