package importer

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/stage"
)

const colourBytes = 4

// Recoloured returns a sheet in which the palette with a number is a palette's row of pixels, as far as the sheet has slots.
func Recoloured(sheet *surface.Surface, number int, row *surface.Surface) *surface.Surface {
	if number >= len(sheet.Palettes) {
		return sheet
	}
	shown := *sheet
	shown.Palettes = slices.Clone(sheet.Palettes)
	shown.Palettes[number] = slices.Clone(sheet.Palettes[number])
	for slot := range min(len(shown.Palettes[number]), row.Width) {
		c := row.Data[slot*colourBytes:]
		shown.Palettes[number][slot] = color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
	}
	return &shown
}

// stagedPicture gives a sheet the palettes on disk: those that its edit was made with may since have been taken back.
func (im Importer) stagedPicture(ctx context.Context, t *catalog.Texture, e *stage.Edit) (*surface.Surface, error) {
	s, err := e.Surface()
	if err != nil || len(im.Textures.Current().PalettesOf(t)) == 0 {
		return s, err
	}
	// An edit can still be shown and exported while its file cannot be read.
	if saved, err := im.Textures.Saved(ctx, t); err == nil {
		s.Palettes = saved.Palettes
	}
	return s, nil
}

// withStagedPalettes lays the unsaved edits of its palettes over a sheet.
func (im Importer) withStagedPalettes(t *catalog.Texture, sheet *surface.Surface) (*surface.Surface, error) {
	for number, palette := range im.Textures.Current().PalettesOf(t) {
		if e := im.Stage.Of(palette); e != nil {
			row, err := e.Surface()
			if err != nil {
				return nil, err
			}
			sheet = Recoloured(sheet, number, row)
		}
	}
	return sheet, nil
}

// PaletteEdits gives, by their numbers, the first slots of some of a sheet's palettes new colours. Slot 0 stays as it is.
func (im Importer) PaletteEdits(ctx context.Context, t *catalog.Texture, colours map[int]surface.Palette) (edits []*stage.Edit, err error) {
	if err := im.Textures.Ready(); err != nil {
		return nil, err
	}
	sheet, err := im.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	palettes := im.Textures.Current().PalettesOf(t)
	if len(palettes) == 0 {
		return nil, fmt.Errorf("%s has no palette that can be changed", t.ID)
	}
	for _, number := range slices.Sorted(maps.Keys(colours)) {
		if count := min(len(palettes), len(sheet.Palettes)); number < 0 || number >= count {
			return nil, fmt.Errorf("there is no palette %d: those of %s run from 0 to %d", number, t.ID, count-1)
		}
		if slots := len(sheet.Palettes[number]); len(colours[number]) > slots {
			return nil, fmt.Errorf("%d colours are too many for a palette of %d", len(colours[number]), slots)
		}
		e, err := im.paletteEdit(ctx, palettes[number], colours[number])
		if err != nil {
			return nil, err
		}
		if e != nil {
			edits = append(edits, e)
		}
	}
	return edits, nil
}

// paletteEdit returns nil where the palette has those colours already.
func (im Importer) paletteEdit(ctx context.Context, palette *catalog.Texture, colours surface.Palette) (*stage.Edit, error) {
	present, err := im.Load(ctx, palette)
	if err != nil {
		return nil, err
	}
	row := &surface.Surface{Desc: present.Desc, Data: bytes.Clone(present.Data)}
	for slot := 1; slot < len(colours); slot++ {
		c := colours[slot]
		copy(row.Data[slot*colourBytes:], []byte{c.R, c.G, c.B, c.A})
	}
	if row.Equal(present) && (im.Stage.Of(palette) != nil || !catalog.Uneven(palette)) {
		return nil, nil
	}
	return im.editUnlessSaved(ctx, palette, row, im.Textures.Current().Stamps(palette))
}

// withSlotZeroOf keeps the transparent slot of a palette that comes from elsewhere as the game has it.
func withSlotZeroOf(original, row *surface.Surface) *surface.Surface {
	return &surface.Surface{Desc: row.Desc, Data: slices.Concat(original.Data[:colourBytes], row.Data[colourBytes:])}
}
