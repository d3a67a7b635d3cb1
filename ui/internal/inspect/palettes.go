package inspect

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// Palettes is what there is to say of a sprite sheet's palettes, besides their colours.
type Palettes struct {
	// Notes has one for each palette.
	Notes []PaletteNote
	// Sheets counts those that show these palettes.
	Sheets int
}

// PaletteNote is about one palette.
type PaletteNote struct {
	Label string // may be empty
	// Unsaved says that it has a staged edit, and Edited that it has a saved one.
	Unsaved, Edited bool
}

// Name returns "1 · Bakram", or the number alone.
func (p *Palettes) Name(number int) string {
	if label := p.Notes[number].Label; label != "" {
		return fmt.Sprintf("%d · %s", number, label)
	}
	return strconv.Itoa(number)
}

// palettePane shows, below the canvas, a sheet's palette as swatches and the sheet in every palette.
type palettePane struct {
	viewer       *Viewer
	panel        *style.Panel
	parts        *fyne.Container
	head         *fyne.Container
	title        *style.Caption
	detail       *modal.Line
	recolour     *style.Panel
	swatches     *swatches
	strip        *Strip
	wantSwatches bool
	wantStrip    bool
	wantUnused   bool
	unused       *style.Chip
	unusedGroup  *style.Panel

	counted *surface.Surface // whose pixels the swatches have counted
	// figure stands for the sheet in the strip, if it has animations. It was drawn from figureOf.
	figure   *surface.Surface
	figureOf figureKey
	revealed int // the palette that the strip was last scrolled to
	// anchor is where a range starts, and kept is what was picked before that range.
	anchor int
	kept   Slots
}

type figureKey struct {
	sheet          *surface.Surface
	sprites        *sprite.Set
	action, facing int
}

func newPalettePane(v *Viewer) *palettePane {
	p := &palettePane{viewer: v, wantSwatches: true, wantStrip: true}
	p.title, p.detail = style.NewCaption(""), modal.NewSmallLine("", modal.Normal)
	p.title.Color, p.title.Style.Bold = theme.ColorNameForeground, true
	p.detail.Cut = style.CutEnd
	p.recolour = style.NewGroup(style.NewChip("Recolour…", theme.ColorPaletteIcon(), func() { v.OnRecolour() }))
	p.swatches, p.strip = newSwatches(v.update, p.pick), NewStrip(72, p.tile)
	p.strip.OnTapped = func(number int) { v.Pick(number, v.picked) }
	p.unused = style.NewChip("Unused slots", nil, nil)
	p.unusedGroup = style.NewGroup(p.unused)
	p.head = container.NewBorder(nil, nil, p.title, style.HBox(barGap, p.unusedGroup, p.recolour), style.Inset(6, 0, p.detail))
	p.parts = container.NewWithoutLayout(p.head, p.swatches, p.strip)
	p.panel = style.NewBar(p.parts)
	return p
}

// addCommands continues the group of the palettes' commands.
func (p *palettePane) addCommands(c *controls) {
	c.add(toggling("Swatches", fyne.KeyW, func() bool { return p.count() > 0 }, &p.wantSwatches))
	p.unused.OnTapped = c.add(toggling("Unused Slots", "", func() bool { return p.count() > 0 }, &p.wantUnused))
	c.add(toggling("The Sheet in Every Palette", fyne.KeyE, func() bool { return p.count() > 1 }, &p.wantStrip))
}

func (p *palettePane) count() int {
	if v := p.viewer; v.loaded() && v.subject.Palettes != nil {
		return min(len(v.subject.Palettes.Notes), len(v.shown().Palettes))
	}
	return 0
}

func (p *palettePane) showsStrip() bool { return p.count() > 1 && p.wantStrip }

func (p *palettePane) number() int { return clamp(p.viewer.look.Palette, 0, p.count()-1) }

// pick follows the usual keys of a list: Shift extends, and Ctrl adds or takes away.
func (p *palettePane) pick(slot int, modifier fyne.KeyModifier, dragged bool) {
	v := p.viewer
	if p.count() == 0 || slot >= len(v.shown().Palettes[p.number()]) {
		return
	}
	switch {
	case dragged && p.anchor == noSlot:
		return
	case dragged || modifier&fyne.KeyModifierShift != 0 && p.anchor != noSlot && v.picked != Slots{}:
	case modifier&fyne.KeyModifierShortcutDefault == 0:
		p.anchor, p.kept = slot, Slots{}
	case v.picked[slot]:
		p.anchor, v.picked[slot] = noSlot, false
		v.update()
		return
	default:
		p.anchor, p.kept = slot, v.picked
	}
	v.picked = p.kept.union(SlotRange(p.anchor, slot))
	v.update()
}

// lit is the slot under the pointer or, where that is one of them, all that are picked.
func (p *palettePane) lit() Slots {
	switch pointed := p.swatches.pointed; {
	case p.count() == 0 || !p.wantSwatches || pointed == noSlot:
		return Slots{}
	case p.viewer.picked[pointed]:
		return p.viewer.picked
	default:
		return SlotRange(pointed, pointed)
	}
}

