package folder

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/palette"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/filename"
	"texsmith/internal/filetype"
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
	// Raw exports the channels as they are stored. Otherwise only a DDS has packed normals or linear light.
	Raw bool
}

// Texture exports a texture, with any staged edit, in the format given by path's extension. The selection's mip counts
// from the texture's FirstMip.
func (e Exporter) Texture(ctx context.Context, t *catalog.Texture, path string, selection picture.Selection) error {
	return e.one(ctx, t, false, path, selection)
}

// Original is Texture for the picture as it was before any edit.
func (e Exporter) Original(ctx context.Context, t *catalog.Texture, path string, selection picture.Selection) error {
	return e.one(ctx, t, true, path, selection)
}

// Palette exports one of a sprite sheet's palettes, in the format given by path's extension.
func (e Exporter) Palette(ctx context.Context, sheet *catalog.Texture, number int, path string) error {
	t, colours, err := e.Stage.View().Palette(ctx, sheet, number)
	if err != nil {
		return err
	}
	_, err = e.Output.WriteFile(ctx, path, func(out io.Writer) error { return palette.Write(out, path, t.Title(), colours) })
	return err
}

// Animation exports one of a sprite sheet's animations as a GIF, in one of its palettes.
func (e Exporter) Animation(ctx context.Context, sheet *catalog.Texture, original bool, action, facing, palette int, path string) error {
	v := e.Stage.View()
	load := v.Load
	if original {
		load = v.Original
	}
	set, err := v.Sprites(ctx, sheet, load)
	switch {
	case err != nil:
		return err
	case set == nil:
		return fmt.Errorf("%s has no animations", sheet.ID)
	case set.Find(action, facing) == nil:
		return fmt.Errorf("%s has no animation %d in facing %d; info lists those that it has", sheet.ID, action, facing)
	case palette < 0 || palette >= len(set.Sheets[set.Own].Palettes):
		return fmt.Errorf("there is no palette %d: the texture has %d", palette, len(set.Sheets[set.Own].Palettes))
	}
	_, err = e.Output.WriteFile(ctx, path, func(out io.Writer) error { return set.Sheets.WriteGIF(out, set.Find(action, facing), palette) })
	return err
}

// Entry exports the bytes of an archive entry. Pass a catalog.Entry's Content for the decoded bytes, or its Path for the stored bytes.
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
	return e.toFile(path, func(to destination, name string) (exportedFile, error) {
		return to.write(ctx, t, original, name, selection)
	})
}

// toFile has write make a single file, and tells the user what they should know of it.
func (e Exporter) toFile(path string, write func(to destination, name string) (exportedFile, error)) error {
	full, err := e.Output.Check(path)
	if err != nil {
		return err
	}
	to, err := e.into(filepath.Dir(full))
	if err != nil {
		return err
	}
	isNew := !disk.Exists(to.Dir)
	written, err := write(to, filepath.Base(full))
	e.Output.Tell(path, written.Written)
	if written.clipping != "" && err == nil && e.Output.Notice != nil {
		e.Output.Notice(written.clipping)
	}
	if err == nil && isNew {
		err = to.recordFolders(".")
	}
	return err
}

// destination is the folder being exported to, with its export record from before this export.
type destination struct {
	Exporter
	exports.Record
	resolved string // the folder's path without links
	inRoot   bool
}

// into opens the destination at an absolute path. An export record that cannot be parsed is moved aside.
func (e Exporter) into(dir string) (destination, error) {
	record, err := exports.Load(dir)
	if err != nil && !disk.Passing(err) {
		_, err = output.MoveAside(dir, filepath.Join(dir, exports.RecordName))
	}
	list := e.Stage.View().Listing() // the folder of a single file is no game's root
	return destination{e, record, disk.Resolved(dir), !list.Single() && disk.Same(dir, list.Root)}, err
}

