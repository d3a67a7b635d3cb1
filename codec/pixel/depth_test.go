package pixel_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/deep"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func paintDeep(d surface.Desc, at func(p surface.Plane, x, y int) deep.Pixel) *surface.Surface {
	s := must(surface.New(d))
	for p := range s.Planes() {
		plane := s.Picture(p)
		for i := range plane.Pixels() {
			deep.Store(plane.Data[d.Format.RowBytes(i):], d.Format, []deep.Pixel{at(p, i%plane.Width, i/plane.Width)})
		}
	}
	return s
}

func numberAt(s *surface.Surface, mip, x, y int) [4]float64 {
	return pixel.Numbers(s, surface.Plane{Mip: mip}, image.Rect(x, y, x+1, y+1))[0]
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %g, want %g", what, got, want)
	}
}

// slope rises by 6 of 65,535 with each pixel, so 8 bits would make one or two terraces of it.
func slope(side int) *surface.Surface {
	return paintDeep(flat(surface.R16, side, side, 1), func(_ surface.Plane, x, _ int) deep.Pixel {
		v := float32(1000+6*x) / 0xFFFF
		return deep.Pixel{v, v, v, 1}
	})
}

func TestEveryStepKeepsAGentleSlope(t *testing.T) {
	for _, format := range []surface.Format{surface.R16, surface.RGBA16, surface.R32F, surface.RGBA32F} {
		scale := map[bool]float64{false: 1, true: 0xFFFF}[format.Float()]
		for name, c := range map[string]struct {
			job    pixel.Job
			mip, x int
			want   float64
		}{
			"as it is":    {pixel.Job{Target: flat(format, 32, 32, 1)}, 0, 5, 1030},
			"a mip":       {pixel.Job{Target: flat(format, 32, 32, 3)}, 2, 2, 1057},
			"a sharp mip": {pixel.Job{Target: flat(format, 32, 32, 2), SharpMips: true}, 1, 5, 1063},
			"smaller":     {pixel.Job{Target: flat(format, 16, 16, 1)}, 0, 5, 1063},
			"larger":      {pixel.Job{Target: flat(format, 96, 96, 1)}, 0, 31, 1060},
			"cropped":     {pixel.Job{Target: flat(format, 16, 32, 1), Fit: pixel.Fill}, 0, 1, 1054},
			"padded":      {pixel.Job{Target: flat(format, 64, 32, 1), Fit: pixel.Pad}, 0, 17, 1006},
			"opaque":      {pixel.Job{Target: flat(format, 32, 32, 1), Opaque: true}, 0, 7, 1042},
		} {
			c.job.Source, c.job.Usage = slope(32), asData
			wantNear(t, fmt.Sprint(format, " ", name), scale*numberAt(build(t, c.job).Surface, c.mip, c.x, 4)[0], c.want, 0.01)
		}
	}
}

// The two depths share their steps, so a picture that 8 bits hold must come out alike in both.
func TestDeepFiltersAgreeWithThoseOfBytes(t *testing.T) {
	picture := paint(45, 31, func(x, y int) rgba {
		return rgbaOf(byte(5*x), byte(8*y), byte(x*y/6), byte(min(max(40*(x-9), 0), 255)))
	})
	for name, job := range map[string]pixel.Job{
		"colour": {}, "data": {Usage: asData}, "sharp": {SharpMips: true}, "tiling": {Usage: usage.Usage{Tiles: usage.X | usage.Y}},
	} {
		job.Source, job.Target = picture, flat(surface.RGBA, 28, 50, 4)
		want := build(t, job).Surface
		job.Target.Format = surface.RGBA16
		got := must(pixel.Convert(build(t, job).Surface, surface.RGBA, pixel.Look{}))
		for i, v := range got.Data {
			if d := int(v) - int(want.Data[i]); max(d, -d) > 2 && want.Data[i|3] > 8 {
				t.Fatalf("%s: byte %d is %d, want %d", name, i, v, want.Data[i])
			}
		}
	}
}

func TestChannelsOfADeepTextureStayApart(t *testing.T) {
	for _, format := range []surface.Format{surface.RGBA16, surface.RGBA16F} {
		previous := paintDeep(flat(format, 8, 8, 1), func(_ surface.Plane, x, y int) deep.Pixel {
			return deep.Pixel{0.1, float32(x) / 999, 0.3, float32(y) / 777}
		})
		old, grey := numberAt(previous, 0, 3, 2), numberAt(must(pixel.Convert(slope(8), format, pixel.Look{})), 0, 3, 2)[0]
		for want, job := range map[[4]float64]pixel.Job{
			{old[0], old[1], grey, old[3]}: {Part: pixel.Part{Channel: pixel.Blue}},
			{old[0], old[1], old[2], grey}: {Part: pixel.Part{Channel: pixel.Alpha}, Tone: surface.Light},
			{grey, grey, grey, old[3]}:     {Keep: surface.A},
		} {
			job.Source, job.Previous = slope(8), previous
			wantEqual(t, format.String(), numberAt(build(t, job).Surface, 0, 3, 2), want)
		}
	}
}

