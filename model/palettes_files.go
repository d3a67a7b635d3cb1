package model

import (
	"context"
	"fmt"
	"io"

	"texsmith/codec/palette"
	"texsmith/codec/surface"
	"texsmith/model/importer"
	"texsmith/model/internal/disk"
)

// Where a palette's new colours come from.
type (
	// PaletteFile is the colours of an artist's file. Its Over lays them on a palette.
	PaletteFile = palette.File
	// PaletteOffer is the colours of an imported sheet that differs in nothing else.
	PaletteOffer = importer.PaletteOffer
	// ColourShift moves colours in hue, saturation and lightness.
	ColourShift = palette.Shift
)

// PaletteExtensions returns those of the palette files that are read and written, the usual one first.
func PaletteExtensions() []string { return palette.Extensions() }

// IsPaletteName reports whether a file's extension is one that only palettes have.
func IsPaletteName(name string) bool { return palette.IsName(name) }

// ReadPalette reads a .gpl, a .pal, an .act, an indexed picture's palette, or a picture with a pixel for each slot.
func ReadPalette(path string) (PaletteFile, error) {
	file, err := palette.Read(path)
	if err != nil {
		return file, disk.About(path, err)
	}
	return file, nil
}

// Palette returns one of a sheet's palettes, and its colours as the user sees them, as far as the sheet can name them.
func (w *Workspace) Palette(ctx context.Context, sheet *Texture, number int) (*Texture, surface.Palette, error) {
	s, err := w.Load(ctx, sheet)
	if err != nil {
		return nil, nil, err
	}
	palettes := w.Catalog().PalettesOf(sheet)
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

// ExportPalette writes what Palette returns, in the kind of file that path's extension names.
func (w *Workspace) ExportPalette(ctx context.Context, sheet *Texture, number int, path string) error {
	t, colours, err := w.Palette(ctx, sheet, number)
	if err != nil {
		return err
	}
	_, err = w.WriteFile(ctx, path, func(out io.Writer) error { return palette.Write(out, path, t.Title(), colours) })
	return err
}
