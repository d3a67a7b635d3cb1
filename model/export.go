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

// Export writes a texture as the user sees it, in the kind of file that path's extension names.
// The selection's mip counts from the texture's FirstMip.
func (w *Workspace) Export(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	return w.exportOne(ctx, t, false, path, selection)
}

// ExportOriginal is Export for what Original returns.
func (w *Workspace) ExportOriginal(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	return w.exportOne(ctx, t, true, path, selection)
}

func (w *Workspace) exportOne(ctx context.Context, t *Texture, original bool, path string, selection picture.Selection) error {
	written, err := w.exporter().One(ctx, t, original, path, selection)
	w.notices.add(written.Notice(path))
	return err
}

// ExportAll writes one file for each texture below dir, named by Catalog.Stem and the
// extension, such as ".png". A copy that turns out to have other pixels gets a file too.
// A texture that fails does not stop the others.
func (w *Workspace) ExportAll(ctx context.Context, textures []*Texture, dir, extension string) (Exported, error) {
	return w.ExportFolder(ctx, textures, dir, FolderExport{Extension: extension})
}

// ExportFolder is ExportAll with more choices.
func (w *Workspace) ExportFolder(ctx context.Context, textures []*Texture, dir string, choices FolderExport) (Exported, error) {
	return w.exporter().Folder(ctx, textures, dir, choices)
}

func (w *Workspace) exporter() exporter.Exporter {
	return exporter.Exporter{Importer: w.importer, Output: w.output}
}

// Extract writes the bytes at an entry's Content (decoded) or Path (as stored), as they are on disk.
func (w *Workspace) Extract(ctx context.Context, file string, at archive.Path, to string) error {
	data, err := w.textures.Current().EntryBytes(file, at)
	if err != nil {
		return err
	}
	_, err = w.WriteFile(ctx, to, func(out io.Writer) error {
		_, err := data.WriteTo(out)
		return err
	})
	return err
}
