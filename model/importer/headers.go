package importer

import (
	"context"
	"fmt"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
)

const (
	// quickPixels take so little to decode that the import's own checks, which know more, may as well speak.
	quickPixels = 2048 * 2048
	// maxPixels is those of the largest texture that a GPU takes.
	maxPixels = 16384 * 16384
	// layoutWaste is more than the share of a cross, a panorama or a grid that its texture does not need.
	layoutWaste = 4
)

// ReadSourcesFor is ReadSources, but first refuses what the files' headers show that a request could not use.
func ReadSourcesFor(ctx context.Context, v edit.View, t *catalog.Texture, request Request, paths ...string) ([]pixel.Source, error) {
	var largest surface.Desc
	total := 0
	for _, path := range paths {
		d := picture.Measure(path)
		if total += d.Pixels(); d.Pixels() > largest.Pixels() {
			largest = d
		}
	}
	if total > quickPixels {
		if err := checkSize(ctx, v, t, request, largest, total); err != nil {
			return nil, about(ctx, t, err)
		}
	}
	sources, err := ReadSources(ctx, paths...)
	if err != nil {
		return nil, UnreadableError{err}
	}
	return sources, nil
}

// UnreadableError is the refusal of a file that is no picture, or is damaged. No choice cures it.
type UnreadableError struct{ error }

func (e UnreadableError) Unwrap() error { return e.error }

func checkSize(ctx context.Context, v edit.View, t *catalog.Texture, request Request, image surface.Desc, total int) error {
	present := v.Describe(t)
	part, needed := partOf(present, request.Part), layoutWaste*present.Pixels()
	switch {
	case total > max(maxPixels, needed):
		return fmt.Errorf("the image is %s and the texture %s; an import takes no more pixels than 16384×16384 has, so scale it down first",
			image.Dimensions(), part.Dimensions())
	case request.size() == KeepSize || sameSize(image, part):
		return nil
	}
	if part.Kind != surface.Flat || image.Kind != surface.Flat || total > image.Pixels() {
		if request.size() == "" && total > needed {
			return &SizeError{image, part}
		}
		return nil
	}
	s, err := read(ctx, v, t)
	if err != nil {
		return err
	}
	// The request, or a photo's Exif data, may turn it.
	turned := image
	turned.Width, turned.Height = image.Height, image.Width
	if _, err = s.shape(&surface.Surface{Desc: turned}, request.Encoding, request.Part); err != nil {
		_, err = s.shape(&surface.Surface{Desc: image}, request.Encoding, request.Part)
	}
	return err
}
