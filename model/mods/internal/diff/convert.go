package diff

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"

	"texsmith/codec/archive"
	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
)

// convert compares a picture of another type with the game's, as it would be once it is imported.
func (f *fileDiff) convert(ctx context.Context, data archive.Blob) error {
	t := f.View.Catalog.Regrouped().At(f.pair.In, f.pair.At)
	if _, err := f.View.Settle(ctx, t); err != nil {
		return err
	}
	t = f.View.Catalog.Regrouped().At(f.pair.In, f.pair.At)
	f.Paired[t.Key] = true
	// The importer reads files, and so gives exactly what replace would.
	dir, err := os.MkdirTemp(f.View.TempDir(), "texsmith-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // a leftover in a temporary folder is no reason to fail
	file := filepath.Join(dir, "picture")
	if err := disk.WriteFile(file, func(w io.Writer) error { return archive.WriteAll(disk.Cancellable(ctx, w), data) }); err != nil {
		return err
	}
	change := Change{Texture: t, Converted: true}
	size := picture.Measure(file)
	if change.Fault = checkGrowth(size, t.Desc, data.Size()); change.Fault != nil {
		f.Changed = append(f.Changed, change)
		return nil
	}
	defer f.gate.Enter(size.Pixels())()
	var after *surface.Surface
	source, fault := picture.ReadSource(file)
	if source.Name = path.Base(f.pair.File.Name); fault == nil {
		after, change.Remarks, fault = importer.Adopt(ctx, f.View.Regrouped(), t, source)
	}
	switch {
	case ctx.Err() != nil || disk.Passing(fault):
		return errors.Join(ctx.Err(), fault)
	case fault != nil:
		change.Fault = disk.About(source.Name, fault)
	default:
		if before, err := f.game.Load(f.Base(f.game), f.copiesAt(t)[0]); err == nil && before.Equal(after) {
			return nil
		}
		change.Picture, err = f.View.NewEdit(t, after)
	}
	f.Changed = append(f.Changed, change)
	return err
}
