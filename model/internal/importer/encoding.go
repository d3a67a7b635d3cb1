package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/bcn"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Encoding is the user's choices for an import. Each zero value keeps what the texture has.
type Encoding struct {
	Format  surface.Format
	Size    Size
	Mips    int
	Content pixel.Content // guessed unless chosen
	Quality bcn.Quality
}

// Size says what happens to an image of another size than the texture's.
type Size string

// With the zero Size such an image is refused.
const (
	KeepSize  Size = "keep"  // resample the image
	ImageSize Size = "image" // resize the texture
)

// UnmarshalText takes "keep" or "image".
func (s *Size) UnmarshalText(text []byte) error {
	if *s = Size(text); *s != KeepSize && *s != ImageSize {
		return fmt.Errorf("%q is not a size choice; use keep or image", text)
	}
	return nil
}

// content returns the choice, or else a guess.
func (e Encoding) content(name string, source *surface.Surface, target surface.Format) pixel.Content {
	switch {
	case e.Content != 0:
		return e.Content
	case slices.Contains([]surface.Format{surface.BC4, surface.BC4S, surface.BC5, surface.BC5S}, target):
		return pixel.Data
	}
	return pixel.GuessContent(name, source)
}

// partOf describes the part of a texture that an import replaces.
func partOf(d surface.Desc, part pixel.Part) surface.Desc {
	if part.Face != nil || part.Slice != nil {
		d.Kind, d.Depth = surface.Flat, 1
	}
	return d
}

func sameSize(a, b surface.Desc) bool {
	return a.Width == b.Width && a.Height == b.Height && a.Depth == b.Depth
}

// SizeError refuses an image of another size than its texture's. Choosing a Size cures it.
type SizeError struct{ Image, Texture surface.Desc }

func (e *SizeError) Error() string {
	return fmt.Sprintf("the image is %s and the texture %s", e.Image.Dimensions(), e.Texture.Dimensions())
}

// shape returns what the choices make of a texture, or the rule that they break. The image may lack its pixels.
func (s subject) shape(image *surface.Surface, e Encoding, part pixel.Part) (target surface.Desc, err error) {
	present := s.present.Desc
	target = present
	target.Format, target.Mips = cmp.Or(e.Format, present.Format), cmp.Or(e.Mips, present.Mips)
	if s.Copies[0].Widens && image.Data != nil && target.Format == present.Format {
		if target.Format, err = widened(present.Format, image, part.Channel); err != nil {
			return target, err
		}
	}
	fits := sameSize(image.Desc, partOf(present, part))
	if fits && target == present {
		return target, nil
	}
	limits, err := s.limits()
	if err != nil {
		return target, err
	}
	if !fits && limits.ReadOnly == "" {
		switch {
		case e.Size == "":
			return target, &SizeError{image.Desc, partOf(present, part)}
		case e.Size == KeepSize:
		case part != pixel.Part{}:
			return target, errors.New("one face, slice or channel cannot have a size of its own; keep the size, or replace the whole texture")
		default:
			target.Width, target.Height, target.Depth = image.Width, image.Height, image.Depth
			target.Mips = cmp.Or(e.Mips, mipsAtNewSize(present, target, limits))
		}
	}
	return target, limits.Check(target)
}

// mipsAtNewSize keeps a full chain full, and cuts another to fit. A chain grows where the
// game needs it longer, but is never dropped unasked: Check then names the rule.
func mipsAtNewSize(present, target surface.Desc, limits game.Limits) int {
	if present.Mips > 1 && present.Mips == limits.FullChain(present) {
		return limits.FullChain(target)
	}
	target.Mips = min(present.Mips, limits.FullChain(target))
	return max(target.Mips, limits.NearestMips(target))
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
