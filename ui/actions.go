package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/ui/internal/browse"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
)

// commonCommands are those that more than the main menu uses.
type commonCommands struct {
	openFile, openFolder, wholeFolder, extractDisc *command
	save, undo, redo, reload, keys, association    *command
	nodeCommands
	pickAll                           *command
	back, previous, next, showDetails *command
}

func (cs *commands) isOpen() bool         { return cs.opener.game != nil }
func (cs *commands) isAlone() bool        { return cs.isOpen() && cs.browser.Alone() }
func (cs *commands) hasTree() bool        { return cs.isOpen() && !cs.browser.Alone() }
func (cs *commands) isWritableGame() bool { return cs.hasTree() && cs.isWritable() }
func (cs *commands) isDisc() bool         { return cs.isOpen() && cs.opener.game.Source.Disc != nil }
func (cs *commands) isWritable() bool {
	return cs.opener.game != nil && cs.opener.game.ReadOnly() == ""
}
func (cs *commands) hasUnsaved() bool {
	return cs.opener.game != nil && len(cs.opener.game.View().Edits) > 0
}

// undoLabels names what Undo and Redo act on, which in the filter box is its text.
func (cs *commands) undoLabels() (undo, redo string) {
	if cs.browser.FilterHasFocus() {
		return "Typing", "Typing"
	}
	return cs.flow.UndoLabels()
}

func (cs *commands) declare() {
	undo := func() string { label, _ := cs.undoLabels(); return label }
	redo := func() string { _, label := cs.undoLabels(); return label }
	on := cs.forMany(cs.commandsFor(cs.opener.target, cs.display.part))
	cs.orFind(on.paste)
	cs.common = commonCommands{
		openFile:     &command{label: "Open File…", key: fyne.KeyO, modifier: ctrl, do: cs.opener.chooseFile},
		wholeFolder:  &command{label: "Open the Whole Folder", when: cs.isAlone, do: cs.display.album.openFolder},
		association:  cs.associationCommand(),
		openFolder:   &command{label: "Open Folder…", key: fyne.KeyO, modifier: ctrl | fyne.KeyModifierShift, do: cs.opener.chooseFolder},
		save:         &command{label: "Save…", key: fyne.KeyS, modifier: ctrl, when: cs.hasUnsaved, explains: true, stays: cs.isWritable, do: cs.flow.Save},
		undo:         &command{label: "Undo", key: fyne.KeyZ, modifier: ctrl, when: func() bool { return undo() != "" }, detail: undo, explains: true, stays: cs.isWritable, do: cs.flow.Undo},
		redo:         &command{label: "Redo", key: fyne.KeyY, modifier: ctrl, when: func() bool { return redo() != "" }, detail: redo, explains: true, stays: cs.isWritable, do: cs.flow.Redo},
		reload:       &command{label: "Read the Files Again", key: fyne.KeyF5, when: cs.isOpen, do: cs.opener.reload},
		extractDisc:  &command{label: "Extract the Disc…", when: cs.isDisc, do: cs.flow.ExtractDisc},
		keys:         &command{label: "Keys", key: fyne.KeyF1, do: cs.showKeys},
		nodeCommands: on,
		pickAll:      &command{label: "Select All", key: fyne.KeyA, modifier: ctrl, when: cs.hasTree, do: cs.browser.PickAll},
		back: &command{
			label: "Back to Thumbnails", key: fyne.KeyEscape, do: cs.browser.Back,
			when: func() bool { return cs.hasTree() && !cs.browser.Selected().ShowsGrid() },
		},
		previous: cs.stepping("Previous Texture", fyne.KeyUp, -1), next: cs.stepping("Next Texture", fyne.KeyDown, 1),
		showDetails: &command{
			label: "Details", key: fyne.KeyD, modifier: ctrl, do: cs.display.toggleDetails,
			when: func() bool { return cs.opener.texture() != nil }, checked: func() bool { return !cs.settings.HideDetails },
		},
	}
	cs.window.Canvas().AddShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyZ, Modifier: ctrl | fyne.KeyModifierShift}, func(fyne.Shortcut) { cs.run(cs.common.redo) })
	cs.buildMenus()
}

// stepping returns a command that steps through the game's textures, or through the folder of a picture that is open alone.
func (cs *commands) stepping(label string, key fyne.KeyName, by int) *command {
	album := cs.display.album
	return &command{
		label: label, key: key, modifier: ctrl, stays: cs.isOpen,
		when: func() bool { return cs.hasTree() || album.fileAfter(by) != "" },
		do: func() {
			if cs.hasTree() {
				cs.browser.Step(by)
			} else {
				album.step(by)
			}
		},
	}
}

// showUnsaved filters for the edited textures or, without a tree, goes on to save.
func (cs *commands) showUnsaved() {
	if cs.hasTree() {
		cs.browser.ShowEdited()
	} else {
		cs.run(cs.common.save)
	}
}

// nodeCommands act on a node: the selected one in the main menu, and the one that was clicked in a context menu.
type nodeCommands struct {
	export, replace, edit, restore, copyName *command
	similar, favorite, versions              *command
	adjust, mend, copy, paste                *command
	exportGIF, compare                       *command
	showStored, extract, extractStored       *command
	palette                                  paletteCommands
}

// groups lists them as a context menu does.
func (on nodeCommands) groups() [][]*command {
	return [][]*command{
		{on.replace, on.adjust, on.mend, on.edit, on.versions, on.restore}, on.palette.all(), {on.copy, on.paste}, {on.compare, on.similar, on.favorite},
		{on.export, on.exportGIF},
		{on.copyName, on.showStored, on.extract, on.extractStored},
	}
}

