package importer

import (
	"context"
	"errors"
	"strings"

	"texsmith/codec/pixel"
)

// prepareRow encodes one file of a batch, as if it were the only one.
func (im Importer) prepareRow(ctx context.Context, row *BatchRow, r recipe) (err error) {
	request := Request{Encoding: r.encoding}
	// What is asked of a whole folder gives way to a texture's own rules.
	var rule string
	if request.resizes() && !r.ownSize {
		if rule, err = im.sizeRule(ctx, row, request.Size); err != nil {
			return err
		}
	}
	if rule != "" {
		request.Size = KeepSize
	}
	if row.itself {
		return im.adjustRow(ctx, row, request, rule)
	}
	if request.Sources, err = im.ReadSourcesFor(ctx, row.texture, request, row.Path); err != nil {
		_, row.unread = errors.AsType[unreadable](err)
		return err
	}
	stays := " The size must stay: " + rule + "."
	if source := &request.Sources[0]; rule != "" && im.holdsExactValues(row) && scaleOf(source.Desc, row.Before) > 1 {
		size := source.Dimensions()
		if source.Surface = withoutRepeats(source.Surface, exported(row.Before)); source.Surface == nil {
			row.Status, row.Reason = Same, "it is left as it is, since scaling "+size+" back would falsify its values"
			row.Warnings = []string{"The texture is left at " + row.Before.Dimensions() + ", and is not changed." + stays}
			return nil
		}
		row.Warnings = []string{"The image only repeats each pixel, and is taken back from " + size + "." + stays}
	}
	imported, err := im.Prepare(ctx, row.texture, request)
	if err != nil {
		return err
	}
	if imported.Resampled {
		note := "The image is resampled from " + imported.Image.Dimensions() + " to " + imported.After.Dimensions() + "."
		if rule != "" {
			note += stays
		}
		imported.Warnings = append(imported.Warnings, note)
	}
	return im.take(ctx, row, imported)
}

// take spools a row's import.
func (im Importer) take(ctx context.Context, row *BatchRow, imported *Import) error {
	edits, err := im.Edits(ctx, imported)
	if err != nil || !imported.Changed {
		row.Status, row.PaletteOffer = Same, imported.PaletteOffer
		if row.PaletteOffer != nil {
			row.Reason = "it has the sheet's slots in other colours, which are a palette's to take"
		}
		return err
	}
	row.Status, row.After, row.Fixes = Changed, imported.After.Desc, imported.Fixes
	row.Warnings = append(row.Warnings, imported.Warnings...)
	row.followers, row.own = edits[:len(edits)-1], edits[len(edits)-1]
	seams, err := pixel.Seams(imported.After)
	if seams != nil && seams.BadEdges() > 0 {
		warning := strings.Join(append([]string{seams.String()}, seams.Advice...), " ")
		if row.Warnings = append(row.Warnings, warning); seams.Cure != nil {
			row.Fixes[warning] = []Fix{{FixSeams: true}}
		}
	}
	return err
}
