package model

import (
	"context"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// roundImport makes an import show what will be saved. known are versions that the file has held:
// pixels that return to one of those take its bytes, and lose nothing more.
func (w *Workspace) roundImport(ctx context.Context, i *Import, known []*surface.Surface) error {
	encoded := i.After
	if at := slices.IndexFunc(known, func(s *surface.Surface) bool { return s.JPEG != nil && s.Equal(encoded) }); at >= 0 {
		encoded = known[at]
	}
	held, warnings, err := w.textures.Round(ctx, i.Texture, encoded)
	if err != nil {
		return err
	}
	if i.After, i.Warnings = held, append(i.Warnings, warnings...); held.Equal(encoded) {
		return nil
	}
	wanted, err := pixel.Flatten(i.Wanted, 0, pixel.Look{})
	if err != nil {
		return err
	}
	got, err := pixel.Flatten(held, 0, pixel.Look{})
	if err == nil {
		i.PSNR, i.Verbatim = pixel.PSNR(wanted, got), false
	}
	return err
}

// widened returns the narrowest of l8, l8a8, rgb and rgba that holds both a format's channels and a picture's.
func widened(format surface.Format, source *surface.Surface, channel pixel.Channel) (surface.Format, error) {
	colour := format.HasColor() || channel != pixel.AllChannels && channel != pixel.Alpha
	alpha := format.HasAlpha() || channel == pixel.Alpha
	if channel == pixel.AllChannels && (!colour || !alpha) {
		img, err := pixel.Decode(source, surface.Plane{}, pixel.Look{})
		if err != nil {
			return format, err
		}
		for p := range slices.Chunk(img.Pix, 4) {
			colour, alpha = colour || p[0] != p[1] || p[1] != p[2], alpha || p[3] != 255
		}
	}
	switch {
	case colour && alpha:
		return surface.RGBA, nil
	case colour:
		return surface.RGB, nil
	case alpha:
		return surface.L8A8, nil
	}
	return surface.L8, nil
}
