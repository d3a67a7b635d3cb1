package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/style"
)

func (cs *commands) hasMany() bool { return cs.isOpen() && cs.browser.PickedCount() > 1 }

// forMany turns the commands for a node to the picked textures, while there are several. The others then do not apply.
func (cs *commands) forMany(on nodeCommands) nodeCommands {
	instead := map[*command]func([]*catalog.Texture){
		on.export:  func(picked []*catalog.Texture) { cs.flow.ExportMany(picked, "the selection", false) },
		on.adjust:  cs.flow.AdjustMany,
		on.restore: cs.flow.RestoreMany,
		on.compare: func(picked []*catalog.Texture) { cs.flow.CompareTextures(picked[0], picked[1]) },
		on.favorite: func(picked []*catalog.Texture) {
			cs.flow.SetFavorite(slices.ContainsFunc(picked, func(t *catalog.Texture) bool { return !cs.opener.game.Favorites.All()[t.ID] }), picked...)
		},
	}
	for _, c := range slices.Concat(on.groups()...) {
		one, many := *c, instead[c]
		c.when = func() bool {
			if cs.hasMany() {
				return many != nil && (c != on.compare || cs.browser.PickedCount() == 2)
			}
			return one.applies()
		}
		c.checked = func() bool { return !cs.hasMany() && one.isChecked() }
		c.do = func() {
			if cs.hasMany() {
				many(cs.browser.Picked())
			} else {
				one.do()
			}
		}
	}
	return on
}

// newPickBar shows how many textures are selected together, and what can be done with them.
func (cs *commands) newPickBar(changed func()) fyne.CanvasObject {
	count := style.NewCaption("")
	count.Color = theme.ColorNameForeground
	c := &cs.common
	tool := func(text string, icon fyne.Resource, c *command) fyne.CanvasObject {
		return style.NewChip(text, icon, func() { cs.run(c) })
	}
	compare := tool("Compare", theme.VisibilityIcon(), c.compare)
	row := style.HBox(2, style.Inset(4, 0, count),
		tool("Export", theme.DownloadIcon(), c.export), tool("Adjust", theme.SettingsIcon(), c.adjust),
		tool("Restore", theme.HistoryIcon(), c.restore), tool("Favourite", browse.StarIcon, c.favorite), compare,
		layout.NewSpacer(), style.NewChip("", theme.CancelIcon(), cs.browser.Unpick))
	bar := style.VBox(0, widget.NewSeparator(), style.NewBar(style.Inset(6, 4, row)))
	bar.Hide()
	cs.syncs = append(cs.syncs, func() {
		text := ""
		if cs.hasMany() {
			text = human.Count(cs.browser.PickedCount(), "texture") + " selected"
		}
		if text != count.Text {
			count.SetText(text)
			style.SetVisible(compare, c.compare.applies())
			style.SetVisible(bar, text != "")
			changed()
		}
	})
	return bar
}
