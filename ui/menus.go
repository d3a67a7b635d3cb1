package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/games"
	"texsmith/internal/plain"
	"texsmith/ui/internal/browse"
)

// quitKey is never run as a command, since quitting works while a dialog is up.
var quitKey = command{label: "Quit", key: fyne.KeyQ, modifier: ctrl}

// buildMenus makes the main menu, at the start and when the recent games change.
func (w *window) buildMenus() {
	w.entries = nil
	c, on := &w.common, w.commandsFor(w.selected)
	line := fyne.NewMenuItemSeparator
	quit := &fyne.MenuItem{Label: quitKey.label, IsQuit: true, Shortcut: quitKey.shortcut(), Action: w.quit}
	w.menu = fyne.NewMainMenu(
		fyne.NewMenu("File",
			w.entry(&command{label: "Open File…", key: fyne.KeyO, modifier: ctrl, do: w.chooseFile}),
			w.entry(c.openFolder), w.recentMenu(), w.sampleMenu(), w.entry(c.reload), line(),
			w.entry(c.save), line(),
			w.entry(&command{label: "Export Everything…", key: fyne.KeyE, modifier: ctrl | fyne.KeyModifierShift, when: w.isOpen, do: w.exportAll}),
			w.entry(&command{label: "Import a Folder…", key: fyne.KeyI, modifier: ctrl, when: w.isOpen, do: w.flow.ImportFolder}),
			w.entry(&command{label: "Watch a Folder…", when: w.isOpen, do: w.flow.WatchFolder}),
			w.entry(&command{label: "Stop Watching", when: w.flow.Watching, do: w.flow.StopWatching}), line(),
			w.entry(&command{label: "Verify…", when: w.isOpen, do: w.flow.Verify}),
			w.entry(&command{label: "Backups…", when: w.isOpen, do: w.flow.Backups}),
			w.entry(&command{label: "Restore All Originals…", when: w.isWritable, do: w.flow.RestoreAll}), line(),
			w.entry(&command{label: "Close", key: fyne.KeyW, modifier: ctrl, when: w.isOpen, do: w.closeGame}), quit,
		),
		fyne.NewMenu("Edit",
			w.entry(c.undo), w.entry(c.redo),
			w.entry(&command{label: "Discard Unsaved Changes", when: w.hasUnsaved, do: w.flow.DiscardAll}), line(),
			w.entry(&command{label: "Filter", key: fyne.KeyF, modifier: ctrl, when: w.isOpen, do: w.browser.FocusFilter}),
			w.entry(&command{label: "Show Edited Textures", when: w.isOpen, do: func() { w.browser.SetFilter("is:edited") }}), line(),
			w.entry(&command{label: "Choose My Program…", do: w.flow.ChooseEditor}),
		),
		fyne.NewMenu("View", slices.Concat(w.treeViews(), []*fyne.MenuItem{line(), w.entry(c.back), w.thumbnailMenu(), w.entry(c.showDetails), line()},
			w.viewerMenus(), []*fyne.MenuItem{line(), w.themeMenu()})...),
		fyne.NewMenu("Texture",
			w.entry(c.replace), w.entry(c.edit), w.entry(on.restore), line(),
			w.entry(c.export), w.entry(on.exportDDS), w.entry(on.exportCube), line(),
			w.entry(c.previous), w.entry(c.next), w.entry(on.copyName), line(),
			w.entry(on.showStored), w.entry(on.extract), w.entry(on.extractStored),
		),
		fyne.NewMenu("Mod",
			w.entry(&command{label: "Install a Mod…", when: w.isWritable, do: w.flow.ChooseMod}),
			w.entry(&command{label: "Installed Mods…", key: fyne.KeyM, modifier: ctrl | fyne.KeyModifierShift, when: w.isOpen, do: w.flow.Mods}),
			w.entry(&command{label: "Apply Mods Again…", when: w.isWritable, do: w.flow.ReapplyMods}), line(),
			w.entry(&command{label: "Create a Mod…", when: w.isOpen, do: w.flow.CreateMod}),
		),
		fyne.NewMenu("Help", w.entry(c.keys), w.entry(&command{label: "Filter Words", do: w.showFilterHelp}), line(), w.entry(&command{label: "About", do: w.showAbout})),
	)
	w.SetMainMenu(w.menu)
}

