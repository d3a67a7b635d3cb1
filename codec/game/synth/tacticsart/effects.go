package tacticsart

import (
	"image"
	"math"

	"texsmith/codec/game/synth/paint"
)

// Spark returns a spell's flash.
func Spark() *image.NRGBA {
	return paint.Picture(128, 128, func(x, y float64) paint.Color {
		x, y = x-64, y-64
		ray := func(along, across, reach float64) float64 {
			left := paint.Clamp(1 - math.Abs(along)/reach)
			return left * paint.Glow(across, 0.6+4*left*left)
		}
		out := paint.Length(x, y)
		light := paint.Glow(out, 11) + 0.45*paint.Glow(out, 30) + 0.3*paint.Glow(out-40, 2.5) +
			ray(x, y, 63) + ray(y, x, 63) + 0.6*(ray(x+y, x-y, 56)+ray(x-y, x+y, 56))
		return paint.Ramp(light, 0x4048F0, 0x58C8FF, 0xFFFFFF).Faded(1.5 * light)
	})
}

// Glow returns a fire's light.
func Glow() *image.NRGBA {
	return paint.Picture(64, 64, func(x, y float64) paint.Color {
		light := paint.Step(32, 0, paint.Length(x-32, y-32))
		return paint.Ramp(light, 0xE04010, 0xFF9A28, 0xFFF4C0).Faded(light)
	})
}

// Brazier returns a fire in an iron bowl.
func Brazier() *image.NRGBA {
	c := paint.New(128, 128).At(64, 0, 1)
	flame := paint.Outline("M -22,74 Q -34,52 -18,32 -18,42 -12,44 -14,20 6,4 2,22 14,36 18,32 18,24 36,52 22,74")
	c.Soft(flame.Moved(0, 3), 14, paint.Hex(0xFF7A20).Faded(0.5))
	c.Shade(flame, func(x, y float64) paint.Color {
		return paint.Ramp(-flame.Distance(x, y)/20+y/300+0.2*paint.Seed(290).Noise(x/6, y/16, 2), 0xE03810, 0xFF8A1C, 0xFFD848, 0xFFFCE0)
	})
	for _, iron := range []paint.Shape{
		paint.Union(paint.Stroke("M 12,88 Q 10,108 26,120", 5).Paired(), paint.Stroke("M 0,90 L 0,121", 5)),
		paint.Symmetric("M 0,70 L 32,70 Q 28,94 0,95"),
	} {
		c.Inked(iron, 1.3, ink, iron.Bevel(7, 0x20222E, 0x4C5266, 0xA0A8BC))
	}
	gild(c, paint.Box(-36, 66, 36, 73, 3), 1.2)
	return c.Image()
}
