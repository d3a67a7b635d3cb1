package ui

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"texsmith/codec/palette"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// paletteCommands act on the palette that a sprite sheet is shown in.
type paletteCommands struct{ recolour, copyOver, importFile, export, versions, restore *command }

func newPaletteCommands(f *frame, o *opener, node func() *browse.Node, part func(*browse.Node) inspect.Selection) paletteCommands {
	number := func() int { return part(node()).Look.Palette }
	palettes := func() []*catalog.Texture {
		if n := node(); n != nil && n.Texture != nil {
			return o.game.Catalog().PalettesOf(n.Texture)
		}
		return nil
	}
	shown := func() bool { return len(palettes()) > 0 && number() < len(palettes()) }
	on := func(label string, do func(sheet *catalog.Texture, number int)) *command {
		return &command{label: label, when: shown, do: func() { do(node().Texture, number()) }}
	}
	c := paletteCommands{
		recolour:   on("Recolour…", func(sheet *catalog.Texture, _ int) { f.flow.Recolour(sheet, part(node())) }),
		copyOver:   on("Copy Another Palette Over This…", f.flow.CopyPaletteOver),
		importFile: on("Import a Palette…", f.flow.ChoosePalette),
		export:     on("Export the Palette…", f.flow.ExportPalette),
		versions:   on("Versions of the Palette…", func(_ *catalog.Texture, number int) { f.flow.Versions(palettes()[number]) }),
		restore:    on("Restore the Palette", func(_ *catalog.Texture, number int) { f.flow.Restore(palettes()[number]) }),
	}
	c.recolour.key, c.recolour.modifier = fyne.KeyU, ctrl
	c.copyOver.when = func() bool { return shown() && len(palettes()) > 1 }
	c.restore.when = func() bool { return shown() && o.game.View().IsEdited(palettes()[number()]) }
	return c
}

func (c paletteCommands) all() []*command {
	return []*command{c.recolour, c.copyOver, c.importFile, c.export, c.versions, c.restore}
}

func (c paletteCommands) menu(entry func(*command) *fyne.MenuItem) *fyne.MenuItem {
	items := collect.Map(c.all(), entry)
	return submenu("Palette", items...)
}

// selectPalette shows a palette on the selected sheet where it colours that, and otherwise on the first that it does.
func (d *display) selectPalette(palette *catalog.Texture) (shown bool) {
	sheets := d.browser.Catalog().ColouredBy(palette)
	selects := func(t *catalog.Texture) bool { return d.browser.SelectTexture(t.ID, "") }
	if !slices.Contains(sheets, d.opener.texture()) && !slices.ContainsFunc(sheets, selects) {
		return false
	}
	if d.wantedPalette = palette.Palette; !d.loading.Busy() {
		d.showWantedPalette()
	}
	return true
}

func (d *display) showWantedPalette() {
	if wanted := d.wantedPalette; wanted != nil {
		d.wantedPalette = nil
		d.viewer.Pick(wanted.Number, d.viewer.Selection().Slots)
	}
}

func isRecoloured(palettes *inspect.Palettes) bool {
	return palettes != nil && slices.ContainsFunc(palettes.Notes, func(note inspect.PaletteNote) bool { return note.Unsaved || note.Edited })
}

// looksSame is Equal, for which a sprite sheet's palettes count too.
func looksSame(original *surface.Surface, subject inspect.Subject) bool {
	return original.Equal(subject.Current) && (subject.Palettes == nil || slices.EqualFunc(original.Palettes, subject.Current.Palettes, slices.Equal))
}

// paletteStates says in the details which of a sheet's palettes are edited.
func paletteStates(palettes *inspect.Palettes) (lines []fyne.CanvasObject) {
	if palettes == nil {
		return nil
	}
	var unsaved, saved []string
	for number, note := range palettes.Notes {
		if note.Unsaved {
			unsaved = append(unsaved, palettes.Name(number))
		} else if note.Edited {
			saved = append(saved, palettes.Name(number))
		}
	}
	if len(unsaved) > 0 {
		lines = append(lines, note("Changed and not yet saved: palette "+shell.SomeOf(unsaved)+".", modal.Info))
	}
	if len(saved) > 0 {
		lines = append(lines, note("Recoloured and saved: palette "+shell.SomeOf(saved)+".", modal.Good))
	}
	return lines
}

func paletteRules(palettes *inspect.Palettes) []fyne.CanvasObject {
	if palettes == nil {
		return nil
	}
	return []fyne.CanvasObject{paragraph("Its palettes take new colours, but for slot 0. No changed palette has yet been seen in the game.", theme.ColorNamePlaceHolder)}
}

// isChart reports whether a picture has no more pixels than a palette has slots.
func isChart(d surface.Desc) bool { return d.Width > 0 && d.Width*d.Height <= len(inspect.Slots{}) }

// takePalette handles a drop of palette files, or of a chart on a larger sprite sheet, and reports whether it is one.
func (s *drops) takePalette(d *drop) bool {
	named := !slices.ContainsFunc(d.paths, func(path string) bool { return !palette.IsName(path) })
	var sheet *catalog.Texture
	if g := s.opener.game; g != nil {
		if t := cmp.Or(d.onto, s.browser.Selected()).Texture; t != nil && len(g.Catalog().PalettesOf(t)) > 0 {
			sheet = t
		}
	}
	switch {
	case !named && (!isChart(d.measured) || d.sought || sheet == nil || sheet.Desc.Pixels() <= len(inspect.Slots{})):
		return false
	case sheet == nil:
		s.flow.ShowProblem("This is a palette", "Drop it on a sprite sheet, which takes it into the palette that it is shown in.")
	case len(d.paths) > 1:
		s.flow.ShowProblem("One palette at a time", "A sheet takes a file into the palette that it is shown in, so drop them one by one.")
	default:
		s.flow.ImportPalette(sheet, d.part.Look.Palette, d.paths[0])
	}
	return true
}
