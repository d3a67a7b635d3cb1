package tacticsart

import (
	"image"

	"texsmith/codec/game/synth/paint"
)

// Window returns the frame that text is shown in.
func Window() *image.NRGBA {
	c := paint.New(192, 80).At(96, 40, 1)
	panel := paint.Box(-90, -34, 90, 34, 6)
	c.Shade(panel, func(_, y float64) paint.Color { return paint.Ramp((y+34)/68, 0x2C4490, 0x101840).Faded(0.92) })
	c.Fill(panel.Grown(-6).Edge(1), paint.Hex(0xE6B440).Faded(0.5))
	gild(c, panel.Edge(3.5), 1)
	gild(c, paint.Union(paint.Star(4, 8, 3.5).Moved(87, -31), paint.Star(4, 8, 3.5).Moved(87, 31)).Paired(), 1)
	return c.Image()
}

// Cursor returns the menus' pointer.
func Cursor() *image.NRGBA {
	c := paint.New(64, 64)
	arrow := paint.Outline("M 8,8 L 58,32 8,56 20,32")
	c.Inked(arrow, 2, ink, arrow.Bevel(12, goldShades...))
	gem(c, 29, 32, 8, 0x600A1C, 0xD82838, 0xFF9A8A)
	return c.Image()
}

// Arms returns a shield over crossed swords.
func Arms() *image.NRGBA {
	c := paint.New(128, 128)
	arms(c.At(64, 64, 1))
	return c.Image()
}

// arms paints the coat of arms, within 60 units of the origin.
func arms(c paint.Canvas) {
	for _, lean := range []float64{-45, 45} {
		blade := paint.Symmetric("M 0,-82 L 6,-70 6,50 0,50").Turned(lean)
		c.Inked(blade, 1.4, ink, blade.Bevel(8, steelShades...))
		gild(c, paint.Union(paint.Box(-15, 49, 15, 55, 3), paint.Box(-3, 52, 3, 72, 1), paint.Circle(0, 73, 5.5)).Turned(lean), 1.4)
	}
	shield := paint.Symmetric("M 0,-44 Q 16,-35 35,-37 40,26 0,50")
	c.Inked(shield, 1.6, ink, shield.Bevel(4, goldShades...))
	field := shield.Grown(-5.5)
	c.Inked(field, 1, ink, paint.Across(-34, 34, 0x4A80F0, 0x2A55B8, 0x172A6E))
	tower := paint.Symmetric("M 0,-24 L 3,-24 3,-19 8,-19 8,-24 14,-24 14,-12 10,-8 11,16 15,22 0,22").Without(paint.Box(-4, 8, 4, 30, 4))
	gild(c, tower.Without(paint.Box(-1.5, -9, 1.5, 0, 1.5)), 1)
}

// Cover returns a card for a console's menu.
func Cover() *image.NRGBA {
	c := paint.New(272, 400)
	landscape(c.At(-340, 0, 400.0/360))
	c.Cover(func(_, y float64) paint.Color { return paint.Hex(0x0C1428).Faded(0.85 * paint.Step(250, 350, y)) })
	arms(c.At(136, 292, 0.62))
	c.Inked(paint.Lettering{Height: 28, Pen: 6, Gap: 6}.Text("KNIGHTS").Moved(136, 358), 2, ink, paint.Down(340, 376, 0xFFFBE0, 0xE6B440, 0xB07A20))
	gild(c, paint.Box(4, 4, 268, 396, 3).Edge(6), 1)
	return c.Image()
}

// Banner returns a ribbon for the end of a battle.
func Banner() *image.NRGBA {
	c := paint.New(400, 120).At(200, 0, 1)
	c.Inked(paint.Outline("M 120,40 L 194,40 174,73 194,106 120,106").Paired(), 2, ink, paint.Down(40, 106, 0xB02434, 0x701424))
	c.Inked(paint.Outline("M 120,106 L 152,90 120,84").Paired(), 2, ink, plain(paint.Hex(0x440A18)))
	c.Inked(paint.Symmetric("M 0,12 Q 80,12 152,20 L 152,90 Q 80,82 0,82"), 2, ink, paint.Across(-152, 152, 0x981C2C, 0xE03C44, 0xD0303C, 0x881828))
	c.Fill(paint.Stroke("M 0,18 Q 80,18 150,26 M 0,76 Q 80,76 150,84", 2).Paired(), paint.Hex(0xF0C860))
	word := paint.Lettering{Height: 30, Pen: 7.5, Gap: 7}.Text("VICTORY").Moved(0, 48)
	c.Soft(word.Moved(2, 3).Grown(1), 4, ink.Faded(0.6))
	gild(c, paint.Union(word, paint.Star(5, 11, 5).Moved(132, 53).Paired()), 1.4)
	return c.Image()
}

// Potion returns an item's icon.
func Potion() *image.NRGBA {
	c := paint.New(64, 64).At(32, 0, 1)
	c.Inked(paint.Box(-5, 3, 5, 14, 2), 1.3, ink, paint.Across(-5, 5, 0xD8A868, 0x8A5630))
	bulb := paint.Circle(0, 41, 19)
	c.Inked(paint.Union(bulb, paint.Box(-6, 13, 6, 28, 0), paint.Box(-9, 11, 9, 16, 2)), 1.5, ink, paint.Across(-19, 19, 0xF0FAFF, 0x98B8D8))
	c.Inside(paint.Box(-20, 34, 20, 62, 0)).Shade(bulb.Grown(-2.5), bulb.Bevel(19, 0x700A28, 0xE02848, 0xFF9A9A))
	c.Fill(paint.Union(paint.Brush("M -13,44 Q -15,32 -5,27", 3.5), paint.Circle(5, 42, 1.8), paint.Circle(0, 49, 1.2)), paint.White.Faded(0.85))
	return c.Image()
}

// Key returns an item's icon.
func Key() *image.NRGBA {
	c := paint.New(80, 40)
	gild(c, paint.Union(paint.Circle(18, 20, 11).Edge(6), paint.Box(30, 17, 76, 23, 2), paint.Box(34, 13, 39, 27, 2),
		paint.Box(59, 20, 64, 32, 1), paint.Box(68, 20, 73, 34, 1)), 1.3)
	return c.Image()
}