func (p *palettePane) sync() {
	v, count := p.viewer, p.count()
	style.SetVisible(p.panel, count > 0)
	if count == 0 {
		p.counted, p.figureOf, p.swatches.pointed, p.revealed = nil, figureKey{}, noSlot, -1
		p.strip.Update(0)
		return
	}
	if sheet := v.shown(); sheet != p.counted {
		p.counted, p.swatches.pixels = sheet, [256]int{}
		for _, slot := range sheet.Data {
			p.swatches.pixels[slot]++
		}
	}
	if key := (figureKey{v.shown(), v.sprites, v.action, v.facing}); key != p.figureOf {
		p.figure, p.figureOf = v.figure(), key
	}
	colours := v.shown().Palettes[p.number()]
	needed := min(p.neededSlots(), len(colours))
	if style.SetVisible(p.unusedGroup, needed < len(colours) && p.wantSwatches); !p.wantUnused {
		colours = colours[:needed]
	}
	p.unused.SetOn(p.wantUnused)
	p.swatches.colours, p.swatches.picked = colours, v.picked
	style.SetVisible(p.swatches, p.wantSwatches)
	style.SetVisible(p.strip, p.showsStrip())
	style.SetVisible(p.recolour, v.OnRecolour != nil)
	p.swatches.Refresh()
	p.title.SetText("Palette " + v.subject.Palettes.Name(p.number()))
	p.detail.Set(p.describe())
	p.head.Refresh()
	p.strip.Update(count)
}

// neededSlots counts those up to the last that is used or picked, in whole rows. Leaving out the rest makes room for larger swatches.
func (p *palettePane) neededSlots() int {
	const row = 32
	last := 0
	for slot, pixels := range p.swatches.pixels {
		if pixels > 0 || p.viewer.picked[slot] {
			last = slot
		}
	}
	return (last/row + 1) * row
}

func (p *palettePane) describe() (string, fyne.ThemeColorName) {
	slot, picked := p.swatches.pointed, p.viewer.picked.List()
	if slot == noSlot && len(picked) == 1 {
		slot = picked[0]
	}
	switch {
	case slot == 0:
		return "Slot 0 is always transparent", modal.Normal
	case slot > 0 && slot < len(p.swatches.colours):
		c := p.swatches.colours[slot]
		text := strings.TrimSuffix(fmt.Sprintf("Slot %d · #%02X%02X%02X%02X", slot, c.R, c.G, c.B, c.A), "FF")
		return fmt.Sprintf("%s · %d px", text, p.swatches.pixels[slot]), modal.Normal
	case len(picked) > 1:
		return "Slots " + p.viewer.picked.String(), modal.Normal
	}
	if sheets := p.viewer.subject.Palettes.Sheets; sheets > 1 {
		return fmt.Sprintf("colours %d sheets", sheets), modal.Dim
	}
	return "colours only this sheet", modal.Dim
}

// tile marks edits as the tree does: with a dot while unsaved, and then a ring.
func (p *palettePane) tile(number int) Tile {
	v := p.viewer
	if number >= p.count() {
		return Tile{}
	}
	t := Tile{Sheet: v.shown(), Colours: v.shown().Palettes[number], Area: p.inSight(), Label: v.subject.Palettes.Name(number), On: number == p.number()}
	if p.figure != nil && t.Area.Empty() {
		t.Sheet = p.figure
	}
	switch note := v.subject.Palettes.Notes[number]; {
	case note.Unsaved:
		t.Label, t.Ink = "• "+t.Label, modal.Info
	case note.Edited:
		t.Label, t.Ink = "° "+t.Label, modal.Good
	}
	return t
}

// inSight is the part of the sheet on the canvas. One frame of it says more in a tile than all would.
func (p *palettePane) inSight() image.Rectangle {
	s := p.viewer.stage
	if len(s.layers) != 1 || s.view.fit {
		return image.Rectangle{}
	}
	size, place := s.layers[0].Size, s.camera().Project(s.layers[0].Rect, s.screen())
	onSheet := func(at image.Point) image.Point {
		return image.Pt((at.X-place.Min.X)*size.X/place.Dx(), (at.Y-place.Min.Y)*size.Y/place.Dy())
	}
	return image.Rectangle{onSheet(image.Point{}), onSheet(s.screen())}
}

// arrange lays the pane along the bottom of its owner and returns its height.
func (p *palettePane) arrange(owner fyne.Size) float32 {
	if !p.panel.Visible() {
		return 0
	}
	const gap = 4
	width, y := owner.Width-2*barGap, float32(gap)
	for i, height := range []float32{style.ControlHeight, p.swatches.heightAt(width), p.strip.MinSize().Height} {
		if part := p.parts.Objects[i]; part.Visible() {
			style.Place(part, barGap, y, width, height)
			y += height + gap
		}
	}
	style.Place(p.panel, 0, owner.Height-y, owner.Width, y)
	if p.revealed != p.number() && width > 0 {
		p.revealed = p.number()
		p.strip.reveal(p.revealed)
	}
	return y
}
