package edit

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
)

const colourBytes = 4

// withPalette returns a sheet in which the palette with a number is a palette's row of pixels, as far as the sheet has slots.
func withPalette(sheet *surface.Surface, number int, row *surface.Surface) *surface.Surface {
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
func (v View) stagedPicture(ctx context.Context, t *catalog.Texture, e *Edit) (*surface.Surface, error) {
	s, err := e.Surface()
	if err != nil || len(v.PalettesOf(t)) == 0 {
		return s, err
	}
	// An edit can still be shown and exported while its file cannot be read.
	if saved, err := v.Saved(ctx, t); err == nil {
		s.Palettes = saved.Palettes
	}
	return s, nil
}

// withStagedPalettes lays the unsaved edits of its palettes over a sheet.
func (v View) withStagedPalettes(t *catalog.Texture, sheet *surface.Surface) (*surface.Surface, error) {
	for number, palette := range v.PalettesOf(t) {
		if e := v.Of(palette); e != nil {
			row, err := e.Surface()
			if err != nil {
				return nil, err
			}
			sheet = withPalette(sheet, number, row)
		}
	}
	return sheet, nil
}

// PaletteEdits gives, by their numbers, the first slots of some of a sheet's palettes new colours. Slot 0 stays as it is.
func (v View) PaletteEdits(ctx context.Context, t *catalog.Texture, colours map[int]surface.Palette) (edits []*Edit, err error) {
	if err := v.Ready(); err != nil {
		return nil, err
	}
	sheet, err := v.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	palettes := v.PalettesOf(t)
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
		e, err := v.paletteEdit(ctx, palettes[number], colours[number])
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
func (v View) paletteEdit(ctx context.Context, palette *catalog.Texture, colours surface.Palette) (*Edit, error) {
	present, err := v.Load(ctx, palette)
	if err != nil {
		return nil, err
	}
	row := &surface.Surface{Desc: present.Desc, Data: bytes.Clone(present.Data)}
	for slot := 1; slot < len(colours); slot++ {
		c := colours[slot]
		copy(row.Data[slot*colourBytes:], []byte{c.R, c.G, c.B, c.A})
	}
	if row.Equal(present) && (v.Of(palette) != nil || !palette.Uneven) {
		return nil, nil
	}
	return v.UnlessSaved(ctx, palette, row)
}

// withSlotZeroOf keeps the transparent slot of a palette that comes from elsewhere as the game has it.
func withSlotZeroOf(original, row *surface.Surface) *surface.Surface {
	return &surface.Surface{Desc: row.Desc, Data: slices.Concat(original.Data[:colourBytes], row.Data[colourBytes:])}
}

// Recoloured returns a text that changes with the staged edits of a sheet's palettes. It is empty if there are none.
func (v View) Recoloured(sheet *catalog.Texture) (revision string) {
	if !sheet.Desc.Format.Indexed() || len(v.Edits) == 0 {
		return ""
	}
	for _, palette := range v.PalettesOf(sheet) {
		if e := v.Edits[palette.ID]; e != nil {
			revision += palette.ID + e.Hash
		}
	}
	return revision
}

// Illustrate returns a version of a texture as a person can judge it. For a palette that is
// a sheet in those colours, where there is one; any other texture stands for itself.
func (v View) Illustrate(ctx context.Context, t *catalog.Texture, version *surface.Surface) *surface.Surface {
	if t == nil || version == nil {
		return version
	}
	for _, shown := range v.ColouredBy(t) {
		if sheet, err := v.Load(ctx, shown); err == nil && t.Palette.Number < len(sheet.Palettes) {
			sheet = withPalette(sheet, t.Palette.Number, version)
			sheet.Palettes = sheet.Palettes[t.Palette.Number:][:1]
			return sheet
		}
	}
	return version
}

// Palette returns one of a sheet's palettes, and its colours as the user sees them, as far as the sheet can name them.
func (v View) Palette(ctx context.Context, sheet *catalog.Texture, number int) (*catalog.Texture, surface.Palette, error) {
	s, err := v.Load(ctx, sheet)
	if err != nil {
		return nil, nil, err
	}
	palettes := v.PalettesOf(sheet)
	switch count := min(len(palettes), len(s.Palettes)); {
	case !s.Format.Indexed():
		return nil, nil, fmt.Errorf("%s is no sprite sheet, and has no palette", sheet.ID)
	case count == 0:
		return nil, nil, fmt.Errorf("%s has no palette that can be changed on its own", sheet.ID)
	case number < 0 || number >= count:
		return nil, nil, fmt.Errorf("there is no palette %d: those of %s run from 0 to %d", number, sheet.ID, count-1)
	}
	return palettes[number], s.Palettes[number], nil
}
