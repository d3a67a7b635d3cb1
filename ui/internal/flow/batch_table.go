package flow

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
)

// batchTabs are the table's filters. Under the first, for all rows, they are listed in this order too.
var batchTabs = []struct {
	status folder.Status
	label  string
	color  fyne.ThemeColorName
}{
	{"", "All", ""}, {folder.Refused, "Refused", modal.Bad}, {folder.Changed, "Changed", modal.Good},
	{folder.LeftOut, "Left out", modal.Dim}, {folder.Unmatched, "Unmatched", modal.Warning}, {folder.Same, "Same", modal.Dim},
}

func colorOf(status folder.Status) fyne.ThemeColorName {
	for _, tab := range batchTabs {
		if tab.status == status {
			return tab.color
		}
	}
	return modal.Normal
}

// rowChanger applies a change to what is chosen for the row with a path.
type rowChanger func(path string, change func(*folder.RowChoice))

// batchTable lists a batch's rows, each with its texture before and after.
type batchTable struct {
	*modal.Table
	tabs     *style.Segmented
	pictures *rowPictures
	choiceOf func(path string) folder.RowChoice
	change   rowChanger

	batch *folder.Batch
	tab   int
	shown []int // indexes of the batch's rows, which stay the same from one revision to the next
}

func newBatchTable(s *session, adjusts bool, choiceOf func(string) folder.RowChoice, change rowChanger, selected func()) *batchTable {
	t := &batchTable{choiceOf: choiceOf, change: change, batch: &folder.Batch{}}
	first := "File"
	if adjusts {
		first = "Texture"
	}
	t.Table = s.Dialogs.Table([]modal.Field{
		{Kind: modal.Ticks, Width: style.ControlHeight}, {Title: first, Share: 5, Cut: style.CutFolders},
		{Kind: modal.Pictures, Width: modal.PictureSide - 6}, {Title: "Before", Width: 104},
		{Kind: modal.Pictures, Width: modal.PictureSide - 6}, {Title: "After", Share: 5, Cut: style.CutEnd}, {Title: "Result", Width: 76},
	}, t.cells)
	t.pictures = newRowPictures(s, modal.PictureSide, t.Refresh)
	t.OnSelected = func(int) { selected() }
	t.tabs = style.NewSegmented(make([]string, len(batchTabs)), func(tab int) {
		t.tab = tab
		t.show(t.batch, true)
		selected()
	})
	t.show(t.batch, true)
	return t
}

// show takes a batch, and keeps the rows in their places unless it is to sort them.
func (t *batchTable) show(batch *folder.Batch, sort bool) {
	t.batch = batch
	for i, tab := range batchTabs {
		count := len(batch.Rows)
		if i > 0 {
			count = batch.Count(tab.status)
		}
		t.tabs.Chips[i].Text, t.tabs.Chips[i].Hidden = fmt.Sprintf("%s  %d", tab.label, count), count == 0 && i > 0 && i != t.tab
	}
	if !sort && t.shown != nil {
		t.Refresh()
		return
	}
	t.shown = nil
	for i, tab := range batchTabs {
		for at := range batch.Rows {
			if batch.Rows[at].Status == tab.status && (t.tab == 0 || t.tab == i) {
				t.shown = append(t.shown, at)
			}
		}
	}
	t.SetRows(len(t.shown))
	t.Select(0)
}

func (t *batchTable) selected() *folder.Row {
	if at := t.Selected(); at >= 0 {
		return &t.batch.Rows[t.shown[at]]
	}
	return nil
}

func (t *batchTable) cells(at int) []modal.Cell {
	row := &t.batch.Rows[t.shown[at]]
	after := modal.Cell{Text: reasonOf(row), Color: modal.Dim}
	result := modal.Cell{Text: string(row.Status), Color: colorOf(row.Status)}
	if row.Status == folder.Changed {
		after = modal.Cell{Text: briefly(row.After)}
	}
	if row.Status == folder.Changed && slices.ContainsFunc(row.Notes, func(note importer.Note) bool { return note.Kind == importer.Warning && len(note.Fixes) > 0 }) {
		after.Color = modal.Warning
	}
	pictures := t.pictures.ofBatchRow(row)
	return []modal.Cell{
		{Toggle: t.toggle(row), Ticked: !t.choiceOf(row.Path).LeaveOut}, {Text: row.File},
		{Picture: pictures[0]}, {Text: briefly(row.Before), Color: modal.Dim}, {Picture: pictures[1]}, after, result,
	}
}

func (p *rowPictures) ofBatchRow(row *folder.Row) beforeAndAfter {
	t := p.game.Catalog().ByID(row.ID)
	key, v := rowVersion{id: row.ID}, versions{t, [2]loader{presentOf(p.game, t)}}
	if row.Status == folder.Changed {
		key.revision, v.load[1] = row.Revision(), func(context.Context) (*surface.Surface, error) { return row.Picture() }
	}
	return p.of(key, v)
}

// toggle returns what ticks or unticks a row, or nil where it would make no difference.
func (t *batchTable) toggle(row *folder.Row) func() {
	if row == nil || row.Status == folder.Same || row.Status == folder.Unmatched {
		return nil
	}
	return func() { t.change(row.Path, func(c *folder.RowChoice) { c.LeaveOut = !c.LeaveOut }) }
}

func (t *batchTable) typedKey(key fyne.KeyName) bool {
	if toggle := t.toggle(t.selected()); key == fyne.KeySpace && toggle != nil {
		toggle()
		return true
	}
	return t.TypedKey(key)
}

func briefly(d surface.Desc) string {
	if d == (surface.Desc{}) {
		return ""
	}
	return d.Dimensions() + " " + d.Format.String()
}

// reasonOf returns a row's reason without the file's path, for a place that names the file already.
func reasonOf(row *folder.Row) string { return strings.TrimPrefix(row.Reason, row.Path+": ") }
