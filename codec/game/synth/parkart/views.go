package parkart

import (
	"image"
	"math"

	"texsmith/codec/game/synth/paint"
)

// FarHills returns a backdrop by night, which repeats sideways.
func FarHills() *image.NRGBA {
	c := paint.New(512, 256)
	c.Cover(paint.Down(0, 190, 0x0A1030, 0x1A2A5C, 0x40508C, 0x9A7CA4))
	for i := range 150 {
		pick := func(j int) float64 { return paint.Seed(90).Pick(i, j) }
		c.Fill(paint.Circle(512*pick(0), 140*pick(1), 0.3+0.6*pick(2)), paint.White.Faded(1-pick(1)))
	}
	c.Soft(paint.Circle(376, 62, 30), 90, paint.Hex(0xAFC4FF).Faded(0.4))
	c.Shade(paint.Circle(376, 62, 21), func(x, y float64) paint.Color {
		return paint.Ramp(0.75+0.7*paint.Seed(91).Noise(x/12, y/12, 3), 0xB4BCD4, 0xFCFAEC)
	})
	for i, colour := range []uint32{0x414A84, 0x2A3568, 0x18234A, 0x0B1228} {
		level, seed := 140+27*float64(i), paint.Seed(92+i)
		crest := func(x float64) float64 { return level + (44-7*float64(i))*seed.Tiled(x/512, 0.4, 4, 1, 5) }
		c.Shade(paint.Field(func(x, y float64) float64 { return crest(x) - y }), func(x, y float64) paint.Color {
			return paint.Hex(colour).Mix(paint.Hex(0x6C6AA0), (y-crest(x))/float64(130+130*i))
		})
		if i != 2 {
			continue
		}
		for lamp := range 70 {
			x := 90 + 110*(seed.Pick(lamp, 0)+seed.Pick(lamp, 1))
			light := paint.Circle(x, crest(x)+5+24*seed.Pick(lamp, 2), 0.9)
			c.Soft(light.Grown(1.5), 7, paint.Hex(0xFFA840).Faded(0.25))
			c.Fill(light, paint.Hex(0xFFE2A0))
		}
	}
	return c.Image()
}

// Loading returns a skater above a ramp at sunset.
func Loading() *image.NRGBA {
	c := paint.New(640, 360)
	c.Cover(func(x, y float64) paint.Color {
		streaks := paint.Step(0.1, 0.6, paint.Seed(100).Noise(x/170, y/16, 4))
		return paint.Ramp(y/290, 0x2A1A5E, 0x7A2A7A, 0xE8485A, 0xFF9A3A, 0xFFD27A).Mix(paint.Hex(0xFFB08A), 0.3*streaks)
	})
	c.Soft(paint.Circle(380, 150, 110), 150, paint.Hex(0xFFC060).Faded(0.5))
	c.Shade(paint.Circle(380, 150, 92), paint.Down(58, 242, 0xFFF8C8, 0xFFC858))
	for layer, colour := range []uint32{0xB8486A, 0x6A2860} {
		for i := range 22 {
			pick := func(j int) float64 { return paint.Seed(101+layer).Pick(i, j) }
			left, top := float64(30*i)-10*pick(0), 275+12*float64(layer)-75*math.Pow(pick(1), 2)
			c.Fill(paint.Box(left, top, left+24+14*pick(2), 360, 0), paint.Hex(colour))
		}
	}
	c.Fill(paint.Outline("M -5,312 L 390,312 Q 520,312 524,200 L 645,200 645,365 -5,365"), ink)
	c.Fill(paint.Stroke("M 560,200 L 560,166 645,166 M 560,183 L 645,183 M 604,166 L 604,200 M 70,312 L 70,150 Q 70,130 100,132", 3.5), ink)
	c.Fill(paint.Union(paint.Circle(524, 202, 5), paint.Ellipse(104, 135, 12, 4)), ink)
	skater(c.At(384, 146, 1))
	c.Fill(paint.Lettering{Height: 15, Pen: 3.6, Gap: 4, Slant: 0.15}.Text("LOADING").Moved(84, 336), cream)
	c.Fill(paint.Box(170, 330, 610, 342, 6).Edge(1.5), cream)
	c.Shade(paint.Box(173, 333, 450, 339, 3), paint.Across(173, 450, 0xF5308A, 0xFFD23A))
	return c.Image()
}

func skater(c paint.Canvas) {
	c.Fill(paint.Union(
		paint.Circle(-16, -55, 11), paint.Stroke("M -18,-59 L -34,-55", 3.5),
		paint.Stroke("M -8,-34 Q 6,-22 14,-4", 24),
		paint.Stroke("M -14,-36 L -38,-24 -62,-32 M -2,-40 L 24,-50 42,-70", 8),
		paint.Stroke("M 12,0 L -20,8 M 16,2 L 6,22", 16), paint.Stroke("M -21,8 L -22,46 M 5,22 L 26,32", 11.5),
		paint.Stroke("M -19,50 L -32,54 M 30,30 L 24,39", 8),
		paint.Stroke("M -58,62 Q -50,65 -42,62 L 36,40 Q 44,37 48,30", 4.5), paint.Circle(-30, 67, 5.5), paint.Circle(29, 51, 5.5),
	), ink)
}
