package flow

import (
	"context"
	"fmt"
	"slices"

	"texsmith/internal/human"
	"texsmith/model/history"
	"texsmith/model/mods"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// Backups shows the room that the originals and the history take, and lets the user drop them.
func (f *Flow) Backups() {
	f.act(func(s *session) {
		measure := scanned(s.game, func(context.Context) (store.Backups, error) { return history.Backups(s.game.Catalog()) })
		shell.Wait(s.Shell, "Backups", "Cannot read the backups", measure, func(backups store.Backups) { showBackups(s, backups) })
	})
}

func showBackups(s *session, backups store.Backups) {
	d := &modal.Dialog{Title: "Backups", Subtitle: s.game.Source.Title(), Width: 580, Passive: true}
	hasHistory := backups.Saves > 0 || backups.HistoryBytes > 0
	if backups.Files+len(backups.Missing) == 0 && !hasHistory {
		d.Body = modal.Paragraph("There are none. Texsmith keeps a file's original the first time that it changes it.", modal.Normal)
		s.Tell(d)
		return
	}
	body := style.Column(10,
		modal.Heading(fmt.Sprintf("%s, %s", human.Count(backups.Files, "file"), human.Bytes(backups.Bytes))),
		modal.Paragraph("The originals are kept in the folder .texsmith in "+s.game.Home()+". Restoring a texture, making a mod and removing one all need them.", modal.Normal))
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
		askToDrop(s, "backups", "Drop them", s.game.DropBackups, "This frees "+human.Bytes(backups.Bytes)+". The game stays as it is now, "+
			"and only installing it again would bring its originals back.")
	})
	style.SetEnabled(drop, backups.Files+len(backups.Missing) > 0)
	if mods := slices.DeleteFunc(mods.Installed(s.game.Catalog()), func(mod mods.Mod) bool { return mod.Removing }); len(mods) > 0 {
		drop.Disable()
		body.Add(modal.Note("They cannot be dropped while a mod is installed, such as "+mods[0].Name+".", modal.Dim))
	}
	d.Body, d.Buttons = body, []*modal.Button{drop}
	if hasHistory {
		body.Add(modal.Heading(fmt.Sprintf("History: %s, %s", human.Count(backups.Saves, "save"), human.Bytes(backups.HistoryBytes))))
		body.Add(modal.Paragraph("That is the room of the versions that are neither in the game nor in a mod. "+
			"Past 2 GiB the oldest are dropped, but never a texture's latest edit of your own.", modal.Normal))
		d.Buttons = append(d.Buttons, s.Dialogs.Button("Drop the history…", func() {
			d.Close()
			askToDrop(s, "history", "Drop it", s.game.DropHistory, "This frees "+human.Bytes(backups.HistoryBytes)+". No save so far can be undone any more, "+
				"and the versions that are neither in the game nor in a mod are gone for good. The game and its originals stay as they are.")
		}))
	}
	s.Tell(d)
}

func askToDrop(s *session, what, verb string, drop func(context.Context) error, text string) {
	p := s.Ask("Drop the "+what+"?", text, verb, func(p *shell.Prompt) {
		s.savedFirst(writesAtOnce, func() {
			shell.Commit(p, "Dropping", func(ctx context.Context) (none, error) { return none{}, drop(ctx) }, func(_ none, err error) {
				if !s.ShowError("Cannot drop the "+what, err) {
					s.changed()
					s.Say("Dropped the " + what)
				}
			})
		})
	})
	p.Width = 540
	p.Warn()
	p.Show()
}