func (d destination) recordFolders(names ...string) error {
	entries := collect.Map(names, func(name string) exports.Entry { return exports.Entry{Name: name, Folder: true, InRoot: d.inRoot} })
	return exports.Append(d.Dir, entries...)
}

// exportedFile is what became of one texture. clipping is a sentence on the values that its file cannot hold, or "".
type exportedFile struct {
	output.Written
	clipping string
}

// subject is a version of a texture, as it is stored and as a file is to show it.
type subject struct {
	view          edit.View
	texture       *catalog.Texture
	original      bool
	selection     picture.Selection
	stored, shown *surface.Surface
}

// load reads a texture for the type of file that a name ends in.
func (e Exporter) load(ctx context.Context, t *catalog.Texture, original bool, name string, selection picture.Selection) (x subject, err error) {
	x = subject{view: e.Stage.View(), texture: t, original: original, selection: selection}
	load := x.view.Load
	if original {
		load = x.view.Original
	}
	if x.stored, err = load(ctx, t); err != nil {
		return x, err
	}
	if x.shown = x.stored.Toned(surface.AsStored); !e.Raw && filetype.ByName(name) != filetype.DDS {
		x.shown, err = x.view.Unpacked(ctx, t, x.stored, selection.Channel)
	}
	return x, err
}

// write exports a texture to a file in the folder.
func (d destination) write(ctx context.Context, t *catalog.Texture, original bool, name string, selection picture.Selection) (written exportedFile, err error) {
	x, err := d.load(ctx, t, original, name, selection)
	if err != nil {
		return written, err
	}
	if written.clipping, err = picture.Clipping(ctx, filepath.Ext(name), x.shown, selection); err != nil {
		return written, fmt.Errorf("exporting %s to %s: %w", t.ID, disk.Folder(d.Dir).Path(name), err)
	}
	written.Written, err = d.put(ctx, x, name, func(out io.Writer) error { return exports.Encode(out, x.shown, name, selection) })
	return written, err
}

// put writes a file and records it at once, in case the export is interrupted.
func (d destination) put(ctx context.Context, x subject, name string, encode func(io.Writer) error) (output.Written, error) {
	v, t, path := x.view, x.texture, disk.Folder(d.Dir).Path(name)
	file := output.File{Path: path, Top: d.Dir, Expendable: func(old disk.Sum) bool {
		return old == d.Entries[name].Sum || holdsNothingNew(ctx, v, path, t, x.stored, x.selection)
	}}
	written, err := d.Output.Write(ctx, file, func(out io.Writer) error {
		if err := encode(out); err != nil {
			return fmt.Errorf("exporting %s to %s: %w", t.ID, path, err)
		}
		return nil
	})
	if err != nil || written.Streamed {
		return written, err
	}
	entry := exports.Entry{Name: name, InRoot: d.inRoot, Texture: t.ID, Original: x.original}
	entry.Sum, entry.Hash, entry.Origin = written.Sum, exports.HashOf(x.stored), exports.OriginOf(placesOf(v, t)[0], d.resolved)
	if !x.original {
		entry.Revision = savedRevision(v, t)
	}
	return written, exports.Append(d.Dir, entry)
}

// holdsNothingNew reports whether a file has the same pixels as s or as the texture's original, and so is safe to overwrite.
func holdsNothingNew(ctx context.Context, v edit.View, path string, t *catalog.Texture, s *surface.Surface, selection picture.Selection) bool {
	if shows(ctx, v, path, t, s, selection) {
		return true
	}
	original, err := v.Original(ctx, t)
	return err == nil && !original.Equal(s) && shows(ctx, v, path, t, original, selection)
}

// shows reports whether a file has the pixels of an export of s, which is a version of t, raw or not.
func shows(ctx context.Context, v edit.View, path string, t *catalog.Texture, s *surface.Surface, selection picture.Selection) bool {
	unpacked, err := v.Unpacked(ctx, t, s, selection.Channel)
	raw := s.Toned(surface.AsStored)
	return err == nil && unpacked != raw && exports.Shows(path, unpacked, selection) || exports.Shows(path, raw, selection)
}

