package diff

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
)

// Remarks are what the user should know about one texture of a mod.
type Remarks struct {
	// Decisions say what an import did to the picture to match the texture's usage.
	Warnings, Decisions []string
}

// Encode imports a mod's picture that its texture cannot hold as it is. The texture takes the allowed size nearest to the
// picture's, and keeps its format unless that would lose the picture's alpha or colour. The import starts from the game's
// original, so that the result does not depend on other mods or edits.
func Encode(ctx context.Context, v edit.View, t *catalog.Texture, source pixel.Source) (_ *surface.Surface, remarks Remarks, err error) {
	if v, err = v.WithOriginal(ctx, t); err != nil {
		return nil, remarks, err
	}
	request := importer.Request{Sources: []pixel.Source{source}, Encoding: importer.Encoding{Size: importer.NearestSize}}
	imported, err := importer.Prepare(ctx, v, t, request)
	if err != nil {
		return nil, remarks, importer.CauseOf(err)
	}
	if at := slices.IndexFunc(imported.Notes, asksForAFormat); at >= 0 {
		request.Encoding = imported.Notes[at].Fixes[0].Apply(request.Encoding)
		if imported, err = importer.Prepare(ctx, v, t, request); err != nil {
			return nil, remarks, importer.CauseOf(err)
		}
	}
	if !imported.After.SameSize(imported.Image) {
		remarks.Warnings = []string{fmt.Sprintf("The mod's picture is scaled from %s to %s, the nearest size that works.",
			imported.Image.Dimensions(), imported.After.Dimensions())}
	}
	hidden := v.OverrideWarnings(t) // whether these hold depends on the rest of the mod
	for _, note := range imported.Notes {
		if note.Kind == importer.Decision {
			remarks.Decisions = append(remarks.Decisions, note.Text)
		} else if note.Kind == importer.Warning && note.Unless == "" && !slices.Contains(hidden, note.Text) {
			remarks.Warnings = append(remarks.Warnings, note.Text)
		}
	}
	return imported.After, remarks, nil
}

func asksForAFormat(note importer.Note) bool {
	return note.Kind == importer.Warning && len(note.Fixes) > 0 && note.Fixes[0].Format != 0
}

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
	if change.Fault = CheckSize(size, t.Desc); change.Fault != nil {
		f.Changed = append(f.Changed, change)
		return nil
	}
	defer f.gate.Enter(size)()
	var after *surface.Surface
	source, fault := picture.ReadSource(file)
	if source.Name = path.Base(f.pair.File.Name); fault == nil {
		after, change.Remarks, fault = Encode(ctx, f.View.Regrouped(), t, source)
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