func TestADeepCutOutKeepsItsCoverageAndItsColours(t *testing.T) {
	leaves := paintDeep(flat(surface.RGBA16, 64, 64, 1), func(_ surface.Plane, x, y int) deep.Pixel {
		if (x*x+y*7)%5 < 2 {
			return deep.Pixel{0.2001, 0.5001, 0.1, 1}
		}
		return deep.Pixel{}
	})
	job := pixel.Job{Source: leaves, Target: flat(surface.RGBA16, 64, 64, 3), Spread: true, Usage: usage.Usage{Mips: usage.Mips{KeepCoverage: true}}}
	s := build(t, job).Surface
	solid := 0
	for p := range slices.Chunk(mip(s, 2).Pix, 4) {
		solid += int(p[3] / pixel.SolidAlpha)
	}
	wantNear(t, "solid pixels", float64(solid)/256, 0.4, 0.15)
	wantEqual(t, "a leaf", numberAt(s, 0, 0, 0), numberAt(leaves, 0, 0, 0))
	wantNear(t, "green under a hole", numberAt(s, 0, 2, 0)[1], 0x8000, 257)
}

// daylight is a sky of linear light, all of it far above 1.
func daylight(dir [3]float64) deep.Pixel {
	length := math.Sqrt(dir[0]*dir[0] + dir[1]*dir[1] + dir[2]*dir[2])
	at := func(c int) float32 { return float32(40 * math.Exp2(2*dir[c]/length)) }
	return deep.Pixel{at(0), at(1), at(2), 1}
}

func brightSky() *surface.Surface {
	const side = 32
	return paintDeep(cube(surface.RGBA32F, side, 1), func(p surface.Plane, x, y int) deep.Pixel {
		return daylight(cubemap.Direction(p.Face, (float64(x)+0.5)/side, (float64(y)+0.5)/side))
	}).Toned(surface.Light)
}

func TestAPanoramaOfLightBecomesACube(t *testing.T) {
	panorama := paintDeep(flat(surface.RGBE, 128, 64, 1), func(_ surface.Plane, x, y int) deep.Pixel {
		around, down := (float64(x)+0.5-64)*math.Pi/64, (float64(y)+0.5)*math.Pi/64
		return daylight([3]float64{math.Sin(down) * math.Sin(around), math.Cos(down), math.Sin(down) * math.Cos(around)})
	})
	target, want := cube(surface.RGBA16F, 32, 6), brightSky()
	s := build(t, pixel.Job{Source: arrange(t, panorama, target), Target: target, Tone: surface.Light}).Surface
	for face := range surface.Face(6) {
		for c := range 3 {
			ratio := numberAt(s.Chain(face, 0), 0, 9, 20)[c] / numberAt(want.Chain(face, 0), 0, 9, 20)[c]
			wantNear(t, "face "+face.String(), ratio, 1, 0.02)
		}
	}
	wantEqual(t, "seams", must(pixel.Seams(s)).BadEdges(), 0)
}

func TestSeamsShowHoweverBrightOrFaintACubeIs(t *testing.T) {
	faint := must(pixel.Convert(brightSky().Toned(surface.AsStored), surface.R16, pixel.Look{Exposure: -13}))
	for _, sky := range []*surface.Surface{brightSky(), faint} {
		wantEqual(t, "a sound cube", must(pixel.Seams(sky)).BadEdges(), 0)
		spoilt := *sky
		spoilt.Data = slices.Clone(sky.Data)
		copy(spoilt.Data, must(pixel.Posed(t.Context(), sky.Chain(surface.PosX, 0), surface.TurnOver)).Data)
		wantEqual(t, sky.Format.String()+" mended", mend(t, &spoilt).Equal(sky), true)
	}
}

