package flow

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/mods"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ChooseToCompare asks for another copy of the game or a mod, as a file or a folder, and shows what differs.
// A picture is compared with the texture t, which may be nil.
func (f *Flow) ChooseToCompare(kind pick.Kind, t *catalog.Texture, selection inspect.Selection) {
	f.act(func(s *session) {
		filter := pick.Filter{Name: "Mods and disc images", Extensions: append([]string{".iso"}, filetype.ModExtensions()...)}
		if pictures, _ := filetype.Extensions(); t != nil {
			filter = pick.Filter{Name: "Pictures, mods and disc images", Extensions: append(pictures, filter.Extensions...)}
		}
		s.Pick(pick.Request{Kind: kind, Title: "Choose what to compare with", Filters: []pick.Filter{filter, {Name: "All files"}}}, func(path string) {
			switch {
			case kind == pick.Folder || filetype.ByName(path) == "":
				showComparison(s, path)
			case t == nil:
				s.ShowProblem("This is one picture", "Select the texture to compare it with first.")
			default:
				compareWithPicture(s, t, selection, path)
			}
		})
	})
}

// compareDialog lists the textures that differ, and stages those that the user takes.
type compareDialog struct {
	*shell.Prompt
	session *session
	result  *mods.Comparison
	taken   map[string]bool
	// revision counts the results, which differ with the ticked parts.
	revision int

	parts         *partList
	table         *modal.Table
	pictures      *rowPictures
	view          *pairView
	about, detail *fyne.Container
	one, all      *modal.Button
}

func showComparison(s *session, path string) {
	d := &compareDialog{
		session: s, result: &mods.Comparison{}, taken: map[string]bool{},
		view: newPairView(s, "Here", "There"), about: style.Column(4), detail: style.Column(4),
	}
	d.Prompt = s.NewPrompt("Compare with "+filepath.Base(path), "Close", (*shell.Prompt).Close)
	d.one = s.Dialogs.Button("Take this one", func() { d.take(d.result.Rows[d.table.Selected():][:1]) })
	d.all = s.Dialogs.Button("Take all", func() { d.take(d.result.Rows) })
	d.Subtitle, d.Buttons, d.OnConfirm = path, []*modal.Button{d.all, d.one, d.Confirm}, d.Close
	d.Confirm.OnTapped = d.Close
	d.table = s.Dialogs.Table([]modal.Field{
		{Kind: modal.Pictures, Width: modal.PictureSide - 8}, {Kind: modal.Pictures, Width: modal.PictureSide - 4}, {Title: "Texture", Share: 1}, {Width: 84},
	}, d.cells)
	d.table.OnSelected = d.showRow
	d.pictures = newRowPictures(s, modal.PictureSide, d.table.Refresh)
	compare := func() {
		parts := d.parts.ticked
		task := scanned(s.game, func(ctx context.Context) (*mods.Comparison, error) {
			return s.game.Mods().Compare(ctx, path, "", parts...)
		})
		shell.PrepareOrFail(d.Prompt, "Comparing", "Cannot compare", task, d.fill)
	}
	d.parts = newPartList(s, d.Prompt, compare)
	list := style.ColumnAround(8, d.table.View, d.parts.View, style.Capped(150, d.about), d.table.View)
	fillWith(&d.Dialog, 380, list, style.ColumnAround(4, d.view, d.view, style.Scroll(48, d.detail)))
	d.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyT && !d.one.Disabled() {
			d.one.OnTapped()
		}
		return key == fyne.KeyT || d.parts.TypedKey(key) || d.table.TypedKey(key) || d.view.TypedKey(key)
	}
	d.WhenClosed(d.pictures.stop, d.view.stop)
	d.offer()
	d.Show()
	compare()
}

