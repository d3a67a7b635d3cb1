package flow

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/style"
	"texsmith/ui/internal/work"
)

// rowPanel shows the selected row of a batch, and takes the choices for it alone.
type rowPanel struct {
	// view has the controls, and pair the row's pictures.
	view, pair *fyne.Container
	session    *session
	form       *form
	adjusts    bool
	// set changes a row within a step of the form.
	set rowChanger
	// takeAlone leaves out the other rows for this one's texture.
	takeAlone func(*folder.Row)

	row    *folder.Row
	choice folder.RowChoice
	// formats are those that the texture with this id may take.
	formats    []surface.Format
	formatsOf  string
	inspecting *work.Slot

	pictures *rowPictures
	images   [2]*canvas.Image
	texture  *modal.Line
	size     *sizeChoice
	format   *modal.Choice[surface.Format]
	notes    *fyne.Container
}

func newRowPanel(s *session, f *form, adjusts bool, set rowChanger, takeAlone func(*folder.Row)) *rowPanel {
	const side = 128
	p := &rowPanel{session: s, form: f, adjusts: adjusts, set: set, takeAlone: takeAlone, inspecting: s.Runner.NewSlot()}
	p.texture, p.notes = modal.NewLine(""), style.Column(5)
	p.pictures = newRowPictures(s, side, p.showPictures)
	var halves []fyne.CanvasObject
	for i, label := range []string{"Before", "After"} {
		p.images[i] = &canvas.Image{}
		caption := style.NewCaption(label)
		caption.Alignment = fyne.TextAlignCenter
		square := container.NewGridWrap(fyne.NewSquareSize(side), container.NewStack(p.images[i]))
		halves = append(halves, style.Column(0, container.NewCenter(square), caption))
	}
	p.pair = style.Inset(10, 2, style.Columns(8, halves...))
	p.size = newSizeChoice(f, func(size importer.Size) { p.set(p.row.Path, func(c *folder.RowChoice) { c.Size = size }) })
	p.format = modal.NewChoice(s.Dialogs, "Format", func(f surface.Format) { p.choose(func(c *folder.RowChoice) { c.Format = f }) })
	choose := style.NewGroup(style.NewChip("Choose…", nil, p.chooseTexture))
	choose.Hidden = adjusts
	match := container.NewBorder(nil, nil, nil, choose, p.texture)
	p.view = style.Column(6, modal.Labelled(modal.LabelWidth, "Texture", match), p.size.view, p.format.Row, p.notes)
	p.clear()
	return p
}

func (p *rowPanel) choose(change func(*folder.RowChoice)) {
	if p.row != nil {
		p.form.do(func() { p.set(p.row.Path, change) })
	}
}

func (p *rowPanel) chooseTexture() {
	path := p.row.Path
	askForTexture(p.session, p.row.File, func(t *catalog.Texture) {
		p.form.do(func() { p.set(path, func(c *folder.RowChoice) { *c = folder.RowChoice{Texture: t} }) })
	})
}

func (p *rowPanel) clear() {
	p.row = nil
	p.view.Hide()
	p.pair.Hide()
}

func (p *rowPanel) show(row *folder.Row, choice folder.RowChoice) {
	p.row, p.choice = row, choice
	p.view.Show()
	p.pair.Hidden = row.ID == ""
	p.showPictures()
	p.texture.Set(row.ID, modal.Normal)
	if row.ID == "" {
		p.texture.Set("None", modal.Dim)
		p.size.offer(nil, "", "")
	} else {
		sizes := []modal.Option[importer.Size]{option("As for all", importer.Size("")), option("Keep "+row.Before.Dimensions(), importer.KeepSize)}
		if !p.adjusts {
			sizes = append(sizes, option("The image's, or the nearest", importer.NearestSize))
		}
		p.size.offer(append(sizes, scaledSizes...), choice.Size, importer.SizeOf(row.Before))
	}
	p.offerFormats()

	fix := fixer(func(fix importer.Fix) {
		p.choose(func(c *folder.RowChoice) { c.Fix = importer.Fix(fix.Apply(importer.Encoding(c.Fix))) })
	})
	p.notes.Objects = nil
	if row.Reason != "" {
		p.notes.Add(fix.note(reasonOf(row), colorOf(row.Status), importer.FixesFor(row.Cause)))
	}
	if errors.Is(row.Cause, folder.ErrRivals) {
		p.notes.Add(fixButtons(fixButton("Take this one", func() { p.takeAlone(row) })))
	}
	if t := p.session.game.Catalog().ByID(row.ID); t != nil && row.PaletteOffer != nil {
		p.notes.Add(fixButtons(fixButton("Take the palette…", func() { takePalette(p.session, t, row.File, row.PaletteOffer) })))
	}
	p.notes.Objects = append(p.notes.Objects, fix.notes(row.Notes)...)
	if choice != (folder.RowChoice{LeaveOut: choice.LeaveOut}) {
		p.notes.Add(modal.Row(style.NewGroup(style.NewChip("Forget this row's own choices", nil, func() {
			p.choose(func(c *folder.RowChoice) { *c = folder.RowChoice{LeaveOut: c.LeaveOut} })
		}))))
	}
}

func (p *rowPanel) showPictures() {
	if p.row != nil {
		for i, picture := range p.pictures.ofBatchRow(p.row) {
			modal.SetPicture(p.images[i], picture)
		}
	}
}

func (p *rowPanel) offerFormats() {
	w := p.session.game
	if id := p.row.ID; id != p.formatsOf {
		p.formatsOf, p.formats = id, nil
		p.inspecting.Cancel()
		if t := w.Catalog().ByID(id); t != nil {
			work.Latest(p.inspecting, func(ctx context.Context) (*catalog.Details, error) { return w.Catalog().Inspect(ctx, t) }, func(details *catalog.Details, err error) {
				if err == nil && p.row != nil { // the row names any fault
					p.formats = importer.Formats(details.Limits)
					p.offerFormats()
					p.form.prompt.Refresh()
				}
			})
		}
	}
	formats := p.formats
	if len(formats) == 1 && p.choice.Format == 0 && p.row.Status != folder.Refused {
		formats = nil
	}
	if p.choice.Format != 0 && !slices.Contains(formats, p.choice.Format) {
		formats = append(slices.Clip(formats), p.choice.Format)
	}
	p.format.Set(withFormats("As for all", formats), p.choice.Format)
}
