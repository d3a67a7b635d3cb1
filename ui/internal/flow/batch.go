package flow

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/internal/human"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ImportFolder asks for a folder, and goes on as ImportBatch does.
func (f *Flow) ImportFolder() {
	f.edit(nil, func(s *session) {
		f.Pick(pick.Request{Kind: pick.Folder, Title: "Import a folder"}, func(dir string) { showBatch(s, []string{dir}) })
	})
}

// ImportBatch matches files, and the files in folders, to textures by name, shows what would
// become of each, and stages all as one step.
func (f *Flow) ImportBatch(paths ...string) {
	f.edit(nil, func(s *session) {
		if len(paths) > 0 {
			showBatch(s, paths)
		}
	})
}

// batchDialog shows what many files would do to the textures that they are named after.
type batchDialog struct {
	*shell.Prompt
	session *session
	// adjusts says that each texture is its own picture.
	adjusts bool
	form    *form
	choices *batchChoices
	options batchOptions
	// batch is the latest, which may be only listed, and is nil before that.
	batch *folder.Batch
	// sortedFor are the choices for all rows when the table was last sorted.
	sortedFor *importer.Encoding

	table           *batchTable
	row             *rowPanel
	outcome, memory *modal.Line
	// outdated takes the files that are unchanged since their export, or leaves them out again.
	outdated *style.Chip
	// openInstead is shown while no file matches a texture.
	openInstead *modal.Button
}

const batchHeight = 860

type batchOptions struct {
	importer.Encoding
	// rows has what the user has chosen for single rows, by their paths. It is replaced, and never written to.
	rows map[string]folder.RowChoice
}

func (o batchOptions) isSame(other batchOptions) bool {
	return o.Encoding == other.Encoding && maps.Equal(o.rows, other.rows)
}

func showBatch(s *session, paths []string) *batchDialog {
	d := newBatchDialog(s, false)
	d.Subtitle, d.openInstead.OnTapped = nameOfFiles(paths), func() { s.open(PlaceOf(paths), "") }
	if len(paths) > 1 {
		d.openInstead.Text = "Open their folder instead"
	}
	d.list(func(ctx context.Context) (*folder.Batch, error) { return folder.List(ctx, s.game.View(), paths) })
	return d
}

// PlaceOf returns what to open for some dropped files. One place is open at a time, so several stand for their folder.
func PlaceOf(paths []string) string {
	if len(paths) > 1 {
		return filepath.Dir(paths[0])
	}
	return paths[0]
}

func newBatchDialog(s *session, adjusts bool) *batchDialog {
	d := &batchDialog{session: s, adjusts: adjusts, outcome: modal.NewLine(""), memory: modal.NewLine("")}
	d.Prompt = s.NewPrompt("Import by name", "Import", d.stage)
	if adjusts {
		d.Title, d.Confirm.Text = "Adjust", "Adjust"
	} else {
		d.outcome.Set("Comparing each file with the texture that it is named after.", modal.Dim)
	}
	d.openInstead = s.Dialogs.Primary("Open it instead", nil)
	d.Buttons, d.openInstead.Hidden = append(d.Buttons, d.openInstead), true
	agree := d.OnConfirm
	d.OnConfirm = func() {
		if d.openInstead.Visible() {
			d.openInstead.OnTapped()
		} else {
			agree()
		}
	}
	d.form = newForm(s, d.Prompt, &d.options, batchOptions.isSame, d.revise)
	d.table = newBatchTable(s, adjusts, func(path string) folder.RowChoice { return d.options.rows[path] }, d.changeRow, d.showRow)
	d.row = newRowPanel(s, d.form, adjusts, d.setRow, d.takeAlone)
	d.choices = newBatchChoices(s, d.form, adjusts, &d.options.Encoding, d.row.view)
	d.outcome.Cut, d.memory.Alignment = style.CutEnd, fyne.TextAlignTrailing
	tabs := style.Columns(0, container.NewHBox(d.table.tabs), d.memory)
	d.outdated = d.form.button("", func() { d.options.All = !d.options.All })
	d.outdated.On, d.outdated.Hidden = true, true
	list := style.ColumnAround(8, d.table.View, tabs, d.table.View, container.NewBorder(nil, nil, nil, d.outdated, d.outcome))
	d.Body = container.NewBorder(nil, nil, nil, container.NewBorder(d.row.pair, nil, nil, nil, d.choices.View), list)
	d.form.sync()
	d.Width, d.Height, d.OnKey = 1240, batchHeight, d.table.typedKey
	d.WhenClosed(d.table.pictures.stop)
	d.Show()
	return d
}

func (d *batchDialog) list(find func(context.Context) (*folder.Batch, error)) {
	shell.PrepareOrFail(d.Prompt, "Listing", d.failure(), scanned(d.session.game, find), func(batch *folder.Batch) {
		d.batch = batch
		d.choices.listFormats()
		d.revise(false)
	})
}

// failure returns the title for an error.
func (d *batchDialog) failure() string { return "Cannot " + strings.ToLower(d.Confirm.Text) }

