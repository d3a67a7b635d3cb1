// Package parkart draws the pictures of the sample SHRED: a skate park by a lake, and its menus.
package parkart

import (
	"image"
	"math"

	"texsmith/codec/game/synth/paint"
)

// Brick returns a worn wall in running bond.
func Brick() paint.Relief {
	const side, length, course = 512, 128, 512.0 / 12
	face := paint.Box(3, 3, length-3, course-3, 3)
	return paint.NewRelief(side, side, func(x, y float64) (paint.Color, float64) {
		u, v, row := x/side, y/side, int(y/course)
		along := paint.Wrap(x+float64(row%2)*length/2+20+10*paint.Seed(1).Pick(row, 0), side)
		own := func(s paint.Seed) float64 { return s.Pick(int(along/length), row) }

		chips := paint.Step(0.25, 0.8, paint.Seed(2).Tiled(u, v, 20, 20, 3))
		edge := face.Distance(paint.Wrap(along, length), paint.Wrap(y, course)+1.6*(own(3)-0.5)) +
			1.1*paint.Seed(4).Tiled(u, v, 40, 40, 2) + 4*chips
		rough, grain := paint.Seed(5).Tiled(u, v, 64, 80, 3), paint.Seed(6).Grain(x, y)
		pits := paint.Step(0.52, 0.75, paint.Seed(7).Tiled(u, v, 90, 110, 2))
		mottle := paint.Seed(8).Tiled(u+own(9), v+own(10), 10, 22, 4)
		flaked := paint.Step(0.5, 0.58, paint.Seed(11).Tiled(u+own(9), v, 9, 14, 4))

		clay := paint.Ramp(own(12)+0.22*mottle, 0x5E342E, 0x8A3F2E, 0x9F4831, 0xAC5236, 0xB5623F, 0xC27E55)
		clay = clay.Mix(paint.Hex(0xC9774C), 0.45*flaked).Lit(1 + 0.1*mottle + 0.05*rough + 0.04*grain - 0.25*pits)
		mortar := paint.Hex(0xB9AF9E).Lit(1 + 0.12*rough + 0.09*grain)
		colour := mortar.Mix(clay, paint.Step(0.8, -0.6, edge))

		salt := paint.Step(0.15, 0.9, paint.Seed(13).Tiled(u, v, 4, 5, 6)+0.2*rough)
		soot := paint.Step(0, 1, paint.Seed(14).Tiled(u, v, 9, 2, 5))
		colour = colour.Mix(paint.Hex(0xDDD2C2), 0.36*salt).Mix(paint.Hex(0x2B2420), 0.38*soot)
		return colour, paint.Step(1.2, -3, edge)*(3.6+1.2*own(15)+0.9*mottle-0.9*pits-0.9*flaked) + 0.4*rough
	})
}

// Concrete returns cast panels, with their tie holes, stains and a crack.
func Concrete() *image.NRGBA {
	const side = 256
	crack := paint.Brush("M 150,128 Q 160,160 146,184 130,206 150,250 M 149,176 Q 170,186 184,208", 1.5)
	return paint.NewRelief(side, side, func(x, y float64) (paint.Color, float64) {
		u, v := x/side, y/side
		joint := paint.Step(2.4, 0.4, min(min(x, side-x), math.Abs(paint.Wrap(y+64, 128)-64)))
		dx, dy := paint.Wrap(x, 128)-64, paint.Wrap(y, 64)-32
		hole := paint.Step(5.5, 3.5, paint.Length(dx, dy))
		rust := paint.Glow(dx, 4) * paint.Step(0, 5, dy) * paint.Step(32, 4, dy) * paint.Seed(20).Pick(int(x/128), int(y/64))
		pores := paint.Step(0.55, 0.8, paint.Seed(21).Tiled(u, v, 60, 60, 2))
		rough := paint.Seed(22).Tiled(u, v, 32, 32, 4)
		cracked := paint.Step(0.7, -0.5, crack.Distance(x+4*rough, y))
		tone := 0.55 + 0.26*paint.Seed(23).Tiled(u, v, 3, 3, 6) + 0.13*paint.Seed(24).Tiled(u, v, 20, 2, 3) + 0.06*paint.Seed(25).Grain(x, y)
		colour := paint.Ramp(tone, 0x6F6F6C, 0xA09F99, 0xC6C3BA).Mix(paint.Hex(0x74553C), 0.55*rust)
		return colour.Lit(1 - 0.25*pores - 0.25*joint - 0.35*hole - 0.4*cracked), 0.3*rough - pores - 2*joint - 4*hole - cracked
	}).Lit()
}

