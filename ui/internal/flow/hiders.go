package flow

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/internal/collect"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// An edit does not show in the game while another texture hides its own. These offer to make the same change to that one.

// hiderOffer is the import dialog's offer.
type hiderOffer struct {
	// request is the dialog's latest, at its full quality.
	request importer.Request
	taken   bool
}

// describe returns the offer's lines, if the texture is hidden, and the import's other notes. refresh is called when the user chooses.
func (o *hiderOffer) describe(s *session, i *importer.Import, refresh func()) (lines []fyne.CanvasObject, notes []importer.Note) {
	hiders := s.game.Catalog().Hiders(i.Texture)
	if len(hiders) == 0 || !i.Changed {
		return nil, i.Notes
	}
	verb, done := "Replace", "replaced"
	if o.request.Sources == nil {
		verb, done = "Adjust", "adjusted"
	}
	toggle := func() {
		o.taken = !o.taken
		refresh()
	}
	warnings := collect.Map(hiders, catalog.Hider.Warning)
	lines = append(shell.Notes(modal.Warning, warnings), fixButtons(fixButton(verb+" "+thatOrThose(len(hiders))+" too", toggle)))
	if o.taken {
		lines = []fyne.CanvasObject{
			modal.Note("Also "+done+", so that the edit shows: "+shell.SomeOf(idsOfHiders(hiders))+".", modal.Good),
			fixButtons(fixButton("Leave "+thatOrThose(len(hiders))+" alone", toggle)),
		}
	}
	return lines, withoutHidden(i.Notes)
}

// commit stages an import, with its hiders if the offer is taken, and then calls staged.
func (o *hiderOffer) commit(s *session, p *shell.Prompt, failure string, i *importer.Import, staged func()) {
	var repeats []model.Repeat
	if o.taken && i.Changed {
		repeats = []model.Repeat{{Hiders: s.game.Catalog().Hiders(i.Texture), Request: o.request, On: i.After.Desc}}
	}
	stage := func(ctx context.Context) (model.Repeated, error) { return s.game.StageRepeats(ctx, i, repeats...) }
	shell.Commit(p, "Staging", stage, func(done model.Repeated, err error) {
		if !s.ShowError(failure, err) {
			showStaged(s, i)
			staged()
			showRepeated(s, done, done.Warnings)
		}
	})
}

func thatOrThose(count int) string {
	if count > 1 {
		return "those"
	}
	return "that"
}

func idsOfHiders(hiders []catalog.Hider) []string {
	return collect.Map(hiders, func(hider catalog.Hider) string { return hider.ID })
}

// withoutHidden drops the notes that an offer takes the place of.
func withoutHidden(notes []importer.Note) []importer.Note {
	return slices.DeleteFunc(slices.Clone(notes), func(note importer.Note) bool { return note.Kind == importer.Hidden })
}

func showRepeated(s *session, done model.Repeated, warnings []string) {
	if len(done.IDs) > 0 {
		s.Say("Also staged " + shell.SomeOf(done.IDs))
	}
	s.Note(modal.Warning, warnings...)
	s.ShowError("Cannot change what hides the edit", done.Refused)
}

// repeatsOf returns a Repeat for each changed row of a batch that is hidden by a texture outside the batch.
// repeat gives all of it but its Hiders.
func repeatsOf(c *catalog.Catalog, batch *folder.Batch, repeat func(folder.Row) model.Repeat) (repeats []model.Repeat) {
	changed := map[string]bool{}
	for _, row := range batch.Rows {
		changed[row.ID] = changed[row.ID] || row.Status == folder.Changed
	}
	for _, row := range batch.Rows {
		if t := c.ByID(row.ID); t != nil && row.Status == folder.Changed {
			r := repeat(row)
			if r.Hiders = slices.DeleteFunc(c.Hiders(t), func(h catalog.Hider) bool { return changed[h.ID] }); len(r.Hiders) > 0 {
				repeats = append(repeats, r)
			}
		}
	}
	return repeats
}

// offerHiders follows a batch that has been staged.
func (d *batchDialog) offerHiders(batch *folder.Batch) {
	s := d.session
	repeats := repeatsOf(s.game.Catalog().Regrouped(), batch, func(row folder.Row) (r model.Repeat) {
		if r.Request.Encoding = d.options.rows[row.Path].Apply(d.options.Encoding); !d.adjusts {
			r.Path = row.Path
		}
		r.Request.Mixed = true
		return r
	})
	askAboutHiders(s, repeats, func() { stageRepeats(s, repeats, func(warnings []string) []string { return warnings }) })
}

// askAboutHiders calls agreed if there are any, and the user wants them changed too.
func askAboutHiders(s *session, repeats []model.Repeat, agreed func()) {
	var warnings []string
	for _, r := range repeats {
		warnings = append(warnings, collect.Map(r.Hiders, catalog.Hider.Warning)...)
	}
	if warnings = slices.Compact(slices.Sorted(slices.Values(warnings))); len(warnings) == 0 {
		return
	}
	verb := "Replace"
	if repeats[0].Path == "" && repeats[0].Request.Sources == nil {
		verb = "Adjust"
	}
	p := s.NewPrompt("The game may show another picture", verb+" "+thatOrThose(len(warnings))+" too", func(p *shell.Prompt) {
		p.Close()
		agreed()
	})
	p.Cancel.Text = "Leave " + thatOrThose(len(warnings)) + " alone"
	p.Body, p.Icon, p.Width = style.Column(8, shell.Notes(modal.Warning, warnings)...), modal.Icon(modal.Warning), 600
	p.Show()
}

// stageRepeats shows those of the hiders' warnings that news returns.
func stageRepeats(s *session, repeats []model.Repeat, news func(warnings []string) []string) {
	if len(repeats) == 0 {
		return
	}
	stage := func(ctx context.Context) (model.Repeated, error) { return s.game.StageRepeats(ctx, nil, repeats...) }
	shell.Change(s.Shell, "Importing", stage, func(done model.Repeated, err error) {
		if !s.ShowError("Cannot change what hides the edit", err) {
			s.changed()
			showRepeated(s, done, news(done.Warnings))
		}
	})
}

// carryOver passes a watched file's save on to the textures that hide it. It asks once about each, and keeps to the answer.
func (w *watch) carryOver(repeats []model.Repeat) {
	var agreed, unasked []model.Repeat
	for _, r := range repeats {
		for _, hider := range r.Hiders {
			r.Hiders = []catalog.Hider{hider}
			if yes, asked := w.carried[hider.ID]; yes {
				agreed = append(agreed, r)
			} else if !asked {
				unasked, w.carried[hider.ID] = append(unasked, r), false
			}
		}
	}
	stageRepeats(w.session, agreed, w.unwarned)
	askAboutHiders(w.session, unasked, func() {
		for _, r := range unasked {
			w.carried[r.Hiders[0].ID] = true
		}
		stageRepeats(w.session, unasked, w.unwarned)
	})
}
