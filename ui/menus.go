package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/game/builtin"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// menuRunes bounds a path or a name in a menu, which Fyne would let run out of the window.
const menuRunes = 60

// quitKey is never run as a command, since quitting works while a dialog is up.
var quitKey = command{label: "Quit", key: fyne.KeyQ, modifier: ctrl}

// buildMenus makes the main menu, at the start and when the recent games change.
func (cs *commands) buildMenus() {
	cs.entries, cs.hidden = nil, map[*fyne.MenuItem]bool{}
	c := &cs.common
	line := fyne.NewMenuItemSeparator
	quit := &fyne.MenuItem{Label: quitKey.label, IsQuit: true, Shortcut: quitKey.shortcut(), Action: cs.quit}
	cs.menu = fyne.NewMainMenu(
		fyne.NewMenu("File",
			cs.entry(c.openFile), cs.entry(c.openFolder), cs.entry(c.wholeFolder), cs.recentMenu(), cs.sampleMenu(), cs.entry(c.reload), line(),
			cs.entry(c.save), cs.entry(c.extractDisc), line(),
			cs.entry(&command{label: "Export Everything…", key: fyne.KeyE, modifier: ctrl | fyne.KeyModifierShift, when: cs.hasTree, do: cs.exportAll}),
			cs.entry(&command{label: "Import a Folder…", key: fyne.KeyI, modifier: ctrl, when: cs.hasTree, do: cs.flow.ImportFolder}),
			cs.entry(&command{label: "Watch a Folder…", when: cs.hasTree, do: cs.flow.WatchFolder}),
			cs.entry(&command{label: "Stop Watching", when: cs.flow.Watching, do: cs.flow.StopWatching}), line(),
			cs.entry(&command{label: "Verify…", when: cs.isOpen, do: cs.flow.Verify}),
			cs.entry(&command{label: "Backups…", when: cs.isOpen, do: cs.flow.Backups}),
			cs.entry(&command{label: "Restore All Originals…", when: cs.isWritableGame, do: cs.flow.RestoreAll}), line(),
			cs.entry(&command{label: "Close", key: fyne.KeyW, modifier: ctrl, when: cs.isOpen, do: cs.opener.closeGame}), quit,
		),
		fyne.NewMenu("Edit",
			cs.entry(c.undo), cs.entry(c.redo), cs.entry(&command{label: "History of Saves…", when: cs.isOpen, do: cs.flow.History}),
			cs.entry(&command{label: "Discard Unsaved Changes", when: cs.hasUnsaved, stays: cs.isWritable, do: cs.flow.DiscardAll}), line(),
			cs.entry(c.copy), cs.entry(c.paste), cs.entry(c.pickAll), line(),
			cs.entry(&command{label: "Filter", key: fyne.KeyF, modifier: ctrl, when: cs.hasTree, do: cs.browser.FocusFilter}),
			cs.entry(&command{label: "Find by Picture…", key: fyne.KeyF, modifier: ctrl | fyne.KeyModifierShift, when: cs.hasTree, do: cs.flow.ChooseToFind}),
			cs.entry(&command{label: "End the Search by Picture", when: cs.browser.ShowsLikeness, do: func() { cs.browser.ShowLikeness(nil) }}),
			cs.entry(&command{label: "Show Favourites", when: cs.hasTree, do: func() { cs.browser.SetFilter("is:favorite") }}),
			cs.entry(&command{label: "Show Edited Textures", when: cs.hasTree, do: cs.browser.ShowEdited}), line(),
			cs.entry(&command{label: "Choose My Program…", do: cs.flow.ChooseEditor}), cs.entry(c.association),
		),
		fyne.NewMenu("Browse", append(cs.treeViews(), line(), cs.entry(c.back), cs.thumbnailMenu(), cs.orderMenu())...),
		fyne.NewMenu("View", append(cs.viewerMenus(), line(), cs.entry(c.showDetails), cs.themeMenu())...),
		fyne.NewMenu("Texture",
			cs.entry(c.replace), cs.entry(c.adjust), cs.entry(c.mend), cs.entry(c.edit), cs.entry(c.versions), cs.entry(c.restore), c.palette.menu(cs.entry), line(),
			cs.entry(c.export), cs.entry(c.exportGIF), line(),
			cs.entry(c.compare), cs.entry(c.similar), cs.entry(c.favorite), cs.entry(c.previous), cs.entry(c.next), cs.entry(c.copyName), line(),
			cs.entry(c.showStored), cs.entry(c.extract), cs.entry(c.extractStored),
		),
		fyne.NewMenu("Mod",
			cs.entry(&command{label: "Install a Mod…", when: cs.isWritableGame, do: func() { cs.flow.ChooseMod(pick.OpenFile) }}),
			cs.entry(&command{label: "Install a Mod's Folder…", when: cs.isWritableGame, do: func() { cs.flow.ChooseMod(pick.Folder) }}),
			cs.entry(&command{label: "Installed Mods…", key: fyne.KeyM, modifier: ctrl | fyne.KeyModifierShift, when: cs.hasTree, do: cs.flow.Mods}),
			cs.entry(&command{label: "Apply Mods and Edits Again…", when: cs.isWritableGame, do: cs.flow.ReapplyMods}), line(),
			cs.entry(&command{label: "Create a Mod…", when: cs.hasTree, do: cs.flow.CreateMod}),
			cs.entry(&command{label: "Export the Changed Files…", when: cs.hasTree, do: cs.flow.ExportMod}), line(),
			cs.entry(&command{label: "Compare with a Folder…", when: cs.hasTree, do: func() { cs.flow.ChooseToCompare(pick.Folder, nil, inspect.Selection{}) }}),
			cs.entry(&command{label: "Compare with a File…", when: cs.hasTree, do: cs.compareWithFile}),
		),
		fyne.NewMenu("Help",
			cs.entry(&command{label: "Manual", do: cs.showManual}), cs.entry(c.keys), cs.entry(&command{label: "Filter Words", when: func() bool { return !cs.browser.Alone() }, do: cs.showFilterHelp}), line(),
			cs.entry(&command{label: "About", do: cs.showAbout}),
		),
	)
	cs.showMenus()
}

