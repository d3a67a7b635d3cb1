package flow

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/folder"
	"texsmith/model/importer"
	"texsmith/model/store"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// watches owns what a window is watching.
type watches struct {
	shell     *shell.Shell
	onChanged func()
	list      []*watch
}

// watch stages the pictures that are saved in a folder.
type watch struct {
	*session
	name, dir string
	edit      *outsideEdit // nil for an exported folder
	stop      func()
	watcher   *folder.Watcher
	// saved holds the files that wait for the user to be in the middle of nothing.
	saved map[string]bool
	// warned holds the warnings that need not be shown at each save.
	warned map[string]bool
	// carried holds, by id, whether the user wants each save to go to a texture that hides the saved one.
	carried map[string]bool
}

// Watching reports whether any file or folder is being watched.
func (f *Flow) Watching() bool { return len(f.watches.list) > 0 }

// StopWatching ends what EditInProgram and WatchFolder have started. The files stay where they are.
func (f *Flow) StopWatching() { f.watches.endAll() }

// WatchFolder asks for an exported folder, and stages each picture that is saved in it from then on.
func (f *Flow) WatchFolder() {
	f.edit(nil, func(s *session) {
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Watch a folder"}, func(dir string) {
			if slices.ContainsFunc(f.watches.list, func(other *watch) bool { return other.dir == dir }) {
				return
			}
			shell.Change(s.Shell, "Listing", func(ctx context.Context) (*folder.Watcher, error) { return folder.Watch(ctx, dir) }, func(watcher *folder.Watcher, err error) {
				if !s.ShowError("Cannot watch "+dir, err) {
					f.watches.start(&watch{session: s, name: filepath.Base(dir), dir: dir}, watcher, (*watch).stageSaved)
					s.Say("From now on, each save there is staged")
				}
			})
		})
	})
}

// start calls stage with the pictures that have been saved, and closes the watcher in the end.
func (all *watches) start(w *watch, watcher *folder.Watcher, stage func(w *watch, paths []string)) {
	ctx, stop := context.WithCancel(context.Background())
	w.watcher, w.stop = watcher, stop
	w.saved, w.warned, w.carried = map[string]bool{}, map[string]bool{}, map[string]bool{}
	all.set(append(all.list, w))
	heard := func(paths []string) {
		for _, path := range paths {
			w.saved[path] = true
		}
		w.WhenIdle(func() {
			if paths := slices.Sorted(maps.Keys(w.saved)); len(paths) > 0 && ctx.Err() == nil {
				clear(w.saved)
				stage(w, paths)
			}
		})
	}
	// This is no job of the runner's, since it has no end that anyone could wait for.
	go func() {
		defer watcher.Close()
		for {
			paths, err := watcher.Next(ctx)
			if err != nil {
				w.Runner.Post(func() {
					stop()
					all.set(slices.DeleteFunc(all.list, func(other *watch) bool { return other == w }))
					w.ShowError("No longer watching "+w.name, err)
				})
				return
			}
			w.Runner.Post(func() { heard(paths) })
		}
	}()
}

func (all *watches) endAll() {
	for _, w := range all.list {
		w.stop()
	}
	if len(all.list) > 0 {
		all.set(nil)
	}
}

func (all *watches) set(list []*watch) {
	all.list = list
	text := ""
	if len(list) > 0 {
		text = "Watching " + list[0].name
	}
	if len(list) > 1 {
		text += " and " + human.Count(len(list)-1, "other")
	}
	all.shell.ShowWatching(text, all.endAll)
	all.onChanged()
}

// stageSaved imports by name the pictures that were saved in an exported folder.
func (w *watch) stageSaved(paths []string) {
	request := importer.Request{Encoding: importer.Encoding{Size: importer.LargerSize}}
	shell.Change(w.Shell, "Importing", scanned(w.game, func(ctx context.Context) (*folder.Batch, error) {
		batch, err := folder.PrepareSaved(ctx, w.game.View(), w.dir, paths, request.Encoding)
		if err == nil && batch.Count(folder.Changed) > 0 {
			w.game.StageBatch(batch)
			w.game.NoteImported(batch)
		}
		return batch, err
	}), func(batch *folder.Batch, err error) {
		if err != nil {
			w.ShowError("Cannot import from "+w.name, err)
			return
		}
		w.watcher.RetryLocked(batch)
		c := w.game.Catalog().Regrouped()
		var refusals []error
		var warnings []string
		for _, row := range batch.Rows {
			switch row.Status {
			case folder.Refused:
				if store.Locked(row.Cause) {
					w.Say("Waiting for " + row.File + ": " + row.Reason)
				} else {
					refusals = append(refusals, fmt.Errorf("%s: %s", row.File, reasonOf(&row)))
				}
			case folder.Unmatched:
				w.Say("No texture is named " + row.File)
			}
			_, others := importer.SplitDecisions(withoutHidden(row.Notes))
			for _, note := range others {
				warnings = append(warnings, row.File+": "+note.Text)
			}
		}
		if batch.Count(folder.Changed) > 0 {
			batchStaged(w.session, batch)
		}
		if at := slices.IndexFunc(batch.Rows, func(row folder.Row) bool { return row.PaletteOffer != nil }); at >= 0 {
			row := batch.Rows[at]
			if t := w.game.Catalog().ByID(row.ID); t != nil {
				takePalette(w.session, t, row.File, row.PaletteOffer)
			}
		}
		w.carryOver(repeatsOf(c, batch, func(row folder.Row) model.Repeat { return model.Repeat{Request: request, Path: row.Path} }))
		w.warnOnce(warnings)
		w.ShowError("Cannot import from "+w.name, errors.Join(refusals...))
	})
}

func (w *watch) warnOnce(warnings []string) { w.Note(modal.Warning, w.unwarned(warnings)...) }

// unwarned returns the warnings that have not been shown yet, and counts them as shown.
func (w *watch) unwarned(warnings []string) []string {
	warnings = slices.DeleteFunc(warnings, func(text string) bool { return w.warned[text] })
	for _, text := range warnings {
		w.warned[text] = true
	}
	return warnings
}
