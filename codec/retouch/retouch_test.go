package retouch

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

func drawn(width, height int, pixel func(x, y int) [4]byte) *surface.Surface {
	s := &surface.Surface{Desc: surface.FlatDesc(surface.RGBA, width, height)}
	for i := range width * height {
		p := pixel(i%width, i/width)
		s.Data = append(s.Data, p[:]...)
	}
	return s
}

func noise(width, height int, seed byte) *surface.Surface {
	s := drawn(width, height, func(_, _ int) [4]byte { return [4]byte{} })
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(s.Data)
	return s
}

func at(s *surface.Surface, x, y int) [4]byte { return [4]byte(s.Data[4*(y*s.Width+x):]) }

func graded(g Grading, s *surface.Surface) *surface.Surface {
	out := *s
	out.Data = slices.Clone(s.Data)
	g.For(s)(out.Data)
	return &out
}

func floats(tone surface.Tone, pixels ...deep.Pixel) *surface.Surface {
	s := &surface.Surface{Desc: surface.FlatDesc(surface.RGBA32F, len(pixels), 1), Data: make([]byte, 16*len(pixels)), Tone: tone}
	deep.Store(s.Data, s.Format, pixels)
	return s
}

func first(s *surface.Surface) deep.Pixel {
	p := make([]deep.Pixel, 1)
	deep.Load(p, s.Format, s.Data)
	return p[0]
}

func TestShift(t *testing.T) {
	red, green, blue, white := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{255, 255, 255, 255}
	grey, glass := color.NRGBA{90, 90, 90, 7}, color.NRGBA{10, 20, 30, 128}
	for _, c := range []struct {
		Shift
		from, want color.NRGBA
	}{
		{Shift{Hue: 120}, red, green}, {Shift{Hue: -120}, red, blue}, {Shift{Hue: 180}, glass, color.NRGBA{30, 20, 10, 128}},
		{Shift{Hue: 30}, color.NRGBA{200, 100, 100, 255}, color.NRGBA{200, 150, 100, 255}},
		{Shift{Saturation: -100}, glass, color.NRGBA{20, 20, 20, 128}}, {Shift{Saturation: 100}, glass, color.NRGBA{0, 20, 40, 128}},
		{Shift{Saturation: 100}, red, red}, {Shift{Hue: 77, Saturation: 100}, grey, grey},
		{Shift{Lightness: 100}, blue, white}, {Shift{Lightness: -50}, glass, color.NRGBA{5, 10, 15, 128}},
	} {
		if got := c.Apply(c.from); got != c.want {
			t.Errorf("%+v of %v is %v, want %v", c.Shift, c.from, got, c.want)
		}
	}
	for _, c := range surface.PaletteOf(noise(100, 50, 3).Data) {
		if still, turned := (Shift{}).Apply(c), (Shift{Hue: 120}).Apply(c); still != c || turned != (color.NRGBA{c.B, c.R, c.G, c.A}) {
			t.Fatalf("%v becomes %v unshifted, and %v a third further round", c, still, turned)
		}
	}
}

func TestAPictureIsShiftedAsAPaletteIs(t *testing.T) {
	before, shift := noise(40, 40, 1), Shift{Hue: -50, Saturation: 35, Lightness: -20}
	after := surface.PaletteOf(graded(Grading{Colours: Colours{Shift: shift}}, before).Data)
	for i, c := range surface.PaletteOf(before.Data) {
		require.Equal(t, shift.Apply(c), after[i])
	}
}

func TestCurvesGiveTheValuesWorkedOutByHand(t *testing.T) {
	before := drawn(1, 1, func(_, _ int) [4]byte { return [4]byte{20, 64, 220, 77} })
	for want, g := range map[[4]byte]Grading{
		{0, 56, 255, 77}:    {Colours: Colours{Levels: Levels{20, 220, 1}}},
		{71, 128, 237, 77}:  {Colours: Colours{Levels: Levels{0, 255, 2}}},
		{74, 96, 174, 77}:   {Colours: Colours{Contrast: -50}},
		{0, 32, 255, 77}:    {Colours: Colours{Contrast: 50}},
		{20, 191, 220, 178}: {Invert: surface.G | surface.A},
	} {
		require.Equal(t, want, at(graded(g, before), 0, 0), "%+v", g)
	}
}

func TestLightKeepsItsHighlights(t *testing.T) {
	sun := floats(surface.Light, deep.Pixel{400, 0.2158605, 0.01234567, 1})
	darker := first(graded(Grading{Colours: Colours{Shift: Shift{Lightness: -50}}}, sun))
	require.InDelta(t, 100, darker[0], 0.01)
	require.InDelta(t, deep.LightOfSRGB(64.0/255), darker[1], 1e-4, "sRGB's 128 is halved")

	inverted := first(graded(Grading{Invert: surface.G}, sun))
	require.InDelta(t, deep.LightOfSRGB(127.0/255), inverted[1], 1e-4)
	require.Equal(t, []float32{400, 0.01234567}, []float32{inverted[0], inverted[2]})
	require.InDelta(t, -0.25, first(graded(Grading{Invert: surface.R}, floats(surface.Signed, deep.Pixel{0.25})))[0], 1e-6)
}

