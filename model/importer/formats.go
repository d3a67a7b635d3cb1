package importer

import (
	"context"
	"slices"

	"texsmith/codec/bcn"
	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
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

// usualFormats are those that people ask for, the best known first.
var usualFormats = []surface.Format{
	surface.BC7, surface.BC1, surface.BC3, surface.BC5, surface.BC4, surface.BC2, surface.BC6H, surface.RGBA, surface.BGRA, surface.BGR,
	surface.L8, surface.L8A8, surface.A8, surface.B5G6R5, surface.B5G5R5A1, surface.R16, surface.RGBA16, surface.RGBA16F, surface.RGBA32F,
}

// DDSFormats returns the usual formats in which Convert can write a picture as a DDS, the best known first, and then its own.
func DDSFormats(d surface.Desc) []surface.Format {
	formats := slices.DeleteFunc(slices.Clone(usualFormats), func(f surface.Format) bool { return !dds.Holds(d.As(f)) })
	if own := picture.FormatInDDS(d, true); !slices.Contains(formats, own) {
		formats = append(formats, own)
	}
	return formats
}

// Trial is about what a format would make of a picture.
type Trial struct {
	PSNR float64
	// Loss is what the format cannot hold at all, or zero. The PSNR may leave that out.
	Loss pixel.Loss
}

// TryFormats encodes a sample of a picture in each of some formats. It leaves out any that cannot be tried.
func TryFormats(ctx context.Context, s *surface.Surface, used usage.Usage, quality bcn.Quality, formats []surface.Format) (map[surface.Format]Trial, error) {
	sample, err := pixel.Mosaic(ctx, s, 8, 256)
	if err != nil {
		return nil, err
	}
	trials := map[surface.Format]Trial{}
	for _, format := range formats {
		u := used.In(format)
		built, err := pixel.Build(ctx, pixel.Job{Source: sample, Target: sample.As(format), Usage: u, Tone: u.Tone(format), Quality: quality})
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
