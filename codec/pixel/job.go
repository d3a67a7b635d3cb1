package pixel

import (
	"image"

	"texsmith/codec/bcn"
	"texsmith/codec/surface"
)

// Source is an artist's file: its base name and its pixels.
type Source struct {
	Name string
	*surface.Surface
	// Note is what the user should know of how the file was read, in whole sentences, or "".
	Note string
}

// Job is one import or conversion.
type Job struct {
	Source   *surface.Surface // from Arrange
	Previous *surface.Surface // what is being replaced; nil for a conversion
	// Earlier are what the texture was before Previous. A block that returns to their pixels takes their bytes.
	Earlier []*surface.Surface
	Target  surface.Desc
	Part    Part
	Content Content // guessed from the pixels where it is not chosen
	Quality bcn.Quality
	Palette int // which of Previous's palettes the source was painted with

	Fit Fit
	// Crop is the part of the source that Fill uses. An empty one stands for as much of its middle as can be.
	Crop image.Rectangle
	// KeepAlpha takes only the source's colour, and leaves Previous's alpha.
	KeepAlpha bool
}

// Result is an encoded import.
type Result struct {
	Surface *surface.Surface
	// Wanted is what was to be encoded: RGBA, of the target's size and kind, with at least mip 0.
	Wanted    *surface.Surface
	PSNR      float64 // of Surface against Wanted in mip 0, over the face or slice that is replaced; +Inf where they are equal
	Resampled bool    // the source had another size
	Verbatim  bool    // mip 0 is the source's or the previous texture's own bytes
	Warnings  []Warning
}

// Warning is something that the user should know about a result.
type Warning struct {
	// Loss is zero unless another choice would avoid the warning.
	Loss Loss
	Text string
}

// Loss is something of the picture or the texture that an import gives up.
type Loss uint8

// The losses.
const (
	LostProportions Loss = iota + 1
	LostOldAlpha         // the texture's, under an opaque picture
	LostAlpha            // the picture's, or all that is between opaque and a hole
	LostColour
)

// CanEncode reports whether Build can make the format from any picture. An indexed
// format also needs the palettes of the texture that is being replaced.
func CanEncode(format surface.Format) bool {
	_, plain := plainCodecs[format]
	return plain || format.Indexed() || format.Compressed() && !format.Float()
}
