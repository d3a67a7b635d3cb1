package folder

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
)

// prepareRow encodes one file of a batch, ignoring the other files.
func prepareRow(ctx context.Context, v edit.View, row *Row, r recipe) (err error) {
	request := importer.Request{Encoding: r.encoding}
	request.Mixed = true
	// A texture's size limits override a size that was requested for the whole batch.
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
	request.Reread = importer.FromFile(row.Path)
	if request.Sources, err = importer.ReadSourcesFor(ctx, v, row.texture, request, row.Path); err != nil {
		_, row.unread = errors.AsType[importer.UnreadableError](err)
		return err
	}
	stays := " The size must stay: " + rule + "."
	if source := &request.Sources[0]; rule != "" && holdsExactValues(v, row) && scaleOf(source.Desc, row.Before) > 1 {
		size := source.Dimensions()
		request.Reread = nil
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

// take stores an import's edits, status and notes in its row.
func take(ctx context.Context, v edit.View, row *Row, imported *importer.Import) error {
	edits, err := imported.Edits(ctx, v)
	if err != nil || !imported.Changed {
		row.Status, row.PaletteOffer = Same, imported.PaletteOffer
		if row.PaletteOffer != nil {
			row.Reason = "it has the sheet's slots in other colours, which are a palette's to take"
		} else if len(imported.LeftOut) > 0 {
			row.Reason, row.Cause = imported.LeftOut[0].Text, &importer.UnsuitedError{Note: imported.LeftOut[0]}
		}
		return err
	}
	row.Status, row.After = Changed, imported.After.Desc
	row.followers, row.own = edits[:len(edits)-1], edits[len(edits)-1]
	seams, err := imported.Seams()
	row.Notes = slices.Concat(row.Notes, imported.LeftOut, imported.Notes, importer.SeamNotes(seams))
	return err
}

// ListOwn returns a batch whose sources are the textures' own pictures, for Revise to adjust.
func ListOwn(v edit.View, textures []*catalog.Texture) (*Batch, error) {
	rows := make([]Row, len(textures))
	for i, t := range textures {
		rows[i] = Row{File: t.ID, Path: t.ID, itself: true}
		assign(v, &rows[i], t)
	}
	return batchOf(rows), v.Ready()
}

// adjustRow adjusts a texture's own picture. rule, if not empty, is the reason why its size cannot change.
func adjustRow(ctx context.Context, v edit.View, row *Row, request importer.Request, rule string) error {
	if rule != "" {
		row.Notes = []importer.Note{importer.Warn("The size must stay: %s.", rule)}
	}
	adjusted, err := importer.Prepare(ctx, v, row.texture, request)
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

// exported describes the flat picture that an export makes of a texture.
func exported(d surface.Desc) surface.Desc {
	width, height := pixel.FlatSize(d)
	return surface.FlatDesc(d.Format, width, height)
}

// scaleOf returns how many times larger an image is than a texture's export, or 0 if their aspect ratios differ.
func scaleOf(image, texture surface.Desc) float64 {
	a, b := exported(image), exported(texture)
	if a.Width*b.Height != a.Height*b.Width {
		return 0
	}
	return float64(a.Width) / float64(b.Width)
}

// sizeRule returns why a row's texture cannot be resized, or "". It does not read the texture if the size would not change.
func sizeRule(ctx context.Context, v edit.View, row *Row, size importer.Size) (string, error) {
	scale, typed := 1.0, size.Imposed()
	if !row.itself {
		scale = scaleOf(picture.Measure(row.Path), row.Before)
	}
	switch {
	case scale == 1 && !typed:
		return "", nil
	case pixel.IsLookupTable(row.Before) && (typed || scale > 0): // a table with more nodes has other proportions
		return "a lookup table has as many slices as rows", nil
	}
	limits, err := v.Limits(ctx, row.texture)
	return limits.SizeRule(), err
}

// holdsExactValues reports whether a texture is palette indexes, a lookup table or a mask, which resampling would corrupt.
func holdsExactValues(v edit.View, row *Row) bool {
	return row.Before.Format.Indexed() || pixel.IsLookupTable(row.Before) || v.Leaders(row.texture) != nil
}

// withoutRepeats undoes a nearest-neighbour enlargement by a whole factor. It returns nil if s is not such an enlargement.
func withoutRepeats(s *surface.Surface, to surface.Desc) *surface.Surface {
	times, size := s.Width/to.Width, s.Format.BlockBytes()
	if s.Kind != surface.Flat || s.Array > 0 || s.Format.Compressed() || s.Width != times*to.Width {
		return nil
	}
	small := *s.Picture(surface.Plane{})
	small.Width, small.Height, small.Data, small.JPEG = to.Width, to.Height, nil, nil
	at := func(x, y int) []byte { return s.Data[(y*s.Width+x)*size:][:size] }
	for y := range s.Height {
		for x := range s.Width {
			if x%times == 0 && y%times == 0 {
				small.Data = append(small.Data, at(x, y)...)
			} else if !bytes.Equal(at(x, y), at(x-x%times, y-y%times)) {
				return nil
			}
		}
	}
	return &small
}
