package importer

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"texsmith/codec/bcn"
	"texsmith/codec/dds"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// Encoding is the user's choices for an import. Each zero value keeps what the texture has.
type Encoding struct {
	Format surface.Format
	// SRGB changes whether the texture's file has the graphics card make its colours linear, where the file can say that.
	SRGB Switch
	Size Size
	// Mips is a count, or FullMips.
	Mips    int
	Quality bcn.Quality

	// Content, Alpha and Wrap correct the texture's usage. With usage.Opaque, the texture becomes opaque.
	Content usage.Role
	Alpha   usage.Alpha
	Wrap    Switch
	// Skip are the steps that the user has taken back.
	Skip Steps
	// RebuildMips makes every mip anew, painted ones and the picture's own too. SharpMips implies it.
	RebuildMips, SharpMips bool

	// Pose turns and flips the picture, and then Fit brings it to the target size. A Fit without a Size implies KeepSize.
	Pose surface.Pose
	Fit  pixel.Fit
	// Retouch then edits the picture.
	Retouch retouch.Settings
	// Mixed says that the choices are for many textures. Retouching that does not suit one is then left out, and not refused.
	Mixed bool
	// KeepAlpha keeps the texture's alpha and takes only the colour from the picture.
	KeepAlpha bool
	// FixSeams applies the fix that the seam check suggests for a cube.
	FixSeams bool
	// All makes a batch also import files that are unchanged since their export.
	All bool
}

// FullMips asks for as many mips as the size and the game allow.
const FullMips = -1

// Size says what to do when an image's size differs from the texture's. It is one of the constants, or a result of SizeOf.
type Size string

// The size choices. With the zero Size, an image of a different size is refused.
const (
	KeepSize    Size = "keep"    // resample the image
	ImageSize   Size = "image"   // resize the texture
	NearestSize Size = "nearest" // resize both to the allowed size closest to the image's
	LargerSize  Size = "larger"  // as NearestSize for an enlargement that the texture may take, and otherwise as KeepSize
	HalfSize    Size = "50%"     // the allowed size that is closest to half of the texture's
	DoubleSize  Size = "200%"
)

// SizeOf returns the Size that asks for exactly d's dimensions.
func SizeOf(d surface.Desc) Size { return Size(strings.ReplaceAll(d.Dimensions(), "×", "x")) }

// UnmarshalText takes "keep", "image", "nearest", "larger", "50%", "200%", or a size such as "1024x512" or, for a volume, "64x64x16".
func (s *Size) UnmarshalText(text []byte) error {
	*s = Size(strings.NewReplacer("×", "x", "*", "x", " ", "").Replace(strings.ToLower(string(text))))
	if !s.known() {
		return fmt.Errorf("%q is not a size choice; use keep, image, nearest, larger, 50%%, 200%%, or a size such as 1024x512", text)
	}
	return nil
}

func (s Size) known() bool {
	return s == KeepSize || s == ImageSize || s == NearestSize || s == LargerSize || s.Imposed()
}

// Imposed reports whether the resulting size is independent of the image's size.
func (s Size) Imposed() bool { return s == HalfSize || s == DoubleSize || s.sides() != nil }

// Pixels returns how many a picture has before or after it gets the size, whichever is more.
func (s Size) Pixels(d surface.Desc) int {
	own := d.Pixels()
	if sides := s.sides(); sides != nil {
		d.Width, d.Height = sides[0], sides[1]
	} else if s == DoubleSize {
		return 4 * own
	}
	return max(own, d.Pixels())
}

// sides returns the two or three numbers of an explicit size such as "64x64", or nil for any other Size.
func (s Size) sides() (sides []int) {
	for field := range strings.SplitSeq(string(s), "x") {
		side, err := strconv.ParseUint(field, 10, 20)
		if err != nil || side == 0 {
			return nil
		}
		sides = append(sides, int(side))
	}
	if len(sides) < 2 || len(sides) > 3 {
		return nil
	}
	return sides
}

// size returns the effective size choice: a Fit without a Size means KeepSize, and a picture that is laid over a texture has no say.
func (e Encoding) size() Size {
	switch {
	case e.Retouch.Over.On && !e.Size.Imposed():
		return KeepSize
	case e.Fit != 0:
		return cmp.Or(e.Size, KeepSize)
	}
	return e.Size
}

// WantsSRGB reports whether a texture is to be marked as sRGB in a format: as chosen, or else as it is if the format has that.
func (e Encoding) WantsSRGB(texture *surface.Surface, format surface.Format) bool {
	return e.SRGB == On || e.SRGB == 0 && texture.SRGB && dds.HoldsSRGB(format)
}

// Resizes reports whether the texture may get another size.
func (e Encoding) Resizes() bool { return e.Size != "" && e.Size != KeepSize }

// Switch is a choice that is left to Texsmith unless it is set.
type Switch uint8

// The settings of a Switch.
const (
	On Switch = iota + 1
	Off
)

// UnmarshalText takes "on" or "off", in any letter case.
func (s *Switch) UnmarshalText(text []byte) error {
	if *s = map[string]Switch{"on": On, "off": Off}[strings.ToLower(string(text))]; *s == 0 {
		return fmt.Errorf("%q is neither on nor off", text)
	}
	return nil
}

// Steps is a set of the things that an import does to a picture where its texture's usage calls for them.
type Steps uint8

// The steps.
const (
	PackNormals Steps = 1 << iota
	TurnGreen
	ConvertProfile
	SpreadColour
	TurnVectors
	RestoreLength
	// ApplyTone is the sRGB curve, or the range of signed normals, on the way into a float texture.
	ApplyTone
	// FollowSkyOrder writes a sky's sides in the order in which the game's own fit, where their names stand for another.
	FollowSkyOrder

	// Raw are the steps to skip for a picture that has the channels as they are stored.
	Raw = PackNormals | TurnGreen | ConvertProfile | SpreadColour | ApplyTone
)

func (e Encoding) does(step Steps) bool { return e.Skip&step == 0 }

// ChangesPicture reports whether the choices would change a texture even if it were given its own picture.
func (e Encoding) ChangesPicture(d surface.Desc) bool {
	return e.Retouch != retouch.Settings{} || e.SRGB != 0 || e.Format != 0 || e.Mips != 0 || e.Pose != 0 || e.Size.Imposed() || e.FixSeams && d.Kind == surface.Cube ||
		e.Alpha == usage.Opaque && d.Format.HasAlpha() || (e.RebuildMips || e.SharpMips) && d.Mips > 1
}
