package flow

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/game"
	"texsmith/model/verify"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Verify checks all that is open, and shows the report.
func (f *Flow) Verify() {
	f.act(func(s *session) {
		shell.Wait(s.Shell, "Verifying "+s.game.Source.Title(), "Cannot verify", s.game.Verify, func(report *verify.Report) {
			showReport(s, report)
			f.ShowNotices(s.game)
		})
	})
}

var severityColors = map[game.Severity]fyne.ThemeColorName{game.Damage: modal.Bad, game.Unsupported: modal.Info, game.Unexpected: modal.Warning}

func showReport(s *session, report *verify.Report) {
	var text strings.Builder
	_ = report.WriteText(&text) // a Builder never fails
	save := s.Dialogs.Button("Save the report…", func() {
		request := pick.Request{Title: "Save the report", Name: "texsmith-report.txt", Filters: []pick.Filter{{Name: "Text", Extensions: []string{"txt"}}}}
		s.PickToSave(request, ".txt", func(file string) {
			writeFile(s, "Cannot save the report", file, func(ctx context.Context) error {
				_, err := s.game.Output.WriteFile(ctx, file, report.WriteText)
				return err
			})
		})
	})
	summary := modal.Paragraph(report.Summary(), modal.Normal)
	d := &modal.Dialog{
		Title: "All is sound", Icon: modal.Icon(modal.Good), Body: summary, Width: 540,
		Footer: modal.Row(s.CopyButton(text.String), save),
	}
	if len(report.Findings) > 0 {
		d.Title, d.Icon = "Nothing is damaged, but there are findings", modal.Icon(modal.Info)
		if report.Count(game.Unexpected) > 0 {
			d.Icon = modal.Icon(modal.Warning)
		}
		if report.Count(game.Damage) > 0 {
			d.Title, d.Icon = "There is damage", modal.Icon(modal.Bad)
		}
		const hint = "Select a finding to read all of it. The report holds no pixels, so it can be sent to others."
		detail := style.Column(4, modal.Paragraph(hint, modal.Dim))
		fields := []modal.Field{{Title: "Kind", Width: 84}, {Title: "File", Share: 1}, {Title: "Finding", Share: 2, Cut: style.CutEnd}}
		table := s.Dialogs.Table(fields, func(row int) []modal.Cell {
			finding := report.Findings[row]
			return []modal.Cell{{Text: string(finding.Severity), Color: severityColors[finding.Severity]}, {Text: finding.File}, {Text: finding.Text}}
		})
		table.OnSelected = func(row int) {
			finding := report.Findings[row]
			detail.Objects = []fyne.CanvasObject{modal.Note(finding.String(), severityColors[finding.Severity])}
			d.Refresh()
		}
		table.SetRows(len(report.Findings))
		d.Body, d.Width, d.OnKey = style.Column(10, summary, table.Fitted(13), style.Scroll(58, detail)), 940, table.TypedKey
	}
	s.Tell(d)
}
