package flow

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/bcn"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/plain"
	"texsmith/model"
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

// batchTabs are the table's filters. Under the first, for all rows, they are listed in this order too.
var batchTabs = []struct {
	status model.Status
	label  string
	color  fyne.ThemeColorName
}{
	{"", "All", ""}, {model.Refused, "Refused", modal.Bad}, {model.Changed, "Changed", modal.Good},
	{model.Unmatched, "Unmatched", modal.Warning}, {model.Same, "Same", modal.Dim},
}

// batchDialog shows what many files would do to the textures that they are named after.
type batchDialog struct {
	*shell.Prompt
	session  *session
	paths    []string
	encoding model.Encoding
	batch    *model.Batch // nil while it is being encoded

	size   *modal.Choice[model.Size]
	format *modal.Choice[surface.Format]
	tabs   *style.Segmented
	tab    int
	table  *modal.Table
	shown  []batchLine
	detail *fyne.Container
}

// batchLine is a row, and the index of its status among batchTabs.
type batchLine struct {
	*model.BatchRow
	tab int
}

func showBatch(s *session, paths []string) *batchDialog {
	d := &batchDialog{session: s, paths: paths, encoding: model.Encoding{Size: model.KeepSize}, detail: modal.Column(4)}
	d.Prompt = s.NewPrompt("Import by name", "Import", d.stage)
	d.Subtitle = filepath.Base(paths[0])
	if len(paths) > 1 {
		d.Subtitle = plain.Count(len(paths), "file")
	}
	d.tabs = style.NewSegmented(make([]string, len(batchTabs)), d.showTab)
	d.table = s.Dialogs.Table([]modal.Field{{Title: "File", Share: 3}, {Title: "Result", Width: 76}, {Title: "Texture or reason", Share: 4, Prose: true}}, d.cells)
	d.table.OnSelected = d.showDetail
	d.Body = modal.ColumnAround(8, d.table.View, d.newChoices(), container.NewHBox(d.tabs), d.table.View, modal.Scroll(58, d.detail))
	d.Width, d.Height, d.OnKey = 960, 760, d.table.TypedKey
	d.Show()
	d.encode()
	return d
}

func (d *batchDialog) newChoices() fyne.CanvasObject {
	const longestChain = 15
	s, e := d.session.Dialogs, &d.encoding
	d.size = modal.NewChoice(s, "Size", chooser(d, &e.Size))
	d.size.Set([]modal.Option[model.Size]{
		option("Keep, and resample", model.KeepSize), option("Take each image's", model.ImageSize), option("Refuse another size", model.Size("")),
	}, e.Size)
	d.format = modal.NewChoice(s, "Format", chooser(d, &e.Format))
	d.offerFormats()
	mips, counts := modal.NewChoice(s, "Mips", chooser(d, &e.Mips)), []modal.Option[int]{option("Each texture's own", 0)}
	for count := range longestChain {
		counts = append(counts, option(fmt.Sprint(count+1), count+1))
	}
	mips.Set(counts, 0)
	content := modal.NewChoice(s, "Content", chooser(d, &e.Content))
	content.Set([]modal.Option[pixel.Content]{option("Guess for each", pixel.Content(0)), option("Colour", pixel.Color), option("Data", pixel.Data)}, 0)
	quality := modal.NewChoice(s, "Quality", chooser(d, &e.Quality))
	quality.Set(qualityOptions, bcn.Normal)
	return modal.Columns(24, modal.Column(5, d.size.Row, mips.Row), modal.Column(5, quality.Row, content.Row), modal.Column(5, d.format.Row))
}

// chooser returns what stores one of the user's choices, and encodes again.
func chooser[T any](d *batchDialog, field *T) func(T) {
	return func(value T) {
		if !d.Committing() {
			*field = value
			d.Withdraw()
			d.encode()
		}
	}
}

// offerFormats offers those that the game is seen to use. Each texture's own limits are applied to its row.
func (d *batchDialog) offerFormats() {
	var formats []surface.Format
	for _, t := range d.session.game.Catalog().Textures {
		if format := t.Desc.Format; !slices.Contains(formats, format) && pixel.CanEncode(format) && !format.Indexed() {
			formats = append(formats, format)
		}
	}
	slices.Sort(formats)
	options := []modal.Option[surface.Format]{option("Each texture's own", surface.Format(0))}
	for _, format := range formats {
		options = append(options, option(format.String(), format))
	}
	d.format.Set(options, d.encoding.Format)
}

