package model

import (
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

// keeps reports whether the choices leave a texture's shape as it is.
func (e Encoding) keeps(present, image surface.Desc, part pixel.Part) bool {
	return (e.Format == 0 || e.Format == present.Format) && (e.Mips == 0 || e.Mips == present.Mips) &&
		sameSize(image, partOf(present, part))
}

// target returns what the choices make of a texture, or the rule that they break.
func (e Encoding) target(present, image surface.Desc, part pixel.Part, limits game.Limits) (surface.Desc, error) {
	if limits.ReadOnly != "" {
		return present, limits.Check(present)
	}
	target := present
	if e.Format != 0 {
		target.Format = e.Format
	}
	if !sameSize(image, partOf(present, part)) {
		switch {
		case e.Size == "":
			return target, fmt.Errorf("the image is %s and the texture %s; choose --size keep to resample the image, or --size image to resize the texture",
				image.Dimensions(), partOf(present, part).Dimensions())
		case e.Size == KeepSize:
		case part != pixel.Part{}:
			return target, errors.New("one face, slice or channel cannot have a size of its own; keep the size, or replace the whole texture")
		default:
			target.Width, target.Height, target.Depth = image.Width, image.Height, image.Depth
			target.Mips = mipsAtNewSize(present, target, limits)
		}
	}
	if e.Mips != 0 {
		target.Mips = e.Mips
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

// Formats returns the formats that can be chosen under some limits, the present one among them if it can be encoded.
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
