package importer

import (
	"context"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Formats returns the encodable formats that limits allow, including the texture's current format.
func Formats(limits game.Limits) []surface.Format {
	var formats []surface.Format
	if limits.ReadOnly == "" && limits.SameShape == "" {
		formats = slices.Clone(limits.Formats)
	}
	if !slices.Contains(formats, limits.Present.Format) {
		formats = slices.Insert(formats, 0, limits.Present.Format)
	}
	return slices.DeleteFunc(formats, func(f surface.Format) bool { return !pixel.CanEncode(f) })
}

// Trial is about what a format would make of an import's picture.
type Trial struct {
	PSNR float64
	// Loss is what the format cannot hold at all, or zero. The PSNR may leave that out.
	Loss pixel.Loss
}

// TryFormats encodes a sample of the picture in each of some formats. It leaves out any that cannot be tried.
func (i *Import) TryFormats(ctx context.Context, formats []surface.Format) (map[surface.Format]Trial, error) {
	sample, err := pixel.Mosaic(ctx, i.Wanted, 8, 256)
	if err != nil {
		return nil, err
	}
	trials := map[surface.Format]Trial{}
	for _, format := range formats {
		u := i.Usage.In(format)
		built, err := pixel.Build(ctx, pixel.Job{Source: sample, Target: sample.As(format), Usage: u, Tone: u.Tone(format), Quality: i.request.Quality})
		if err != nil {
			continue
		}
		trial := Trial{PSNR: built.PSNR}
		for _, warning := range built.Warnings {
			trial.Loss = max(trial.Loss, warning.Loss)
		}
		trials[format] = trial
	}
	return trials, ctx.Err()
}
