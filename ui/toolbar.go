package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

func (cs *commands) newToolbar() fyne.CanvasObject {
	c, row, brief := &cs.common, style.HBox(2), briefTools{}
	tool := func(text string, icon fyne.Resource, c *command) *style.Chip {
		chip := style.NewChip(text, icon, func() { cs.run(c) })
		cs.syncs = append(cs.syncs, func() {
			style.SetEnabled(chip, c.applies())
			chip.SetOn(c.isChecked())
		})
		return chip
	}
	briefTool := func(text string, icon fyne.Resource, c *command) *style.Chip {
		chip := tool(text, icon, c)
		brief[chip] = text
		return chip
	}
	gap := func() fyne.CanvasObject { return style.Inset(5, 4, widget.NewSeparator()) }
	// A picture that is open alone has other tools in the place of two.
	openFolder, thumbnails := briefTool("Open", theme.FolderOpenIcon(), c.openFolder), tool("Thumbnails", theme.GridIcon(), c.back)
	openFile, wholeFolder := briefTool("Open", theme.FileImageIcon(), c.openFile), tool("Whole folder", theme.GridIcon(), c.wholeFolder)
	openFile.Hidden, wholeFolder.Hidden = true, true
	place := style.NewCaption("")
	cs.syncs = append(cs.syncs, func() {
		if alone, text := cs.isAlone(), cs.display.album.place(); alone != openFile.Visible() || text != place.Text {
			openFolder.Hidden, thumbnails.Hidden, openFile.Hidden, wholeFolder.Hidden, place.Text = alone, alone, !alone, !alone, text
			row.Refresh()
		}
	})
	row.Objects = []fyne.CanvasObject{
		openFolder, openFile, briefTool("Save", theme.DocumentSaveIcon(), c.save), gap(),
		briefTool("Undo", theme.ContentUndoIcon(), c.undo), briefTool("Redo", theme.ContentRedoIcon(), c.redo), gap(),
		tool("Export", theme.DownloadIcon(), c.export), tool("Replace", theme.UploadIcon(), c.replace),
		tool("Adjust", theme.ColorPaletteIcon(), c.adjust), tool("Edit", theme.DocumentCreateIcon(), c.edit),
		layout.NewSpacer(),
		thumbnails, wholeFolder, tool("", theme.NavigateBackIcon(), c.previous), place, tool("", theme.NavigateNextIcon(), c.next), gap(),
		briefTool("Details", theme.InfoIcon(), c.showDetails),
	}
	return style.VBox(0, style.NewBar(style.Inset(6, 4, container.New(brief, row))), widget.NewSeparator())
}

// briefTools are those whose icon is enough, with their texts. As the toolbar's layout, it leaves the texts out of a narrow window.
type briefTools map[*style.Chip]string

func (briefTools) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(0, style.ControlHeight) }

func (b briefTools) Layout(row []fyne.CanvasObject, size fyne.Size) {
	const narrow = 920
	for chip, text := range b {
		if size.Width < narrow {
			text = ""
		}
		chip.SetText(text)
	}
	row[0].Resize(size)
}
