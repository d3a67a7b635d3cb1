package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }

var (
	black, white = rgb(0, 0, 0), rgb(255, 255, 255)
	plain        = Style{Channels: AllChannels, Surround: rgb(1, 2, 3), Backdrop: [2]color.NRGBA{black, black}, Density: 1}
)

func paint(width, height int, colour func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, colour(x, y))
		}
	}
	return img
}

func solid(side int, c color.NRGBA) Source {
	return sourceOf(paint(side, side, func(int, int) color.NRGBA { return c }))
}

func numbered(x, y int) color.NRGBA { return rgb(uint8(x), uint8(y), uint8(x>>8+y>>8<<4)) }

func sourceOf(img *image.NRGBA) Source {
	return Plane(pixel.FromImage(img), surface.Plane{}, pixel.Look{})
}

func load(t testing.TB, src Source, area image.Rectangle, shift int) *Picture {
	t.Helper()
	picture, err := Load(t.Context(), src, area, shift)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func layerOf(t testing.TB, src Source, shift int) Layer {
	t.Helper()
	return Layer{Rect: Rect{W: float64(src.Size.X), H: float64(src.Size.Y)}, Size: src.Size, Picture: load(t, src, src.Bounds(), shift), Block: 4}
}

// fitted draws a layer so that it fills a square screen.
func fitted(layer Layer, side int, style Style) *image.RGBA {
	screen := image.Pt(side, side)
	return new(Frame).Flat(screen, []Layer{layer}, Fit(layer.Rect, screen, 0), style)
}

func expect(t *testing.T, img image.Image, x, y int, want color.NRGBA) {
	t.Helper()
	if got := color.NRGBAModel.Convert(img.At(x, y)); got != want {
		t.Fatalf("%d, %d is %v, want %v", x, y, got, want)
	}
}

func TestWholeZoomsShowExactPixels(t *testing.T) {
	layer := layerOf(t, sourceOf(paint(7, 5, numbered)), 0)
	var frame Frame
	for _, zoom := range []int{9, 1, 2, 3, 4} {
		screen := image.Pt(7*zoom+4, 5*zoom+4)
		camera := Fit(layer.Rect, screen, 2)
		img := frame.Flat(screen, []Layer{layer}, camera, plain)
		for y := range screen.Y {
			for x := range screen.X {
				want, at := plain.Surround, image.Pt((x-2)/zoom, (y-2)/zoom)
				inside := image.Pt(x, y).In(img.Rect.Inset(2))
				if inside {
					want = numbered(at.X, at.Y)
				}
				expect(t, img, x, y, want)
				if got, hit := layer.PixelAt(image.Pt(x, y), camera, screen); hit != inside || hit && got != at {
					t.Fatalf("zoom %d: under %d, %d is %v (%t)", zoom, x, y, got, hit)
				}
			}
		}
	}
}

func TestChannels(t *testing.T) {
	layer := layerOf(t, solid(1, color.NRGBA{200, 100, 40, 64}), 0)
	for channels, want := range map[Channels]color.NRGBA{
		AllChannels:        rgb(50, 25, 10+150), // a quarter of the colour, three of the backdrop
		Red | Green | Blue: rgb(200, 100, 40),
		Red:                rgb(200, 200, 200),
		Green:              rgb(100, 100, 100),
		Blue:               rgb(40, 40, 40),
		Alpha:              rgb(64, 64, 64),
		Red | Blue:         rgb(200, 0, 40),
		Green | Alpha:      rgb(25, 25, 25+150),
	} {
		style := plain
		style.Channels, style.Backdrop = channels, [2]color.NRGBA{rgb(0, 0, 200), rgb(0, 0, 200)}
		expect(t, fitted(layer, 4, style), 1, 1, want)
		expect(t, new(Frame).Cube(image.Pt(4, 4), []Layer{layer, layer, layer, layer, layer, layer}, Gaze{}, style), 1, 1, want)
	}
}

func TestCheckerboardShowsThroughAndHiddenColourSurvives(t *testing.T) {
	layer := layerOf(t, solid(2, color.NRGBA{9, 8, 7, 0}), 0)
	style := plain
	style.Backdrop = [2]color.NRGBA{black, white}
	img := fitted(layer, 32, style)
	expect(t, img, 7, 7, black)
	expect(t, img, 8, 7, white)
	expect(t, img, 7, 8, white)
	expect(t, img, 8, 8, black)
	style.Channels = Red | Green | Blue
	expect(t, fitted(layer, 1, style), 0, 0, rgb(9, 8, 7))
}

func TestReducedStripesDoNotShimmer(t *testing.T) {
	stripes := layerOf(t, sourceOf(paint(512, 512, func(x, _ int) color.NRGBA { return [2]color.NRGBA{black, white}[x%2] })), 0)
	for _, side := range []int{256, 201, 100, 37, 1} {
		img := fitted(stripes, side, plain)
		for x := range side {
			expect(t, img, x, side/2, rgb(128, 128, 128))
		}
	}
	// Three pixels into two: each takes a whole one and half of the middle one.
	thirds := layerOf(t, sourceOf(paint(3, 3, func(x, _ int) color.NRGBA { return rgb([3]uint8{0, 90, 30}[x], 0, 0) })), 0)
	expect(t, fitted(thirds, 2, plain), 0, 0, rgb(30, 0, 0))
	expect(t, fitted(thirds, 2, plain), 1, 0, rgb(50, 0, 0))
}

func TestHiddenColourDoesNotTintAReduction(t *testing.T) {
	cutout := paint(8, 8, func(x, _ int) color.NRGBA { return [2]color.NRGBA{{200, 0, 0, 255}, {0, 255, 0, 0}}[x%2] })
	for _, side := range []int{2, 5} {
		if got := fitted(layerOf(t, sourceOf(cutout), 0), side, plain).RGBAAt(1, 1); got.G != 0 || got.R < 70 {
			t.Errorf("at %d pixels: %v", side, got)
		}
	}
}

func TestGridAndMarks(t *testing.T) {
	layer := layerOf(t, solid(8, white), 0)
	layer.Marks[1] = rgb(255, 0, 0)
	style := plain
	style.Grid = true
	img := fitted(layer, 80, style)
	expect(t, img, 5, 5, white)
	expect(t, img, 10, 5, rgb(219, 219, 219))
	expect(t, img, 5, 40, rgb(151, 151, 151))
	expect(t, img, 76, 5, white)
	expect(t, img, 77, 5, rgb(255, 0, 0))
	expect(t, fitted(layer, 32, style), 16, 2, white)
}

func TestDetailSharpensAReducedPicture(t *testing.T) {
	src := sourceOf(paint(1500, 1100, numbered))
	layer, screen := layerOf(t, src, 2), image.Pt(100, 80)
	camera := Camera{Point{750, 540}, 1}
	need, area, shift := layer.Missing(camera, screen)
	if need != OtherDetail || shift != 0 || area != image.Rect(448, 256, 1024, 832) {
		t.Fatalf("need %d of %v halved %d times", need, area, shift)
	}
	layer.Detail = load(t, src, area, shift)
	expect(t, new(Frame).Flat(screen, []Layer{layer}, camera, plain), 3, 5, numbered(703, 505))
	for c, want := range map[Camera]Need{camera.Pan(Point{150, 0}): SameDetail, camera.Pan(Point{400, 0}): OtherDetail, {camera.Centre, 0.25}: NoDetail} {
		if got, _, _ := layer.Missing(c, screen); got != want {
			t.Errorf("%v needs %d, want %d", c, got, want)
		}
	}
}

func TestAnyCameraDrawsOnlyThePictureAndItsSurround(t *testing.T) {
	colour := rgb(10, 200, 90)
	rapid.Check(t, func(r *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 700).Draw(r, "width"), rapid.IntRange(1, 90).Draw(r, "height"))
		src := sourceOf(paint(size.X, size.Y, func(int, int) color.NRGBA { return colour }))
		layer := layerOf(t, src, rapid.IntRange(0, 3).Draw(r, "shift"))
		screen := image.Pt(rapid.IntRange(1, 70).Draw(r, "screen width"), rapid.IntRange(1, 70).Draw(r, "screen height"))
		var camera Camera
		for range 4 { // each drawing meets the detail of the one before
			centre := Point{rapid.Float64Range(0, layer.Rect.W).Draw(r, "x"), rapid.Float64Range(0, layer.Rect.H).Draw(r, "y")}
			camera = Camera{centre, math.Exp2(float64(rapid.IntRange(-110, 80).Draw(r, "zoom")) / 10)}
			img, place := new(Frame).Flat(screen, []Layer{layer}, camera, plain), camera.Project(layer.Rect, screen)
			for i := range screen.X * screen.Y {
				at, want := image.Pt(i%screen.X, i/screen.X), plain.Surround
				if at.In(place) {
					want = colour
				}
				if got := img.RGBAAt(at.X, at.Y); got != color.RGBA(want) {
					r.Fatalf("%v is %v", at, got)
				}
			}
			if need, area, shift := layer.Missing(camera, screen); need == OtherDetail {
				layer.Detail = load(t, src, area, shift)
				if need, _, _ = layer.Missing(camera, screen); need != SameDetail {
					r.Fatal("the detail that was asked for does not do")
				}
			}
		}
	})
}

func TestCamera(t *testing.T) {
	screen, bounds := image.Pt(200, 100), Rect{W: 50, H: 50}
	fit := Fit(bounds, screen, 0)
	for name, c := range map[string][2]Camera{
		"fit":    {fit, {Point{25, 25}, 2}},
		"zoom":   {fit.ZoomAbout(Point{50, 0}, screen, 4), {Point{12.5, 12.5}, 4}},
		"near":   {fit.Pan(Point{1000, 10}).Near(bounds, screen, 20), {Point{-40, 20}, 2}},
		"rebase": {Camera{Point{10, 25}, 8}.Rebase(bounds, Rect{W: 200, H: 100}), {Point{40, 50}, 2}},
	} {
		if c[0] != c[1] {
			t.Errorf("%s gives %v, want %v", name, c[0], c[1])
		}
	}
}
