package flow

import (
	"fyne.io/fyne/v2"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// askForTexture lets the user find the texture that a file is for.
func askForTexture(s *session, file string, then func(*catalog.Texture)) {
	var found []*catalog.Texture
	table := s.Dialogs.Table([]modal.Field{{Title: "Texture", Share: 1}, {Title: "Size", Width: 130}}, func(row int) []modal.Cell {
		return []modal.Cell{{Text: found[row].ID}, {Text: briefly(found[row].Desc), Color: modal.Dim}}
	})
	p := s.NewPrompt("Choose a texture", "Match", func(p *shell.Prompt) {
		if table.Selected() >= 0 {
			p.Close()
			then(found[table.Selected()])
		}
	})
	filter, problem := s.Dialogs.Entry("Filter, as in the window"), modal.NewLine("")
	filter.OnChanged = func(query string) {
		result, err := s.game.Filters.FindKnown(s.game.Catalog(), query)
		found = result.Textures()
		switch {
		case err != nil:
			problem.Set(shell.Sentence(err.Error()), modal.Bad)
		case len(result.Undecided) > 0:
			problem.Set(human.Count(len(result.Undecided), "texture")+" would have to be read to tell, and are not listed.", modal.Dim)
		default:
			problem.Set(result.WhyNone, modal.Dim)
		}
		table.SetRows(len(found))
		table.Select(0)
		style.SetEnabled(p.Confirm, len(found) > 0)
	}
	filter.OnChanged("")
	filter.Passes = []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown}
	p.Subtitle, p.Body = "for "+file, style.ColumnAround(8, table.View, filter, table.View, problem)
	p.Width, p.Height, p.Focus, p.OnKey = 620, 480, filter, table.TypedKey
	p.Show()
}
