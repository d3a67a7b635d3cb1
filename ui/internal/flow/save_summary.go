package flow

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// saveSummary shows each texture that a save would change, before and after, and the files that it would write.
type saveSummary struct {
	*shell.Prompt
	session *session
	plan    model.Plan

	edits, files   *modal.Table
	pictures       *rowPictures
	view           *pairView
	sheets         *colouredSheets
	remarks, about *fyne.Container
}

func showSummary(s *session) *saveSummary {
	d := &saveSummary{session: s, view: newPairView(s, "Before", "After"), sheets: newColouredSheets(s), remarks: style.Column(6), about: style.Column(2)}
	d.Prompt = s.NewPrompt("Save "+human.Count(len(s.game.View().Edits), "change"), "Save", func(p *shell.Prompt) {
		s.save(p, func(receipt *store.Receipt) { showReceipt(s, "Saved", receipt) })
	})
	d.edits = s.Dialogs.Table([]modal.Field{
		{Kind: modal.Pictures, Width: modal.PictureSide - 8}, {Kind: modal.Pictures, Width: modal.PictureSide - 4}, {Share: 1, Cut: style.CutFolders},
	}, d.editCells)
	d.files = s.Dialogs.Table([]modal.Field{{Share: 1, Cut: style.CutFolders}, {Title: "Size", Width: 76, Trailing: true}}, d.fileCells)
	d.edits.OnSelected, d.pictures = d.showEdit, newRowPictures(s, modal.PictureSide, d.edits.Refresh)
	list := style.ColumnAround(8, d.edits.View, d.edits.View, d.files.Fitted(3), style.Capped(110, d.remarks))
	fillWith(&d.Dialog, 330, list, style.ColumnAround(4, d.view, d.view, d.about))
	d.Subtitle, d.Width, d.Height = s.game.Source.Root, 1140, 620
	d.OnKey = func(key fyne.KeyName) bool { return d.edits.TypedKey(key) || d.view.TypedKey(key) }
	d.WhenClosed(d.pictures.stop, d.view.stop, d.sheets.slot.Cancel)
	d.Show()
	shell.PrepareOrFail(d.Prompt, "Looking at the files", "Cannot save", func(context.Context) (model.Plan, error) { return s.game.Plan() }, d.fill)
	return d
}

func (d *saveSummary) fill(plan model.Plan) {
	d.plan = plan
	room := "The originals are already backed up."
	if plan.BackupBytes > 0 {
		room = "Backing up the originals will take " + human.Bytes(plan.BackupBytes) + "."
	}
	d.remarks.Objects = slices.Concat(shell.Notes(modal.Warning, plan.Warnings), damageNotes(d.session.game))
	d.remarks.Add(modal.Paragraph(room+" Either every file is written or none is.", modal.Dim))
	d.files.SetRows(len(plan.Files) + len(plan.Tables))
	d.files.SetTitle(0, human.Count(d.files.Rows(), "file")+" to write")
	d.edits.SetRows(len(plan.Edits))
	d.edits.SetTitle(2, human.Count(len(plan.Edits), "change"))
	d.edits.Select(0)
}

func (d *saveSummary) versionsOf(edit model.PlannedEdit) versions {
	w := d.session.game
	t := w.Catalog().ByID(edit.ID)
	if t == nil {
		return versions{}
	}
	return versions{t, [2]loader{func(ctx context.Context) (*surface.Surface, error) { return w.View().Saved(ctx, t) }, presentOf(w, t)}}
}

func (d *saveSummary) editCells(row int) []modal.Cell {
	edit := d.plan.Edits[row]
	v, name := d.versionsOf(edit), edit.ID
	if v.texture != nil {
		name = v.texture.Title()
	}
	pictures := d.pictures.of(rowVersion{id: edit.ID}, v)
	return []modal.Cell{{Picture: pictures[0]}, {Picture: pictures[1]}, {Text: name}}
}

func (d *saveSummary) fileCells(row int) []modal.Cell {
	if row >= len(d.plan.Files) {
		return []modal.Cell{{Text: d.plan.Tables[row-len(d.plan.Files)]}, {Text: "if needed", Color: modal.Dim}}
	}
	return []modal.Cell{{Text: d.plan.Files[row].Name}, {Text: human.Bytes(d.plan.Files[row].Size), Color: modal.Dim}}
}

func (d *saveSummary) showEdit(row int) {
	edit, w := d.plan.Edits[row], d.session.game
	v := d.versionsOf(edit)
	d.view.show(v, [2]string{})
	d.about.Objects = headingOf(w, edit.ID)
	if t := v.texture; t != nil && t.Palette != nil {
		d.sheets.show(w.Catalog().ColouredBy(t), t.Palette.Number, nil)
		d.about.Add(d.sheets)
	} else {
		d.about.Add(modal.Paragraph(describeEdit(edit), modal.Dim))
	}
	d.Refresh()
}

func describeEdit(edit model.PlannedEdit) string {
	text := "A new picture, " + edit.After.String()
	switch {
	case edit.Restore:
		text = "Back to the original"
	case edit.Before != edit.After:
		text = "Becomes " + edit.After.String() + ", and was " + edit.Before.String()
	}
	return text + phraseIf(edit.Copies > 1, fmt.Sprintf(". All %d copies change", edit.Copies)) + "."
}
