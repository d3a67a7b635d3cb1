package importer

import (
	"context"
	"fmt"
	"image"
	"math"

	"texsmith/codec/cubemap"
	"texsmith/codec/palette"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
)

// ReadSources reads picture files into memory, and leaves none open.
func ReadSources(ctx context.Context, paths ...string) ([]pixel.Source, error) {
	return readWith(ctx, picture.ReadSource, paths)
}

func readWith(ctx context.Context, read func(path string) (pixel.Source, error), paths []string) ([]pixel.Source, error) {
	sources := make([]pixel.Source, len(paths))
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		source, err := read(path)
		if err != nil {
			return nil, disk.About(path, err)
		}
		sources[i] = source
	}
	return sources, nil
}

// Request asks for a texture, or a part of it, to be replaced.
type Request struct {
	// Sources are one picture, a cube's six faces, a volume's slices or an array's layers.
	Sources []pixel.Source
	Part    pixel.Part
	// Palette is the number of the palette that a sprite sheet's picture was painted with.
	Palette int
	// Crop is the part of the turned picture that pixel.Fill uses. If it is empty, the middle is used.
	Crop image.Rectangle
	Encoding

	// With a Series or a Reread, the edit can be opened again from its source.
	Series Series
	Reread Reread

	match *retouch.Match // a sky's, for each of its faces
}

// Import is an encoded replacement: exactly what a save would write.
type Import struct {
	Texture *catalog.Texture
	// Before is the texture now, Wanted the pixels that were asked for, and After the result.
	Before, Wanted, After *surface.Surface
	// Changed is false if the texture already has this picture.
	Changed bool
	// PaletteOffer is set if the picture differs from a sprite sheet only in its palette, which an import does not change.
	PaletteOffer *PaletteOffer

	// Image describes the sources after arranging, and Arranged names their layout, such as "a 4 × 3 cross".
	Image     surface.Desc
	Arranged  string
	Resampled bool
	// Verbatim is set if the largest mip was copied from the source without re-encoding.
	Verbatim bool
	// Usage is what the texture was taken to be, with the request's corrections.
	Usage usage.Usage
	PSNR  float64 // +Inf if nothing is lost
	// Budget is set if the game caps the compressed size.
	Budget *BudgetUse
	// Followers are the ids of other textures that change with it, such as a sprite's mask.
	Followers []string
	Notes     []Note
	// LeftOut says why some retouching of a Mixed request was not done.
	LeftOut []Note
	// Mended lists the seam check's advice that FixSeams applied.
	Mended []string

	request   Request
	job       pixel.Job
	revised   []*edit.Edit // these take back the edit whose place it takes
	final     bool         // as in recipe
	altered   bool         // Wanted is not just the picture
	original  *surface.Surface
	seen      map[string]disk.Stamp
	followers map[*catalog.Texture]*surface.Surface
	faces     []*Import // of a sky
}

// Exact reports whether the texture gets the picture's own values, with nothing resampled, converted or lost.
func (i *Import) Exact() bool { return math.IsInf(i.PSNR, 1) && !i.altered }

// Seams is pixel.Seams for the layers that are replaced.
func (i *Import) Seams() (*cubemap.Report, error) { return pixel.Seams(i.replaced()) }

func (i *Import) replaced() *surface.Surface {
	if layer := i.request.Part.Layer; layer != nil {
		return i.After.Layer(*layer)
	}
	return i.After
}

// BudgetUse compares an import's compressed size with the game's cap.
type BudgetUse struct {
	Bytes, Cap int
	// Squeezed is set if detail was given up to fit the cap. PlainPSNR is the PSNR before that.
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
	// quickPixels is the size up to which decoding is cheap enough to leave all checks to the import, whose errors are more precise.
	quickPixels = 2048 * 2048
	// maxPixels is the size of the largest texture that a GPU accepts.
	maxPixels = 16384 * 16384
	// layoutWaste is the most times that a cross, panorama or grid can have more pixels than its texture needs.
	layoutWaste = 4
)

// ReadSourcesFor is like ReadSources, but first checks the headers of large files, so as not to decode what would be refused.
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
	read := picture.ReadSource
	if d := v.Describe(t); d == surface.FlatDesc(surface.RGB, largest.Width, largest.Height) && request.Retouch == (retouch.Settings{}) {
		read = picture.ReadNarrow // the picture may then go in as it is
	}
	sources, err := readWith(ctx, read, paths)
	if err != nil {
		return nil, UnreadableError{err}
	}
	return sources, nil
}

// UnreadableError reports a file that is damaged or is not a picture. It has no Fix.
type UnreadableError struct{ error }

func (e UnreadableError) Unwrap() error { return e.error }

func checkSize(ctx context.Context, v edit.View, t *catalog.Texture, request Request, largest surface.Desc, total int) error {
	present := v.Describe(t)
	part, needed := request.Part.Shape(present), layoutWaste*present.Pixels()
	switch {
	case total > max(maxPixels, needed):
		return fmt.Errorf("the image is %s and the texture %s; an import takes no more pixels than 16384×16384 has, so scale it down first",
			largest.Dimensions(), part.Dimensions())
	case request.size() == KeepSize || request.size() == LargerSize || largest.SameSize(part):
		return nil
	}
	if part.Kind != surface.Flat || part.Array > 0 || largest.Kind != surface.Flat || total > largest.Pixels() {
		if request.size() == "" && total > needed {
			return &SizeError{largest, part}
		}
		return nil
	}
	s, err := read(ctx, v, t)
	if err != nil {
		return err
	}
	// Try both orientations, since the request or a photo's Exif data may rotate the image.
	turned := largest
	turned.Width, turned.Height = largest.Height, largest.Width
	if _, err = s.shape(&surface.Surface{Desc: turned}, request.Encoding, request.Part); err != nil {
		_, err = s.shape(&surface.Surface{Desc: largest}, request.Encoding, request.Part)
	}
	return err
}
