package pixel_test

import (
	"context"
	"errors"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func TestWarnings(t *testing.T) {
	glass, cutOut := filled(8, 8, rgbaOf(9, 99, 9, 200)), checker(8, grey(9), rgba{})
	for name, c := range map[string]struct {
		job  pixel.Job
		want []string
	}{
		"nothing lost":    {pixel.Job{Source: glass, Target: flat(surface.BC3, 16, 16, 1)}, nil},
		"a clean cut-out": {pixel.Job{Source: cutOut, Target: flat(surface.BC1, 12, 12, 1)}, nil},
		"soft alpha":      {pixel.Job{Source: glass, Target: flat(surface.BC1, 8, 8, 1)}, []string{"Partial alpha is lost"}},
		"grey":            {pixel.Job{Source: glass, Target: flat(surface.B8, 8, 8, 1)}, []string{"alpha is lost", "colour is lost"}},
		"stretched":       {pixel.Job{Source: glass, Target: flat(surface.RGBA, 8, 4, 1)}, []string{"8×8 picture is stretched to 8×4"}},
		"floats":          {pixel.Job{Source: noise(flat(surface.R32F, 8, 8, 1), 1), Target: glass.Desc}, []string{"clipped"}},
		"a new shape":     {pixel.Job{Source: glass, Target: glass.Desc, Previous: filled(4, 8, grey(0))}, []string{"from 4×8 to 8×8"}},
		"a channel":       {pixel.Job{Source: glass, Previous: cutOut, Part: pixel.Part{Channel: pixel.Red}}, []string{"takes its brightness"}},
	} {
		t.Run(name, func(t *testing.T) { wantWarnings(t, build(t, c.job), c.want...) })
	}
}

func TestResultDescribesTheEncoding(t *testing.T) {
	source := noise(flat(surface.RGBA, 19, 10, 1), 1)
	result := build(t, pixel.Job{Source: source, Target: flat(surface.BC3, 19, 10, 3)})
	wantEqual(t, "wanted", result.Wanted.Equal(source), true)
	wantEqual(t, "PSNR", result.PSNR, pixel.PSNR(mip(source, 0), mip(result.Surface, 0)))
	wantEqual(t, "verbatim or resampled", result.Verbatim || result.Resampled, false)
	sky := build(t, pixel.Job{Source: noise(cube(surface.BC1, 4, 3), 1), Target: cube(surface.BC3, 8, 4)})
	wantEqual(t, "a cube's wanted", sky.Wanted.Desc, cube(surface.RGBA, 8, 1))
}

func TestBuildRefusals(t *testing.T) {
	picture, sky := filled(4, 4, grey(1)), noise(cube(surface.B8, 4, 1), 1)
	for want, job := range map[string]pixel.Job{
		"no picture":                   {Target: picture.Desc},
		"past the limit":               {Source: picture, Target: flat(surface.BC1, 60000, 60000, 1)},
		"cannot fill a cube":           {Source: picture, Target: sky.Desc},
		"a texture that exists":        {Source: picture, Target: sky.Desc, Part: pixel.Part{Face: new(surface.PosY)}},
		"2d texture has no faces":      {Source: picture, Target: picture.Desc, Part: pixel.Part{Face: new(surface.PosX)}},
		"no slice 4":                   {Source: picture, Target: volume(surface.B8, 4, 4, 4, 1), Part: pixel.Part{Slice: new(4)}},
		"b8 has no alpha channel":      {Source: sky, Previous: sky, Target: sky.Desc, Part: pixel.Part{Channel: pixel.Alpha}},
		"cube texture cannot become a": {Source: picture, Previous: sky, Target: picture.Desc},
		"p8 needs the palettes":        {Source: picture, Target: flat(surface.P8, 4, 4, 1)},
	} {
		_, err := pixel.Build(t.Context(), job)
		wantError(t, err, want)
	}
}

func TestBuildStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := pixel.Build(ctx, pixel.Job{Source: filled(8, 8, grey(1)), Target: flat(surface.BC7, 8, 8, 4)})
	wantEqual(t, "cancelled", errors.Is(err, context.Canceled), true)
}
