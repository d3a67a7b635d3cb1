package parkart

import (
	"image"

	"texsmith/codec/game/synth/paint"
)

var ink, cream = paint.Hex(0x1A1430), paint.Hex(0xFFF3D6)

// Graffiti returns a sprayed word, with nothing around it.
func Graffiti() *image.NRGBA {
	c := paint.New(512, 256).At(256, 122, 1)
	splash := paint.Union(paint.Circle(-166, 4, 66), paint.Circle(-84, -26, 70), paint.Circle(16, -22, 76), paint.Circle(108, -30, 66),
		paint.Circle(176, 0, 60), paint.Circle(-80, 34, 56), paint.Circle(20, 34, 60), paint.Circle(118, 26, 60),
		paint.Stroke("M -176,50 L -176,104 M -108,70 L -108,118 M -92,70 L -92,100 M 44,70 L 44,122 M 140,60 L 140,108", 7),
		paint.Circle(-222, -62, 7), paint.Circle(-204, -80, 4), paint.Circle(222, 66, 6), paint.Circle(204, 84, 3.5))
	c.Shade(splash.Grown(14), func(x, y float64) paint.Color {
		return paint.Hex(0x18B8D0).Faded(paint.Step(14, -6, splash.Distance(x, y)) * (0.5 + 0.4*paint.Seed(80).Grain(x, y)))
	})
	c.Shade(splash, paint.Down(-100, 120, 0x3FE0DC, 0x18A8D8, 0x2A62D0))
	hand := paint.Lettering{Height: 100, Pen: 31, Slant: 0.14}
	type placed struct {
		letter     string
		x, y, lean float64
	}
	var letters []paint.Shape
	for _, p := range []placed{{"D", 162, -2, 7}, {"N", 66, 4, -5}, {"I", -3, -6, 4}, {"R", -70, 4, -3}, {"G", -164, -2, -9}} {
		letters = append(letters, hand.Text(p.letter).Turned(p.lean).Moved(p.x, p.y))
	}
	word := paint.Union(letters...)
	block := paint.Union(word, word.Moved(4, 5), word.Moved(8, 10)).Grown(5)
	c.Inked(block, 3.5, paint.White, func(_, _ float64) paint.Color { return ink })
	for _, letter := range letters {
		c.Inked(letter, 4.5, ink, func(x, y float64) paint.Color {
			bubbles, _ := paint.Seed(81).Cells(x/512, y/512, 22, 22)
			return paint.Ramp((y+62)/124+0.12*paint.Step(0.2, 0.24, bubbles), 0xFFF35C, 0xFFC21F, 0xFF7A2A, 0xF5308A)
		})
		c.Fill(letter.Grown(-3).Without(letter.Grown(-2).Moved(3.5, 3.5)), paint.White.Faded(0.85))
	}
	c.Fill(paint.Union(paint.Star(4, 22, 4).Moved(-186, -58), paint.Star(4, 16, 3).Moved(196, -44)), paint.White)
	return c.Image()
}

// board paints a skateboard from below, 200 units long, about the origin.
func board(c paint.Canvas, degrees float64) {
	deck := paint.Box(-100, -26, 100, 26, 26).Turned(degrees)
	c.Inked(deck, 3, ink, paint.Down(-90, 90, 0x3FE0DC, 0x1490C0))
	c.Inside(deck).Fill(paint.Stroke("M -34,30 L -14,-30 M 14,30 L 34,-30", 7).Turned(degrees), cream)
	c.Inside(deck).Fill(paint.Stroke("M -10,30 L 10,-30", 14).Turned(degrees), paint.Hex(0xF5308A))
	truck := paint.Union(paint.Box(52, -9, 72, 9, 3), paint.Box(58, -24, 66, 24, 3)).Paired().Turned(degrees)
	c.Inked(truck, 2, ink, truck.Bevel(4, 0x565C6C, 0xB8C0CC, 0xFFFFFF))
	wheels := paint.Union(paint.Box(52, -32, 72, -19, 4), paint.Box(52, 19, 72, 32, 4)).Paired().Turned(degrees)
	c.Inked(wheels, 2, ink, wheels.Bevel(4, 0xD08A10, 0xFFD23A, 0xFFF8C0))
}

