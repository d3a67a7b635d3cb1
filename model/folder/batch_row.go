package folder

import (
	"context"
	"errors"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
)

// prepareRow encodes one file of a batch, as if it were the only one.
func prepareRow(ctx context.Context, v edit.View, row *Row, r recipe) (err error) {
	request := importer.Request{Encoding: r.encoding}
	// What is asked of a whole folder gives way to a texture's own rules.
	var rule string
	if request.Resizes() && !r.ownSize {
		if rule, err = sizeRule(ctx, v, row, request.Size); err != nil {
			return err
		}
	}
	if rule != "" {
		request.Size = importer.KeepSize
	}
	if row.itself {
		return adjustRow(ctx, v, row, request, rule)
	}
	if request.Sources, err = importer.ReadSourcesFor(ctx, v, row.texture, request, row.Path); err != nil {
		_, row.unread = errors.AsType[importer.UnreadableError](err)
		return err
	}
	stays := " The size must stay: " + rule + "."
	if source := &request.Sources[0]; rule != "" && holdsExactValues(v, row) && scaleOf(source.Desc, row.Before) > 1 {
		size := source.Dimensions()
		if source.Surface = withoutRepeats(source.Surface, exported(row.Before)); source.Surface == nil {
			row.Status, row.Reason = Same, "it is left as it is, since scaling "+size+" back would falsify its values"
			row.Notes = []importer.Note{importer.Warn("The texture is left at %s, and is not changed.%s", row.Before.Dimensions(), stays)}
			return nil
		}
		row.Notes = []importer.Note{importer.Warn("The image only repeats each pixel, and is taken back from %s.%s", size, stays)}
	}
	imported, err := importer.Prepare(ctx, v, row.texture, request)
	if err != nil {
		return importer.CauseOf(err)
	}
	if imported.Resampled {
		note := "The image is resampled from " + imported.Image.Dimensions() + " to " + imported.After.Dimensions() + "."
		if rule != "" {
			note += stays
		}
		imported.Notes = append(imported.Notes, importer.Note{Text: note})
	}
	return take(ctx, v, row, imported)
}

// take spools a row's import.
func take(ctx context.Context, v edit.View, row *Row, imported *importer.Import) error {
	edits, err := imported.Edits(ctx, v)
	if err != nil || !imported.Changed {
		row.Status, row.PaletteOffer = Same, imported.PaletteOffer
		if row.PaletteOffer != nil {
			row.Reason = "it has the sheet's slots in other colours, which are a palette's to take"
		}
		return err
	}
	row.Status, row.After = Changed, imported.After.Desc
	row.followers, row.own = edits[:len(edits)-1], edits[len(edits)-1]
	seams, err := pixel.Seams(imported.After)
	row.Notes = slices.Concat(row.Notes, imported.Notes, importer.SeamNotes(seams))
	return err
}

// ListOwn returns a batch in which each texture is its own picture, for Revise to adjust.
func ListOwn(v edit.View, textures []*catalog.Texture) (*Batch, error) {
	rows := make([]Row, len(textures))
	for i, t := range textures {
		rows[i] = Row{File: t.ID, Path: t.ID, itself: true}
		assign(v, &rows[i], t)
	}
	return batchOf(rows), v.Ready()
}

// adjustRow leaves the size of a texture that must keep it, and changes the rest.
func adjustRow(ctx context.Context, v edit.View, row *Row, request importer.Request, rule string) error {
	if rule != "" {
		row.Notes = []importer.Note{importer.Warn("The size must stay: %s.", rule)}
	}
	adjusted, err := importer.Adjust(ctx, v, row.texture, request)
	if err != nil {
		return importer.CauseOf(err)
	}
	return take(ctx, v, row, adjusted)
}

// Label returns the name of the undo step that stages the batch.
func (b *Batch) Label() string {
	verb := "Import "
	if len(b.Rows) > 0 && b.Rows[0].itself {
		verb = "Adjust "
	}
	return verb + human.Count(b.Count(Changed), "texture")
}
