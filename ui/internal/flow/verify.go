package flow

import (
	"context"
	"os"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/game"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
)

// Verify checks all that is open, and shows the report.
func (f *Flow) Verify() {
	f.act(func(w *model.Workspace) {
		wait(f, "Verifying "+w.Title(), "Cannot verify", func(ctx context.Context) (*model.Report, error) {
			if err := scanned(ctx, w); err != nil {
				return nil, err
			}
			return w.Verify(ctx)
		}, f.showReport)
	})
}

var severityColors = map[game.Severity]fyne.ThemeColorName{game.Damage: modal.Bad, game.Unsupported: modal.Dim, game.Unexpected: modal.Warning}

func (f *Flow) showReport(report *model.Report) {
	var text strings.Builder
	_ = report.WriteText(&text) // a Builder never fails
	save := f.dialogs.Button("Save the report…", func() {
		request := pick.Request{Title: "Save the report", Name: "texsmith-report.txt", Filters: []pick.Filter{{Name: "Text", Extensions: []string{"txt"}}}}
		f.pickToSave(request, ".txt", func(file string) {
			f.writeFile("Cannot save the report", file, func(context.Context) error { return os.WriteFile(file, []byte(text.String()), 0o666) })
		})
	})
	summary := modal.Paragraph(report.Summary(), modal.Normal)
	d := &modal.Dialog{
		Title: "All is sound", Icon: modal.Icon(modal.Good), Body: summary, Width: 540,
		Footer: modal.Row(f.copyButton(text.String), save),
	}
	if len(report.Findings) > 0 {
		d.Title, d.Icon = "Nothing is damaged, but there are findings", modal.Icon(modal.Warning)
		if report.Count(game.Damage) > 0 {
			d.Title, d.Icon = "There is damage", modal.Icon(modal.Bad)
		}
		detail := modal.Column(4, modal.Paragraph("Select a finding to read all of it. The report holds no pixels, so it can be sent to others.", modal.Dim))
		table := f.dialogs.Table([]modal.Field{{Title: "Kind", Width: 84}, {Title: "File", Share: 1}, {Title: "Finding", Share: 2, Prose: true}}, func(row int) []modal.Cell {
			finding := report.Findings[row]
			return []modal.Cell{{Text: string(finding.Severity), Color: severityColors[finding.Severity]}, {Text: finding.File}, {Text: finding.Text}}
		})
		table.OnSelected = func(row int) {
			finding := report.Findings[row]
			detail.Objects = []fyne.CanvasObject{modal.Note(finding.String(), severityColors[finding.Severity])}
			d.Refresh()
		}
		table.SetRows(len(report.Findings))
		d.Body, d.Width, d.OnKey = modal.Column(10, summary, table.Fitted(13), modal.Scroll(58, detail)), 940, table.TypedKey
	}
	f.tell(d)
	f.ShowNotices()
}
