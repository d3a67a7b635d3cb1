package flow

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/palette"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/work"
)

// PalettesOf describes a sprite sheet's palettes for a viewer. It is nil where none can be changed.
func PalettesOf(w *model.Workspace, sheet *catalog.Texture) *inspect.Palettes {
	c := w.Catalog()
	palettes := c.PalettesOf(sheet)
	if len(palettes) == 0 {
		return nil
	}
	described := &inspect.Palettes{Sheets: len(c.ColouredBy(palettes[0]))}
	for _, palette := range palettes {
		staged := w.View().Of(palette) != nil
		described.Notes = append(described.Notes, inspect.PaletteNote{Label: palette.Palette.Label, Unsaved: staged, Edited: palette.Modified})
	}
	return described
}

// Recolour opens the palette editor at the selected palette and slots of a sheet.
func (f *Flow) Recolour(sheet *catalog.Texture, selection inspect.Selection) {
	f.edit(sheet, func(s *session) { showRecolour(s, sheet, selection, colourSource{}) })
}

func inPalette(number int) inspect.Selection {
	return inspect.Selection{Look: pixel.Look{Palette: number}}
}

// CopyPaletteOver is Recolour for the whole palette, at the list of those that it may be copied from.
func (f *Flow) CopyPaletteOver(sheet *catalog.Texture, number int) {
	f.edit(sheet, func(s *session) { showRecolour(s, sheet, inPalette(number), colourSource{}).wantsCopy = true })
}

// ChoosePalette asks for a palette file, and goes on as ImportPalette does.
func (f *Flow) ChoosePalette(sheet *catalog.Texture, number int) {
	f.edit(sheet, func(*session) {
		filters := []pick.Filter{{Name: "Palettes", Extensions: palette.Extensions()}, {Name: "All files"}}
		f.Pick(pick.Request{Title: "Choose a palette", Filters: filters}, func(file string) { f.ImportPalette(sheet, number, file) })
	})
}

// ImportPalette is Recolour with a file's colours in one of the palettes.
func (f *Flow) ImportPalette(sheet *catalog.Texture, number int, file string) {
	f.edit(sheet, func(s *session) {
		showRecolour(s, sheet, inPalette(number), colourSource{filepath.Base(file), func() (palette.File, error) { return importer.ReadPalette(file) }})
	})
}

// takePalette is ImportPalette for the colours of a sheet's picture.
func takePalette(s *session, sheet *catalog.Texture, name string, offer *importer.PaletteOffer) {
	showRecolour(s, sheet, inPalette(offer.Number), colourSource{name, func() (palette.File, error) { return offer.File, nil }})
}

// ExportPalette asks where, and writes one of a sheet's palettes. It proposes a .gpl, and goes by the extension that the user leaves.
func (f *Flow) ExportPalette(sheet *catalog.Texture, number int) {
	f.act(func(s *session) {
		extensions := palette.Extensions()
		request := pick.Request{
			Title: "Export the palette", Filters: []pick.Filter{{Name: strings.Join(extensions, ", "), Extensions: extensions}},
			Name: fmt.Sprint(path.Base(s.game.Catalog().Stem(sheet)), "_colours", number, extensions[0]),
		}
		f.PickToSave(request, extensions[0], func(file string) {
			writeFile(s, "Cannot export the palette", file, func(ctx context.Context) error { return s.game.Exporter.Palette(ctx, sheet, number, file) })
		})
	})
}

// sheetsHeld is more sheets than a strip shows.
const sheetsHeld = 48

// colouredSheets shows the sheets that a palette colours, and reads those in sight one at a time.
type colouredSheets struct {
	*inspect.Strip
	game   *model.Workspace
	slot   *work.Slot
	sheets []*catalog.Texture
	// read has nil for a sheet that cannot be read.
	read   *work.Cache[*catalog.Texture, *surface.Surface]
	number int
	trial  surface.Palette
}

func newColouredSheets(s *session) *colouredSheets {
	c := &colouredSheets{game: s.game, slot: s.Runner.NewSlot(), read: work.NewCache[*catalog.Texture, *surface.Surface](sheetsHeld)}
	c.Strip = inspect.NewStrip(60, c.tile)
	return c
}

// show takes colours to try in the palette's first slots, or nil.
func (c *colouredSheets) show(sheets []*catalog.Texture, number int, trial surface.Palette) {
	c.sheets, c.number, c.trial = sheets, number, trial
	c.Update(len(sheets))
}

func (c *colouredSheets) tile(index int) inspect.Tile {
	t := c.sheets[index]
	sheet, known := c.read.Get(t)
	if !known {
		c.load(t)
	}
	if sheet == nil || c.number >= len(sheet.Palettes) {
		return inspect.Tile{Label: t.ID}
	}
	colours := slices.Clone(sheet.Palettes[c.number])
	copy(colours, c.trial)
	return inspect.Tile{Sheet: sheet, Colours: colours, Label: t.ID}
}

func (c *colouredSheets) load(t *catalog.Texture) {
	if c.slot.Busy() {
		return
	}
	// One that cannot be read stays blank; selecting it gives the cause.
	work.Latest(c.slot, func(ctx context.Context) (*surface.Surface, error) { return c.game.View().Load(ctx, t) }, func(sheet *surface.Surface, _ error) {
		c.read.Put(t, sheet, 1)
		c.Update(len(c.sheets))
	})
}
