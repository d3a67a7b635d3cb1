package render

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

var benchScreen = image.Pt(1280, 800)

// noise is the worst case for drawing: no two pixels alike and, unless solid, none opaque.
func noise(side int, solid bool) Source {
	return Source{image.Pt(side, side), func(_ context.Context, area image.Rectangle) (*image.NRGBA, error) {
		img := image.NewNRGBA(area)
		_, err := rand.NewChaCha8([32]byte{}).Read(img.Pix)
		for i := 3; solid && i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
		return img, err
	}}
}

// BenchmarkFlat pans at zooms that fill the screen. 51% reads the most pixels for each one drawn.
func BenchmarkFlat(b *testing.B) {
	for _, c := range []struct {
		side, shift int
		solid       bool
		zooms       []float64
	}{
		{256, 0, true, []float64{5.3, 24}},
		{4096, 0, true, []float64{0.33, 0.51, 1, 2.5}},
		{4096, 0, false, []float64{0.33, 0.51, 1, 2.5}},
		{16384, 2, true, []float64{0.08, 0.13, 0.26, 0.51, 1, 24}},
	} {
		b.Run(fmt.Sprintf("side=%d/opaque=%t", c.side, c.solid), func(b *testing.B) {
			src := noise(c.side, c.solid)
			layers := []Layer{layerOf(b, src, c.shift)}
			for _, zoom := range c.zooms {
				camera := Camera{Point{float64(c.side / 2), float64(c.side / 2)}, zoom}
				layers[0].Detail = nil
				if need, area, shift := layers[0].Missing(camera, benchScreen); need == OtherDetail {
					layers[0].Detail = load(b, src, area, shift)
				}
				b.Run(fmt.Sprintf("zoom=%g", zoom), func(b *testing.B) {
					style := plain
					style.Grid = true
					var frame Frame
					for i := 0; b.Loop(); i++ {
						frame.Flat(benchScreen, layers, camera.Pan(Point{float64(i % 40), float64(i % 30)}), style)
					}
				})
			}
		})
	}
}

func BenchmarkCube(b *testing.B) {
	for _, side := range []int{256, 2048} {
		b.Run(fmt.Sprintf("side=%d", side), func(b *testing.B) {
			faces := make([]Layer, 6)
			for i := range faces {
				faces[i] = layerOf(b, noise(side, true), 0)
			}
			var frame Frame
			for turn := 0.0; b.Loop(); turn += 0.1 {
				frame.Cube(benchScreen, faces, Gaze{Yaw: turn, Pitch: math.Sin(turn / 3)}, plain)
			}
		})
	}
}

func BenchmarkLoad2048(b *testing.B) {
	img := load(b, noise(2048, true), image.Rect(0, 0, 2048, 2048), 0).Image()
	for b.Loop() {
		layerOf(b, sourceOf(img), 0)
	}
}

// BenchmarkLit turns each shape under three maps, with anisotropy.
func BenchmarkLit(b *testing.B) {
	for _, side := range []int{64, 1024, 8192} {
		b.Run(fmt.Sprintf("side=%d", side), func(b *testing.B) {
			colour, normals, specular := layerOf(b, noise(side, true), 0), layerOf(b, noise(side, true), 0), layerOf(b, noise(side, true), 0)
			material := Material{Colour: &colour, Normals: &normals, Specular: &specular, Lead: &colour}
			for shape, name := range []string{Floor: "floor", Wall: "wall", Sphere: "sphere"} {
				// The last two fill the screen with the most slanted part of a wall and of a floor.
				for _, from := range []Gaze{Shape(shape).Home(), {Yaw: 0.8, Pitch: -0.1, Closer: 1.3}, {Yaw: 0.85, Pitch: -0.1, Closer: -1}, {Pitch: -0.47, Closer: -1}} {
					atRestAndDragged(b, fmt.Sprint(name, "/", from), func(frame *Frame, turn float64, coarse bool) {
						gaze := Shape(shape).Orbit(from, Point{X: turn}, 0, benchScreen)
						frame.Lit(benchScreen, material, Rig{Shape: Shape(shape), Gaze: gaze, Light: Point{-0.4, -0.4}, Anisotropic: true, Coarse: coarse}, plain)
					})
				}
			}
		})
	}
}

func atRestAndDragged(b *testing.B, name string, draw func(frame *Frame, turn float64, coarse bool)) {
	for _, state := range []string{"still", "dragged"} {
		b.Run(name+"/"+state, func(b *testing.B) {
			var frame Frame
			for i := 0; b.Loop(); i++ {
				draw(&frame, float64(i%20*2), state == "dragged")
			}
		})
	}
}

func BenchmarkMirror(b *testing.B) {
	for _, side := range []int{64, 2048} {
		faces := make([]Layer, 6)
		for i := range faces {
			faces[i] = layerOf(b, noise(side, true), 0)
		}
		atRestAndDragged(b, fmt.Sprintf("side=%d", side), func(frame *Frame, turn float64, coarse bool) {
			frame.Mirror(benchScreen, faces, Gaze{Yaw: turn / 100}, coarse, plain)
		})
	}
}

// BenchmarkVolume looks from as close as it may into thin smoke, which stops no ray.
func BenchmarkVolume(b *testing.B) {
	for _, side := range []int{64, 256} {
		slices := make([]Layer, side)
		for i := range slices {
			slices[i] = layerOf(b, solid(side, color.NRGBA{200, 200, 200, 1}), 0)
		}
		atRestAndDragged(b, fmt.Sprintf("side=%d", side), func(frame *Frame, turn float64, coarse bool) {
			frame.Volume(benchScreen, slices, 0, Box.Orbit(Box.Home(), Point{X: turn}, 9, benchScreen), coarse, plain)
		})
	}
}

func BenchmarkEndless(b *testing.B) {
	for _, side := range []int{64, 4096} {
		layer := layerOf(b, noise(side, true), 0)
		layer.Tiles = true
		for _, zoom := range []float64{0.07, 0.51, 9} {
			b.Run(fmt.Sprintf("side=%d/zoom=%g", side, zoom), func(b *testing.B) {
				style := plain
				style.Smooth = true
				var frame Frame
				for i := 0; b.Loop(); i++ {
					frame.Flat(benchScreen, []Layer{layer}, Camera{Zoom: zoom}.Pan(Point{X: float64(i % 40)}), style)
				}
			})
		}
	}
}
