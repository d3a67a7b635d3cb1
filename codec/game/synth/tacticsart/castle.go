package tacticsart

import (
	"image"
	"math"

	"texsmith/codec/game/synth/paint"
)

// Gallery returns a castle at dawn.
func Gallery() *image.NRGBA {
	c := paint.New(640, 360)
	landscape(c)
	return c.Image()
}

// SaveThumb returns the same view, small, with a caption.
func SaveThumb(caption string) *image.NRGBA {
	c := paint.New(240, 132)
	landscape(c.At(0, 0, 0.375))
	c.Fill(paint.Box(-1, 104, 241, 133, 0), paint.Hex(0x10142C).Faded(0.8))
	c.Fill(paint.Box(-1, 103, 241, 104.5, 0), paint.Hex(0xE6B440))
	c.Fill(paint.Lettering{Height: 12, Pen: 2.2, Gap: 4}.Text(caption).Moved(120, 118), paint.Hex(0xFFF0C8))
	return c.Image()
}

// landscape paints the scene, which is 640 × 360 units.
func landscape(c paint.Canvas) {
	c.Cover(func(x, y float64) paint.Color {
		sun := paint.Length(x-170, y-168)
		sky := paint.Ramp(y/230, 0x2C4A8C, 0x6A86BC, 0xD8A8B0, 0xFFD8A0).Mix(paint.Hex(0xFFF0C0), 1.1*math.Exp(-sun/80))
		cloud := paint.Seed(220).Noise(x/150, y/36, 5)
		lit := 0.55 + 2.4*(cloud-paint.Seed(220).Noise((x-4)/150, (y+5)/36, 5)) + 0.4*paint.Glow(sun, 180)
		return sky.Mix(paint.White, paint.Step(20, 16, sun)).Mix(paint.Ramp(lit, 0x7A74A8, 0xE0A8A8, 0xFFE8C0), 0.85*paint.Step(0.05, 0.4, cloud))
	})
	ridge := func(top, foot uint32, crest func(x float64) float64) {
		c.Shade(paint.Field(func(x, y float64) float64 { return 0.8 * (crest(x) - y) }), func(x, y float64) paint.Color {
			return paint.Ramp((y-crest(x))/110+0.16*paint.Seed(221).Noise((x+y)/30, y/22, 4), top, foot)
		})
	}
	ridge(0x9488B4, 0xF0C4AC, func(x float64) float64 { return 176 + 80*math.Abs(paint.Seed(222).Noise(x/130, 0.4, 5)) })
	ridge(0x62709C, 0xC8ACAC, func(x float64) float64 { return 236 + 40*paint.Seed(223).Noise(x/140, 0.4, 5) })
	castle(c.At(440, 222, 1))
	ridge(0x34505C, 0x5E7480, func(x float64) float64 {
		return 304 - 92*paint.Step(210, 70, math.Abs(x-440)) + 12*paint.Seed(224).Noise(x/50, 0.4, 4)
	})
	for row, colour := range []uint32{0x24404A, 0x122830} {
		for i := range 64 {
			pick := func(j int) float64 { return paint.Seed(225+row).Pick(i, j) }
			x := 10*float64(i) + 10*pick(0)
			y := 338 + 30*float64(row) - 26*math.Cos(x/90+float64(row)) + 8*pick(1)
			pine := paint.Symmetric("M 0,-48 L 6,-33 3,-34 10,-20 5,-21 13,-6 7,-7 17,8 17,90 0,90")
			c.At(x, y, 0.55+0.3*float64(row)+0.4*pick(2)).Fill(pine, paint.Hex(colour))
		}
	}
	for _, at := range []paint.Point{{X: 262, Y: 96}, {X: 288, Y: 110}, {X: 244, Y: 120}} {
		c.Fill(paint.Brush("M 0,0 Q 4,-6 10,-3", 1.8).Paired().Moved(at.X, at.Y), paint.Hex(0x3A3458))
	}
}

// castle paints the castle at the origin, lit from the left.
func castle(c paint.Canvas) {
	masonry := func(left, top, right float64) {
		stone := paint.Across(left, right, 0xF0C8A4, 0xA8909C, 0x6A6488, 0x565478)
		c.Shade(paint.Box(left, top, right, 20, 0), func(x, y float64) paint.Color {
			return stone(x, y).Lit(1 + 0.05*paint.Seed(230).Grain(x/5+math.Floor(y/3)/2, y/3) - (y+60)/520)
		})
	}
	wall := func(left, top, right float64) {
		masonry(left, top, right)
		for x := left; x < right-3; x += 8 {
			c.Shade(paint.Box(x, top-4, x+4.5, top+1, 0), paint.Across(left, right, 0xF0C8A4, 0xA8909C, 0x6A6488, 0x565478))
		}
	}
	tower := func(x, top, half float64) {
		masonry(x-half, top, x+half)
		peak := top - 3.2*half
		c.Fill(paint.Stroke("M 0,2 L 0,-12", 1).Moved(x, peak), ink)
		c.Fill(paint.Outline("M 0,-12 Q 7,-13 15,-8 7,-8 0,-6").Moved(x, peak), paint.Hex(0xD83A3A))
		c.Shade(paint.Polygon(paint.Point{X: x - half - 3, Y: top + 1}, paint.Point{X: x, Y: peak}, paint.Point{X: x + half + 3, Y: top + 1}),
			paint.Across(x-half, x+half, 0x7A94D0, 0x34488C, 0x222C60))
		c.Fill(paint.Union(paint.Box(x-1.6, top+8, x+1.6, top+16, 1.5), paint.Box(x-1.6, top+26, x+1.6, top+33, 1.5)), paint.Hex(0xFFE08A))
	}
	tower(8, -122, 12)
	tower(-24, -94, 9)
	wall(-34, -66, 42)
	tower(42, -82, 9)
	wall(-72, -32, 76)
	tower(-72, -50, 11)
	tower(78, -46, 11)
	c.Inked(paint.Box(-14, -22, 2, 14, 8), 1.5, paint.Hex(0x484060), paint.Down(-22, 0, 0x6A3420, 0xFFC060))
}
