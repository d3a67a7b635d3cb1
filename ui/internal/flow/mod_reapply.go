package flow

import (
	"cmp"
	"strings"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/mods"
	"texsmith/ui/internal/shell"
)

// ReapplyMods writes the installed mods and the user's own edits into the game again, once the user agrees.
func (f *Flow) ReapplyMods() {
	f.act(func(s *session) {
		if s.writable() {
			askToReapply(s).Show()
		}
	})
}

func lostMods(w *model.Workspace) (names []string) {
	for _, mod := range mods.Installed(w.Catalog()) {
		if mod.Lost > 0 {
			names = append(names, mod.Name)
		}
	}
	return names
}

// losses says what writing everything again would mend. It is empty where the game is as it should be.
func losses(w *model.Workspace) (sentences []string) {
	const cause = "A game update or another program has overwritten "
	if edits := w.Catalog().LostEdits(); len(edits) > 0 {
		sentences = append(sentences, cause+"your edit of "+shell.SomeOf(edits)+".")
	}
	if mods := lostMods(w); len(mods) > 0 {
		sentences = append(sentences, cause+"textures of "+human.Count(len(mods), "mod")+": "+shell.SomeOf(mods)+".")
	}
	if len(sentences) > 0 {
		sentences = append(sentences, "Texsmith has kept the pictures, and can put them into the files as they are now.")
	}
	for _, mod := range mods.Installed(w.Catalog()) {
		if mod.Removing && mod.WaitsFor == "" {
			sentences = append(sentences, "The files of "+mod.Name+" are back, so its removal can be finished.")
		}
	}
	return sentences
}

// offerReapply asks unbidden, so only once for each loss.
func offerReapply(s *session) {
	lost, offered := strings.Join(losses(s.game), " "), s.offeredReapply
	if s.offeredReapply = lost; lost != "" && lost != offered && s.game.ReadOnly() == "" {
		p := askToReapply(s)
		p.Cancel.Text = "Later"
		p.Show()
	}
}

func askToReapply(s *session) *shell.Prompt {
	text := cmp.Or(strings.Join(losses(s.game), " "), "Every installed mod and each of your edits is written into the game again, as is needed after an update.")
	title, success := "Apply the mods again?", "Mods applied"
	lostEdits := len(s.game.Catalog().LostEdits()) > 0
	if lostEdits {
		title, success = "Write your edits again?", "Your edits are back"
	}
	p := s.Ask(title, text, "Apply again", func(p *shell.Prompt) {
		s.offeredReapply = ""
		s.transact(p, "Applying", success, s.game.ReapplyMods)
	})
	if lostEdits {
		p.Offer("Leave my edits out", func() { s.transact(p, "Saving", "Your edits stay in the history", s.game.ForgetLostEdits) })
	}
	p.Width = 560
	return p
}