func (cs *commands) commandsFor(node func() *browse.Node, part func(*browse.Node) inspect.Selection) nodeCommands {
	on := func(label string, key fyne.KeyName, when func(*browse.Node) bool, do func(*browse.Node)) *command {
		return &command{label: label, key: key, modifier: ctrl, when: func() bool { return node() != nil && when(node()) }, do: func() { do(node()) }}
	}
	isTexture := func(n *browse.Node) bool { return n.Texture != nil }
	// These act on a sky while that is shown.
	target := func(n *browse.Node) (*catalog.Texture, inspect.Selection) { return cs.display.target(n, part(n)) }
	whole := func(n *browse.Node) *catalog.Texture { t, _ := target(n); return t }
	isEdited := func(n *browse.Node) bool { return n.Texture != nil && cs.opener.game.View().IsEdited(whole(n)) }
	isCube := func(n *browse.Node) bool { return n.Texture != nil && whole(n).Desc.Kind == surface.Cube }
	isOneOfMany := func(n *browse.Node) bool { return isTexture(n) && cs.hasTree() }
	isInArchive := func(n *browse.Node) bool {
		return n.File != "" && n.Entry == nil && cs.browser.HasView(browse.AsStored)
	}
	isFavorite := func(n *browse.Node) bool { return cs.opener.game.Favorites.All()[n.Texture.ID] }
	favorite := on("Favourite", fyne.KeyB, isOneOfMany, func(n *browse.Node) { cs.flow.SetFavorite(!isFavorite(n), n.Texture) })
	favorite.checked = func() bool { return node() != nil && isTexture(node()) && isFavorite(node()) }
	return nodeCommands{
		favorite: favorite,
		palette:  newPaletteCommands(cs.frame, cs.opener, node, part),
		similar:  on("Find Similar", fyne.KeyL, isOneOfMany, func(n *browse.Node) { cs.flow.FindSimilar(n.Texture) }),
		export:   on("Export…", fyne.KeyE, cs.canExport, func(n *browse.Node) { cs.export(n, part(n)) }),
		exportGIF: on("Export the Animation as a GIF…", "", func(n *browse.Node) bool { return part(n).Animation != nil }, func(n *browse.Node) {
			cs.flow.ExportAnimation(target(n))
		}),
		compare:  on("Compare…", fyne.KeyK, isTexture, func(n *browse.Node) { cs.flow.ChooseToCompare(pick.OpenFile, whole(n), part(n)) }),
		replace:  on("Replace…", fyne.KeyR, isTexture, func(n *browse.Node) { cs.flow.Replace(target(n)) }),
		edit:     on("Edit in My Program", fyne.KeyP, isTexture, func(n *browse.Node) { cs.flow.EditInProgram(cs.display.oneFile(n, part(n))) }),
		adjust:   on("Adjust…", fyne.KeyJ, isTexture, func(n *browse.Node) { cs.flow.Adjust(target(n)) }),
		mend:     on("Mend Seams", "", isCube, func(n *browse.Node) { cs.flow.MendSeams(whole(n)) }),
		copy:     on("Copy Picture", fyne.KeyC, isTexture, func(n *browse.Node) { cs.flow.Copy(target(n)) }),
		paste:    on("Paste Picture…", fyne.KeyV, isTexture, func(n *browse.Node) { cs.flow.Paste(target(n)) }),
		versions: on("Versions…", fyne.KeyH, isTexture, func(n *browse.Node) { cs.flow.Versions(n.Texture) }),
		restore:  on("Restore Original", "", isEdited, func(n *browse.Node) { cs.flow.Restore(whole(n)) }),
		copyName: on("Copy Id", "", isOneOfMany, func(n *browse.Node) {
			fyne.CurrentApp().Clipboard().SetContent(n.Texture.ID)
			cs.flow.Say("Copied " + n.Texture.ID)
		}),
		showStored: on("Show Archive as Stored", "", isInArchive, func(n *browse.Node) {
			cs.browser.ShowStored(n.File)
		}),
		extract: on("Extract Entry…", "", func(n *browse.Node) bool { return n.Entry != nil }, func(n *browse.Node) {
			cs.flow.Extract(n.File, *n.Entry, true)
		}),
		extractStored: on("Extract Entry as Stored…", "", isPacked, func(n *browse.Node) { cs.flow.Extract(n.File, *n.Entry, false) }),
	}
}

// canExport holds a branch back until the scan has found all its textures.
func (cs *commands) canExport(n *browse.Node) bool {
	return n.Texture != nil || n.ShowsGrid() && cs.browser.Catalog().Complete && cs.browser.Count(n) > 0
}

// export writes a texture, or those of a branch that pass the filter.
func (cs *commands) export(n *browse.Node, part inspect.Selection) {
	switch {
	case n.Texture != nil:
		cs.flow.Export(cs.display.target(n, part))
	case cs.browser.Filtering():
		cs.flow.ExportMany(cs.browser.Textures(n), "the filter's result in "+n.Trail(), false)
	case n.IsRoot():
		cs.exportAll()
	default:
		cs.flow.ExportMany(cs.browser.Textures(n), n.Trail(), false)
	}
}

func (cs *commands) compareWithFile() {
	if cs.common.compare.applies() && !cs.hasMany() {
		cs.common.compare.do()
	} else {
		cs.flow.ChooseToCompare(pick.OpenFile, nil, inspect.Selection{})
	}
}

func (cs *commands) exportAll() {
	cs.flow.ExportMany(nil, cs.opener.game.Source.Title(), cs.display.viewer.Selection().Original)
}
