package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// SizeError reports that an image's size differs from its texture's. Choosing a Size fixes it.
type SizeError struct{ Image, Texture surface.Desc }

func (e *SizeError) Error() string {
	return fmt.Sprintf("the image is %s and the texture %s", e.Image.Dimensions(), e.Texture.Dimensions())
}

// shape returns the size, format and mip count that e gives the texture, or the limit that it breaks. image.Data may be nil.
func (s subject) shape(image *surface.Surface, e Encoding, part pixel.Part) (target surface.Desc, err error) {
	if e.Size != "" && !e.Size.known() {
		return target, fmt.Errorf("%q is not a size such as 1024x512", string(e.Size))
	}
	present := s.present.Desc
	target = present
	target.Format, target.Mips = cmp.Or(e.Format, present.Format), cmp.Or(e.Mips, present.Mips)
	if s.Copies[0].Widens && image.Data != nil && target.Format == present.Format {
		if target.Format, err = widened(present.Format, image, part.Channel, e.KeepAlpha || e.Alpha == usage.Opaque || e.Retouch.Over.On); err != nil {
			return target, err
		}
	}
	fits := image.SameSize(part.Shape(present)) && !e.Size.Imposed()
	if fits && target == present {
		return target, nil
	}
	limits, err := s.limits()
	if err != nil {
		return target, err
	}
	if !fits && limits.ReadOnly == "" {
		if e.size() == "" {
			return target, &SizeError{image.Desc, part.Shape(present)}
		}
		if target, err = e.Resize(target, image.Desc, part, limits); err != nil {
			return target, err
		}
		if !target.SameSize(present) {
			target.Mips = cmp.Or(e.Mips, mipsAtNewSize(present, target, limits))
		}
	}
	if e.Mips == FullMips {
		target.Mips = slices.Max(limits.MipCounts(target))
	}
	return target, limits.Check(target)
}

// Resize returns texture with the size that e chooses for an image. The result may still break the limits.
func (e Encoding) Resize(texture, image surface.Desc, part pixel.Part, limits game.Limits) (surface.Desc, error) {
	resized, whole := texture, part == pixel.Part{}
	if e.Size = e.size(); e.Size == LargerSize {
		if e.Size = KeepSize; whole && takesEnlarged(image.As(texture.Format), limits) {
			e.Size = NearestSize
		}
	}
	switch sides := e.Size.sides(); {
	case len(sides) == 3 && texture.Kind != surface.Volume:
		return texture, fmt.Errorf("a %s texture has no depth: give its size as two numbers", texture.Kind)
	case sides != nil:
		sides = append(sides, texture.Depth)
		resized.Width, resized.Height, resized.Depth = sides[0], sides[1], sides[2]
	case e.Size == ImageSize:
		resized.Width, resized.Height, resized.Depth = image.Width, image.Height, image.Depth
	case e.Size == NearestSize && whole && limits.SizeRule() == "":
		resized.Width, resized.Height, resized.Depth = image.Width, image.Height, image.Depth
	case e.Size == HalfSize || e.Size == DoubleSize:
		halves := map[Size]int{HalfSize: 1, DoubleSize: 4}[e.Size]
		resized.Width, resized.Height = max(texture.Width*halves/2, 1), max(texture.Height*halves/2, 1)
	}
	if e.Size != ImageSize && e.Size.sides() == nil && !resized.SameSize(texture) && limits.SizeRule() == "" {
		nearest := limits.Nearest(resized)
		resized.Width, resized.Height, resized.Depth = nearest.Width, nearest.Height, nearest.Depth
	}
	if Outgrows(resized, texture) {
		return texture, fmt.Errorf("%s is past the limit for a new size: as many pixels as 16384×16384 has", resized.Dimensions())
	}
	if !whole && !resized.SameSize(texture) {
		return texture, errors.New("one layer, face, slice or channel cannot have a size of its own; keep the size, or replace the whole texture")
	}
	return resized, nil
}

// takesEnlarged reports whether an image has the saved texture's proportions, is no smaller, and may give it its size.
// One that is enlarged by a whole factor, as by an upscaler, may give it the nearest size instead.
func takesEnlarged(image surface.Desc, limits game.Limits) bool {
	saved := limits.Present
	if image.Width < saved.Width || image.Width*saved.Height != image.Height*saved.Width || image.Depth != saved.Depth || pixel.IsLookupTable(saved) {
		return false
	}
	return image.Width%saved.Width == 0 || limits.Nearest(image).SameSize(image)
}

// Outgrows reports whether a new size is larger than both a texture's own and the largest that a GPU accepts.
func Outgrows(wanted, own surface.Desc) bool {
	return wanted.Pixels() > max(own.Pixels(), maxPixels*wanted.Faces())
}

// mipsAtNewSize returns the mip count after a resize. A full chain stays full, and a partial one is cut to fit or
// lengthened if the game requires it. If the game allows no chain at that size, Limits.Check reports it.
func mipsAtNewSize(present, target surface.Desc, limits game.Limits) int {
	if present.Mips > 1 && present.Mips == limits.FullChain(present) {
		return limits.FullChain(target)
	}
	target.Mips = min(present.Mips, limits.FullChain(target))
	return max(target.Mips, limits.NearestMips(target))
}

// widened returns the smallest format of a picture file, as deep as format, that has the channels of both format and source.
func widened(format surface.Format, source *surface.Surface, channel pixel.Channel, ignoreAlpha bool) (_ surface.Format, err error) {
	colour := format.HasColor() || channel != pixel.AllChannels && channel != pixel.Alpha
	alpha := format.HasAlpha() || channel == pixel.Alpha
	first := source.Picture(surface.Plane{})
	if channel == pixel.AllChannels && !colour {
		colour, err = pixel.ShowsColour(context.Background(), first)
	}
	if channel == pixel.AllChannels && !alpha && !ignoreAlpha && err == nil {
		alpha, err = pixel.HasTransparency(context.Background(), first)
	}
	return surface.Holding(colour, alpha, format.Deep()), err
}