func TestASunLeavesNoRingAndKeepsItsLight(t *testing.T) {
	sky := paintDeep(flat(surface.RGBA32F, 64, 64, 1), func(_ surface.Plane, x, y int) deep.Pixel {
		if x == 30 && y == 21 {
			return deep.Pixel{40961, float32(math.NaN()), 1, 1}
		}
		return deep.Pixel{1, 1, 1, 1}
	})
	s := build(t, pixel.Job{Source: sky, Target: flat(surface.RGBA16F, 32, 32, 6), Tone: surface.Light}).Surface
	for _, p := range pixel.Numbers(s, surface.Plane{}, image.Rect(0, 0, 32, 32)) {
		if !(p[0] >= 1 && p[1] > 0.8) {
			t.Fatalf("a pixel is %v", p)
		}
	}
	wantNear(t, "the mean", numberAt(s, 5, 0, 0)[0], 11, 0.02)
}

func TestAnExportThatHoldsLessGivesUnpaintedBlocksBack(t *testing.T) {
	light := paintDeep(flat(surface.RGBA32F, 32, 32, 1), func(_ surface.Plane, x, y int) deep.Pixel {
		return deep.Pixel{float32(x*x) / 300, float32(y) / 41, 0.0123, 1}
	})
	for _, c := range []struct {
		texture, file surface.Format
		tone          surface.Tone
	}{
		{surface.BC6H, surface.RGBA, surface.Light}, {surface.BC6HS, surface.RGBE, surface.Light}, {surface.RGBA16F, surface.RGBA, surface.Light},
		{surface.R32F, surface.RGBA16, 0}, {surface.R16, surface.RGBA, 0}, {surface.RG16, surface.RGBA, 0}, {surface.R10G10B10A2, surface.RGBA, 0},
	} {
		previous := build(t, pixel.Job{Source: light, Target: flat(c.texture, 32, 32, 3), Tone: c.tone}).Surface
		export := must(pixel.LayFlat(previous, 0, c.file, pixel.Look{}))
		job := pixel.Job{Source: export, Previous: previous, Tone: c.tone}
		wantEqual(t, fmt.Sprint(c, " untouched"), build(t, job).Surface.Equal(previous), true)
		deep.Store(export.Data, c.file, []deep.Pixel{{0.9, 0.9, 0.9, 1}})
		for p := range previous.Planes() {
			wantEqual(t, fmt.Sprint(c, " painted, in mip ", p.Mip), fmt.Sprint(changedBlocks(previous, build(t, job).Surface, p)), "[0]")
		}
	}
}

func TestANewPictureTakesNothingFromTheOld(t *testing.T) {
	picture := paint(32, 32, func(x, _ int) rgba { return grey(min(12*x, 255)) })
	for _, previous := range []*surface.Surface{brightSky().Chain(0, 0), must(pixel.Convert(slope(32), surface.RGBA32F, pixel.Look{}))} {
		s := build(t, pixel.Job{Source: picture, Previous: previous, Tone: surface.Light}).Surface
		wantEqual(t, "white", numberAt(s, 0, 30, 3), [4]float64{1, 1, 1, 1})
		wantNear(t, "120", numberAt(s, 0, 10, 3)[0], 0.18782, 1e-5)
	}
}

func TestClippingIsNamed(t *testing.T) {
	picture := paintDeep(flat(surface.RGBA32F, 4, 4, 1), func(_ surface.Plane, x, y int) deep.Pixel {
		return deep.Pixel{[]float32{-2, 0, 3, 1e6}[x] * float32(y/3), 0, 0, 1}
	})
	for format, want := range map[surface.Format][]string{
		surface.RGBA32F: nil,
		surface.RGBA16F: {"In 6.3% of the pixels, values above 65504 are clipped: they reach 1e+06."},
		surface.BC6H:    {"In 12.5% of the pixels, values outside 0 to 65504 are clipped: they run from -2 to 1e+06."},
		surface.RGBA:    {"In 18.8% of the pixels, values outside 0 to 1 are"},
	} {
		wantWarnings(t, build(t, pixel.Job{Source: picture, Target: picture.As(format)}), want...)
	}
}

func TestLevelsStretchEveryFormat(t *testing.T) {
	for _, format := range directFormats() {
		s := noise(flat(format, 4, 4, 1), 5)
		if pixel.CanEncode(format) {
			s = build(t, pixel.Job{Source: filled(4, 4, rgbaOf(99, 99, 99, 99+156*byte(min(format.Channels()&surface.Colours, 1)))), Target: s.Desc}).Surface
		}
		span, channel := pixel.Span(s), 3*int(min(format.Channels()&surface.R^1, 1))
		share := float64(mip(s, 0).Pix[channel]) / 255
		at := func(offset float64) float64 { return span.Black + (share+offset)*(span.White-span.Black) }
		got := must(pixel.Decode(s, surface.Plane{}, pixel.Look{Levels: pixel.Levels{Black: at(-0.3), White: at(0.1)}})).Pix[channel]
		wantNear(t, format.String(), float64(got), 191, 2)
	}
}
