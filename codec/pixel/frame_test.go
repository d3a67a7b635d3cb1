package pixel_test

import (
	"bytes"
	"image"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

var bands = [3]rgba{rgbaOf(255, 0, 0, 255), rgbaOf(0, 255, 0, 255), rgbaOf(0, 0, 255, 255)}

func TestFillCropsAboutTheCentreOrWhereItIsTold(t *testing.T) {
	wide := paint(96, 32, func(x, _ int) rgba { return bands[x/32] })
	tall := paint(20, 60, func(_, y int) rgba { return bands[y/20] })
	for name, c := range map[string]struct {
		source *surface.Surface
		crop   image.Rectangle
		want   rgba
	}{
		"wide": {wide, image.Rectangle{}, bands[1]}, "tall": {tall, image.Rectangle{}, bands[1]},
		"dragged": {wide, image.Rect(70, 4, 90, 24), bands[2]}, "past the edge": {wide, image.Rect(-9, -9, 20, 20), bands[0]},
	} {
		result := build(t, pixel.Job{Source: c.source, Target: flat(surface.RGBA, 32, 32, 1), Fit: pixel.Fill, Crop: c.crop})
		wantEqual(t, name, result.Surface.Equal(filled(32, 32, c.want)), true)
		wantEqual(t, name+" is verbatim", result.Verbatim, false)
		wantWarnings(t, result)
	}
}

func TestPadLeavesNothingOrBlack(t *testing.T) {
	for format, border := range map[surface.Format]rgba{surface.RGBA: {}, surface.BC1: {}, surface.BC3: {}, surface.RGB: grey(0), surface.L8: grey(0)} {
		result := build(t, pixel.Job{Source: filled(100, 50, grey(255)), Target: flat(format, 32, 32, 1), Fit: pixel.Pad})
		want := paint(32, 32, func(_, y int) rgba {
			if y >= 8 && y < 24 {
				return grey(255)
			}
			return border
		})
		wantEqual(t, format.String(), bytes.Equal(mip(result.Surface, 0).Pix, want.Data), true)
		wantWarnings(t, result)
	}
}

func TestPadTakesEverySliceAndTheThinnestPicture(t *testing.T) {
	smoke := noise(volume(surface.RGBA, 8, 4, 3, 1), 1)
	padded := build(t, pixel.Job{Source: smoke, Target: volume(surface.RGBA, 8, 8, 3, 1), Fit: pixel.Pad}).Surface
	for p := range smoke.Planes() {
		wantEqual(t, "the slice is in the middle", bytes.Equal(padded.PlaneData(p)[64:192], smoke.PlaneData(p)), true)
	}
	line := build(t, pixel.Job{Source: filled(500, 1, grey(9)), Target: flat(surface.RGBA, 4, 4, 1), Fit: pixel.Pad}).Surface
	wantEqual(t, "its one row", mip(line, 0).NRGBAAt(0, 1), grey(9))
}

func TestKeepAlphaKeepsItInEveryMip(t *testing.T) {
	for _, d := range []surface.Desc{
		flat(surface.BC3, 32, 16, 6), flat(surface.BC2, 16, 16, 5), flat(surface.BC1, 16, 16, 5), flat(surface.ARGB, 9, 5, 4),
		cube(surface.BC3, 8, 4), volume(surface.RGBA, 8, 8, 4, 3),
	} {
		previous, job := noise(d, 1), pixel.Job{Source: filled(50, 50, rgbaOf(0, 255, 0, 200)), Keep: surface.A}
		switch job.Previous = previous; d.Kind {
		case surface.Cube:
			job.Part.Face = new(surface.PosY)
		case surface.Volume:
			job.Part.Slice = new(2)
		}
		after := build(t, job).Surface
		for p := range after.Planes() {
			got, was := decode(after, p).Pix, decode(previous, p).Pix
			replaced := p.Mip == 0 && (d.Kind == surface.Flat || p.Face == surface.PosY || p.Slice == 2)
			for i := 0; i < len(got); i += 4 {
				if got[i+3] != was[i+3] || replaced && got[i+3] > 0 && [3]byte(got[i:]) != [3]byte{0, 255, 0} {
					t.Fatalf("%s %+v: %v over %v", d, p, got[i:i+4], was[i:i+4])
				}
			}
		}
	}
}

func TestKeepAlphaScalesItWithTheTexture(t *testing.T) {
	previous := paint(8, 8, func(x, _ int) rgba { return rgbaOf(9, 9, 9, byte(x/4*255)) })
	result := build(t, pixel.Job{Source: filled(32, 32, bands[0]), Previous: previous, Target: flat(surface.RGBA, 32, 32, 1), Keep: surface.A})
	wantEqual(t, "the left", mip(result.Surface, 0).NRGBAAt(2, 9), rgbaOf(255, 0, 0, 0))
	wantEqual(t, "the right", mip(result.Surface, 0).NRGBAAt(29, 9), bands[0])
	wantWarnings(t, result)

	_, err := pixel.Build(t.Context(), pixel.Job{Source: previous, Previous: previous, Target: previous.Desc, Keep: surface.A, Part: pixel.Part{Channel: pixel.Red}})
	wantError(t, err, "not one channel")
}