// Ramp returns plywood with wheel marks, under a steel coping.
func Ramp() *image.NRGBA {
	c := paint.New(256, 128)
	c.Cover(func(x, y float64) paint.Color {
		u, v := x/256, y/128
		rings := paint.Wrap(7*paint.Seed(30).Tiled(u, v+0.4*math.Floor(x/128), 2, 3, 2)+9*v, 1)
		fibre := paint.Seed(31).Tiled(u, v, 6, 64, 2)
		return paint.Ramp(0.75-0.5*rings*paint.Step(1, 0.85, rings)+0.2*fibre, 0x9A6632, 0xCE9C5C, 0xE8C48A)
	})
	c.Soft(paint.Brush("M 20,140 Q 50,-40 130,140 M 30,140 Q 58,-24 120,140 M 140,140 Q 215,-60 240,140", 3), 3, paint.Hex(0x2B2018).Faded(0.3))
	c.Shade(paint.Box(-2, 20, 258, 32, 0), func(x, y float64) paint.Color {
		return paint.Hex(0xC8322B).Faded(paint.Step(0.55, 0.35, paint.Seed(32).Tiled(x/256, y/128, 24, 24, 3)))
	})
	c.Fill(paint.Stroke("M 0,0 L 0,128 M 128,0 L 128,128 M 256,0 L 256,128", 1.6), paint.Hex(0x4A3018))
	for i := range 12 {
		screw := paint.Circle(float64(8+i%2*112+i/2%2*128), float64(46+i/4*34), 2.2)
		c.Inked(screw, 0.7, paint.Hex(0x4A3018), screw.Bevel(2, 0x444850, 0x9AA0A8, 0xFFFFFF))
	}
	c.Soft(paint.Box(-9, 0, 265, 17, 0), 7, paint.Black.Faded(0.5))
	c.Shade(paint.Box(-2, -1, 258, 15, 0), paint.Down(0, 15, 0x6B727C, 0xF2F5F8, 0xA4ACB6, 0x6B727C, 0x353A42))
	return c.Image()
}

// Fence returns chain link, with holes between the wires.
func Fence() *image.NRGBA {
	const side, mesh, radius = 256, 64, 3.4
	return paint.Picture(side, side, func(x, y float64) paint.Color {
		// Each wire zigzags down, and hooks round its neighbours on the left and on the right by turns.
		colour, front := paint.Color{}, math.Inf(-1)
		for wire := math.Floor(x/(mesh/2)) - 1; wire <= math.Floor(x/(mesh/2))+1; wire++ {
			sin, cos := math.Sincos(2*math.Pi*y/mesh + math.Pi*wire)
			swing := 13.6 * math.Asin(0.985*sin)
			slope := 13.6 * 0.985 * cos / math.Sqrt(1-0.97*sin*sin) * 2 * math.Pi / mesh
			off := (x - (wire+0.5)*mesh/2 - swing) / paint.Length(1, slope) / radius
			if math.Abs(off) < 1 && cos > front {
				rust := paint.Step(0.15, 0.7, paint.Seed(35).Tiled(x/side, y/side, 5, 5, 4))
				colour, front = paint.Ramp((off+1)/2, 0x7C858E, 0xEEF2F5, 0xA2ABB4, 0x5A626B, 0x30353C).Mix(paint.Hex(0x7A4A28), 0.6*rust), cos
			}
		}
		return colour
	})
}

// Cone returns a traffic cone on asphalt.
func Cone() *image.NRGBA {
	c := paint.New(256, 256)
	c.Cover(func(x, y float64) paint.Color {
		return paint.Hex(0x4A4D53).Lit(1 + 0.15*paint.Seed(40).Noise(x/60, y/40, 4) + 0.12*paint.Seed(41).Grain(x, y))
	})
	c = c.At(128, 0, 1)
	c.Soft(paint.Outline("M -80,214 L 4,246 104,212 124,140 30,180"), 16, paint.Black.Faded(0.5))
	base := paint.Outline("M -86,200 L 0,172 86,200 0,230").Grown(5)
	c.Fill(base.Moved(0, 8), paint.Hex(0x8C2C08))
	c.Shade(base, base.Bevel(4, 0xA2360A, 0xE25612, 0xFF9A55))
	body := paint.Symmetric("M 0,20 Q 10,20 12,26 L 50,196 Q 42,215 0,215")
	c.Soft(body.Moved(5, 2), 7, paint.Hex(0x501800).Faded(0.5))
	c.Shade(body, func(x, y float64) paint.Color {
		round := x / (12 + (y-26)*0.224)
		level := y - 0.07*y*math.Sqrt(paint.Clamp(1-round*round))
		band := paint.Clamp(13 - min(math.Abs(level-76), math.Abs(level-132)))
		scuff := paint.Step(0.3, 0.9, paint.Seed(42).Noise(x/16, y/5, 3))
		orange := paint.Ramp((round+1)/2, 0xE85C14, 0xFFA060, 0xFA6A18, 0xD84E0C, 0x98300A)
		return orange.Mix(paint.Ramp((round+1)/2, 0xD8DADE, 0xFFFFFF, 0xECEDF0, 0xBFC3CB, 0x858A96), band).Lit(1 - 0.3*scuff)
	})
	c.Fill(paint.Ellipse(0, 25, 8, 2.8), paint.Hex(0x4A1604))
	return c.Image()
}

// Shadow returns the light that is left on the ground under a skateboard.
func Shadow() *image.NRGBA {
	c := paint.New(256, 64)
	c.Cover(func(_, _ float64) paint.Color { return paint.White })
	c.Soft(paint.Box(20, 14, 236, 50, 18), 24, paint.Black.Faded(0.62))
	c = c.At(128, 32, 1)
	c.Soft(paint.Union(paint.Box(56, -21, 74, -9, 4), paint.Box(56, 9, 74, 21, 4), paint.Box(61, -12, 69, 12, 2)).Paired(), 9, paint.Black.Faded(0.8))
	return c.Image()
}
