package render

import (
	"image"
	"image/color"
	"testing"

	"pgregory.net/rapid"

	"texsmith/codec/surface"
)

// ramps gives each face its number in blue, with red rising to the right and green downwards.
func ramps(t *testing.T) []Layer {
	faces := make([]Layer, 6)
	for i := range faces {
		faces[i] = layerOf(t, sourceOf(paint(64, 64, func(x, y int) color.NRGBA { return rgb(uint8(4*x), uint8(4*y), uint8(40*i)) })), 0)
	}
	return faces
}

func TestEachFaceIsSeenUpright(t *testing.T) {
	faces := ramps(t)
	for face := range surface.Face(6) {
		img := new(Frame).Cube(image.Pt(64, 64), faces, Gaze{}.Facing(face), plain)
		for _, at := range []image.Point{{0, 0}, {10, 50}, {63, 20}} {
			expect(t, img, at.X, at.Y, rgb(uint8(4*at.X), uint8(4*at.Y), uint8(40*face)))
		}
	}
}

func TestEveryPixelOfATurnedViewShowsWhatLocateFinds(t *testing.T) {
	faces, screen := ramps(t), image.Pt(650, 400)
	gaze := Gaze{}.Drag(Point{-150, 110}, screen)
	img := new(Frame).Cube(screen, faces, gaze, plain)
	seen := map[surface.Face]bool{}
	for i := range screen.X * screen.Y {
		x, y := i%screen.X, i/screen.X
		face, u, v := gaze.Locate(Point{float64(x) + 0.5, float64(y) + 0.5}, screen)
		seen[face] = true
		got := img.RGBAAt(x, y)
		near := func(level uint8, along float64) bool {
			return float64(level)-256*along > -5 && float64(level)-256*along < 1
		}
		if got.B != uint8(40*face) || !near(got.R, u) || !near(got.G, v) {
			t.Fatalf("%d, %d is %v, but looks at %s %.3f, %.3f", x, y, got, face, u, v)
		}
	}
	if !seen[surface.PosX] || !seen[surface.PosY] || !seen[surface.PosZ] || seen[surface.NegY] {
		t.Errorf("dragging left and down shows %v", seen)
	}
}

func TestMarkedEdgeInTheCubeView(t *testing.T) {
	faces, red := ramps(t), rgb(255, 0, 0)
	faces[surface.PosZ].Marks[1], faces[surface.PosX].Marks[0] = red, red // the second runs past the eye
	img := new(Frame).Cube(image.Pt(200, 100), faces, Gaze{}, plain)
	for y := range 100 {
		expect(t, img, 150, y, red)
	}
	expect(t, img, 145, 50, rgb(242, 127, 160))
}

func TestBilinearMatchesItsPortableTwin(t *testing.T) {
	pix := layerOf(t, noise(16, false), 0).Picture.Image().Pix
	rapid.Check(t, func(r *rapid.T) {
		place, step := rapid.IntRange(5<<16, 10<<16), rapid.IntRange(-1<<15, 1<<15)
		x, y, dx, dy := place.Draw(r, "x"), place.Draw(r, "y"), step.Draw(r, "dx"), step.Draw(r, "dy")
		length := rapid.IntRange(0, 8).Draw(r, "length")
		var got, want [9]uint64
		if bilinear(got[:length], pix, 64, x, y, dx, dy) != bilinearGo(want[:length], pix, 64, x, y, dx, dy) || got != want {
			r.Fatalf("got %x, want %x", got, want)
		}
	})
}

func TestBackdropShowsThroughTheMiddleOfAFace(t *testing.T) {
	face := layerOf(t, solid(64, color.NRGBA{200, 100, 40, 64}), 0)
	expect(t, new(Frame).Cube(image.Pt(128, 128), []Layer{face, face, face, face, face, face}, Gaze{}, plain), 50, 50, rgb(50, 25, 10))
}
