package tacticsart

import "texsmith/codec/game/synth/paint"

// A bust is drawn in a square of 512 units, with the origin at the top centre.

var ink = paint.Hex(0x2A1A26)

func plain(colour paint.Color) paint.Shader {
	return func(_, _ float64) paint.Color { return colour }
}

// looks has the features that differ between heads.
type looks struct {
	skin, skinShade, iris          uint32
	hairLight, hairBase, hairShade uint32
	fringe, brow, mouth            string // paths; the brow is the one on the right
}

func (l looks) paintNeck(c paint.Canvas) {
	neck := paint.Symmetric("M 0,260 L 33,260 Q 31,330 48,366 L 0,392")
	c.Inked(neck, 2, ink, plain(paint.Hex(l.skin)))
	c.Inside(neck).Soft(paint.Outline("M -50,260 L 50,260 56,380 22,372 Q 14,340 4,338 -24,326 -50,300"), 4, paint.Hex(l.skinShade))
}

func (l looks) paintHead(c paint.Canvas) {
	skin, shade, fringe := paint.Hex(l.skin), paint.Hex(l.skinShade), paint.Outline(l.fringe)
	c.Inked(paint.Ellipse(77, 222, 11, 23).Paired(), 2, ink, plain(skin.Mix(shade, 0.6)))
	face := paint.Symmetric("M 0,100 Q 80,100 76,200 74,246 62,268 44,296 14,313 7,316 0,316")
	c.Inked(face, 2.2, ink, plain(skin))
	on := c.Inside(face)
	on.Soft(paint.Outline("M 60,150 Q 68,222 54,252 40,290 2,320 L 90,320 90,150"), 5, shade.Faded(0.85))
	on.Soft(fringe.Moved(4, 12), 3, shade)
	on.Soft(paint.Ellipse(44, 250, 17, 8).Paired(), 22, paint.Hex(0xF0706A).Faded(0.3))
	l.paintEye(c, func(s paint.Shape) paint.Shape { return s }, 35)
	l.paintEye(c, paint.Shape.Flipped, -35)
	c.Soft(paint.Outline("M 4,222 L 12,254 1,260 5,250"), 3, shade)
	c.Fill(paint.Brush("M -7,256 Q 0,263 8,256", 2.4), shade.Mix(ink, 0.55))
	c.Soft(paint.Ellipse(0, 285, 12, 4), 4, paint.Hex(0xD8685E).Faded(0.45))
	c.Fill(paint.Brush(l.mouth, 3), paint.Hex(0x6E2E2E))
	c.Soft(paint.Ellipse(1, 294, 7, 1.6), 3, shade)
	l.paintHair(c, fringe)
	c.Fill(paint.Brush(l.brow, 5.5).Paired(), paint.Hex(l.hairShade).Mix(ink, 0.55))
}

func (l looks) paintEye(c paint.Canvas, side func(paint.Shape) paint.Shape, middle float64) {
	white := side(paint.Outline("M 17,222 Q 22,204 40,205 52,206 58,216 52,231 37,231 24,231 17,222"))
	c.Soft(white.Moved(0, -5).Grown(2), 7, paint.Hex(l.skinShade).Faded(0.7))
	c.Shade(white, paint.Down(205, 222, 0xB8B4CC, 0xFFFFFF))
	in, iris := c.Inside(white), paint.Hex(l.iris)
	in.Inked(paint.Ellipse(middle, 217, 10.5, 13), 1.3, ink, func(_, y float64) paint.Color {
		return iris.Mix(ink, paint.Step(222, 202, y)).Mix(paint.White, 0.45*paint.Step(220, 234, y))
	})
	in.Fill(paint.Ellipse(middle, 216, 4.6, 6.4), ink)
	in.Fill(paint.Union(paint.Circle(middle-5, 212, 3.2), paint.Circle(middle+5, 223, 1.4)), paint.White)
	c.Fill(side(paint.Brush("M 15,224 Q 21,203 40,204 53,205 64,219", 5)), ink)
	c.Fill(side(paint.Brush("M 26,230 Q 46,236 57,220 M 24,202 Q 40,194 55,204", 1.6)), ink.Faded(0.6))
}

// paintHair paints strands from the crown outwards, with a band of shine.
func (l looks) paintHair(c paint.Canvas, hair paint.Shape) {
	c.Inked(hair, 2.2, ink, func(x, y float64) paint.Color {
		fromCrown := paint.Length(x+14, y-36)
		around := (x + 14) / (0.75*fromCrown + 60 - 0.25*max(y-150, 0))
		strands := paint.Seed(200).Noise(around*13, fromCrown/170, 2)
		shine := paint.Step(13, 9, max(fromCrown-88+34*strands, 88-34*strands-fromCrown)) * paint.Step(110, 0, x)
		dark := paint.Step(0.3, 0.42, strands*0.7+x/330+(y-110)/520)
		return paint.Hex(l.hairBase).Lit(1+0.1*strands).Mix(paint.Hex(l.hairShade), 0.85*dark).Mix(paint.Hex(l.hairLight), 0.85*shine)
	})
}
