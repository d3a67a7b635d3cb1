package pixel

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// Fit says how a picture comes to a size of other proportions.
type Fit uint8

// The fits. With none chosen, a picture is stretched.
const (
	Stretch Fit = iota + 1
	Fill        // scale it to cover the texture, and crop it
	Pad         // scale it to lie in the middle of the texture, with nothing around it
)

var fitNames = []string{"", "stretch", "fill", "pad"}

// String returns "stretch", "fill" or "pad", and "" where none is chosen.
func (f Fit) String() string { return fitNames[min(f, Pad)] }

// UnmarshalText takes a fit's name, in any letter case.
func (f *Fit) UnmarshalText(text []byte) error {
	at := slices.Index(fitNames, strings.ToLower(string(text)))
	if at < 1 {
		return fmt.Errorf("%q is not a fit; use stretch, fill or pad", text)
	}
	*f = Fit(at)
	return nil
}

// Inscribe returns the largest rectangle of a shape's proportions in the middle of an area.
func Inscribe(shape, area image.Point) image.Rectangle {
	size := area
	if shape.X*area.Y > shape.Y*area.X {
		size.Y = max((area.X*shape.Y+shape.X/2)/shape.X, 1)
	} else {
		size.X = max((area.Y*shape.X+shape.Y/2)/shape.Y, 1)
	}
	return image.Rectangle{Max: size}.Add(area.Sub(size).Div(2))
}

func boundsOf(d surface.Desc) image.Rectangle { return image.Rect(0, 0, d.Width, d.Height) }

// frames returns the part of the source that is used, and where in the target it goes.
func (j Job) frames() (from, to image.Rectangle) {
	from, to = boundsOf(j.Source.Desc), boundsOf(j.Target)
	switch {
	case IsLookupTable(j.Target):
	case j.Fit == Fill && j.Crop.Overlaps(from):
		from = j.Crop.Intersect(from)
	case j.Fit == Fill:
		from = Inscribe(to.Max, from.Max)
	case j.Fit == Pad:
		to = Inscribe(from.Max, to.Max)
	}
	return from, to
}

// frame brings the source, or a face of it, to the target's size as the job's Fit says.
func (b *builder) frame(ctx context.Context, s *surface.Surface, depth int, blend resample.Blending) (*surface.Surface, error) {
	from, to := b.frames()
	whole := boundsOf(b.Target)
	if from == boundsOf(s.Desc) && to == whole {
		return b.fit(ctx, s, depth, blend)
	}
	b.reworked = true
	// An axis that is cropped or padded no longer tiles.
	if from.Dx() != s.Width || to.Dx() != whole.Dx() {
		blend.Wrap &^= usage.X
	}
	if from.Dy() != s.Height || to.Dy() != whole.Dy() {
		blend.Wrap &^= usage.Y
	}
	b.blend.Wrap = blend.Wrap
	s, err := b.expand(ctx, levelOf(s, 0))
	if err != nil {
		return nil, err
	}
	if from != boundsOf(s.Desc) {
		cropped, err := resample.NewLevel(s, from.Dx(), from.Dy(), s.Depth)
		if err != nil {
			return nil, err
		}
		resample.CopyArea(cropped, image.Point{}, s, from)
		s = cropped
	}
	if s, err = b.scale(ctx, s, to.Dx(), to.Dy(), depth, blend); err != nil || to == whole {
		return s, err
	}
	padded, err := resample.NewLevel(s, whole.Dx(), whole.Dy(), depth)
	if err != nil {
		return nil, err
	}
	border := b.repeated(b.border(), whole.Dx())
	for row := range slices.Chunk(padded.Data, len(border)) {
		copy(row, border)
	}
	resample.CopyArea(padded, to.Min, s, boundsOf(s.Desc))
	return padded, nil
}

// border returns the pixel that pads a picture: a flat normal, or else a hole if the texture can have one.
func (j Job) border() uint32 {
	switch {
	case j.Usage.Role == usage.Normal && j.Part.Channel == AllChannels:
		return flatNormal(j.Usage)
	case j.Opaque || !j.Target.Format.HasAlpha():
		return opaque
	}
	return 0
}
