package flow

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
)

// Mods lists the installed mods, and lets the user remove them.
func (f *Flow) Mods() {
	f.act(func(w *model.Workspace) {
		wait(f, "Installed mods", "Cannot list the mods", func(ctx context.Context) ([]model.Mod, error) {
			err := scanned(ctx, w)
			return w.Catalog().Mods(), err
		}, func(mods []model.Mod) { f.showMods(w, mods) })
	})
}

func (f *Flow) showMods(w *model.Workspace, mods []model.Mod) {
	d := &modal.Dialog{Title: "Installed mods", Subtitle: w.Title(), Width: 720, Passive: true}
	buttons := modal.Row(f.dialogs.Button("Install a mod…", f.ChooseMod))
	if d.Footer = buttons; len(mods) == 0 {
		d.Body, d.Width = modal.Paragraph("There are none. To install one, drop its "+model.ModExtension+" file on the window.", modal.Normal), 520
		f.tell(d)
		return
	}
	about := modal.Column(4)
	table := f.dialogs.Table([]modal.Field{{Title: "Mod", Share: 3}, {Title: "Author", Share: 2}, {Title: "Textures", Width: 220}}, func(row int) []modal.Cell {
		return []modal.Cell{{Text: mods[row].Name}, {Text: mods[row].Author, Color: modal.Dim}, modState(mods[row])}
	})
	table.OnSelected = func(row int) {
		about.Objects = []fyne.CanvasObject{modal.Paragraph(mods[row].Description, modal.Normal)}
		d.Refresh()
	}
	table.SetRows(len(mods))
	if len(lostMods(w)) > 0 {
		buttons.Add(f.dialogs.Button("Apply again…", f.ReapplyMods))
	}
	remove := f.dialogs.Button("Remove…", func() {
		d.Close()
		f.askToRemove(w, mods[table.Selected()])
	})
	body := modal.Column(10, table.Fitted(10))
	if slices.ContainsFunc(mods, func(mod model.Mod) bool { return mod.Description != "" }) {
		body.Add(modal.Scroll(54, about))
	}
	d.Body, d.Buttons, d.OnKey = body, []*modal.Button{remove}, table.TypedKey
	f.tell(d)
	table.Select(0)
}

func modState(mod model.Mod) modal.Cell {
	switch {
	case mod.Lost > 0:
		return modal.Cell{Text: fmt.Sprintf("%d, of which %d overwritten", mod.Textures, mod.Lost), Color: modal.Warning}
	case mod.Covered > 0:
		return modal.Cell{Text: fmt.Sprintf("%d, of which %d covered", mod.Textures, mod.Covered), Color: modal.Dim}
	}
	return modal.Cell{Text: fmt.Sprint(mod.Textures), Color: modal.Dim}
}

func (f *Flow) askToRemove(w *model.Workspace, mod model.Mod) {
	text := "Its " + plain.Count(mod.Textures, "texture") + " will give way to what was there before: the original, your own edit or another mod's picture."
	f.ask("Remove "+mod.Name+"?", text, "Remove", func(p *prompt) {
		f.transact(p, w, "Removing", "Removed "+mod.Name, func(ctx context.Context) (*model.Receipt, error) { return w.RemoveMod(ctx, mod.Name) })
	}).show()
}

// ReapplyMods writes the installed mods into the game again, once the user agrees.
func (f *Flow) ReapplyMods() {
	f.act(func(w *model.Workspace) {
		if f.writable(w) {
			f.askToReapply(w).show()
		}
	})
}

func lostMods(w *model.Workspace) (names []string) {
	for _, mod := range w.Catalog().Mods() {
		if mod.Lost > 0 {
			names = append(names, mod.Name)
		}
	}
	return names
}

// offerReapply asks unbidden, so only once for each workspace.
func (f *Flow) offerReapply() {
	if w := f.workspace; w != nil && !f.offeredReapply && w.ReadOnly() == "" && len(lostMods(w)) > 0 {
		f.offeredReapply = true
		p := f.askToReapply(w)
		p.cancel.Text = "Later"
		p.show()
	}
}

func (f *Flow) askToReapply(w *model.Workspace) *prompt {
	text := "Every installed mod is written into the game again, as is needed after an update."
	if lost := lostMods(w); len(lost) > 0 {
		text = "A game update or another program has overwritten textures of " + plain.Count(len(lost), "mod") + ": " + someOf(lost) + ". " +
			"Texsmith has kept them, and can put them into the new files."
	}
	p := f.ask("Apply the mods again?", text, "Apply again", func(p *prompt) { f.transact(p, w, "Applying", "Mods applied", w.ReapplyMods) })
	p.Width = 540
	return p
}
