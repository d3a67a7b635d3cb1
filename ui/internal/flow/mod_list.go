package flow

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// Mods lists the installed mods, and lets the user remove them.
func (f *Flow) Mods() {
	f.act(func(s *session) {
		shell.Wait(s.Shell, "Installed mods", "Cannot list the mods", scanned(s.game, func(context.Context) ([]model.Mod, error) {
			return s.game.Catalog().Mods(), nil
		}), func(mods []model.Mod) { showMods(s, mods, f.ChooseMod, f.ReapplyMods) })
	})
}

func showMods(s *session, mods []model.Mod, install, reapply func()) {
	d := &modal.Dialog{Title: "Installed mods", Subtitle: s.game.Title(), Width: 720, Passive: true}
	buttons := modal.Row(s.Dialogs.Button("Install a mod…", install))
	d.Footer = buttons
	if len(mods) == 0 {
		d.Body, d.Width = modal.Paragraph("There are none. To install one, drop its "+model.ModExtension+" file on the window.", modal.Normal), 520
		s.Tell(d)
		return
	}
	about := modal.Column(4)
	table := s.Dialogs.Table([]modal.Field{{Title: "Mod", Share: 3}, {Title: "Author", Share: 2}, {Title: "Textures", Width: 220}}, func(row int) []modal.Cell {
		return []modal.Cell{{Text: mods[row].Name}, {Text: mods[row].Author, Color: modal.Dim}, modState(mods[row])}
	})
	table.OnSelected = func(row int) {
		about.Objects = []fyne.CanvasObject{modal.Paragraph(mods[row].Description, modal.Normal)}
		d.Refresh()
	}
	table.SetRows(len(mods))
	if len(lostMods(s.game)) > 0 {
		buttons.Add(s.Dialogs.Button("Apply again…", reapply))
	}
	remove := s.Dialogs.Button("Remove…", func() {
		d.Close()
		askToRemove(s, mods[table.Selected()])
	})
	body := modal.Column(10, table.Fitted(10))
	if slices.ContainsFunc(mods, func(mod model.Mod) bool { return mod.Description != "" }) {
		body.Add(modal.Scroll(54, about))
	}
	d.Body, d.Buttons, d.OnKey = body, []*modal.Button{remove}, table.TypedKey
	s.Tell(d)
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

func askToRemove(s *session, mod model.Mod) {
	text := "Its " + plain.Count(mod.Textures, "texture") + " will give way to what was there before: the original, your own edit or another mod's picture."
	s.Ask("Remove "+mod.Name+"?", text, "Remove", func(p *shell.Prompt) {
		s.transact(p, "Removing", "Removed "+mod.Name, func(ctx context.Context) (*model.Receipt, error) { return s.game.RemoveMod(ctx, mod.Name) })
	}).Show()
}

// ReapplyMods writes the installed mods into the game again, once the user agrees.
func (f *Flow) ReapplyMods() {
	f.act(func(s *session) {
		if s.writable() {
			askToReapply(s).Show()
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
func offerReapply(s *session) {
	if !s.offeredReapply && s.game.ReadOnly() == "" && len(lostMods(s.game)) > 0 {
		s.offeredReapply = true
		p := askToReapply(s)
		p.Cancel.Text = "Later"
		p.Show()
	}
}

func askToReapply(s *session) *shell.Prompt {
	text := "Every installed mod is written into the game again, as is needed after an update."
	if lost := lostMods(s.game); len(lost) > 0 {
		text = "A game update or another program has overwritten textures of " + plain.Count(len(lost), "mod") + ": " + shell.SomeOf(lost) + ". " +
			"Texsmith has kept them, and can put them into the new files."
	}
	p := s.Ask("Apply the mods again?", text, "Apply again", func(p *shell.Prompt) { s.transact(p, "Applying", "Mods applied", s.game.ReapplyMods) })
	p.Width = 540
	return p
}
