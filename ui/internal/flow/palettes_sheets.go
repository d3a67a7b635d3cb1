package flow

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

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

// describeRecoloured shows, for a save's summary, the sheets that each of its palettes colours.
func describeRecoloured(s *session, plan model.Plan) []fyne.CanvasObject {
	c := s.game.Catalog()
	var palettes []modal.Option[*catalog.Texture]
	for _, edit := range plan.Edits {
		if t := c.ByID(edit.ID); t != nil && t.Palette != nil {
			palettes = append(palettes, option(t.Title(), t))
		}
	}
	if len(palettes) == 0 {
		return nil
	}
	heading, strip := modal.NewLine(""), newColouredSheets(s)
	show := func(palette *catalog.Texture) {
		sheets := c.ColouredBy(palette)
		heading.Set(fmt.Sprintf("%s colours %s:", palette.Title(), human.Count(len(sheets), "sheet")), modal.Normal)
		strip.show(sheets, palette.Palette.Number, nil)
	}
	choice := modal.NewChoice(s.Dialogs, "Show", show)
	choice.Set(palettes, palettes[0].Value)
	show(palettes[0].Value)
	return []fyne.CanvasObject{style.Column(4, style.Columns(8, heading, choice.Row), strip)}
}
