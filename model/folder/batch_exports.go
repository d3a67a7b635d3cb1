package folder

import (
	"context"
	"errors"
	"slices"
	"sync"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/history"
	"texsmith/model/internal/disk"
	"texsmith/model/output/exports"
)

// placesOf returns the paths that identify this install of a game: its root or, for loose files, the texture's files.
func placesOf(v edit.View, t *catalog.Texture) (places []string) {
	list := v.Listing()
	if list.Game != nil {
		return []string{list.ResolvedRoot()}
	}
	for _, name := range t.Files() {
		places = append(places, disk.Folder(list.ResolvedRoot()).Path(name))
	}
	return places
}

// savedRevision returns the catalogue's revision of a texture, or 0 if it has an unsaved edit.
func savedRevision(v edit.View, t *catalog.Texture) uint64 {
	if own, err := v.Again(t); err == nil && v.Of(t) == nil {
		return v.Revision(own)
	}
	return 0
}

// prepareUnlessExported is prepareRow, but skips an unchanged export from this game, even if the texture has changed since.
func prepareUnlessExported(ctx context.Context, v edit.View, row *Row, r recipe, records *exports.Records) error {
	if row.itself || r.chosen {
		return prepareRow(ctx, v, row, r)
	}
	const mostExportBytes = 4 << 30
	takesAll := r.encoding.All || r.encoding.ChangesPicture(row.Before)
	sum := sync.OnceValue(func() disk.Sum { return disk.SumOf(row.Path, mostExportBytes) })
	export, err := records.Find(row.Path, row.ID, sum)
	if err != nil && !takesAll {
		return err
	}
	if export == nil || export.Original || export.Painted {
		return prepareRow(ctx, v, row, r)
	}
	untouched := sum() == export.Sum
	if !takesAll {
		if same, err := skipUnchangedExport(ctx, v, row, export, untouched); same || err != nil {
			return err
		}
	}
	if !untouched {
		row.painted = export
	}
	return prepareRow(ctx, v, row, r)
}

// skipUnchangedExport marks a row Same if its file was exported from this game and still has the same bytes or pixels.
func skipUnchangedExport(ctx context.Context, v edit.View, row *Row, export *exports.Found, untouched bool) (same bool, err error) {
	t := row.texture
	fromHere := slices.ContainsFunc(placesOf(v, t), func(place string) bool { return export.Is(place, export.Dir) })
	if !fromHere && export.StillThere(export.Dir) {
		return false, nil
	}
	if export.Revision == 0 || export.Revision != savedRevision(v, t) {
		present, err := v.Load(ctx, t)
		if err != nil {
			return false, err
		}
		row.Outdated = exports.HashOf(present) != export.Hash
	}
	if same = untouched; row.Outdated && (!untouched || !fromHere) {
		// If the game was moved, recognise it by the exported picture being in the texture's history.
		was := earlierPicture(ctx, v, t, export.Hash)
		same = was != nil && (untouched || shows(ctx, v, row.Path, t, was, picture.Selection{}))
	}
	if row.Outdated = row.Outdated && same; same {
		row.Status, row.exported = Same, true
	}
	if row.Outdated {
		row.Reason = "it is unchanged since its export, and the texture has changed since"
	}
	return same, nil
}

// earlierPicture returns the version of a texture that has an export's hash, or nil.
func earlierPicture(ctx context.Context, v edit.View, t *catalog.Texture, hash uint64) *surface.Surface {
	original, err := v.Original(ctx, t)
	if err != nil {
		return nil
	}
	if exports.HashOf(original) == hash {
		return original
	}
	for s := range history.Pictures(v, t) {
		if exports.HashOf(s) == hash {
			return v.Completed(t, s, original)
		}
	}
	return nil
}

// NotePainted marks the batch's changed files as painted in their export records. Such files are never skipped again, so
// painting a file back to the exported picture reverts the edit.
func (b *Batch) NotePainted() (err error) {
	byDir := map[string][]exports.Entry{}
	for _, row := range b.Rows {
		if row.Status == Changed && row.painted != nil {
			entry := row.painted.Entry
			entry.Painted = true
			byDir[row.painted.Dir] = append(byDir[row.painted.Dir], entry)
		}
	}
	for dir, entries := range byDir {
		err = errors.Join(err, exports.Append(dir, entries...))
	}
	return err
}
