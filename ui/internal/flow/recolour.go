package flow

import (
	"context"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"texsmith/codec/palette"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// colourSource is a file that a recolouring starts from. The zero one is none.
type colourSource struct {
	name string
	read func() (palette.File, error)
}

// recolourDialog shows a sheet, and the others that share its palettes, while the user changes those.
type recolourDialog struct {
	*shell.Prompt
	session *session
	texture *catalog.Texture
	viewer  *inspect.Viewer
	side    *fyne.Container
	// wantsCopy gives the focus to the list of the palettes to copy from.
	wantsCopy bool

	recolourMaterial
	// work and form are nil until the sheet has been read.
	work   *recolouring
	form   *recolourForm
	shared *colouredSheets
}

type recolourMaterial struct {
	sheet    *surface.Surface
	palettes *inspect.Palettes
	company  *inspect.Company
	sheets   []*catalog.Texture
	file     palette.File
}

func showRecolour(s *session, t *catalog.Texture, selection inspect.Selection, from colourSource) *recolourDialog {
	const sideWidth = 310
	d := &recolourDialog{session: s, texture: t, viewer: inspect.NewViewer(s.Runner), side: style.Column(6), shared: newColouredSheets(s)}
	d.Prompt = s.NewPrompt("Recolour "+t.Name, "Recolour", d.stage)
	if from.read != nil {
		d.Subtitle = "with " + from.name
	}
	side := container.NewVScroll(container.NewBorder(nil, nil, style.Inset(5, 0, style.Column(0)), nil, d.side))
	side.SetMinSize(fyne.NewSize(sideWidth, 0))
	d.Body, d.Width, d.Height, d.OnKey = container.NewBorder(nil, nil, nil, side, d.viewer), 1400, 900, d.viewer.TypedKey
	d.WhenClosed(func() {
		d.viewer.OnChanged = nil
		d.viewer.Clear()
		d.shared.slot.Cancel()
	})
	d.Show()
	w := s.game
	read := scanned(w, func(ctx context.Context) (recolourMaterial, error) {
		return readRecolourMaterial(ctx, w, t, selection.Look.Palette, from)
	})
	shell.PrepareOrFail(d.Prompt, "Reading", "Cannot recolour "+t.Name, read, func(m recolourMaterial) {
		d.recolourMaterial = m
		d.begin(selection, from.name)
	})
	return d
}

func readRecolourMaterial(ctx context.Context, w *model.Workspace, t *catalog.Texture, number int, from colourSource) (m recolourMaterial, err error) {
	palette, present, err := w.View().Palette(ctx, t, number)
	if err != nil {
		return m, err
	}
	if from.read != nil {
		if m.file, err = from.read(); err != nil {
			return m, err
		}
		if _, err := m.file.Over(present); err != nil {
			return m, fmt.Errorf("%s: %w", from.name, err)
		}
	}
	m.palettes, m.company, m.sheets = PalettesOf(w, t), companyOf(w, t), w.Catalog().ColouredBy(palette)
	m.sheet, err = w.View().Load(ctx, t)
	return m, err
}

// fileSource stands for the file among the palettes that can be copied.
const fileSource = -2

func (d *recolourDialog) begin(selection inspect.Selection, fileName string) {
	d.work = newRecolouring(d.sheet.Palettes)
	d.work.aim(selection.Look.Palette, selection.Slots)
	var sources []modal.Option[int]
	if fileName != "" {
		sources = append(sources, option(fileName, fileSource))
		d.copyFrom(fileSource)
	}
	for other := range d.palettes.Notes {
		sources = append(sources, option("Palette "+d.palettes.Name(other), other))
	}
	form := newForm(d.session, d.Prompt, d.work, sameRecolouring, func(bool) { d.show() })
	d.form = newRecolourForm(form, d.work, sources, recolourEvents{pick: d.pick, copyFrom: d.copyFrom})
	d.side.Objects = slices.Concat(d.form.rows, []fyne.CanvasObject{modal.Heading("It colours " + human.Count(len(d.sheets), "sheet")), d.shared})
	if d.file.Note != "" {
		d.side.Objects = slices.Insert(d.side.Objects, 0, modal.Note(d.file.Note, modal.Info))
	}
	if reason := d.session.game.ReadOnly(); reason != "" {
		d.side.Add(modal.Note("This cannot be saved: "+reason+".", modal.Bad))
	}
	d.show()
	d.viewer.Resume(selection)
	d.Refresh()
	if d.wantsCopy {
		d.Subtitle = "Choose a palette under “Copy from”, or step through them with the left and right arrows."
		d.form.source.Focus()
	}
}

func (d *recolourDialog) pick(slots inspect.Slots) { d.viewer.Pick(d.work.number, slots) }

func (d *recolourDialog) followViewer() {
	if s := d.viewer.Selection(); s.Look.Palette != d.work.number || s.Slots != d.work.slots {
		d.work.aim(s.Look.Palette, s.Slots)
		d.showSide()
	}
}

func (d *recolourDialog) copyFrom(source int) {
	palettes := d.work.palettes()
	if source != fileSource {
		d.work.copyFrom(palettes[source])
	} else if colours, err := d.file.Over(palettes[d.work.number]); !d.session.ShowError("Cannot take those colours", err) {
		d.work.copyFrom(colours)
	}
}

// show follows a change of the colours.
func (d *recolourDialog) show() {
	trial, palettes := *d.sheet, *d.palettes
	trial.Palettes, palettes.Notes = d.work.palettes(), slices.Clone(palettes.Notes)
	subject := inspect.Subject{ID: d.texture.ID, Current: &trial, Original: d.sheet, Palettes: &palettes, Company: d.company, Trial: true}
	for number := range d.work.changes() {
		palettes.Notes[number].Unsaved = true
	}
	d.viewer.OnChanged = nil // it is still at the slots of before
	d.viewer.Set(0, subject)
	d.pick(d.work.slots)
	d.viewer.OnChanged = d.followViewer
	d.showSide()
}

func (d *recolourDialog) showSide() {
	d.form.sync()
	d.shared.show(d.sheets, d.work.number, d.work.palettes()[d.work.number])
}

func (d *recolourDialog) stage(*shell.Prompt) {
	s, t, changes := d.session, d.texture, d.work.changes()
	if d.form.fault != nil {
		d.Remind(shell.Sentence(d.form.fault.Error()))
		return
	}
	if len(changes) == 0 {
		d.Close()
		s.Say("No colour has changed")
		return
	}
	label := "Recolour " + human.Count(len(changes), "palette")
	if numbers := slices.Collect(maps.Keys(changes)); len(numbers) == 1 {
		label = "Recolour palette " + d.palettes.Name(numbers[0])
	}
	shell.Commit(d.Prompt, "Staging", func(ctx context.Context) ([]*catalog.Texture, error) {
		return s.game.StagePalettes(ctx, label, t, changes)
	}, func(changed []*catalog.Texture, err error) {
		if !s.ShowError("Cannot recolour "+t.Name, err) && len(changed) > 0 {
			s.changed()
			s.selectTexture(t.ID)
			s.selectTexture(changed[0].ID)
		}
	})
}

// recolouring is a sheet's palettes while the user changes them. No palette is written to once it has been handed out.
type recolouring struct {
	before, base []surface.Palette
	number       int
	// slots are those that a change acts on. None stand for all.
	slots inspect.Slots
	// shift is kept apart from the colours while its sliders move, so that moving them back loses nothing.
	shift retouch.Shift
}

func newRecolouring(palettes []surface.Palette) *recolouring {
	return &recolouring{before: palettes, base: palettes}
}

// sameRecolouring reports whether no step lies between two. Picking other slots is none.
func sameRecolouring(a, b recolouring) bool {
	return slices.EqualFunc(a.palettes(), b.palettes(), slices.Equal) && (a.shift == b.shift || a.slots != b.slots)
}

func (r *recolouring) targets() []int {
	slots, count := r.slots, len(r.base[r.number])
	if slots == (inspect.Slots{}) {
		slots = inspect.SlotRange(1, count-1)
	}
	return slices.DeleteFunc(slots.List(), func(slot int) bool { return slot >= count })
}

func (r *recolouring) with(change func(slot int, c color.NRGBA) color.NRGBA) []surface.Palette {
	palettes, colours := slices.Clone(r.base), slices.Clone(r.base[r.number])
	for _, slot := range r.targets() {
		colours[slot] = change(slot, r.shift.Apply(colours[slot]))
	}
	palettes[r.number] = colours
	return palettes
}

// palettes returns all as they would be staged.
func (r *recolouring) palettes() []surface.Palette {
	return r.with(func(_ int, c color.NRGBA) color.NRGBA { return c })
}

// firstColour is zero where the slots were picked in a longer palette.
func (r *recolouring) firstColour() color.NRGBA {
	if targets := r.targets(); len(targets) > 0 {
		return r.shift.Apply(r.base[r.number][targets[0]])
	}
	return color.NRGBA{}
}

// setBase replaces the palettes that the shift applies to, and resets the shift.
func (r *recolouring) setBase(palettes []surface.Palette) {
	r.base, r.shift = palettes, retouch.Shift{}
}

// aim keeps what has been done to the last slots.
func (r *recolouring) aim(number int, slots inspect.Slots) {
	r.setBase(r.palettes())
	r.number, r.slots = number, slots
}

func (r *recolouring) paint(change func(*color.NRGBA)) {
	r.setBase(r.with(func(_ int, c color.NRGBA) color.NRGBA {
		change(&c)
		return c
	}))
}

func (r *recolouring) copyFrom(source surface.Palette) {
	r.setBase(r.with(func(slot int, c color.NRGBA) color.NRGBA {
		if slot < len(source) {
			return source[slot]
		}
		return c
	}))
}

// changes returns the palettes that differ from what they were, by their numbers.
func (r *recolouring) changes() map[int]surface.Palette {
	changes := map[int]surface.Palette{}
	for number, colours := range r.palettes() {
		if !slices.Equal(colours, r.before[number]) {
			changes[number] = colours
		}
	}
	return changes
}
