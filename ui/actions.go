package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/codec/picture"
	"texsmith/ui/internal/browse"
)

// commonCommands are those that more than the main menu uses.
type commonCommands struct {
	openFolder, save, undo, redo, reload, keys *command
	export, replace, edit                      *command
	back, previous, next, showDetails          *command
}

func (w *window) isOpen() bool     { return w.game != nil }
func (w *window) isWritable() bool { return w.game != nil && w.game.ReadOnly() == "" }
func (w *window) hasUnsaved() bool { return w.game != nil && len(w.game.Unsaved()) > 0 }

func (w *window) undoLabels() (undo, redo string) {
	if w.game == nil {
		return "", ""
	}
	return w.game.UndoLabels()
}

func (w *window) declareCommands() {
	undo := func() string { label, _ := w.undoLabels(); return label }
	redo := func() string { _, label := w.undoLabels(); return label }
	on := w.commandsFor(w.selected)
	w.common = commonCommands{
		openFolder: &command{label: "Open Folder…", key: fyne.KeyO, modifier: ctrl | fyne.KeyModifierShift, do: w.chooseFolder},
		save:       &command{label: "Save…", key: fyne.KeyS, modifier: ctrl, when: w.hasUnsaved, early: true, do: w.flow.Save},
		undo:       &command{label: "Undo", key: fyne.KeyZ, modifier: ctrl, when: func() bool { return undo() != "" }, detail: undo, early: true, do: w.flow.Undo},
		redo:       &command{label: "Redo", key: fyne.KeyY, modifier: ctrl, when: func() bool { return redo() != "" }, detail: redo, early: true, do: w.flow.Redo},
		reload:     &command{label: "Read the Files Again", key: fyne.KeyF5, when: w.isOpen, do: w.reload},
		keys:       &command{label: "Keys", key: fyne.KeyF1, do: w.showKeys},
		export:     on.export, replace: on.replace, edit: on.edit,
		back: &command{
			label: "Back to Thumbnails", key: fyne.KeyEscape, do: w.browser.Back,
			when: func() bool { return w.isOpen() && !w.browser.Selected().ShowsGrid() },
		},
		previous: &command{label: "Previous Texture", key: fyne.KeyUp, modifier: ctrl, when: w.isOpen, do: func() { w.browser.Step(-1) }},
		next:     &command{label: "Next Texture", key: fyne.KeyDown, modifier: ctrl, when: w.isOpen, do: func() { w.browser.Step(1) }},
		showDetails: &command{
			label: "Details", key: fyne.KeyD, modifier: ctrl, do: w.toggleDetails,
			when: func() bool { return w.texture() != nil }, checked: func() bool { return !w.settings.HideDetails },
		},
	}
	w.Canvas().AddShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyZ, Modifier: ctrl | fyne.KeyModifierShift}, func(fyne.Shortcut) { w.run(w.common.redo) })
	w.buildMenus()
}

func (w *window) reload() {
	w.game.lastFault = ""
	w.scan()
}

func (w *window) toggleDetails() {
	w.settings.HideDetails = !w.settings.HideDetails
	w.panes.showRight(!w.settings.HideDetails)
}

// nodeCommands act on a node: the selected one in the main menu, and the one that was clicked in a context menu.
type nodeCommands struct {
	export, replace, edit, restore, copyName *command
	exportDDS, exportCube                    *command
	showStored, extract, extractStored       *command
}

func (w *window) commandsFor(node func() *browse.Node) nodeCommands {
	on := func(label string, key fyne.KeyName, when func(*browse.Node) bool, do func(*browse.Node)) *command {
		return &command{label: label, key: key, modifier: ctrl, when: func() bool { return node() != nil && when(node()) }, do: func() { do(node()) }}
	}
	isTexture := func(n *browse.Node) bool { return n.Texture != nil }
	isEdited := func(n *browse.Node) bool {
		if n.Texture == nil {
			return false
		}
		_, _, staged := w.game.Staged(n.Texture.ID)
		return staged || n.Texture.Modified
	}
	return nodeCommands{
		export:    on("Export…", fyne.KeyE, w.canExport, w.export),
		exportDDS: on("Export as DDS…", "", isTexture, func(n *browse.Node) { w.flow.ExportAs(n.Texture, w.part(n), "dds") }),
		exportCube: on("Export as .cube…", "", func(n *browse.Node) bool { return n.Texture != nil && picture.FitsCubeFile(n.Texture.Desc) }, func(n *browse.Node) {
			w.flow.ExportAs(n.Texture, w.part(n), "cube")
		}),
		replace: on("Replace…", fyne.KeyR, isTexture, func(n *browse.Node) { w.flow.Replace(n.Texture, w.part(n)) }),
		edit:    on("Edit in My Program", fyne.KeyP, isTexture, func(n *browse.Node) { w.flow.EditInProgram(n.Texture, w.part(n)) }),
		restore: on("Restore Original", "", isEdited, func(n *browse.Node) { w.flow.Restore(n.Texture) }),
		copyName: on("Copy Id", "", isTexture, func(n *browse.Node) {
			w.app.Clipboard().SetContent(n.Texture.ID)
		}),
		showStored: on("Show Archive as Stored", "", func(n *browse.Node) bool { return n.File != "" && n.Entry == nil }, func(n *browse.Node) {
			w.browser.ShowStored(n.File)
		}),
		extract: on("Extract Entry…", "", func(n *browse.Node) bool { return n.Entry != nil }, func(n *browse.Node) {
			w.flow.Extract(n.File, *n.Entry, true)
		}),
		extractStored: on("Extract Entry as Stored…", "", isPacked, func(n *browse.Node) { w.flow.Extract(n.File, *n.Entry, false) }),
	}
}

// canExport holds a branch back until the scan has found all its textures.
func (w *window) canExport(n *browse.Node) bool {
	return n.Texture != nil || n.ShowsGrid() && w.browser.Catalog().Complete && w.browser.Count(n) > 0
}

// export writes a texture, or those of a branch that pass the filter.
func (w *window) export(n *browse.Node) {
	switch {
	case n.Texture != nil:
		w.flow.Export(n.Texture, w.part(n))
	case w.browser.Filtering():
		w.flow.ExportMany(w.browser.Textures(n), "the filter's result in "+n.Trail())
	case n.IsRoot():
		w.exportAll()
	default:
		w.flow.ExportMany(w.browser.Textures(n), n.Trail())
	}
}

func (w *window) exportAll() { w.flow.ExportMany(nil, w.game.Title()) }
