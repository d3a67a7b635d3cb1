package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/bcn"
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

	// Pose turns and flips the picture before Fit brings it to the size. Choosing a Fit alone keeps the size.
	Pose surface.Pose
	Fit  pixel.Fit
	// KeepAlpha takes only the picture's colour.
	KeepAlpha bool
	// FixSeams applies the cure that the seam check names for a cube.
	FixSeams bool
	// All makes a batch also take the files that are unchanged since their export.
	All bool
	// AllSlices makes Convert lay a volume's slices side by side in an image, where it would write only the first.
	AllSlices bool
}

// Size says what happens to an image of another size than the texture's. It is one of the constants, or from SizeOf.
type Size string

// With the zero Size such an image is refused.
const (
	KeepSize    Size = "keep"    // resample the image
	ImageSize   Size = "image"   // resize the texture
	NearestSize Size = "nearest" // give both the allowed size that is closest to the image's
	HalfSize    Size = "50%"     // the allowed size that is closest to half of the texture's
	DoubleSize  Size = "200%"
)

// SizeOf returns the choice of a description's own size.
func SizeOf(d surface.Desc) Size { return Size(strings.ReplaceAll(d.Dimensions(), "×", "x")) }

// UnmarshalText takes "keep", "image", "nearest", "50%", "200%", or a size such as "1024x512" or, for a volume, "64x64x16".
func (s *Size) UnmarshalText(text []byte) error {
	*s = Size(strings.NewReplacer("×", "x", "*", "x", " ", "").Replace(strings.ToLower(string(text))))
	if !s.known() {
		return fmt.Errorf("%q is not a size choice; use keep, image, nearest, 50%%, 200%%, or a size such as 1024x512", text)
	}
	return nil
}

func (s Size) known() bool {
	return s == KeepSize || s == ImageSize || s == NearestSize || s.Imposed()
}

// Imposed reports whether the size owes nothing to the image's.
func (s Size) Imposed() bool { return s == HalfSize || s == DoubleSize || s.sides() != nil }

// sides returns the two or three numbers of a typed size, and nil for any other.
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

// size is the choice that counts.
func (e Encoding) size() Size {
	if e.Fit != 0 {
		return cmp.Or(e.Size, KeepSize)
	}
	return e.Size
}

// Resizes reports whether the texture may get another size.
func (e Encoding) Resizes() bool { return e.Size != "" && e.Size != KeepSize }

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

// ChangesPicture reports whether the choices would change a texture even if it were given its own picture.
func (e Encoding) ChangesPicture(d surface.Desc) bool {
	return e.Format != 0 || e.Mips != 0 || e.Pose != 0 || e.Size.Imposed() || e.FixSeams && d.Kind == surface.Cube
}
