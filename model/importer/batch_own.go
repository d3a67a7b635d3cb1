package importer

import (
	"context"

	"texsmith/model/catalog"
)

// ListOwn returns a batch in which each texture is its own picture, for Revise to adjust.
func (im Importer) ListOwn(textures []*catalog.Texture) (*Batch, error) {
	rows := make([]BatchRow, len(textures))
	for i, t := range textures {
		rows[i] = BatchRow{File: t.ID, Path: t.ID, itself: true}
		im.assign(&rows[i], t)
	}
	return batchOf(rows), im.Textures.Ready()
}

// adjustRow leaves the size of a texture that must keep it, and changes the rest.
func (im Importer) adjustRow(ctx context.Context, row *BatchRow, request Request, rule string) error {
	if rule != "" {
		row.Warnings = []string{"The size must stay: " + rule + "."}
	}
	adjusted, err := im.Adjust(ctx, row.texture, request)
	if err != nil {
		return err
	}
	return im.take(ctx, row, adjusted)
}

// BatchLabel names the step that stages a batch, but for its count.
func BatchLabel(b *Batch) string {
	if len(b.Rows) > 0 && b.Rows[0].itself {
		return "Adjust"
	}
	return "Import"
}
