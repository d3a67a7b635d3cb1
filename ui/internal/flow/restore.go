package flow

import (
	"context"

	"texsmith/model"
	"texsmith/ui/internal/shell"
)

// Restore stages a texture's return to its original.
func (f *Flow) Restore(t *model.Texture) {
	f.act(func(s *session) {
		shell.Change(s.Shell, "Restoring", scanned(s.game, func(ctx context.Context) (none, error) {
			return none{}, s.game.StageRestore(ctx, t)
		}), func(_ none, err error) {
			if !f.ShowError("Cannot restore "+t.Name, err) {
				s.changed()
				s.selectTexture(t.ID)
			}
		})
	})
}

// RestoreAll puts every original file back, after a warning.
func (f *Flow) RestoreAll() {
	f.act(func(s *session) {
		if !s.writable() {
			return
		}
		text := "Every file that Texsmith has changed in " + s.game.Root() + " goes back to its original, byte for byte. " +
			"Your edits and all installed mods are taken out. The history keeps them, so Undo brings them back."
		p := f.Ask("Restore the whole game?", text, "Restore", func(p *shell.Prompt) { s.transact(p, "Restoring", "Restored", s.game.RestoreAll) })
		p.Width = 540
		p.Warn()
		p.Show()
	})
}