// showMenus gives the window the entries that are offered, and the menus that have any.
func (cs *commands) showMenus() {
	bar := fyne.NewMainMenu()
	for _, menu := range cs.menu.Items {
		if items := cs.offered(menu); len(items) > 0 {
			bar.Items = append(bar.Items, fyne.NewMenu(menu.Label, items...))
		}
	}
	cs.window.SetMainMenu(bar)
}

func (cs *commands) offered(menu *fyne.Menu) (items []*fyne.MenuItem) {
	apart := false
	for _, item := range menu.Items {
		if item.ChildMenu != nil {
			item = submenu(item.Label, cs.offered(item.ChildMenu)...)
		}
		switch {
		case item.IsSeparator:
			apart = len(items) > 0
		case cs.hidden[item], item.ChildMenu != nil && len(item.ChildMenu.Items) == 0:
		case apart:
			items, apart = append(items, fyne.NewMenuItemSeparator(), item), false
		default:
			items = append(items, item)
		}
	}
	return items
}

// entry returns a main menu's item, which is kept in line with its command.
func (cs *commands) entry(c *command) *fyne.MenuItem {
	item := cs.menuItem(c)
	cs.entries, cs.hidden[item] = append(cs.entries, menuEntry{c, item}), !c.isOffered()
	if c.key != "" && c.modifier != 0 { // so that its key is answered while it is left out
		cs.window.Canvas().AddShortcut(c.shortcut(), func(fyne.Shortcut) { cs.run(c) })
	}
	return item
}

func submenu(label string, items ...*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func (cs *commands) recentMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, game := range cs.settings.Recent {
		items = append(items, cs.entry(&command{label: shell.Brief(game.Path, menuRunes), do: func() { cs.opener.open(game.Path, "") }}))
	}
	if len(items) > 0 {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	return submenu("Open Recent", append(items, cs.entry(&command{label: "Clear the List", when: func() bool { return len(cs.settings.Recent) > 0 }, do: func() {
		cs.settings.Recent = nil
		cs.recentChanged()
	}}))...)
}

func (cs *commands) sampleMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, sample := range builtin.Samples {
		items = append(items, cs.entry(&command{label: sample.Title, do: func() { cs.opener.openSample(sample.Folder) }}))
	}
	return submenu("Open a Sample", items...)
}

func (cs *commands) treeViews() (items []*fyne.MenuItem) {
	keys := []fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4}
	for i, label := range []string{"Tree by File", "Each Texture Once", "By Category", "Archives as Stored"} {
		view := browse.Views[i]
		items = append(items, cs.entry(&command{
			label: label, key: keys[i], modifier: ctrl,
			when: func() bool {
				return cs.browser.HasView(view) && slices.ContainsFunc(browse.Views[1:], cs.browser.HasView)
			},
			checked: func() bool { return cs.browser.View() == view }, do: func() { cs.browser.SetView(view) },
		}))
	}
	return items
}

