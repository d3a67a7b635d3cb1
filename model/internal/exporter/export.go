// Package exporter writes textures as files for the user, and records them in their folder. It has no state of its own.
package exporter

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
	"texsmith/model/output"
	"texsmith/model/output/exports"
)

// Exporter reads one game.
type Exporter struct {
	importer.Importer
	Output output.Writer
}

// One writes a part of a texture, or of its original, in the kind of file that path's extension names.
func (e Exporter) One(ctx context.Context, t *catalog.Texture, original bool, path string, selection picture.Selection) (output.Written, error) {
	full, err := e.Output.Check(path)
	if err != nil {
		return output.Written{}, err
	}
	to, err := e.into(filepath.Dir(full), original)
	if err != nil {
		return output.Written{}, err
	}
	isNew := !disk.Exists(to.Dir)
	written, err := to.write(ctx, t, filepath.Base(full), selection)
	if err == nil && isNew {
		err = to.recordFolders(".")
	}
	return written, err
}

// destination is the folder of one export, with its record as it was before.
type destination struct {
	Exporter
	exports.Record
	resolved         string // the folder's path without links
	original, inRoot bool
}

// into takes a full path. A record there that cannot be understood is moved out of the way.
func (e Exporter) into(dir string, original bool) (destination, error) {
	record, err := exports.Load(dir)
	if err != nil && !disk.Passing(err) {
		_, err = output.MoveAside(dir, filepath.Join(dir, exports.RecordName))
	}
	return destination{e, record, disk.Resolved(dir), original, disk.Same(dir, e.Textures.Current().Listing().Root)}, err
}

func (d destination) recordFolders(names ...string) error {
	entries := make([]exports.Entry, len(names))
	for i, name := range names {
		entries[i] = exports.Entry{Name: name, Folder: true, InRoot: d.inRoot}
	}
	return exports.Append(d.Dir, entries...)
}

// write exports a texture under a name in the folder, and records that at once, so that an interrupted export is known too.
func (d destination) write(ctx context.Context, t *catalog.Texture, name string, selection picture.Selection) (output.Written, error) {
	load, entry := d.Load, exports.Entry{Name: name, InRoot: d.inRoot, Texture: t.ID, Original: d.original}
	if d.original {
		load = d.Textures.Original
	} else {
		entry.Revision = d.SavedRevision(t)
	}
	s, err := load(ctx, t)
	if err != nil {
		return output.Written{}, err
	}
	path := disk.Folder(d.Dir).Path(name)
	file := output.File{Path: path, Top: d.Dir, Expendable: func(old disk.Sum) bool {
		return old == d.Entries[name].Sum || d.holdsNothingNew(ctx, path, t, s, selection)
	}}
	written, err := d.Output.Write(ctx, file, func(out io.Writer) error {
		if err := exports.Encode(out, s, path, selection); err != nil {
			return fmt.Errorf("exporting %s to %s: %w", t.ID, path, err)
		}
		return nil
	})
	if err != nil || written.Streamed {
		return written, err
	}
	entry.Sum, entry.Hash, entry.Origin = written.Sum, exports.HashOf(s), exports.OriginOf(d.PlacesOf(t)[0], d.resolved)
	return written, exports.Append(d.Dir, entry)
}

// holdsNothingNew reports whether a file shows just the picture that is to replace it, or the game's original.
func (e Exporter) holdsNothingNew(ctx context.Context, path string, t *catalog.Texture, s *surface.Surface, selection picture.Selection) bool {
	if exports.Shows(path, s, selection) {
		return true
	}
	original, err := e.Textures.Original(ctx, t)
	return err == nil && !original.Equal(s) && exports.Shows(path, original, selection)
}