func (d *compareDialog) fill(result *mods.Comparison) {
	d.result, d.about.Objects, d.detail.Objects = result, nil, nil
	clear(d.taken)
	d.revision++
	d.parts.show(result.Parts)
	summary := map[int]string{0: "No texture differs", 1: "1 texture differs"}[len(result.Rows)]
	if summary == "" {
		summary = fmt.Sprintf("%d textures differ", len(result.Rows))
	}
	d.about.Add(modal.Heading(summary))
	if result.IsMod {
		d.about.Add(modal.Paragraph("It is a mod, so what it leaves alone is no difference.", modal.Dim))
	}
	if len(d.session.game.View().Edits) > 0 {
		d.about.Add(modal.Paragraph("Your unsaved edits are not compared.", modal.Dim))
	}
	if count := len(result.OtherChanges); count > 0 {
		d.about.Add(modal.Paragraph("Besides textures, there are differences in "+human.Count(count, "place")+":", modal.Dim))
		d.about.Objects = append(d.about.Objects, shell.Notes(modal.Info, result.OtherChanges)...)
	}
	d.table.SetRows(len(result.Rows))
	if d.table.Select(0); len(result.Rows) == 0 {
		d.view.show(versions{}, [2]string{"No picture", "No picture"})
	}
	d.offer()
}

func (d *compareDialog) versionsOf(row mods.Difference) versions {
	v := versions{texture: row.Texture, load: [2]loader{1: func(context.Context) (*surface.Surface, error) { return row.Surface() }}}
	if row.Status != mods.DiffOnlyThere {
		v.load[0] = presentOf(d.session.game, row.Texture)
	}
	return v
}

func (d *compareDialog) cells(at int) []modal.Cell {
	row := d.result.Rows[at]
	status := map[mods.DiffStatus]modal.Cell{
		mods.DiffChanged: {Text: "changed", Color: modal.Dim}, mods.DiffOnlyHere: {Text: "only here", Color: modal.Warning},
		mods.DiffOnlyThere: {Text: "only there", Color: modal.Warning},
	}[row.Status]
	switch {
	case row.Problem != "":
		status = modal.Cell{Text: "unreadable", Color: modal.Bad}
	case d.taken[row.ID]:
		status = modal.Cell{Text: "taken", Color: modal.Good}
	}
	pictures := d.pictures.of(rowVersion{row.ID, fmt.Sprint(status.Text, d.revision)}, d.versionsOf(row))
	return []modal.Cell{{Picture: pictures[0]}, {Picture: pictures[1]}, {Text: row.ID}, status}
}

func (d *compareDialog) showRow(at int) {
	row := d.result.Rows[at]
	d.view.show(d.versionsOf(row), [2]string{"This game has no such texture", "The other has no such texture"})
	d.detail.Objects = headingOf(d.session.game, row.ID)
	switch {
	case row.Status != mods.DiffChanged:
		d.detail.Add(modal.Paragraph("A texture can be replaced, but not added or removed.", modal.Dim))
	case d.taken[row.ID]:
		d.detail.Add(modal.Paragraph("It is an unsaved edit now: save to keep it, or undo it.", modal.Dim))
	}
	d.offer()
	d.Refresh()
}

func (d *compareDialog) canTake(row mods.Difference) bool {
	return row.Status == mods.DiffChanged && row.Problem == "" && !d.taken[row.ID]
}

func (d *compareDialog) offer() {
	at := d.table.Selected()
	style.SetEnabled(d.one, at >= 0 && d.canTake(d.result.Rows[at]))
	style.SetEnabled(d.all, slices.ContainsFunc(d.result.Rows, d.canTake))
}

func (d *compareDialog) take(rows []mods.Difference) {
	s := d.session
	rows = slices.DeleteFunc(slices.Clone(rows), func(row mods.Difference) bool { return !d.canTake(row) })
	d.one.Disable()
	d.all.Disable()
	result := d.result
	shell.Change(s.Shell, "Taking", func(ctx context.Context) (none, error) { return none{}, s.game.Take(ctx, result, rows...) }, func(_ none, err error) {
		if !s.ShowError("Nothing was taken", err) {
			for _, row := range rows {
				d.taken[row.ID] = true
			}
			s.changed()
		}
		if d.IsOpen() && d.table.Selected() >= 0 {
			d.table.Refresh()
			d.showRow(d.table.Selected())
		}
	})
}
