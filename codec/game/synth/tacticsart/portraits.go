package tacticsart

import (
	"image"

	"texsmith/codec/game/synth/paint"
)

var (
	steelShades = []uint32{0x2C3450, 0x64728F, 0xA6B3C8, 0xDCE4F0, 0xFFFFFF}
	goldShades  = []uint32{0x6A3C10, 0xB07A20, 0xE6B440, 0xFAE08A, 0xFFFBE0}
)

func gild(c paint.Canvas, s paint.Shape, line float64) {
	c.Inked(s, line, ink, s.Bevel(3*line, goldShades...))
}

// plate paints a piece of armour with a gilt rim.
func plate(c paint.Canvas, s paint.Shape) {
	c.Inked(s, 2.2, ink, s.Bevel(5, goldShades...))
	inner := s.Grown(-7)
	lit := inner.Bevel(26, steelShades...)
	c.Inked(inner, 1.2, ink, func(x, y float64) paint.Color { return lit(x, y).Lit(1 - x/1500 - (y-400)/900) })
}

// drape paints cloth, with a crease along each line of a path.
func drape(c paint.Canvas, s paint.Shape, creases string, shades ...uint32) {
	c.Inked(s, 2.2, ink, paint.Across(-200, 220, shades[0], shades[1], shades[1], shades[2]))
	folds := paint.Brush(creases, 9)
	c.Inside(s).Soft(folds.Moved(-3, -6), 6, paint.Hex(shades[0]).Faded(0.8))
	c.Inside(s).Soft(folds, 2, paint.Hex(shades[2]))
}

func gem(c paint.Canvas, x, y, radius float64, shades ...uint32) {
	gild(c, paint.Circle(x, y, radius), radius/9)
	stone := paint.Circle(x, y, 0.62*radius)
	c.Inked(stone, radius/14, ink, stone.Bevel(0.62*radius, shades...))
	c.Fill(paint.Circle(x-0.22*radius, y-0.25*radius, 0.13*radius), paint.White)
}

// KnightPortrait returns a bust in armour. The empty space around it keeps it under the game's cap on a portrait's size.
func KnightPortrait() *image.NRGBA {
	c := paint.New(512, 512).At(256, 0, 1)
	young := looks{
		skin: 0xFBD9BA, skinShade: 0xDFA088, iris: 0x2E8AD8, hairLight: 0xF6C27A, hairBase: 0xB8682E, hairShade: 0x6E3420,
		fringe: `M -14,58 Q -70,50 -96,104 -104,122 -118,130 -106,134 -100,130 -108,170 -98,196 -94,186 -90,180 -88,216 -72,246 -76,204 -64,166
			-62,182 -54,194 -50,160 -34,134 -34,170 -12,204 -14,170 -2,142 6,170 28,188 22,164 28,140 40,168 60,188 60,176 60,164
			76,200 72,246 88,218 90,182 96,190 102,196 108,164 100,134 110,136 118,130 102,120 94,100 70,54 16,56 22,42 38,36 2,32 -14,58`,
		brow: "M 14,199 Q 36,186 62,188", mouth: "M -19,278 Q 2,284 21,275",
	}
	young.paintHair(c, paint.Symmetric("M 0,90 L 86,130 Q 96,210 98,258 88,252 82,244 80,276 68,298 62,288 58,280 50,300 36,310 L 0,310"))
	drape(c, paint.Symmetric("M 0,318 L 60,318 Q 150,350 178,420 L 196,530 0,530"), "M 90,340 Q 150,400 160,520", 0x5A8CF0, 0x2A55B8, 0x172A6E)
	young.paintNeck(c)
	plate(c, paint.Symmetric("M 0,384 L 92,366 Q 126,440 112,540 L 0,540"))
	c.Inside(paint.Box(0, 400, 104, 520, 0)).Shade(paint.Box(0, 400, 104, 520, 0), func(x, _ float64) paint.Color {
		return paint.Hex(0x2C3450).Faded(0.3 * paint.Step(104, 0, x))
	})
	gild(c, paint.Star(4, 34, 11).Moved(0, 474), 1.6)
	for _, path := range []string{
		"M 116,460 L 196,452 Q 212,490 212,530 L 122,530",
		"M 108,420 L 190,412 Q 208,444 210,482 156,470 116,490",
		"M 84,362 Q 130,340 168,368 198,392 204,438 146,424 104,448 104,400 84,362",
	} {
		plate(c, paint.Outline(path))
		plate(c, paint.Outline(path).Flipped())
	}
	scarf := paint.Outline("M -44,322 Q -20,356 8,354 34,348 44,322 72,326 92,356 92,398 10,424 -84,408 -94,358 -74,328 -44,322")
	c.Soft(scarf.Moved(3, 10).Grown(-3), 12, ink.Faded(0.45))
	drape(c, scarf, "M -66,338 Q -10,404 66,340 M -82,364 Q -10,432 82,366 M -20,368 Q 20,372 48,338", 0x6A9CF8, 0x2E62D0, 0x1A3080)
	gem(c, -62, 380, 19, 0x600A1C, 0xD82838, 0xFF9A8A)
	young.paintHead(c)
	return c.Image()
}

