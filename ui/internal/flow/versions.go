package flow

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

func whenSaved(at time.Time) string { return at.Local().Format("2 Jan 2006, 15:04") }

func whoseVersion(v history.Version) string {
	switch {
	case v.Picture == nil:
		return "the original"
	case v.Picture.From != "":
		return "from " + v.Picture.From
	}
	return "your edit"
}

// DescribeVersion returns a version's name, and a line about it.
func DescribeVersion(v history.Version) (name, about string) {
	switch {
	case v.Picture == nil:
		name, about = "Original", "The game's own picture"
	case v.Earlier:
		name, about = fmt.Sprint("Before save ", v.Number), shell.Sentence(whoseVersion(v))
	default:
		name, about = fmt.Sprint("Save ", v.Number), whenSaved(v.Time)
	}
	if v.Picture != nil && v.Picture.From != "" && !v.Earlier {
		about = v.Picture.From + ", " + about
	}
	if v.Present {
		name += " (shown)"
	}
	return name, strings.TrimSuffix(about, ".")
}

func versionOf(w *model.Workspace, t *catalog.Texture, v history.Version) loader {
	return func(ctx context.Context) (*surface.Surface, error) { return v.Load(ctx, w.View(), t) }
}

// GoBack stages a texture's return to one of its versions.
func (f *Flow) GoBack(t *catalog.Texture, v history.Version) {
	f.act(func(s *session) { goBack(s, t, v) })
}

func goBack(s *session, t *catalog.Texture, v history.Version) {
	restore(s, t, func(ctx context.Context) error { return s.game.StageVersion(ctx, t, v) })
}

// Versions shows each version of a texture beside the present one, and goes back to the one that the user chooses.
func (f *Flow) Versions(t *catalog.Texture) {
	f.act(func(s *session) {
		list := scanned(s.game, func(context.Context) ([]history.Version, error) { return history.Versions(s.game.View(), t) })
		shell.Wait(s.Shell, "Versions", "Cannot read the history", list, func(all []history.Version) {
			if len(all) == 0 {
				s.Say("No save has changed " + t.Name)
			} else {
				showVersions(s, t, all)
			}
		})
	})
}

func showVersions(s *session, t *catalog.Texture, all []history.Version) {
	view := newPairView(s, "Now", "That version")
	table := s.Dialogs.Table([]modal.Field{{Title: "Version", Width: 130}, {Share: 1}}, func(row int) []modal.Cell {
		name, about := DescribeVersion(all[row])
		return []modal.Cell{{Text: name}, {Text: about, Color: modal.Dim}}
	})
	table.OnSelected = func(row int) {
		view.show(versions{t, [2]loader{presentOf(s.game, t), versionOf(s.game, t, all[row])}}, [2]string{})
	}
	p := s.NewPrompt("Versions", "Go back to it", func(p *shell.Prompt) {
		p.Close()
		goBack(s, t, all[table.Selected()])
	})
	fillWith(&p.Dialog, 320, table.View, view)
	p.Subtitle, p.OnKey = t.Title(), func(key fyne.KeyName) bool { return table.TypedKey(key) || view.TypedKey(key) }
	p.WhenClosed(view.stop)
	table.SetRows(len(all))
	p.Show()
	table.Select(min(slices.IndexFunc(all, func(v history.Version) bool { return v.Present })+1, len(all)-1))
}

// History lists the saves.
func (f *Flow) History() {
	f.act(func(s *session) {
		list := scanned(s.game, func(ctx context.Context) ([]history.Line, error) { return history.List(ctx, s.game.Catalog(), nil) })
		shell.Wait(s.Shell, "History", "Cannot read the history", list, func(saves []history.Line) {
			d := &modal.Dialog{Title: "History of saves", Subtitle: s.game.Source.Title(), Width: 820, Passive: true}
			table := s.Dialogs.Table([]modal.Field{
				{Title: "Save", Width: 44, Trailing: true}, {Title: "Time", Width: 136}, {Title: "What", Share: 1},
				{Title: "Textures", Share: 1, Cut: style.CutEnd}, {Width: 60},
			}, func(row int) []modal.Cell {
				save, state := saves[row], modal.Cell{}
				if save.Undone {
					state = modal.Cell{Text: "undone", Color: modal.Dim}
				}
				return []modal.Cell{
					{Text: fmt.Sprint(save.Number)}, {Text: whenSaved(save.Time), Color: modal.Dim}, {Text: save.Summary},
					{Text: shell.SomeOf(save.Textures), Color: modal.Dim}, state,
				}
			})
			table.SetRows(len(saves))
			hint := modal.Paragraph("Undo takes back the newest save. Texture > Versions takes one texture back to any of its pictures.", modal.Dim)
			if d.Body, d.OnKey = style.Column(10, table.Fitted(14), hint), table.TypedKey; len(saves) == 0 {
				d.Body, d.Width = modal.Paragraph("Nothing has been saved yet.", modal.Normal), 440
			}
			s.Tell(d)
		})
	})
}
