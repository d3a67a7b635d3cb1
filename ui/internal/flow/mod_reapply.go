package flow

import (
	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/shell"
)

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
