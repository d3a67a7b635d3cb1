package model

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/model/importer"
	"texsmith/model/internal/cache"
	"texsmith/model/output"
)

// What goes into an import, and what comes of it.
type (
	// Request asks for a texture, or a part of it, to be replaced.
	Request = importer.Request
	// Encoding is the user's choices for an import. Each zero value keeps what the texture has.
	Encoding = importer.Encoding
	// Size says what happens to an image of another size than the texture's.
	Size = importer.Size
	// SizeError refuses an image of another size than its texture's. Choosing a Size cures it.
	SizeError = importer.SizeError
	// Import is an encoded replacement: exactly what a save would write.
	Import = importer.Import
	// BudgetUse is how an import fits a cap on its compressed size.
	BudgetUse = importer.BudgetUse
	// Batch is many imports, encoded but not staged.
	Batch = importer.Batch
	// BatchRow is one file of a batch.
	BatchRow = importer.BatchRow
	// Status is what a batch does with one file.
	Status = importer.Status
	// RowChoice is what the user wants for one file of a batch, apart from the others.
	RowChoice = importer.RowChoice
	// Fix is a change of the choices that would avoid a refusal or a warning.
	Fix = importer.Fix
	// Conversion is the choices for Convert.
	Conversion = importer.Conversion
)

// With the zero Size an image of another size is refused.
const (
	KeepSize    = importer.KeepSize    // resample the image
	ImageSize   = importer.ImageSize   // resize the texture
	NearestSize = importer.NearestSize // give both the allowed size that is closest to the image's
	HalfSize    = importer.HalfSize    // the allowed size that is closest to half of the texture's
	DoubleSize  = importer.DoubleSize
)

// SizeOf returns the choice of a description's own size.
func SizeOf(d surface.Desc) Size { return importer.SizeOf(d) }

// FixesFor returns the changes of the choices that would each avoid an import's error.
func FixesFor(err error) []Fix { return importer.FixesFor(err) }

// The statuses.
const (
	Changed   = importer.Changed
	Same      = importer.Same
	Unmatched = importer.Unmatched
	Refused   = importer.Refused
	LeftOut   = importer.LeftOut // only by a RowChoice
)

// ErrRivals is the Cause of a batch's row that is refused only because another changes the same texture.
var ErrRivals = importer.ErrRivals

// IsPictureName reports whether a file's extension is that of a picture that can be imported.
func IsPictureName(name string) bool { return filetype.ByName(name) != "" }

// ReadSources reads artists' files into memory, and keeps none open.
func ReadSources(ctx context.Context, paths ...string) ([]pixel.Source, error) {
	return importer.ReadSources(ctx, paths...)
}

// ReadSourcesFor is ReadSources for a request that lacks only its Sources. A picture
// whose header shows that it is too large for that is refused before it is decoded.
func (w *Workspace) ReadSourcesFor(ctx context.Context, t *Texture, request Request, paths ...string) ([]pixel.Source, error) {
	return w.importer.ReadSourcesFor(ctx, t, request, paths...)
}

// Prepare encodes a replacement without staging it.
func (w *Workspace) Prepare(ctx context.Context, t *Texture, request Request) (*Import, error) {
	imported, err := w.importer.Prepare(ctx, t, request)
	return named(ctx, t, imported, err)
}

// Adjust is Prepare for a request without Sources: it changes the texture's own picture, or one face or slice of it.
func (w *Workspace) Adjust(ctx context.Context, t *Texture, request Request) (*Import, error) {
	imported, err := w.importer.Adjust(ctx, t, request)
	return named(ctx, t, imported, err)
}

func named(ctx context.Context, t *Texture, imported *Import, err error) (*Import, error) {
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%s: %w", t.ID, err)
	}
	return imported, err
}

// PrepareBatch matches files, and the files in folders, to textures by the names that
// ExportAll gives, and encodes those that differ. A bad file is a refused row.
func (w *Workspace) PrepareBatch(ctx context.Context, paths []string, encoding Encoding) (*Batch, error) {
	listed, err := w.ListBatch(ctx, paths)
	if err != nil {
		return nil, err
	}
	return w.ReviseBatch(ctx, listed, encoding, nil)
}

// PrepareSaved is PrepareBatch for the files that the Watcher of a folder reports, whose neighbours still claim their textures.
func (w *Workspace) PrepareSaved(ctx context.Context, watched string, paths []string, encoding Encoding) (*Batch, error) {
	listed, err := w.importer.ListSaved(ctx, watched, paths)
	if err != nil {
		return nil, err
	}
	return w.ReviseBatch(ctx, listed, encoding, nil)
}

// ListBatch is the matching of PrepareBatch alone. A row that awaits ReviseBatch has no status.
func (w *Workspace) ListBatch(ctx context.Context, paths []string) (*Batch, error) {
	return w.importer.ListBatch(ctx, paths)
}

// ListAdjustment is ListBatch for textures that are each their own picture, as in Adjust.
func (w *Workspace) ListAdjustment(textures []*Texture) (*Batch, error) {
	return w.importer.ListOwn(textures)
}

// ReviseBatch returns what other choices make of a batch, and encodes only the rows that they affect.
// The choices for single rows are found by the rows' Path.
func (w *Workspace) ReviseBatch(ctx context.Context, b *Batch, encoding Encoding, choices map[string]RowChoice) (*Batch, error) {
	return w.importer.Revise(ctx, b, encoding, choices)
}

// Convert reads a picture file and writes another, of the kind that its extension names.
// A DDS gets one mip unless asked, and keeps a DDS source's format; any other picture becomes rgba.
func Convert(ctx context.Context, from, to string, encoding Conversion) (warnings []string, err error) {
	return importer.Convert(ctx, output.Writer{Protects: anyGames(builtin.All()), Force: encoding.Force, Cache: cache.Open(encoding.CacheDir)}, from, to, encoding)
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

// Seams checks how the faces of a cube meet at its largest level. It returns nil for other kinds.
func Seams(s *surface.Surface) (*cubemap.Report, error) { return pixel.Seams(s) }