func (d *batchDialog) encode() {
	w, paths, encoding := d.session.game, d.paths, d.encoding
	d.batch = nil
	d.showTab(d.tab)
	shell.Prepare(d.Prompt, "Listing", scanned(w, func(ctx context.Context) (*model.Batch, error) {
		return w.PrepareBatch(ctx, paths, encoding)
	}), func(batch *model.Batch, err error) {
		if err != nil {
			d.Fail("Cannot import", err)
			return
		}
		d.batch = batch
		if batch.Count(model.Changed) == 0 {
			d.Refuse()
		}
		d.offerFormats()
		d.showTab(d.tab)
	})
}

func (d *batchDialog) showTab(chosen int) {
	d.tab, d.shown = chosen, nil
	for tab, each := range batchTabs {
		d.tabs.Chips[tab].Text = each.label
		if d.batch == nil {
			continue
		}
		count := 0
		for i := range d.batch.Rows {
			if row := &d.batch.Rows[i]; tab == 0 || row.Status == each.status {
				count++
				if tab > 0 && (chosen == 0 || chosen == tab) {
					d.shown = append(d.shown, batchLine{row, tab})
				}
			}
		}
		d.tabs.Chips[tab].Text = fmt.Sprintf("%s  %d", each.label, count)
	}
	d.table.SetRows(len(d.shown))
	d.detail.Objects = []fyne.CanvasObject{modal.Paragraph(d.outcome(), modal.Dim)}
	d.Refresh()
}

func (d *batchDialog) outcome() string {
	switch {
	case d.batch == nil:
		return "Comparing each file with the texture that it is named after."
	case len(d.batch.Rows) == 1 && d.batch.Count(model.Unmatched) == 1:
		return "To put a picture into a texture of another name, drop it on that texture's row, thumbnail or canvas."
	case d.batch.Count(model.Changed) == 0:
		return "No file changes a texture, so there is nothing to import."
	}
	return "Import stages " + plain.Count(d.batch.Count(model.Changed), "texture") + " as one step that can be undone. Select a row to read all that is said of it."
}

func (d *batchDialog) cells(row int) []modal.Cell {
	line := d.shown[row]
	note := modal.Cell{Text: line.ID, Color: modal.Dim}
	if line.Reason != "" {
		note.Text = reasonOf(line.BatchRow)
	} else if len(line.Warnings) > 0 {
		note = modal.Cell{Text: line.Warnings[0], Color: modal.Warning}
	}
	return []modal.Cell{{Text: line.File}, {Text: string(line.Status), Color: batchTabs[line.tab].color}, note}
}

func (d *batchDialog) showDetail(row int) {
	line := d.shown[row]
	title := line.File
	if line.ID != "" {
		title += " is for " + line.ID
	}
	d.detail.Objects = []fyne.CanvasObject{modal.Heading(title)}
	if line.Reason != "" {
		d.detail.Add(modal.Note(shell.Sentence(reasonOf(line.BatchRow)), batchTabs[line.tab].color))
	}
	d.detail.Objects = append(d.detail.Objects, shell.WarningNotes(line.Warnings)...)
	d.Refresh()
}

func (d *batchDialog) stage(*shell.Prompt) {
	s, w, batch := d.session, d.session.game, d.batch
	shell.Commit(d.Prompt, "Staging", func(context.Context) (none, error) {
		w.StageBatch(batch)
		return none{}, nil
	}, func(_ none, err error) {
		if !s.ShowError("Cannot import", err) {
			batchStaged(s, batch)
			if batch.Count(model.Changed) == 1 {
				s.selectTexture(batch.Rows[slices.IndexFunc(batch.Rows, func(row model.BatchRow) bool { return row.Status == model.Changed })].ID)
			}
		}
	})
}

func batchStaged(s *session, batch *model.Batch) {
	s.changed()
	s.Say("Staged " + plain.Count(batch.Count(model.Changed), "texture"))
}

// reasonOf returns a row's reason without the file's path, for a place that names the file already.
func reasonOf(row *model.BatchRow) string {
	if _, curable := errors.AsType[*model.SizeError](row.Cause); curable {
		return row.Reason + "; under Size, choose to resample the image or to take its size"
	}
	return strings.TrimPrefix(row.Reason, row.Path+": ")
}
