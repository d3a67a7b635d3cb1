package flow

import (
	"context"
	"maps"
	"slices"
	"strings"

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
	choices *batchChoices
	// own has what the user has chosen for single rows, by their paths.
	own map[string]folder.RowChoice
	// batch is the latest, which may be only listed, and is nil before that.
	batch *folder.Batch

	table           *batchTable
	row             *rowPanel
	outcome, memory *modal.Line
	// outdated takes the files that are unchanged since their export, or leaves them out again.
	outdated *style.Chip
}

func showBatch(s *session, paths []string) *batchDialog {
	d := newBatchDialog(s, false)
	d.Subtitle = nameOfFiles(paths)
	d.list(func(ctx context.Context) (*folder.Batch, error) { return folder.List(ctx, s.game.View(), paths) })
	return d
}

func newBatchDialog(s *session, adjusts bool) *batchDialog {
	d := &batchDialog{session: s, adjusts: adjusts, own: map[string]folder.RowChoice{}, outcome: modal.NewLine(""), memory: modal.NewLine("")}
	d.Prompt = s.NewPrompt("Import by name", "Import", d.stage)
	if adjusts {
		d.Title, d.Confirm.Text = "Adjust", "Adjust"
	} else {
		d.outcome.Set("Comparing each file with the texture that it is named after.", modal.Dim)
	}
	d.choices = newBatchChoices(s, adjusts, func() { d.revise(true) })
	d.table = newBatchTable(s, adjusts, d.own, d.changeRow, d.showRow)
	d.row = newRowPanel(s, adjusts, d.changeRow, d.takeAlone)
	d.outcome.Cut, d.memory.Alignment = style.CutEnd, fyne.TextAlignTrailing
	middle := container.NewBorder(nil, nil, nil, d.row.view, d.table.View)
	tabs := style.Columns(0, container.NewHBox(d.table.tabs), d.memory)
	d.outdated = style.NewChip("", nil, func() {
		d.choices.encoding.All = !d.choices.encoding.All
		d.revise(true)
	})
	d.outdated.On, d.outdated.Hidden = true, true
	d.Body = style.ColumnAround(8, middle, d.choices.view, tabs, middle, container.NewBorder(nil, nil, nil, d.outdated, d.outcome))
	d.Width, d.Height, d.OnKey = 1240, 860, d.table.typedKey
	d.WhenClosed(d.table.pictures.stop)
	d.Show()
	return d
}

func (d *batchDialog) list(find func(context.Context) (*folder.Batch, error)) {
	type listing struct {
		batch *folder.Batch
		size  importer.Size
	}
	w := d.session.game
	list := scanned(w, func(ctx context.Context) (l listing, err error) {
		if l.batch, err = find(ctx); err == nil && !d.adjusts {
			l.size = l.batch.ProposedSize(ctx)
		}
		return l, err
	})
	shell.PrepareOrFail(d.Prompt, "Listing", d.failure(), list, func(l listing) {
		d.batch = l.batch
		d.choices.propose(l.size)
		d.encode(true)
	})
}

// failure returns the title for an error.
func (d *batchDialog) failure() string { return "Cannot " + strings.ToLower(d.Confirm.Text) }

func (d *batchDialog) changeRow(path string, change func(*folder.RowChoice)) {
	if !d.Committing() {
		choice := d.own[path]
		change(&choice)
		d.own[path] = choice
		d.table.Refresh()
		d.showRow()
		d.revise(false)
	}
}

func (d *batchDialog) takeAlone(taken *folder.Row) {
	for _, row := range d.batch.Rows {
		if row.ID == taken.ID && row.Path != taken.Path {
			d.changeRow(row.Path, func(c *folder.RowChoice) { c.LeaveOut = true })
		}
	}
}

// revise follows a choice of the user's. One for a single row leaves the table in its order.
func (d *batchDialog) revise(sort bool) {
	d.Refresh()
	if !d.Committing() {
		d.Withdraw()
		if d.batch != nil {
			d.encode(sort)
		}
	}
}

func (d *batchDialog) encode(sort bool) {
	w, earlier, encoding, own := d.session.game, d.batch, d.choices.encoding, maps.Clone(d.own)
	encode := func(ctx context.Context) (*folder.Batch, error) {
		return earlier.Revise(ctx, w.View(), encoding, own)
	}
	shell.PrepareOrFail(d.Prompt, "Encoding", d.failure(), encode, func(batch *folder.Batch) {
		d.batch = batch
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
		d.row.show(row, d.own[row.Path])
	} else {
		d.row.clear()
	}
	d.Refresh()
}

func (d *batchDialog) sumUp() {
	changed := d.batch.Count(folder.Changed)
	text := d.Confirm.Text + " stages " + human.Count(changed, "texture") + " as one step that can be undone."
	switch {
	case changed == 0 && d.adjusts:
		text = "Nothing changes yet. Choose a size, a format, the mips or a turn."
	case changed == 0:
		text = "No file changes a texture, so there is nothing to import."
	case d.choices.proposed:
		text = "Most pictures are enlarged, so their textures grow with them. " + text
	}
	outdated, all := d.batch.Outdated(), d.choices.encoding.All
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
