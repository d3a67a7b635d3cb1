package pixel_test

import (
	"fmt"
	"slices"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func array(d surface.Desc, layers int) surface.Desc {
	d.Array = layers
	return d
}

func TestOneLayerLeavesTheOthersAlone(t *testing.T) {
	for _, c := range []struct {
		desc surface.Desc
		part pixel.Part
		want string
	}{
		{flat(surface.BC7, 8, 8, 2), pixel.Part{Layer: new(1)}, "[{1 +X 0 0} {1 +X 1 0}]"},
		{cube(surface.BC6H, 8, 1), pixel.Part{Layer: new(2), Face: new(surface.NegY)}, "[{2 -Y 0 0}]"},
		{flat(surface.RGBA16, 8, 8, 1), pixel.Part{Layer: new(0), Channel: pixel.Alpha}, "[{0 +X 0 0}]"},
	} {
		previous := noise(array(c.desc, 3), 1)
		s := build(t, pixel.Job{Source: filled(8, 8, grey(77)), Previous: previous, Part: c.part}).Surface
		changed := slices.DeleteFunc(slices.Collect(s.Planes()), func(p surface.Plane) bool { return changedBlocks(previous, s, p) == nil })
		wantEqual(t, "changed planes", fmt.Sprint(changed), c.want)
	}
}

func TestTheOtherLayersFollowIntoANewFormat(t *testing.T) {
	previous := noise(array(flat(surface.BGRA, 8, 8, 2), 3), 1)
	s := build(t, pixel.Job{Source: filled(8, 8, grey(77)), Previous: previous, Target: previous.As(surface.RGBA), Part: pixel.Part{Layer: new(1)}}).Surface
	want := must(pixel.Convert(previous, surface.RGBA, pixel.Look{}))
	wantEqual(t, "the others", s.Layer(0).Equal(want.Layer(0)) && s.Layer(2).Equal(want.Layer(2)), true)
	wantEqual(t, "the new one", mip(s.Layer(1), 1).NRGBAAt(1, 1), grey(77))
}

func TestAnArrayIsArrangedFromWhatItsExportsGive(t *testing.T) {
	for _, one := range []surface.Desc{flat(surface.RGBA, 8, 4, 1), cube(surface.RGBA, 8, 1), cube(surface.R16, 8, 1)} {
		want := noise(array(one, 3), 2)
		flatOf := func(s *surface.Surface) *surface.Surface { return must(pixel.LayFlat(s, 0, s.Format, pixel.Look{})) }
		for how, sources := range map[string][]pixel.Source{
			"":                        {{Name: "all.dds", Surface: want}},
			"3 layers, top to bottom": {{Name: "all.png", Surface: flatOf(want)}},
			"3 numbered layers":       {{Name: "a10.png", Surface: flatOf(want.Layer(2))}, {Name: "a8.dds", Surface: want.Layer(0)}, {Name: "a9.png", Surface: flatOf(want.Layer(1))}},
		} {
			got, said, err := pixel.Arrange(t.Context(), sources, want.Desc, pixel.Part{})
			if err != nil || said != how || !got.Equal(want) {
				t.Errorf("%s as %q: got %q (%v)", want.Desc, how, said, err)
			}
		}
	}
}

func TestWhatDoesNotFitAnArrayIsRefused(t *testing.T) {
	pictures, cubes := array(flat(surface.BC1, 8, 8, 1), 4), array(cube(surface.BC1, 8, 1), 3)
	for want, c := range map[string]struct {
		source, like surface.Desc
		part         pixel.Part
	}{
		"use 8×32 with the layers from top to bottom": {flat(surface.RGBA, 8, 8, 1), pictures, pixel.Part{}},
		"use 32×72":                         {flat(surface.RGBA, 48, 24, 1), cubes, pixel.Part{}},
		"an array of 2 pictures, and the":   {array(pictures, 2), pictures, pixel.Part{}},
		"there is no layer 3":               {array(pictures, 2), pictures, pixel.Part{Layer: new(3)}},
		"there is no layer 4":               {pictures, pictures, pixel.Part{Layer: new(4)}},
		"choose the layer that the face is": {pictures.Single(), cubes, pixel.Part{Face: new(surface.PosY)}},
		"a flat picture: save one layer by": {pictures, pictures.Single(), pixel.Part{}},
	} {
		_, _, err := pixel.Arrange(t.Context(), []pixel.Source{{Name: "in", Surface: noise(c.source, 1)}}, c.like, c.part)
		wantError(t, err, want)
	}
}

func TestEachCubeOfAnArrayIsCheckedAndMended(t *testing.T) {
	sky := soundSky(32)
	want := must(surface.Wrap(array(sky.Desc, 3), slices.Repeat(sky.Data, 3)))
	spoilt := must(surface.Wrap(want.Desc, slices.Clone(want.Data)))
	copy(spoilt.Layer(1).Data, must(pixel.Posed(t.Context(), sky.Chain(surface.PosX, 0), surface.TurnOver)).Data)
	wantEqual(t, "the report", must(pixel.Seams(spoilt)).String(), "4 of 12 edges show a seam in layer 1.")
	wantEqual(t, "mended", mend(t, spoilt).Equal(want), true)
}
