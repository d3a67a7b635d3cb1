package shell

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

var bannerFills = map[fyne.ThemeColorName]fyne.ThemeColorName{
	modal.Info: style.NoteFill, modal.Good: style.NoteFill, modal.Warning: style.WarningFill, modal.Bad: style.ErrorFill,
}

// Banner returns a note that spans the window, with some buttons at its end.
func Banner(text string, color fyne.ThemeColorName, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	note := style.Inset(4, 4, modal.Signed(color, modal.Paragraph(text, modal.Normal)))
	row := container.NewBorder(nil, nil, nil, style.VBox(0, modal.Row(buttons...)), note)
	return style.NewPanel(bannerFills[color], 0, style.Inset(6, 3, row))
}

// note is something to read that needs no answer.
type note struct {
	text  string
	color fyne.ThemeColorName
}

// NoteBar returns the bar with the newest note, which takes no room while there is none.
func (s *Shell) NoteBar() fyne.CanvasObject { return s.noteBar }

// Note adds texts of one colour to the bar. Unlike what Say shows, they stay until the user has put them away.
func (s *Shell) Note(color fyne.ThemeColorName, texts ...string) {
	fresh := collect.Map(texts, func(text string) note { return note{Sentence(text), color} })
	if len(fresh) > 0 {
		s.showNotes(append(fresh, slices.DeleteFunc(s.notes, func(old note) bool { return slices.Contains(fresh, old) })...))
	}
}

// ClearNotes puts them away.
func (s *Shell) ClearNotes() {
	if s.notes != nil {
		s.showNotes(nil)
	}
}

func (s *Shell) showNotes(notes []note) {
	const mostRunes = 300
	if s.notes, s.noteBar.Objects = notes, nil; notes != nil {
		first := style.Shorten(notes[0].text, mostRunes, style.CutEnd)
		all := style.NewChip(fmt.Sprintf("Show all %d…", len(notes)), nil, func() { s.Do(s.listNotes) })
		if len(notes) == 1 {
			all.Text, all.Hidden = "Show all…", first == notes[0].text
		}
		s.noteBar.Objects = []fyne.CanvasObject{
			widget.NewSeparator(), Banner(first, notes[0].color, all, style.NewChip("", theme.CancelIcon(), s.ClearNotes)),
		}
	}
	s.canvas.Content().Refresh()
}

func (s *Shell) listNotes() {
	texts := collect.Map(s.notes, func(n note) string { return n.text })
	body := style.Column(8, firstOf(s.notes, func(n note) fyne.CanvasObject { return modal.Note(n.text, n.color) })...)
	s.ClearNotes()
	s.Tell(&modal.Dialog{
		Title: "Notes", Body: body, Width: 600, Passive: true,
		Footer: modal.Row(s.CopyButton(func() string { return strings.Join(texts, "\n") })),
	})
}

// Notes returns a note for each of the first texts, and one that counts the rest.
func Notes(color fyne.ThemeColorName, texts []string) []fyne.CanvasObject {
	return firstOf(texts, func(text string) fyne.CanvasObject { return modal.Note(Sentence(text), color) })
}

func firstOf[T any](all []T, show func(T) fyne.CanvasObject) []fyne.CanvasObject {
	const most = 20
	objects := collect.Map(all[:min(len(all), most)], show)
	if len(all) > most {
		objects = append(objects, modal.Paragraph("And "+human.Count(len(all)-most, "other")+".", modal.Dim))
	}
	return objects
}