// Poster returns a tall poster for a contest.
func Poster() *image.NRGBA {
	c := paint.New(128, 512).At(64, 0, 1)
	c.Cover(func(_, _ float64) paint.Color { return cream })
	sheet := c.Inside(paint.Box(-59, 5, 59, 507, 2))
	sheet.Cover(paint.Down(0, 512, 0x2A1A5E, 0x8A2A78, 0xF0484A, 0xFFB23A))
	for ray := range 14 {
		sheet.Fill(paint.Outline("M 0,0 L -30,-300 30,-300").Turned(float64(ray)*360/14).Moved(0, 276), cream.Faded(0.14))
	}
	c.Fill(paint.Lettering{Height: 22, Pen: 5.5, Gap: 2}.Text("SKATE").Moved(0, 38), cream)
	c.Inked(paint.Lettering{Height: 38, Pen: 10, Gap: 1}.Text("JAM").Moved(0, 92), 2, ink, paint.Down(66, 116, 0xFFF35C, 0xFFA01F))
	board(c.At(0, 276, 1.25), -82)
	sheet.Fill(paint.Outline("M -64,436 L 64,424 64,512 -64,512"), ink)
	c.Fill(paint.Lettering{Height: 24, Pen: 6, Gap: 4}.Text("SAT").Moved(0, 460), cream)
	c.Fill(paint.Lettering{Height: 9, Pen: 2, Gap: 2}.Text("LAKE PARK").Moved(0, 491), paint.Hex(0x3FE0DC))
	return c.Image()
}

// Title returns the menu's logo.
func Title() *image.NRGBA {
	c := paint.New(355, 280).At(177.5, 122, 1)
	disc := paint.Circle(0, 0, 106)
	c.Inked(disc.Grown(7), 4, ink, func(_, _ float64) paint.Color { return cream })
	c.Inked(disc, 2, ink, paint.Down(-106, 106, 0xFFD23A, 0xFF7A2A, 0xE02A78, 0x4A1E7A))
	for ray := range 12 {
		c.Inside(disc).Fill(paint.Outline("M 0,0 L -15,-120 15,-120").Turned(float64(ray)*30), cream.Faded(0.2))
	}
	board(c.At(-6, -66, 0.74), -8)
	write := func(text paint.Shape, fill paint.Shader) {
		c.Inked(paint.Union(text, text.Moved(3, 5)).Grown(5), 2.5, cream, func(_, _ float64) paint.Color { return ink })
		c.Shade(text, fill)
	}
	write(paint.Lettering{Height: 32, Pen: 11, Gap: 4, Slant: 0.2}.Text("PARK").Turned(-8).Moved(14, 68), paint.Down(44, 92, 0xB8FFF6, 0x22C4DC))
	write(paint.Lettering{Height: 58, Pen: 18, Gap: 4, Slant: 0.2}.Text("SKATE").Turned(-8).Moved(0, 2), paint.Down(-50, 56, 0xFFFFFF, 0xFFF6D0, 0xFFC21F))
	c.Inked(paint.Lettering{Height: 14, Pen: 3.6, Gap: 4}.Text("PRESS START").Moved(0, 140), 2.5, ink, paint.Down(130, 150, 0xFFFFFF, 0xFFE9A8))
	return c.Image()
}

// Button returns a round button that starts a run.
func Button() *image.NRGBA {
	c := paint.New(54, 54).At(27, 27, 1)
	rim := paint.Circle(0, 0, 24.5)
	c.Inked(rim, 1.5, ink, rim.Bevel(6, 0x505868, 0xB8C0CC, 0xFFFFFF))
	c.Inked(paint.Circle(0, 0, 19), 1, ink, paint.Down(-19, 19, 0x7AE860, 0x1C9438))
	c.Fill(paint.Ellipse(0, -9, 13, 8), paint.White.Faded(0.3))
	c.Inked(paint.Outline("M -5,-9 L 10,0 -5,9").Grown(1), 1, paint.Hex(0x14602A), paint.Down(-9, 9, 0xFFFFFF, 0xDDF5DD))
	return c.Image()
}
