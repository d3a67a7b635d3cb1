package flow

import (
	"context"
	"fmt"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
)

// Restore stages a texture's return to its original.
func (f *Flow) Restore(t *model.Texture) {
	f.act(func(w *model.Workspace) {
		change(f, "Restoring", func(ctx context.Context) (*model.Texture, error) {
			if err := scanned(ctx, w); err != nil {
				return nil, err
			}
			t, err := current(w, t)
			if err != nil {
				return nil, err
			}
			return t, w.StageRestore(ctx, t)
		}, func(restored *model.Texture, err error) {
			if f.ShowError("Cannot restore "+t.Name, err); err == nil {
				// Its followers go back with it.
				f.changed(nil)
				f.selectTexture(restored.ID)
			}
		})
	})
}

// RestoreAll puts every original file back, after a warning.
func (f *Flow) RestoreAll() {
	f.act(func(w *model.Workspace) {
		if !f.writable(w) {
			return
		}
		text := "Every file that Texsmith has changed in " + w.Root() + " goes back to its original, byte for byte. " +
			"All your edits, saved or not, and all installed mods are removed, and this cannot be undone."
		p := f.ask("Restore the whole game?", text, "Restore", func(p *prompt) {
			f.write(p, "Restoring", "Restored", func(ctx context.Context) (*model.Receipt, error) {
				discarded := discardAll(w)
				receipt, err := w.RestoreAll(ctx)
				if err != nil && len(discarded) > 0 {
					w.Undo()
				}
				return receipt, err
			})
		})
		p.Body = modal.Column(10, p.Body, modal.Paragraph("To keep your edits for later, create a mod from them first.", modal.Dim))
		p.Width = 540
		p.warn()
		p.show()
	})
}

// Backups shows the room that the originals take, and lets the user drop them.
func (f *Flow) Backups() {
	f.act(func(w *model.Workspace) {
		wait(f, "Backups", "Cannot read the backups", func(ctx context.Context) (model.Backups, error) {
			if err := scanned(ctx, w); err != nil {
				return model.Backups{}, err
			}
			return w.Backups(ctx)
		}, func(backups model.Backups) { f.showBackups(w, backups) })
	})
}

func (f *Flow) showBackups(w *model.Workspace, backups model.Backups) {
	d := &modal.Dialog{Title: "Backups", Subtitle: w.Title(), Width: 580, Passive: true}
	if backups.Files+len(backups.Missing) == 0 {
		d.Body = modal.Paragraph("There are none. Texsmith keeps a file's original the first time that it changes it.", modal.Normal)
		f.tell(d)
		return
	}
	body := modal.Column(10,
		modal.Heading(fmt.Sprintf("%s, %s", plain.Count(backups.Files, "file"), plain.Bytes(backups.Bytes))),
		modal.Paragraph("The originals are kept in the folder .texsmith in "+w.Root()+". Restoring a texture, making a mod and removing one all need them.", modal.Normal))
	if len(backups.Updated) > 0 {
		updated := f.dialogs.Table([]modal.Field{{Title: "Replaced since its backup", Share: 1}}, func(row int) []modal.Cell {
			return []modal.Cell{{Text: backups.Updated[row]}}
		})
		updated.SetRows(len(backups.Updated))
		body.Add(modal.Note("A game update or another program has replaced these files. Their older backups will never be put over them.", modal.Warning))
		body.Add(updated.Fitted(6))
	}
	if len(backups.Missing) > 0 {
		body.Add(modal.Note("The backup of "+someOf(backups.Missing)+" is missing. Get that from the game's store or disc again, or drop the backups to go on editing.", modal.Warning))
	}
	drop := f.dialogs.Button("Drop the backups…", func() {
		d.Close()
		f.askToDrop(w, backups)
	})
	if mods := w.Catalog().Mods(); len(mods) > 0 {
		drop.Disable()
		body.Add(modal.Note("They cannot be dropped while a mod is installed, such as "+mods[0].Name+".", modal.Dim))
	}
	d.Body, d.Buttons = body, []*modal.Button{drop}
	f.tell(d)
}

func (f *Flow) askToDrop(w *model.Workspace, backups model.Backups) {
	text := "This frees " + plain.Bytes(backups.Bytes) + ". The game stays as it is now, and no edit that you have saved can be restored any more: " +
		"only installing the game again would bring its originals back."
	p := f.ask("Drop the backups?", text, "Drop them", func(p *prompt) {
		f.savedFirst(w, func() {
			commit(p, "Dropping", func(ctx context.Context) (none, error) { return none{}, w.DropBackups(ctx) }, func(_ none, err error) {
				if f.ShowError("Cannot drop the backups", err); err == nil {
					f.changed(nil)
					f.status.say("Dropped the backups")
				}
			})
		})
	})
	p.Width = 540
	p.warn()
	p.show()
}
