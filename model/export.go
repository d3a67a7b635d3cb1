package model

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/picture"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/source"
)

// Export writes a texture as the user sees it, in the kind of file that path's extension names.
// The selection's mip counts from the texture's FirstMip.
func (w *Workspace) Export(ctx context.Context, t *Texture, path string, selection picture.Selection) error {
	s, err := w.Load(ctx, t)
	if err != nil {
		return err
	}
	return w.writeOutside(ctx, path, func(out io.Writer) error {
		if err := picture.Write(out, filepath.Ext(path), s, selection); err != nil {
			return fmt.Errorf("exporting %s to %s: %w", t.ID, path, err)
		}
		return nil
	})
}

// Exported is the result of ExportAll.
type Exported struct {
	Written  int
	Failures []error
}

// ExportAll writes one file for each texture below dir, named by Catalog.Stem and the
// extension, such as ".png". A copy that turns out to have other pixels gets a file too.
// A texture that fails does not stop the others.
func (w *Workspace) ExportAll(ctx context.Context, textures []*Texture, dir, extension string) (Exported, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Exported{}, err
	}
	textures, err := w.textures.SettleAll(ctx, textures)
	if err != nil {
		return Exported{}, err
	}
	c, failures := w.textures.Current(), make([]error, len(textures))
	err = c.EachByFile(ctx, "Exporting", textures, func(i int) error {
		path := filepath.Join(dir, filepath.FromSlash(c.Stem(textures[i]))+extension)
		if failures[i] = w.Export(ctx, textures[i], path, picture.Selection{}); disk.Full(failures[i]) {
			return failures[i]
		}
		return ctx.Err()
	})
	if err != nil {
		return Exported{}, err
	}
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	return Exported{len(textures) - len(failures), failures}, nil
}

// Extract writes the bytes at an entry's Content (decoded) or Path (as stored), as they are on disk.
func (w *Workspace) Extract(ctx context.Context, file string, at archive.Path, to string) error {
	data, err := w.textures.Current().EntryBytes(file, at)
	if err != nil {
		return err
	}
	return w.writeOutside(ctx, to, func(out io.Writer) error {
		_, err := data.WriteTo(out)
		return err
	})
}

// writeOutside writes a file for the user, but never over one of the game or among the backups.
func (w *Workspace) writeOutside(ctx context.Context, path string, write func(io.Writer) error) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	root, target := source.Resolved(w.source.Root), filepath.Join(source.Resolved(filepath.Dir(absolute)), filepath.Base(absolute))
	if relative, err := filepath.Rel(root, target); err == nil {
		if target == root || w.textures.Current().Protects(filepath.ToSlash(relative)) || source.Within(filepath.Join(root, ledger.Folder), target) {
			return fmt.Errorf("%s belongs to the game or its backups; choose another place", path)
		}
	}
	return disk.WriteFile(path, func(out io.Writer) error { return write(disk.Cancellable(ctx, out)) })
}
