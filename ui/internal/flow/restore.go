package flow

import (
	"context"

	"texsmith/model/catalog"
	"texsmith/ui/internal/shell"
)

// Restore stages a texture's return to its original.
func (f *Flow) Restore(t *catalog.Texture) {
	f.act(func(s *session) {
		restore(s, t, func(ctx context.Context) error { return s.game.StageRestore(ctx, t) })
	})
}

// restore runs a task that stages an earlier version of t, and then selects t.
func restore(s *session, t *catalog.Texture, stage func(context.Context) error) {
	task := scanned(s.game, func(ctx context.Context) (none, error) { return none{}, stage(ctx) })
	shell.Change(s.Shell, "Restoring", task, func(_ none, err error) {
		if !s.ShowError("Cannot restore "+t.Name, err) {
			s.changed()
			s.selectTexture(t.ID)
		}
	})
}

// RestoreAll puts every original file back, after a warning.
func (f *Flow) RestoreAll() {
	f.act(func(s *session) {
		if !s.writable() {
			return
		}
		text := "Every file that Texsmith has changed in " + s.game.Source.Root + " goes back to its original, byte for byte. " +
			"Your edits and all installed mods are taken out. The history keeps them, so Undo brings them back."
		p := f.Ask("Restore the whole game?", text, "Restore", func(p *shell.Prompt) { s.transact(p, "Restoring", "Restored", s.game.RestoreAll) })
		p.Width = 540
		p.Warn()
		p.Show()
	})
}
