package importer

import (
	"image/color"
	"slices"

	"texsmith/codec/surface"
	"texsmith/model/internal/palette"
)

// PaletteOffer is the colours of an imported sheet that differs in nothing else.
type PaletteOffer struct {
	// Number is the palette that they are most likely meant for.
	Number int
	File   palette.File
}

// offerPalette returns nil unless the picture has the sheet's slots, in colours that none of its palettes gives them.
// Only the slots in use count, since editors clear the others.
func (im Importer) offerPalette(s subject, request Request) *PaletteOffer {
	picture, sheet := request.Sources[0].Surface, s.present
	if !picture.Format.Indexed() || !sheet.Format.Indexed() || picture.Dimensions() != sheet.Dimensions() ||
		len(im.Textures.Current().PalettesOf(s.Texture)) == 0 {
		return nil
	}
	var used [256]bool
	for i, slot := range sheet.Data {
		if slot != 0 && picture.Data[i] != slot {
			return nil
		}
		used[slot] = slot != 0
	}
	file := palette.OfIndexed(picture)
	differing := make([]int, len(sheet.Palettes))
	for number, colours := range sheet.Palettes {
		differing[number] = countDiffering(file.Colours, colours, &used)
	}
	fewest := slices.Min(differing)
	switch {
	case fewest == 0:
		return nil
	case request.Palette > 0:
		return &PaletteOffer{request.Palette, file}
	}
	return &PaletteOffer{slices.Index(differing, fewest), file}
}

// countDiffering passes over alpha, which editors drop or move.
func countDiffering(a, b surface.Palette, used *[256]bool) (count int) {
	opaque := func(c color.NRGBA) color.NRGBA { return color.NRGBA{R: c.R, G: c.G, B: c.B, A: 255} }
	for slot := range min(len(a), len(b), len(used)) {
		if used[slot] && opaque(a[slot]) != opaque(b[slot]) {
			count++
		}
	}
	return count
}
