package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/human"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
)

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
