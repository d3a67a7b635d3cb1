package importer

import (
	"context"
	"image"
	"image/color"
	"slices"

	"texsmith/codec/palette"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
)

// PaletteOffer is the palette of an imported picture that differs from its sprite sheet only in its colours.
type PaletteOffer struct {
	// Number is the sheet's palette that the colours are most likely meant to replace.
	Number int
	File   palette.File
}

// offerPalette returns an offer if the picture has the same indices as the sheet, but colours that match none of its palettes.
// Only the slots in use are compared, since image editors clear the others.
func (s subject) offerPalette(request Request) *PaletteOffer {
	picture, sheet := request.Sources[0].Surface, s.present
	if !picture.Format.Indexed() || !sheet.Format.Indexed() || picture.Dimensions() != sheet.Dimensions() ||
		len(s.view.PalettesOf(s.Texture)) == 0 {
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

// countDiffering counts the used slots whose colours differ. It ignores alpha, which image editors drop or move.
func countDiffering(a, b surface.Palette, used *[256]bool) (count int) {
	opaque := func(c color.NRGBA) color.NRGBA { return color.NRGBA{R: c.R, G: c.G, B: c.B, A: 255} }
	for slot := range min(len(a), len(b), len(used)) {
		if used[slot] && opaque(a[slot]) != opaque(b[slot]) {
			count++
		}
	}
	return count
}

// inEarlierColours recognises a picture that is the sheet as it looked before a palette edit, and returns it in indexed form.
// It returns nil for any other picture. Matching such an export to the new colours would scramble the sheet's indices.
func (s subject) inEarlierColours(ctx context.Context, request Request) *surface.Surface {
	palettes := s.view.PalettesOf(s.Texture)

	if len(request.Sources) != 1 || request.Retouch.Over.On || request.Part != (pixel.Part{}) || !slices.ContainsFunc(palettes, s.view.IsEdited) {
		return nil
	}
	picture := request.Sources[0].Surface
	if picture.Format.Indexed() || picture.Dimensions() != s.present.Dimensions() {
		return nil
	}
	img, err := pixel.Decode(picture, surface.Plane{}, pixel.Look{})
	if err != nil {
		return nil // the import will report the error
	}
	for _, load := range []func(context.Context, *catalog.Texture) (*surface.Surface, error){s.view.Saved, s.view.Original} {
		earlier, err := load(ctx, s.Texture)
		if err != nil {
			continue
		}
		for _, colours := range earlier.Palettes {
			if showsSlots(img, s.present.Data, colours) {
				return &surface.Surface{Desc: s.present.Desc, Data: s.present.Data, Palettes: []surface.Palette{colours}}
			}
		}
	}
	return nil
}

func showsSlots(img *image.NRGBA, slots []byte, colours surface.Palette) bool {
	for i, slot := range slots {
		var want color.NRGBA
		if slot > 0 && int(slot) < len(colours) {
			want = colours[slot]
		}
		if got := img.NRGBAAt(i%img.Rect.Dx(), i/img.Rect.Dx()); got != want && got.A|want.A != 0 {
			return false
		}
	}
	return true
}
