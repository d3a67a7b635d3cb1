package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"texsmith"
	"texsmith/internal/notices"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

func (f *frame) showAbout() {
	app := texsmith.App()
	var titles []string
	for _, g := range f.games {
		titles = append(titles, g.Title())
	}
	logo := &canvas.Image{Resource: appIcon, FillMode: canvas.ImageFillContain}
	logo.SetMinSize(fyne.NewSquareSize(72))
	body := style.Beside(88, style.VBox(0, style.HBox(0, logo)), style.Column(8,
		modal.Heading(app.Name+" "+app.Version),
		modal.Paragraph("Views and replaces the textures of "+shell.SomeOf(titles)+".", modal.Normal),
		modal.Paragraph("A game's own formats are checked against their published descriptions and made-up samples. No replacement in those has yet been tried in the game, "+
			"so a report from File > Verify on a real one is welcome.", modal.Dim),
	))
	licences := f.flow.Dialogs.Button("Licences…", func() { showNotices(f.flow.Shell, notices.All()) })
	f.flow.Do(func() {
		f.flow.Tell(&modal.Dialog{Title: "About " + app.Name, Width: 500, Body: body, Buttons: []*modal.Button{licences}, Passive: true})
	})
}

func showNotices(s *shell.Shell, all []notices.Notice) {
	dialog := &modal.Dialog{Title: "Licences", Passive: true}
	if len(all) == 0 {
		dialog.Body = modal.Paragraph("This copy was built from location without the notices of its modules and fonts. “make build” gathers them, and both packages have them.", modal.Normal)
		s.Tell(dialog)
		return
	}
	terms := &widget.Label{Wrapping: fyne.TextWrapWord}
	page := container.NewVScroll(terms)
	names := s.Dialogs.Table([]modal.Field{{Title: "Module or font", Share: 1}}, func(row int) []modal.Cell { return []modal.Cell{{Text: all[row].Name}} })
	names.OnSelected = func(row int) {
		terms.SetText(all[row].Text)
		page.ScrollToTop()
	}
	names.SetRows(len(all))
	both := container.NewHSplit(names.View, page)
	both.Offset = 0.36
	dialog.Body = style.ColumnAround(8, both, modal.Paragraph(notices.Preface(), modal.Dim), both)
	dialog.Width, dialog.Height, dialog.OnKey = 980, 600, names.TypedKey
	s.Tell(dialog)
	names.Select(0) // once it has a size, or it would scroll past that row
}
