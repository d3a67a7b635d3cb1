package parkart

import (
	"image"
	"math"

	"texsmith/codec/game/synth/paint"
)

// Grade returns the slices of a colour lookup table: more contrast, teal shadows and warm lights.
func Grade() (slices []*image.NRGBA) {
	const side = 32
	contrast := func(v float64) float64 { return paint.Lerp(v, paint.Step(0, 1, v), 0.4) }
	for blue := range side {
		slices = append(slices, paint.Picture(side, side, func(x, y float64) paint.Color {
			r, g, b := contrast(math.Floor(x)/(side-1)), contrast(math.Floor(y)/(side-1)), contrast(float64(blue)/(side-1))
			light := 0.3*r + 0.59*g + 0.11*b
			warmth := 0.75 * (light - 0.4) * math.Sqrt(paint.Clamp(light*(1-light)))
			return paint.Color{R: r + warmth, G: g + 0.1*warmth, B: b - warmth, A: 1}
		}))
	}
	return slices
}

// Water returns four frames of light on a pool's water, which tile and loop.
func Water() (frames []*image.NRGBA) {
	const side = 128
	for frame := range 4 {
		sin, cos := math.Sincos(float64(frame) * math.Pi / 2)
		frames = append(frames, paint.Picture(side, side, func(x, y float64) paint.Color {
			u, v := x/side, y/side
			a, b := paint.Seed(70).Tiled(u, v, 5, 5, 2), paint.Seed(71).Tiled(u, v, 5, 5, 2)
			u, v = u+0.05*(a*cos+b*sin), v+0.05*(b*cos-a*sin)
			coarse, _ := paint.Seed(72).Cells(u, v, 4, 4)
			fine, _ := paint.Seed(76).Cells(u, v, 7, 7)
			light := 0.72*math.Exp(-coarse/0.06) + 0.2*math.Exp(-fine/0.07) + 0.12 + 0.15*a
			return paint.Ramp(light, 0x0B74A8, 0x22A8CC, 0x7ADCE6, 0xF0FFFF).Faded(0.85 + 0.2*light)
		}))
	}
	return frames
}