// MagePortrait returns a hooded bust in a frame.
func MagePortrait() *image.NRGBA {
	whole := paint.New(256, 384)
	whole.Cover(func(x, y float64) paint.Color {
		return paint.Ramp(paint.Glow(paint.Length(x-128, y-150), 170)+0.2*paint.Seed(210).Noise(x/50, y/50, 4), 0x0C1C2C, 0x1E5460, 0x7AC0B0)
	})
	c := whole.At(128, 0, 0.78)
	mage := looks{
		skin: 0xFDE4D0, skinShade: 0xE2AEA4, iris: 0x30B070, hairLight: 0xFFFFFF, hairBase: 0xDADCEE, hairShade: 0x9490BC,
		fringe: `M 0,84 Q -92,82 -94,200 -98,300 -78,350 -66,390 -84,432 -44,396 -52,340 -74,270 -68,196 -30,176 -10,124 -6,150 8,170 10,146 8,126
			30,176 68,196 74,270 52,340 44,396 84,432 66,390 78,350 98,300 94,200 92,82 0,84`,
		brow: "M 18,191 Q 38,182 60,192", mouth: "M -14,278 Q 0,285 14,278",
	}
	robe := []uint32{0xA866D0, 0x6E349C, 0x381A5E}
	drape(c, paint.Symmetric("M 0,330 L 80,340 Q 170,370 190,520 L 0,520"), "M 110,390 Q 130,440 126,510 M -110,390 Q -130,440 -126,510", robe...)
	drape(c, paint.Symmetric("M 0,30 Q 100,52 126,170 138,250 146,306 128,376 0,420"), "M 60,66 Q 124,150 130,310 M -60,66 Q -124,150 -130,310", robe...)
	opening := paint.Symmetric("M 0,68 Q 84,84 104,190 118,270 112,310 90,370 0,410")
	c.Fill(opening, paint.Hex(0x20123A))
	mage.paintHair(c, paint.Symmetric("M 0,100 L 80,160 Q 100,290 70,366 L 0,380"))
	mage.paintNeck(c)
	drape(c, paint.Symmetric("M 0,374 Q 30,368 42,348 L 76,368 0,412"), "M -30,376 Q 0,400 30,376", 0xFFFFFF, 0xEAE2D4, 0xB0A4A8)
	gild(c, paint.Union(opening.Edge(8), paint.Stroke("M 9,414 L 16,520", 7).Paired()), 1.6)
	gem(c, 0, 412, 20, 0x084A34, 0x20B878, 0xB0FFD8)
	mage.paintHead(c)
	gild(whole, paint.Box(3, 3, 253, 381, 3).Edge(5), 1)
	return whole.Image()
}