func (cs *commands) thumbnailMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for i, label := range []string{"Small", "Medium", "Large"} {
		side := browse.ThumbnailSides[i]
		items = append(items, cs.entry(&command{
			label: label, when: cs.hasTree,
			checked: func() bool { return cs.browser.ThumbnailSide() == side }, do: func() { cs.browser.SetThumbnailSide(side) },
		}))
	}
	return submenu("Thumbnail Size", items...)
}

func (cs *commands) orderMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, order := range browse.Orders {
		items = append(items, cs.entry(&command{
			label: order.Title(), when: cs.hasTree,
			checked: func() bool { return cs.browser.Order() == order }, do: func() { cs.browser.SetOrder(order) },
		}))
	}
	return submenu("Sort Thumbnails", items...)
}

func (cs *commands) themeMenu() *fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, choice := range [][2]string{{"system", "As the System"}, {"light", "Light"}, {"dark", "Dark"}} {
		items = append(items, cs.entry(&command{label: choice[1], checked: func() bool { return cs.settings.Theme == choice[0] }, do: func() {
			cs.settings.Theme = choice[0]
			cs.themeChanged()
		}}))
	}
	return submenu("Theme", items...)
}

// viewerMenus has a submenu for each group of the viewer's actions, and then those that stand alone.
// The submenus come first since Fyne cuts one short that would pass the window's foot.
func (cs *commands) viewerMenus() []*fyne.MenuItem {
	cs.actions = cs.display.viewer.Actions()
	var groups []string
	items := map[string][]*fyne.MenuItem{}
	for i, action := range cs.actions {
		if action.Group != "" && items[action.Group] == nil {
			groups = append(groups, action.Group)
		}
		items[action.Group] = append(items[action.Group], cs.entry(&command{
			label: action.Label, key: action.Key, do: action.Do, stays: func() bool { return cs.actions[i].Stays },
			when: func() bool { return cs.actions[i].Enabled }, checked: func() bool { return cs.actions[i].Checked },
		}))
	}
	menu := collect.Map(groups, func(group string) *fyne.MenuItem { return submenu(group, items[group]...) })
	return append(append(menu, fyne.NewMenuItemSeparator()), items[""]...)
}

// contextMenu lists only what applies to a node, and acts on that part of it.
func (cs *commands) contextMenu(n *browse.Node, part inspect.Selection) *fyne.Menu {
	on := cs.commandsFor(func() *browse.Node { return n }, func(*browse.Node) inspect.Selection { return part })
	if n.ShowsGrid() {
		on.export.label = "Export " + human.Count(cs.browser.Count(n), "Texture") + "…"
	}
	if cs.browser.IsPicked(n) {
		on = cs.forMany(on)
	}
	menu := fyne.NewMenu("")
	if cs.browser.IsPicked(n) && cs.hasMany() {
		menu.Items = []*fyne.MenuItem{{Label: human.Count(cs.browser.PickedCount(), "Texture"), Disabled: true}}
	}
	for _, group := range on.groups() {
		apart := len(menu.Items) > 0
		for _, c := range group {
			if c.key = ""; !c.applies() {
				continue
			}
			if apart {
				menu.Items, apart = append(menu.Items, fyne.NewMenuItemSeparator()), false
			}
			menu.Items = append(menu.Items, cs.menuItem(c))
		}
	}
	return menu
}

func (cs *commands) showContextMenu(n *browse.Node, at fyne.Position) {
	cs.popUp(cs.contextMenu(n, cs.display.part(n)), at)
}

// showCanvasMenu is for the face or slice under the pointer, as a drop there would be.
func (cs *commands) showCanvasMenu(at fyne.Position) {
	if n := cs.opener.selected(); n != nil && placeOf(n) == cs.display.inViewer {
		part, _ := cs.display.viewer.SelectionAt(at)
		menu := cs.contextMenu(n, part)
		if name := part.PartName(); name != "" {
			menu.Items = append([]*fyne.MenuItem{{Label: name, Disabled: true}}, menu.Items...)
		}
		cs.popUp(menu, at)
	}
}

func (cs *commands) popUp(menu *fyne.Menu, at fyne.Position) {
	if len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, cs.window.Canvas(), at)
	}
}
