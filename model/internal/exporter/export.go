// Package exporter writes textures as files for the user. It has no state of its own.
package exporter

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/source"
	"texsmith/model/internal/unpainted"
)

// Loader returns one version of a texture.
type Loader func(context.Context, *catalog.Texture) (*surface.Surface, error)

// Exporter reads the game at Root. Load gives its textures as the user sees them.
type Exporter struct {
	Root     string
	Textures *catalog.Scanner
	Load     Loader
	// Unpainted is told of each file that an export of many textures writes.
	Unpainted *unpainted.Files
}

// One writes a part of a texture, in the kind of file that path's extension names.
func (e Exporter) One(ctx context.Context, load Loader, t *catalog.Texture, path string, selection picture.Selection) error {
	s, err := load(ctx, t)
	if err != nil {
		return err
	}
	return e.Write(ctx, path, func(out io.Writer) error { return encode(out, t, s, path, selection) })
}

func encode(out io.Writer, t *catalog.Texture, s *surface.Surface, path string, selection picture.Selection) error {
	selection.Bleed = true
	if err := picture.Write(out, filepath.Ext(path), s, selection); err != nil {
		return fmt.Errorf("exporting %s to %s: %w", t.ID, path, err)
	}
	return nil
}

// Write writes a file for the user, but never over one of the game or among the backups.
func (e Exporter) Write(ctx context.Context, path string, write func(io.Writer) error) error {
	if err := e.checkOutside(path); err != nil {
		return err
	}
	return disk.WriteFile(path, func(out io.Writer) error { return write(disk.Cancellable(ctx, out)) })
}

func (e Exporter) checkOutside(path string) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	root, target := source.Resolved(e.Root), filepath.Join(source.Resolved(filepath.Dir(absolute)), filepath.Base(absolute))
	if relative, err := filepath.Rel(root, target); err == nil {
		if target == root || e.Textures.Current().Protects(filepath.ToSlash(relative)) || source.Within(filepath.Join(root, ledger.Folder), target) {
			return fmt.Errorf("%s belongs to the game or its backups; choose another place", path)
		}
	}
	return nil
}
