package flow

import (
	"context"
	"fmt"

	"texsmith/internal/human"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// showReceipt says what was written. then, unless nil, is called when the user has read it.
func showReceipt(s *session, title string, receipt *store.Receipt, then func()) {
	body := style.Column(10, modal.Paragraph(receiptText(receipt), modal.Normal))
	if len(receipt.Files) > 0 {
		files := s.Dialogs.Table([]modal.Field{{Title: "File", Share: 1}, {Title: "Entries", Width: 200}, {Title: "Size", Width: 150, Trailing: true}},
			func(row int) []modal.Cell { return writtenCells(receipt.Files[row]) })
		files.SetRows(len(receipt.Files))
		body.Add(files.Fitted(10))
	}
	body.Objects = append(body.Objects, shell.Notes(modal.Warning, receipt.Warnings)...)
	d := &modal.Dialog{Title: title, Icon: modal.Icon(modal.Good), Body: body, Width: 700, Passive: len(receipt.Warnings) == 0}
	if receipt.Incomplete {
		d.Title, d.Icon = title+", but not every file", modal.Icon(modal.Warning)
	}
	if then != nil {
		d.OnConfirm = func() {
			d.Close()
			then()
		}
		d.OnCancel = d.OnConfirm
	}
	s.Tell(d)
}

func receiptText(receipt *store.Receipt) string {
	if len(receipt.Files) == 0 {
		return "No file of the game had to change."
	}
	text := "Wrote " + human.Count(len(receipt.Files), "file") + "."
	if len(receipt.Textures) > 0 {
		text = fmt.Sprintf("Changed %s in %s.", shell.SomeOf(receipt.Textures), human.Count(len(receipt.Files), "file"))
	}
	unchanged := 0
	for _, file := range receipt.Files {
		unchanged += file.Unchanged
	}
	if unchanged > 0 {
		text += fmt.Sprintf(" Every other entry (%d in all) was read back and is unchanged.", unchanged)
	}
	return text
}

func writtenCells(file store.WrittenFile) []modal.Cell {
	entries := modal.Cell{Text: fmt.Sprintf("%d replaced, %d unchanged", file.Changed, file.Unchanged), Color: modal.Dim}
	switch {
	case file.Original:
		entries = modal.Cell{Text: "the original, byte for byte", Color: modal.Good}
	case file.Changed == 0:
		entries.Text = "brought up to date"
	}
	size := human.Bytes(file.NewSize)
	if old := human.Bytes(file.OldSize); old != size {
		size = old + " to " + size
	}
	return []modal.Cell{{Text: file.Name}, entries, {Text: size, Color: modal.Dim}}
}

const writesAtOnce = "What you asked for writes to the game at once"

// transact commits a call that writes the game at once, after asking about any unsaved edits, and shows its receipt.
func (s *session) transact(p *shell.Prompt, label, success string, write func(context.Context) (*store.Receipt, error)) {
	s.savedFirst(writesAtOnce, func() {
		shell.Commit(p, label, write, func(receipt *store.Receipt, err error) {
			if !s.ShowError("Nothing was changed", err) {
				s.changed()
				showReceipt(s, success, receipt, nil)
			}
		})
	})
}

// writable reports whether the game can be saved to, and says why where it cannot.
func (s *session) writable() bool {
	if reason := s.game.ReadOnly(); reason != "" {
		s.ShowProblem("Nothing can be saved here", reason)
		return false
	}
	return true
}
