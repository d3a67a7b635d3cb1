package importer

import (
	"context"
	"image"

	"texsmith/codec/palette"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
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