// entry returns a main menu's item, which is kept in line with its command.
func (w *window) entry(c *command) *fyne.MenuItem {
	item := w.menuItem(c)
	w.entries = append(w.entries, menuEntry{c, item})
	return item
}

func submenu(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...), Disabled: len(items) == 0}
}

func (w *window) recentMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, game := range w.settings.Recent {
		items = append(items, w.entry(&command{label: plain.Text(game.Path), do: func() { w.open(game.Path, "") }}))
	}
	if len(items) > 0 {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	return submenu("Open Recent", append(items, w.entry(&command{label: "Clear the List", when: func() bool { return len(w.settings.Recent) > 0 }, do: func() {
		w.settings.Recent = nil
		w.recentChanged()
	}}))...)
}

func (w *window) sampleMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, sample := range games.Samples {
		items = append(items, w.entry(&command{label: sample.Title, do: func() { w.openSample(sample.Folder) }}))
	}
	return submenu("Open a Sample", items...)
}

func (w *window) treeViews() (items []*fyne.MenuItem) {
	keys := []fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3}
	for i, label := range []string{"Tree by File", "Each Texture Once", "Archives as Stored"} {
		view := browse.Views[i]
		items = append(items, w.entry(&command{
			label: label, key: keys[i], modifier: ctrl, when: w.isOpen,
			checked: func() bool { return w.browser.View() == view }, do: func() { w.browser.SetView(view) },
		}))
	}
	return items
}

func (w *window) thumbnailMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for i, label := range []string{"Small", "Medium", "Large"} {
		side := browse.ThumbnailSides[i]
		items = append(items, w.entry(&command{
			label: label, checked: func() bool { return w.browser.ThumbnailSide() == side }, do: func() { w.browser.SetThumbnailSide(side) },
		}))
	}
	return submenu("Thumbnail Size", items...)
}

func (w *window) themeMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, choice := range [][2]string{{"system", "As the System"}, {"light", "Light"}, {"dark", "Dark"}} {
		items = append(items, w.entry(&command{label: choice[1], checked: func() bool { return w.settings.Theme == choice[0] }, do: func() {
			w.settings.Theme = choice[0]
			w.applyTheme()
			w.keepSettings()
		}}))
	}
	return submenu("Theme", items...)
}

// viewerMenus has a submenu for each group of the viewer's actions, or the action itself where it is alone.
func (w *window) viewerMenus() (items []*fyne.MenuItem) {
	w.actions = w.viewer.Actions()
	for start, end := 0, 0; start < len(w.actions); start = end {
		var group []*fyne.MenuItem
		for ; end < len(w.actions) && w.actions[end].Group == w.actions[start].Group; end++ {
			i := end
			group = append(group, w.entry(&command{
				label: w.actions[i].Label, key: w.actions[i].Key, do: w.actions[i].Do,
				when: func() bool { return w.actions[i].Enabled }, checked: func() bool { return w.actions[i].Checked },
			}))
		}
		if len(group) == 1 {
			items = append(items, group[0])
		} else {
			items = append(items, submenu(w.actions[start].Group, group...))
		}
	}
	return items
}

// contextMenu lists only what applies to a node.
func (w *window) contextMenu(n *browse.Node) *fyne.Menu {
	on, menu := w.commandsFor(func() *browse.Node { return n }), fyne.NewMenu("")
	if n.ShowsGrid() {
		on.export.label = "Export " + plain.Count(w.browser.Count(n), "Texture") + "…"
	}
	for _, c := range []*command{on.replace, on.edit, on.restore, on.export, on.exportDDS, on.exportCube, on.copyName, on.showStored, on.extract, on.extractStored} {
		if c.key = ""; c.applies() {
			menu.Items = append(menu.Items, w.menuItem(c))
		}
	}
	return menu
}

func (w *window) showContextMenu(n *browse.Node, at fyne.Position) {
	if menu := w.contextMenu(n); len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, w.Canvas(), at)
	}
}
