package parkart

import (
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/game/synth/paint"
	"texsmith/codec/surface"
)

type direction struct{ x, y, z float64 }

func unit(x, y, z float64) direction {
	length := math.Sqrt(x*x + y*y + z*z)
	return direction{x / length, y / length, z / length}
}

var sun = unit(0.3, 0.3, 1)

func (d direction) fromSun() float64 {
	return paint.Length(paint.Length(d.x-sun.x, d.y-sun.y), d.z-sun.z)
}

// Sky returns the six faces of a lake among mountains. A colour depends on its direction alone, so there is no seam.
func Sky() (faces []*image.NRGBA) {
	const side = 512
	for face := range surface.Face(6) {
		faces = append(faces, paint.Picture(side, side, func(x, y float64) paint.Color {
			towards := cubemap.Direction(face, x/side, y/side)
			d := unit(towards[0], towards[1], towards[2])
			if d.y < 0 {
				return lake(d)
			}
			return mountains(d, clouds(d, air(d)))
		}))
	}
	return faces
}

func air(d direction) paint.Color {
	away := d.fromSun()
	colour := paint.Ramp(math.Sqrt(d.y), 0xF4E6D2, 0xC6DCEC, 0x7DB4E8, 0x4486D6, 0x265CB4)
	colour = colour.Mix(paint.Hex(0xFFCB8A), 0.9*paint.Glow(away, 1)*paint.Glow(d.y, 0.24))
	colour = colour.Mix(paint.Hex(0xFFE9B8), 0.95*math.Exp(-away/0.22))
	return colour.Mix(paint.Hex(0xFFF6D8), 1.6*math.Exp(-away/0.07)).Mix(paint.White, paint.Step(0.056, 0.046, away))
}

func clouds(d direction, behind paint.Color) paint.Color {
	// They lie on a dome, so that they shrink and crowd towards the horizon.
	x, z, away := 1.9*d.x/(d.y+0.3), 1.9*d.z/(d.y+0.3), d.fromSun()
	density := paint.Seed(52).Noise(x, z, 6) + 0.09*paint.Seed(53).Noise(9*x, 9*z, 3) - 0.08 - 0.7*paint.Glow(away, 0.2)
	if density <= 0 {
		return behind
	}
	// A cloud is lit where there is less of it on the side of the zenith and the sun.
	lit := paint.Seed(52).Noise(x, z, 4) - paint.Seed(52).Noise(x-0.1*d.x+0.03, z-0.1*d.z+0.06, 4)
	colour := paint.Ramp(0.86+2.1*lit-0.85*density, 0x8494BA, 0xB9C3DC, 0xF1EEF0, 0xFFFFFF)
	colour = colour.Mix(paint.Hex(0xFFE2B4), 0.6*paint.Glow(away, 0.6))
	return behind.Mix(colour, paint.Step(0, 0.24, density)*paint.Step(0.03, 0.22, d.y))
}

// ranges run from the farthest to the nearest.
var ranges = []struct {
	seed         paint.Seed
	peaks        int
	height, snow float64 // as the sines of their angles
	forest       float64 // how much of the rock the trees cover
	shade, light uint32
}{
	{60, 8, 0.4, 0.2, 0, 0x4E6498, 0x909CBE},
	{64, 7, 0.2, 1, 0.55, 0x3D5E7E, 0x64889A},
	{69, 9, 0.085, 1, 0.88, 0x1E4040, 0x48744C},
}

func mountains(d direction, colour paint.Color) paint.Color {
	if d.y > 0.45 {
		return colour
	}
	turn, glare := math.Atan2(d.x, d.z)/(2*math.Pi), paint.Glow(d.fromSun(), 0.5)
	for _, r := range ranges {
		crest := 0.72 - 1.1*math.Abs(r.seed.Tiled(turn, 0.37, r.peaks, 1, 2)) + 0.1*(r.seed+1).Tiled(turn, 0.4, 5*r.peaks, 1, 4)
		top := r.height * max(crest+0.4*(r.seed+2).Tiled(turn, 0.3, 4, 1, 1), 0.1) * (1 - 0.45*glare)
		if d.y > top+0.002 {
			continue
		}
		spur := func(t float64) float64 {
			return math.Abs((r.seed + 3).Tiled(t+0.012*r.seed.Tiled(t, d.y, 24, 12, 2), d.y, 4*r.peaks, 6, 5))
		}
		lit := 0.5 + 3.4*(spur(turn+0.0016)-spur(turn))
		lit = paint.Lerp(lit, 0.5+0.7*r.seed.Tiled(turn, d.y, 260, 70, 2), r.forest)
		rock := paint.Ramp(lit, r.shade, r.light)
		rock = rock.Mix(paint.Ramp(lit, 0x93A6D6, 0xFFF8F0), paint.Step(0, 0.012, d.y-r.snow+0.12*(0.2-spur(turn))))
		rock = rock.Mix(paint.Hex(0xC9D6E2), 1.4*r.height*paint.Step(r.height*0.6, 0, d.y)).Mix(paint.Hex(0xF6CFA0), 0.5*glare)
		colour = colour.Mix(rock, paint.Step(0.002, -0.002, d.y-top))
	}
	return colour
}

func lake(d direction) paint.Color {
	down := -d.y
	x, z := 9*d.x/(down+0.06), 19*d.z/(down+0.06)
	swell := paint.Step(0, 0.35, down) // far waves are smaller than a pixel
	waveX, waveZ := swell*paint.Seed(55).Noise(x, z, 2), swell*paint.Seed(56).Noise(x, z, 3)
	mirrored := unit(d.x+0.05*waveX, math.Abs(down+0.12*waveZ), d.z+0.05*waveZ)
	depth := paint.Ramp(down+0.14*waveZ, 0x2A7490, 0x17648A, 0x0E4A72)
	colour := depth.Mix(mountains(mirrored, clouds(mirrored, air(mirrored))), 0.12+0.76*math.Pow(1-down, 2.2))
	glint := paint.Glow(d.x-sun.x*d.z/sun.z, 0.1) * paint.Step(0.62, 0.92, d.z) * paint.Step(-0.08, 0.4, waveZ)
	return colour.Mix(paint.Hex(0xFFF0C8), 0.85*glint)
}
