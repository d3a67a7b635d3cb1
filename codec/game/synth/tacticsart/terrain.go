package tacticsart

import (
	"image"
	"math"

	"texsmith/codec/game/synth/paint"
)

// Wall returns a mossy wall of cut stone.
func Wall() *image.NRGBA {
	const width, height, course = 256, 128, 32
	return paint.NewRelief(width, height, func(x, y float64) (paint.Color, float64) {
		u, v, row := x/width, y/height, int(y/course)
		length := width / float64(4+row%2)
		along := paint.Wrap(x+float64(row)*37, width)
		own, rough := paint.Seed(240).Pick(int(along/length), row), paint.Seed(241).Tiled(u, v, 20, 10, 4)
		edge := paint.Box(1.2, 1.2, length-1.2, course-1.2, 5).Distance(paint.Wrap(along, length), paint.Wrap(y, course)) + 1.6*rough
		stone := paint.Ramp(own+0.35*rough, 0x767A84, 0x989690, 0xB8AE9A).Mix(paint.Hex(0x46423E), paint.Step(-1, 0.6, edge))
		moss := paint.Step(0.25, 0.6, paint.Seed(242).Tiled(u, v, 5, 3, 5)+0.35*paint.Seed(244).Tiled(u, v, 70, 35, 2)+0.45*paint.Step(-6, 0, edge)-0.25)
		return stone.Mix(paint.Hex(0x5C7838), 0.75*moss).Lit(1 + 0.05*paint.Seed(243).Grain(x, y)), paint.Step(1, -4, edge) * (3 + 1.4*rough)
	}).Lit()
}

// Floor returns cobbles with grass between them.
func Floor() *image.NRGBA {
	const width, height = 256, 128
	return paint.NewRelief(width, height, func(x, y float64) (paint.Color, float64) {
		u, v := x/width, y/height
		border, own := paint.Seed(250).Cells(u, v, 10, 5)
		rough := paint.Seed(254).Tiled(u, v, 32, 16, 3)
		gap := 0.04 + 0.04*rough + 0.16*paint.Step(0, 0.7, paint.Seed(255).Tiled(u, v, 4, 2, 2))
		grass := paint.Ramp(0.5+0.7*paint.Seed(256).Tiled(u, v, 110, 26, 2), 0x2E4A20, 0x56802E, 0x90B048)
		stone := paint.Ramp(own+0.25*rough, 0x84807E, 0xAAA08E, 0xC8B898)
		return grass.Mix(stone, paint.Step(gap-0.015, gap+0.015, border)), paint.Step(gap-0.02, gap+0.16, border) * (3 + 0.7*rough)
	}).Lit()
}

// Planks returns a wooden floor.
func Planks() *image.NRGBA {
	const side, board = 128, 32
	return paint.NewRelief(side, side, func(x, y float64) (paint.Color, float64) {
		own := paint.Seed(260).Pick(0, int(y/board))
		along, across := math.Abs(paint.Wrap(x+own*side, side)-side/2), math.Abs(paint.Wrap(y, board)-board/2)
		gap := paint.Step(1.6, 0.3, min(along, board/2-across))
		nail := paint.Step(2.2, 1.2, paint.Length(along-6, across-8))
		grain := paint.Seed(261).Tiled(x/side+own, y/side, 2, 28, 3)
		return paint.Ramp(0.25+0.5*own+0.45*grain, 0x64401E, 0x9A6834, 0xC8965A).Mix(paint.Hex(0x2A2018), 0.8*max(gap, nail)), 0.5*grain - 2*gap
	}).Lit()
}

// WorldMap returns an island, with a road between its towns.
func WorldMap() *image.NRGBA {
	land := func(x, y float64) float64 {
		return 0.62 - 0.72*paint.Length((x-128)/116, (y-64)/54) + 0.4*paint.Seed(273).Noise(x/38, y/38, 5)
	}
	c := paint.New(256, 128)
	c.Cover(func(x, y float64) paint.Color {
		height := land(x, y)
		sea := paint.Ramp(1+height*2.4, 0x1A4270, 0x20588A, 0x2E7CA4, 0x78C8C8)
		ground := paint.Ramp(height*1.35, 0xE4D49C, 0x84B050, 0x589040, 0x3E7038, 0x8A7C60, 0xF4F4F0)
		return sea.Mix(ground.Lit(1+(2+9*height)*(land(x+0.5, y+0.5)-land(x-0.5, y-0.5))), paint.Step(-0.008, 0.008, height))
	})
	c.Fill(paint.Stroke("M 76,66 Q 94,82 116,78 142,74 148,54 160,48 178,64", 1.4), paint.Hex(0xFFF0C0))
	for _, town := range []paint.Point{{X: 76, Y: 66}, {X: 116, Y: 78}, {X: 148, Y: 54}, {X: 178, Y: 64}} {
		c.Inked(paint.Circle(town.X, town.Y, 2.6), 1.2, paint.White, plain(paint.Hex(0xD02830)))
	}
	c.Fill(paint.Union(paint.Star(4, 15, 3), paint.Star(4, 9, 3).Turned(45), paint.Circle(0, 0, 10).Edge(0.8)).Moved(22, 106), paint.Hex(0xF0DCA0))
	return c.Image()
}

// Clouds returns a layer that drifts over the map.
func Clouds() *image.NRGBA {
	return paint.Picture(128, 128, func(x, y float64) paint.Color {
		density := func(shift float64) float64 { return paint.Seed(280).Tiled((x+shift)/128, (y+shift)/128, 3, 3, 5) }
		return paint.Ramp(0.75+2*(density(2)-density(-2)), 0xA8B8D4, 0xFFFFFF).Faded(paint.Step(-0.1, 0.45, density(0)))
	})
}
