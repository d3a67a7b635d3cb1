package importer

import (
	"context"

	"texsmith/model/internal/unpainted"
)

// keepsUnpainted reports whether a file that holds just its texture's picture changes nothing under these choices.
func (e Encoding) keepsUnpainted() bool {
	if e.Size == KeepSize || e.Size == ImageSize {
		e.Size = ""
	}
	return e == Encoding{Content: e.Content, Quality: e.Quality}
}

// prepareUnlessUnpainted is prepareRow, but reads no picture where the file's bytes are known to be the texture.
func (im Importer) prepareUnlessUnpainted(ctx context.Context, row *BatchRow, r recipe) error {
	if row.itself || !r.encoding.keepsUnpainted() {
		return im.prepareRow(ctx, row, r)
	}
	sum, summed := unpainted.SumOf(row.Path, row.Before)
	if summed && im.Unpainted.Holds(row.texture, sum) {
		row.Status = Same
		return nil
	}
	listing, staged := im.Textures.Current().Listing(), im.Stage.Of(row.texture) != nil
	if err := im.prepareRow(ctx, row, r); err != nil || !summed || staged || !row.unpainted {
		return err
	}
	// Either side may have been saved anew while they were compared.
	_, version := im.Unpainted.Read(row.texture)
	if again, _ := unpainted.SumOf(row.Path, row.Before); again == sum && im.Textures.Current().Listing() == listing {
		im.Unpainted.Note(version, sum)
	}
	return nil
}

// isUnpainted tells a picture that is the saved texture's own from one that only comes to the same with these choices.
func (i *Import) isUnpainted() bool {
	exactMips := i.Image.Mips == 1 || i.Image.Format == i.Before.Format || !i.Before.Format.Compressed()
	return !i.Changed && i.Verbatim && !i.Resampled && exactMips && i.PaletteOffer == nil
}
