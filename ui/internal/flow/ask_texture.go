package flow

import (
	"slices"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// askForTexture lets the user find the texture that a file is for. It starts with the window's filter, and lists the window's selection first.
func askForTexture(s *session, file string, then func(*catalog.Texture)) {
	var found []*catalog.Texture
	var pictures *rowPictures
	browsing, selected := s.browsing(), map[string]bool{}
	for _, t := range browsing.Selected {
		selected[t.ID] = true
	}
	fields := []modal.Field{{Kind: modal.Pictures, Width: modal.PictureSide - 4}, {Title: "Texture", Share: 1, Cut: style.CutFolders}, {Title: "Size", Width: 130}}
	table := s.Dialogs.Table(fields, func(row int) []modal.Cell {
		t := found[row]
		picture := pictures.of(rowVersion{id: t.ID}, versions{t, [2]loader{presentOf(s.game, t)}})[0]
		return []modal.Cell{{Picture: picture}, {Text: t.ID}, {Text: briefly(t.Desc), Color: modal.Dim}}
	})
	pictures = newRowPictures(s, modal.PictureSide, table.Refresh)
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
		others := slices.DeleteFunc(slices.Clone(found), func(t *catalog.Texture) bool { return selected[t.ID] })
		found = append(slices.DeleteFunc(found, func(t *catalog.Texture) bool { return !selected[t.ID] }), others...)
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
	filter.Text, filter.CursorColumn = browsing.Filter, utf8.RuneCountInString(browsing.Filter)
	filter.Passes = []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown}
	p.Subtitle, p.Body = "for "+file, style.ColumnAround(8, table.View, filter, table.View, problem)
	p.Width, p.Height, p.Focus, p.OnKey = 620, 600, filter, table.TypedKey
	p.WhenClosed(pictures.stop)
	p.Show()
	filter.OnChanged(filter.Text)
}
