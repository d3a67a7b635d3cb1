package model

import (
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// round returns what a texture's file would hold in place of s. In most games that is s.
func (w *Workspace) round(t *Texture, s *surface.Surface) (*surface.Surface, []string, error) {
	rounder, rounds := t.game.(game.Rounder)
	if !rounds {
		return s, nil, nil
	}
	return rounder.Round(w.originals(w.Catalog(), t.game), t.Copies[t.primary], s)
}

// roundImport makes an import show what will be saved. known are versions that the file has held:
// pixels that return to one of those take its bytes, and lose nothing more.
func (w *Workspace) roundImport(i *Import, known []*surface.Surface) error {
	encoded := i.After
	if at := slices.IndexFunc(known, func(s *surface.Surface) bool { return s.JPEG != nil && s.Equal(encoded) }); at >= 0 {
		encoded = known[at]
	}
	held, warnings, err := w.round(i.Texture, encoded)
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