// changeRow makes a change to one row as a step, and setRow as a part of one.
func (d *batchDialog) changeRow(path string, change func(*folder.RowChoice)) {
	d.form.do(func() { d.setRow(path, change) })
}

func (d *batchDialog) setRow(path string, change func(*folder.RowChoice)) {
	rows, choice := map[string]folder.RowChoice{}, d.options.rows[path]
	maps.Copy(rows, d.options.rows)
	change(&choice)
	rows[path], d.options.rows = choice, rows
}

func (d *batchDialog) takeAlone(taken *folder.Row) {
	d.form.do(func() {
		for _, row := range d.batch.Rows {
			if row.ID == taken.ID && row.Path != taken.Path {
				d.setRow(row.Path, func(c *folder.RowChoice) { c.LeaveOut = true })
			}
		}
	})
}

// revise follows a choice of the user's. One for a single row leaves the table in its order.
func (d *batchDialog) revise(sliding bool) {
	var pause time.Duration
	if d.form.sync(); sliding {
		pause = restBeforeEncoding
	} else {
		d.table.Refresh()
		d.showRow()
	}
	if d.batch == nil {
		return
	}
	w, earlier, o := d.session.game, d.batch, d.options
	encode := func(ctx context.Context) (*folder.Batch, error) {
		if err := after(ctx, pause); err != nil {
			return nil, err
		}
		return earlier.Revise(ctx, w.View(), o.Encoding, o.rows)
	}
	shell.PrepareOrFail(d.Prompt, "Encoding", d.failure(), encode, func(batch *folder.Batch) {
		sort := d.sortedFor == nil || *d.sortedFor != o.Encoding
		d.batch, d.sortedFor = batch, &o.Encoding
		if batch.Count(folder.Changed) == 0 {
			d.Refuse()
		}
		d.table.show(batch, sort)
		d.sumUp()
		d.showRow()
	})
}

func (d *batchDialog) showRow() {
	if row := d.table.selected(); row != nil {
		d.row.show(row, d.options.rows[row.Path])
	} else {
		d.row.clear()
	}
	d.Refresh()
}

func (d *batchDialog) sumUp() {
	changed, unmatched := d.batch.Count(folder.Changed), d.batch.Count(folder.Unmatched) == len(d.batch.Rows)
	opens := unmatched && slices.ContainsFunc(d.batch.Rows, func(row folder.Row) bool { return d.session.game.Source.Games.NameTexture(row.Path) })
	style.SetVisible(d.openInstead, opens)
	style.SetVisible(d.Confirm, !opens)
	style.SetVisible(d.memory, !unmatched)
	if d.choices.onlyRow(unmatched); unmatched {
		d.Height = 340
	} else {
		d.Height = batchHeight
	}
	grows := func(row folder.Row) bool {
		return row.Status == folder.Changed && row.After.Pixels() > row.Before.Pixels()
	}
	text := d.Confirm.Text + " stages " + human.Count(changed, "texture") + " as one step that can be undone."
	switch {
	case changed == 0 && d.adjusts:
		text = "Nothing changes yet."
	case unmatched:
		text = "No file is named after a texture. To match one yourself, click Choose."
	case changed == 0:
		text = "No file changes a texture, so there is nothing to import."
	case d.options.Size == importer.LargerSize && slices.ContainsFunc(d.batch.Rows, grows):
		text = "Where pictures are enlarged, their textures grow with them. " + text
	}
	outdated, all := d.batch.Outdated(), d.options.All
	if d.outdated.Text = "Skip unchanged exports"; !all {
		d.outdated.Text = "Import those too"
	}
	if outdated > 0 {
		text += " Skipped: " + human.Count(outdated, "file") + " unchanged since the export, where the game now differs."
	}
	style.SetVisible(d.outdated, outdated > 0 || all)
	d.outdated.Refresh()
	d.outcome.Set(text, modal.Dim)
	before, after := d.batch.Memory()
	d.memory.Set("Texture memory: "+human.Bytes(before)+" before, "+human.Bytes(after)+" after", modal.Normal)
}

func (d *batchDialog) stage(*shell.Prompt) {
	s, w, batch := d.session, d.session.game, d.batch
	if d.form.fault != nil {
		d.Remind(shell.Sentence(d.form.fault.Error()))
		return
	}
	shell.Commit(d.Prompt, "Staging", func(context.Context) (none, error) {
		w.StageBatch(batch)
		w.NoteImported(batch)
		return none{}, nil
	}, func(_ none, err error) {
		if !s.ShowError(d.failure(), err) {
			batchStaged(s, batch)
			if batch.Count(folder.Changed) == 1 {
				s.selectTexture(batch.Rows[slices.IndexFunc(batch.Rows, func(row folder.Row) bool { return row.Status == folder.Changed })].ID)
			}
			d.offerHiders(batch)
		}
	})
}

func batchStaged(s *session, batch *folder.Batch) {
	s.changed()
	s.Say("Staged " + human.Count(batch.Count(folder.Changed), "texture"))
}
