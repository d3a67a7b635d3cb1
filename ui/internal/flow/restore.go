package flow

import (
	"context"
	"fmt"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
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
			"All your edits, saved or not, and all installed mods are removed, and this cannot be undone."
		p := f.Ask("Restore the whole game?", text, "Restore", func(p *shell.Prompt) {
			s.write(p, "Restoring", "Restored", func(ctx context.Context) (*model.Receipt, error) {
				discarded := discardAll(s.game)
				receipt, err := s.game.RestoreAll(ctx)
				if err != nil && len(discarded) > 0 {
					s.game.Undo()
				}
				return receipt, err
			})
		})
		p.Body = modal.Column(10, p.Body, modal.Paragraph("To keep your edits for later, create a mod from them first.", modal.Dim))
		p.Width = 540
		p.Warn()
		p.Show()
	})
}

// Backups shows the room that the originals take, and lets the user drop them.
func (f *Flow) Backups() {
	f.act(func(s *session) {
		shell.Wait(s.Shell, "Backups", "Cannot read the backups", scanned(s.game, s.game.Backups), func(backups model.Backups) { showBackups(s, backups) })
	})
}

func showBackups(s *session, backups model.Backups) {
	d := &modal.Dialog{Title: "Backups", Subtitle: s.game.Title(), Width: 580, Passive: true}
	if backups.Files+len(backups.Missing) == 0 {
		d.Body = modal.Paragraph("There are none. Texsmith keeps a file's original the first time that it changes it.", modal.Normal)
		s.Tell(d)
		return
	}
	body := modal.Column(10,
		modal.Heading(fmt.Sprintf("%s, %s", plain.Count(backups.Files, "file"), plain.Bytes(backups.Bytes))),
		modal.Paragraph("The originals are kept in the folder .texsmith in "+s.game.Root()+". Restoring a texture, making a mod and removing one all need them.", modal.Normal))
	if len(backups.Updated) > 0 {
		updated := s.Dialogs.Table([]modal.Field{{Title: "Replaced since its backup", Share: 1}}, func(row int) []modal.Cell {
			return []modal.Cell{{Text: backups.Updated[row]}}
		})
		updated.SetRows(len(backups.Updated))
		body.Add(modal.Note("A game update or another program has replaced these files. Their older backups will never be put over them.", modal.Warning))
		body.Add(updated.Fitted(6))
	}
	if len(backups.Missing) > 0 {
		body.Add(modal.Note("The backup of "+shell.SomeOf(backups.Missing)+" is missing. Get that from the game's store or disc again, or drop the backups to go on editing.", modal.Warning))
	}
	if len(backups.Absent) > 0 {
		body.Add(modal.Note("The game lacks "+shell.SomeOf(backups.Absent)+" just now. The originals are kept for when they are back.", modal.Info))
	}
	drop := s.Dialogs.Button("Drop the backups…", func() {
		d.Close()
		askToDrop(s, backups)
	})
	if mods := s.game.Catalog().Mods(); len(mods) > 0 {
		drop.Disable()
		body.Add(modal.Note("They cannot be dropped while a mod is installed, such as "+mods[0].Name+".", modal.Dim))
	}
	d.Body, d.Buttons = body, []*modal.Button{drop}
	s.Tell(d)
}

func askToDrop(s *session, backups model.Backups) {
	text := "This frees " + plain.Bytes(backups.Bytes) + ". The game stays as it is now, and no edit that you have saved can be restored any more: " +
		"only installing the game again would bring its originals back."
	p := s.Ask("Drop the backups?", text, "Drop them", func(p *shell.Prompt) {
		s.savedFirst(writesAtOnce, func() {
			shell.Commit(p, "Dropping", func(ctx context.Context) (none, error) { return none{}, s.game.DropBackups(ctx) }, func(_ none, err error) {
				if !s.ShowError("Cannot drop the backups", err) {
					s.lastSave = nil
					s.changed()
					s.Say("Dropped the backups")
				}
			})
		})
	})
	p.Width = 540
	p.Warn()
	p.Show()
}