// ExportOptions configures Exporter.Folder.
type ExportOptions struct {
	// Extension selects the file format, such as ".png".
	Extension string
	// Original exports each texture as it was before any edit.
	Original bool
	// ByCategory puts each file into a folder that is named after its texture's first category, in a game that has them.
	ByCategory bool
}

// Exported is the result of Exporter.Folder.
type Exported struct {
	Written  int
	Failures []error
	// Clipped has a line for each float texture whose file could not hold all of its values.
	Clipped []string
	// Replaced has the new paths of the user's files that were moved aside, relative to the folder and with forward slashes.
	// It is set even if Folder returns an error.
	Replaced []string
}

// Folder writes one file for each texture below dir, named by Catalog.Stem. A copy that turns out to have different pixels
// gets its own file. A texture that fails does not stop the others.
func (e Exporter) Folder(ctx context.Context, textures []*catalog.Texture, dir string, options ExportOptions) (Exported, error) {
	record, err := e.Output.Check(filepath.Join(dir, exports.RecordName))
	if err != nil {
		return Exported{}, err
	}
	c := e.Stage.View().Catalog
	to, err := e.into(filepath.Dir(record))
	if err == nil {
		textures, err = c.SettleAll(ctx, textures)
	}
	if err != nil {
		return Exported{}, err
	}
	names := make([]string, len(textures))
	for i, t := range textures {
		if names[i] = c.Stem(t) + options.Extension; options.ByCategory {
			names[i] = inCategory(t, names[i])
		}
	}
	made := foldersToMake(to.Dir, names)
	if err := os.MkdirAll(to.Dir, 0o777); err != nil {
		return Exported{}, err
	}
	if err := to.recordFolders(made...); err != nil {
		return Exported{}, err
	}
	failures, replaced := make([]error, len(textures)), make([]string, len(textures))
	clipped := make([]string, len(textures))
	err = c.EachByFile(ctx, "Exporting", textures, func(i int) error {
		written, err := to.write(ctx, textures[i], options.Original, names[i], picture.Selection{})
		replaced[i] = filepath.ToSlash(strings.TrimPrefix(written.Replaced, to.Dir+string(filepath.Separator)))
		if written.clipping != "" && err == nil {
			clipped[i] = textures[i].ID + ": " + written.clipping
		}
		if failures[i] = err; disk.Full(err) {
			return err
		}
		return ctx.Err()
	})
	isEmpty := func(text string) bool { return text == "" }
	replaced = slices.DeleteFunc(replaced, isEmpty)
	if err != nil {
		return Exported{Replaced: replaced}, err
	}
	if len(to.Entries) > 0 {
		_ = exports.Compact(to.Dir) // without it, the record only takes longer to read
	}
	failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	return Exported{len(textures) - len(failures), failures, slices.DeleteFunc(clipped, isEmpty), replaced}, nil
}

// foldersToMake returns the outermost folders that must be created in dir for the named files, or "." if dir is empty.
func foldersToMake(dir string, names []string) (made []string) {
	if entries, _ := os.ReadDir(dir); len(entries) == 0 {
		return []string{"."}
	}
	seen := map[string]bool{".": true}
	for _, name := range names {
		for folder := path.Dir(name); !seen[folder]; folder = path.Dir(folder) {
			if seen[folder] = true; !disk.Exists(disk.Folder(dir).Path(folder)) && disk.Exists(disk.Folder(dir).Path(path.Dir(folder))) {
				made = append(made, folder)
			}
		}
	}
	return made
}

func inCategory(t *catalog.Texture, name string) string {
	if categories := t.Categories(); len(categories) > 0 {
		return path.Join(filename.Segment(categories[0]), name)
	}
	return name
}
