package importer

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/palette"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
)

// ReadSources reads artists' files into memory, and keeps none open.
func ReadSources(ctx context.Context, paths ...string) ([]pixel.Source, error) {
	sources := make([]pixel.Source, len(paths))
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		source, err := picture.ReadSource(path)
		if err != nil {
			return nil, disk.About(path, err)
		}
		sources[i] = source
	}
	return sources, nil
}

// Request asks for a texture, or a part of it, to be replaced.
type Request struct {
	// Sources are one picture, a cube's six faces or a volume's slices.
	Sources []pixel.Source
	Part    pixel.Part
	// Palette is the one that a sprite sheet's picture was painted with.
	Palette int
	// Crop is the part of the turned picture that pixel.Fill uses. An empty one stands for its middle.
	Crop image.Rectangle
	Encoding
}

// Import is an encoded replacement: exactly what a save would write.
type Import struct {
	Texture *catalog.Texture
	// Before is the texture now, Wanted the pixels that were asked for, and After the result.
	Before, Wanted, After *surface.Surface
	// Changed is false where the texture already is the picture.
	Changed bool
	// PaletteOffer is set where the picture changes nothing only because a sheet's import leaves its palettes alone.
	PaletteOffer *PaletteOffer

	// Image is the shape that the sources were read as, and Arranged says how, such as "a 4 × 3 cross".
	Image     surface.Desc
	Arranged  string
	Resampled bool
	// Verbatim says that the largest level took stored blocks as they are.
	Verbatim bool
	Content  pixel.Content
	PSNR     float64 // +Inf where nothing is lost
	// Budget is set where the game caps the compressed size.
	Budget *BudgetUse
	// Followers are the ids of other textures that change with it, such as a sprite's mask.
	Followers []string
	Notes     []Note
	// Mended is the seam check's advice that was followed.
	Mended []string

	verb      string // for its step's label
	original  *surface.Surface
	seen      map[string]disk.Stamp
	followers map[*catalog.Texture]*surface.Surface
}

// BudgetUse is how an import fits a cap on its compressed size.
type BudgetUse struct {
	Bytes, Cap int
	// Squeezed says that detail was given up to fit, and PlainPSNR what there was before.
	Squeezed  bool
	PlainPSNR float64
}

// ReadPalette is palette.Read with an error that names the file.
func ReadPalette(path string) (palette.File, error) {
	file, err := palette.Read(path)
	if err != nil {
		return file, disk.About(path, err)
	}
	return file, nil
}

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
