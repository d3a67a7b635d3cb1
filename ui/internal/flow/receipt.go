package flow

import (
	"fmt"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
)

// showReceipt says what was written. then, unless nil, is called when the user has read it.
func (f *Flow) showReceipt(title string, receipt *model.Receipt, then func()) {
	body := modal.Column(10, modal.Paragraph(receiptText(receipt), modal.Normal))
	if len(receipt.Files) > 0 {
		files := f.dialogs.Table([]modal.Field{{Title: "File", Share: 1}, {Title: "Entries", Width: 200}, {Title: "Size", Width: 150, Trailing: true}},
			func(row int) []modal.Cell { return writtenCells(receipt.Files[row]) })
		files.SetRows(len(receipt.Files))
		body.Add(files.Fitted(10))
	}
	body.Objects = append(body.Objects, warningNotes(receipt.Warnings)...)
	d := &modal.Dialog{Title: title, Icon: modal.Icon(modal.Good), Body: body, Width: 700, Passive: len(receipt.Warnings) == 0}
	if then != nil {
		d.OnConfirm = func() {
			d.Close()
			then()
		}
		d.OnCancel = d.OnConfirm
	}
	f.tell(d)
}

func receiptText(receipt *model.Receipt) string {
	if len(receipt.Files) == 0 {
		return "No file of the game had to change."
	}
	text := "Wrote " + plain.Count(len(receipt.Files), "file") + "."
	if len(receipt.Textures) > 0 {
		text = fmt.Sprintf("Changed %s in %s.", someOf(receipt.Textures), plain.Count(len(receipt.Files), "file"))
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

func writtenCells(file model.WrittenFile) []modal.Cell {
	entries := modal.Cell{Text: fmt.Sprintf("%d replaced, %d unchanged", file.Changed, file.Unchanged), Color: modal.Dim}
	switch {
	case file.Original:
		entries = modal.Cell{Text: "the original, byte for byte", Color: modal.Good}
	case file.Changed == 0:
		entries.Text = "brought up to date"
	}
	size := plain.Bytes(file.NewSize)
	if old := plain.Bytes(file.OldSize); old != size {
		size = old + " to " + size
	}
	return []modal.Cell{{Text: file.Name}, entries, {Text: size, Color: modal.Dim}}
}
