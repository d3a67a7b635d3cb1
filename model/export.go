package model

import (
	"context"
	"io"

	"texsmith/codec/archive"
	"texsmith/codec/picture"
	"texsmith/model/internal/exporter"
)

// What goes into an export of many textures, and what comes of it.
type (
	// FolderExport is the choices for ExportFolder.
	FolderExport = exporter.Options
	// Exported is the result of ExportAll.
	Exported = exporter.Result
)

// ReplacedFolder is where, inside its folder, an export of many textures puts the painted files that are in its way.
const ReplacedFolder = exporter.ReplacedFolder

// Export writes a texture as the user sees it, in the kind of file that path's extension names.
// The selection's mip counts from the texture's FirstMip.
func (w *Workspace) Export(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	return w.exporter().One(ctx, w.Load, t, path, selection)
}

// ExportOriginal is Export for what Original returns.
func (w *Workspace) ExportOriginal(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	return w.exporter().One(ctx, w.Original, t, path, selection)
}

// ExportAll writes one file for each texture below dir, named by Catalog.Stem and the
// extension, such as ".png". A copy that turns out to have other pixels gets a file too.
// A texture that fails does not stop the others. A file that has been painted is moved to ReplacedFolder first.
func (w *Workspace) ExportAll(ctx context.Context, textures []*Texture, dir, extension string) (Exported, error) {
	return w.ExportFolder(ctx, textures, dir, FolderExport{Extension: extension})
}

// ExportFolder is ExportAll with more choices.
func (w *Workspace) ExportFolder(ctx context.Context, textures []*Texture, dir string, choices FolderExport) (Exported, error) {
	return w.exporter().Folder(ctx, textures, dir, choices)
}

func (w *Workspace) exporter() exporter.Exporter {
	return exporter.Exporter{Root: w.source.Root, Textures: w.textures, Load: w.Load, Unpainted: w.importer.Unpainted}
}

// Extract writes the bytes at an entry's Content (decoded) or Path (as stored), as they are on disk.
func (w *Workspace) Extract(ctx context.Context, file string, at archive.Path, to string) error {
	data, err := w.textures.Current().EntryBytes(file, at)
	if err != nil {
		return err
	}
	return w.exporter().Write(ctx, to, func(out io.Writer) error {
		_, err := data.WriteTo(out)
		return err
	})
}