func TestAMatchGivesTheOthersMeanAndContrast(t *testing.T) {
	for seed := range byte(8) {
		grain := noise(64, 64, seed)
		toned := func(gain float64, base [3]float64) *surface.Surface {
			return drawn(64, 64, func(x, y int) (p [4]byte) {
				for c := range base {
					p[c] = byte(min(base[c]+gain*float64(at(grain, x, y)[0]), 255))
				}
				return p
			})
		}
		picture, other := toned(0.1+float64(seed)/10, [3]float64{40, 45, 50}), toned(0.35, [3]float64{90, 30, 0})
		var own, wanted, got Samples
		own.Add(picture, false)
		wanted.Add(other, false)
		got.Add(graded(Grading{Colours: Colours{MatchTone: true}, Match: MatchOf(&own, &wanted)}, picture), false)
		want, have := wanted.toneAfter(Match{}), got.toneAfter(Match{})
		require.InDeltaSlice(t, want.mean[:], have.mean[:], 1.0/255)
		require.InEpsilon(t, want.contrast, have.contrast, 0.02)
	}
}

func TestAnOffsetWrapsAndKeepsTheMipsThatItCan(t *testing.T) {
	s, err := surface.New(surface.Desc{Format: surface.RGBA, Width: 16, Height: 8, Depth: 1, Mips: 5})
	require.NoError(t, err)
	copy(s.Data, noise(16, 16, 1).Data)
	moved := Offset(s, image.Pt(-4, 10))
	require.Equal(t, 2, moved.Mips)
	require.Equal(t, at(s, 3, 7), at(moved, 15, 1))
	require.Equal(t, at(s.Chain(0, 1), 2, 0), at(moved.Chain(0, 1), 0, 1))
}

// stepAt is the mean difference in green between a column, or a row, and the one before it.
func stepAt(s *surface.Surface, line int, axis usage.Axes) (mean float64) {
	for i := range s.Width {
		a, b := at(s, line, i), at(s, (line+s.Width-1)%s.Width, i)
		if axis == usage.Y {
			a, b = at(s, i, line), at(s, i, (line+s.Width-1)%s.Width)
		}
		mean += math.Abs(float64(a[1])-float64(b[1])) / float64(s.Width)
	}
	return mean
}

func TestSeamlessLeavesNoLineNoGhostAndTheMiddle(t *testing.T) {
	for _, side := range []int{96, 161, 256} {
		grain := noise(side, side, byte(side))
		photo := drawn(side, side, func(x, y int) [4]byte {
			v := byte(60 + 70*x/side + 50*y/side + int(20*math.Sin(float64(x+2*y)/7)) + int(at(grain, x, y)[0])/16)
			return [4]byte{v, v, v, 255}
		})
		tile, err := Seamless(t.Context(), photo, usage.X|usage.Y, false)
		require.NoError(t, err)
		for _, axis := range []usage.Axes{usage.X, usage.Y} {
			usual := stepAt(photo, side/2, axis)
			require.Greater(t, stepAt(photo, 0, axis), 5*usual)
			for line := range side { // a blend of two pictures would have less grain
				require.InEpsilon(t, usual, stepAt(tile, line, axis), 0.4, "line %d of %d", line, side)
			}
		}
		for i, from := 0, side/4; i < from*from*4; i++ {
			x, y := from+i%(2*from), from+i/(2*from)
			require.Equal(t, at(photo, x, y), at(tile, x, y))
		}
	}
}

func TestSeamlessTakesAnySizeAndAnyFloat(t *testing.T) {
	for width := 1; width < 40; width++ {
		s := noise(4*width, 41-width, 1)
		s.Desc = surface.FlatDesc(surface.RGBA32F, width, 41-width)
		tile, err := Seamless(t.Context(), s, usage.X|usage.Y, true)
		require.NoError(t, err)
		require.Equal(t, s.Desc, tile.Desc)
	}
}

func TestNormalsLeanAwayFromWhatIsBright(t *testing.T) {
	// At this size white is 4 pixels high, so a strength of 16 turns 4 levels for each pixel into a slope of 256/255.
	slope := drawn(64, 64, func(x, y int) [4]byte { return [4]byte{byte(4 * x), byte(4 * x), byte(4 * x), byte(y)} })
	normals, err := Relief{Strength: 16}.Normals(t.Context(), slope, surface.RGBA)
	require.NoError(t, err)
	require.Equal(t, [4]byte{37, 128, 217, 9}, at(normals, 30, 9))
	for green, want := range map[usage.Green]byte{usage.GreenUp: 218, usage.GreenDown: 37} {
		normals, err := Relief{Strength: 16, Green: green}.Normals(t.Context(), turn.Surface(slope, surface.TurnRight), surface.RGBA)
		require.NoError(t, err)
		require.Equal(t, want, at(normals, 9, 30)[1], "it rises downwards, and so faces up")
	}
}

func TestAnOverlayMixesByItsAlpha(t *testing.T) {
	logo := drawn(2, 2, func(x, _ int) [4]byte { return [4]byte{200, 0, 0, byte(255 * x)} })
	for _, c := range []struct {
		solid       bool
		under, want [4]byte
	}{
		{true, [4]byte{0, 100, 0, 255}, [4]byte{80, 60, 0, 255}},
		{true, [4]byte{0, 100, 0, 0}, [4]byte{200, 0, 0, 102}},
		{false, [4]byte{0, 100, 0, 50}, [4]byte{80, 60, 0, 50}},
	} {
		base := drawn(3, 3, func(_, _ int) [4]byte { return c.under })
		o := Overlay{logo, logo, Placement{At: image.Pt(1, -1), Fade: 60}, surface.Colours, c.solid}
		require.NoError(t, o.LayOn(t.Context(), base))
		require.Equal(t, [][4]byte{c.want, c.under, c.under}, [][4]byte{at(base, 2, 0), at(base, 1, 0), at(base, 2, 1)})
	}
}
