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

// withPalette returns a copy of sheet with one palette's colours taken from row. Colours beyond the sheet's slots are ignored.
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

// stagedPicture loads a staged edit. A sheet gets the palettes on disk, since the ones it was imported with may have been undone.
func (v View) stagedPicture(ctx context.Context, t *catalog.Texture, e *Edit) (*surface.Surface, error) {
	s, err := e.Surface()
	if err != nil || len(v.PalettesOf(t)) == 0 {
		return s, err
	}
	// Ignore the error, so that an edit can be shown and exported while its file is unreadable.
	if saved, err := v.Saved(ctx, t); err == nil {
		s.Palettes = saved.Palettes
	}
	return s, nil
}

// withStagedPalettes applies the staged edits of t's palettes to sheet.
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

// PaletteEdits returns edits that recolour a sheet's palettes, by number. A list of colours may be short. Slot 0 never changes.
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

// paletteEdit returns the edit that gives a palette new colours, or nil if it has them already.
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

// withSlotZeroOf returns row with the original's slot 0, so that a mod or draft cannot change the transparent colour.
func withSlotZeroOf(original, row *surface.Surface) *surface.Surface {
	return &surface.Surface{Desc: row.Desc, Data: slices.Concat(original.Data[:colourBytes], row.Data[colourBytes:])}
}

// Recoloured returns a string that changes with the staged edits of a sheet's palettes. It is empty if there are none.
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

// Illustrate returns a picture to show for a version of t. For a palette, that is a sheet drawn with
// the version's colours, if any sheet uses the palette. Otherwise it is the version itself.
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

// Palette returns one of a sheet's palettes, and the colours of the sheet's slots with any staged edit applied.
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
