package folder

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"texsmith/codec/archive"
	"texsmith/codec/palette"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
	"texsmith/model/output"
	"texsmith/model/output/exports"
)

// Exporter writes one game's textures as files for the user, and records them in their folder.
// It takes a new view for each texture, since the user may save while a long export runs.
type Exporter struct {
	Stage  *edit.Stage
	Output output.Writer
}

// Texture writes a texture as the user sees it, in the kind of file that path's extension names.
// The selection's mip counts from the texture's FirstMip.
func (e Exporter) Texture(ctx context.Context, t *catalog.Texture, path string, selection picture.Selection) error {
	return e.one(ctx, t, false, path, selection)
}

// Original is Texture for the picture as it was before any edit.
func (e Exporter) Original(ctx context.Context, t *catalog.Texture, path string, selection picture.Selection) error {
	return e.one(ctx, t, true, path, selection)
}

// Palette writes one of a sprite sheet's palettes, in the kind of file that path's extension names.
func (e Exporter) Palette(ctx context.Context, sheet *catalog.Texture, number int, path string) error {
	t, colours, err := e.Stage.View().Palette(ctx, sheet, number)
	if err != nil {
		return err
	}
	_, err = e.Output.WriteFile(ctx, path, func(out io.Writer) error { return palette.Write(out, path, t.Title(), colours) })
	return err
}

// Entry writes the bytes of an archive's entry: decoded for an Entry's Content, and as stored for its Path.
func (e Exporter) Entry(ctx context.Context, file string, at archive.Path, path string) error {
	data, err := e.Stage.View().EntryBytes(file, at)
	if err != nil {
		return err
	}
	_, err = e.Output.WriteFile(ctx, path, func(out io.Writer) error {
		_, err := data.WriteTo(out)
		return err
	})
	return err
}

func (e Exporter) one(ctx context.Context, t *catalog.Texture, original bool, path string, selection picture.Selection) error {
	full, err := e.Output.Check(path)
	if err != nil {
		return err
	}
	to, err := e.into(filepath.Dir(full), original)
	if err != nil {
		return err
	}
	isNew := !disk.Exists(to.Dir)
	written, err := to.write(ctx, t, filepath.Base(full), selection)
	e.Output.Tell(path, written)
	if err == nil && isNew {
		err = to.recordFolders(".")
	}
	return err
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
	return destination{e, record, disk.Resolved(dir), original, disk.Same(dir, e.Stage.View().Listing().Root)}, err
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
	v := d.Stage.View()
	load, entry := v.Load, exports.Entry{Name: name, InRoot: d.inRoot, Texture: t.ID, Original: d.original}
	if d.original {
		load = v.Original
	} else {
		entry.Revision = savedRevision(v, t)
	}
	s, err := load(ctx, t)
	if err != nil {
		return output.Written{}, err
	}
	path := disk.Folder(d.Dir).Path(name)
	file := output.File{Path: path, Top: d.Dir, Expendable: func(old disk.Sum) bool {
		return old == d.Entries[name].Sum || holdsNothingNew(ctx, v, path, t, s, selection)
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
	entry.Sum, entry.Hash, entry.Origin = written.Sum, exports.HashOf(s), exports.OriginOf(placesOf(v, t)[0], d.resolved)
	return written, exports.Append(d.Dir, entry)
}

// holdsNothingNew reports whether a file shows just the picture that is to replace it, or the game's original.
func holdsNothingNew(ctx context.Context, v edit.View, path string, t *catalog.Texture, s *surface.Surface, selection picture.Selection) bool {
	if exports.Shows(path, s, selection) {
		return true
	}
	original, err := v.Original(ctx, t)
	return err == nil && !original.Equal(s) && exports.Shows(path, original, selection)
}
