package flow

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/pick"
)

// watch stages the pictures that are saved in a folder.
type watch struct {
	name string
	dir  string
	edit *outsideEdit // nil for an exported folder
	stop func()
	// saved holds the files that wait for the user to be in the middle of nothing.
	saved map[string]bool
	// warned holds the warnings that need not be shown at each save.
	warned map[string]bool
}

// Watching reports whether any file or folder is being watched.
func (f *Flow) Watching() bool { return len(f.watches) > 0 }

// StopWatching ends what EditInProgram and WatchFolder have started. The files stay where they are.
func (f *Flow) StopWatching() {
	for len(f.watches) > 0 {
		f.endWatch(f.watches[0])
	}
}

// WatchFolder asks for an exported folder, and stages each picture that is saved in it from then on.
func (f *Flow) WatchFolder() {
	f.act(func(*model.Workspace) {
		f.pick(pick.Request{Kind: pick.Folder, Title: "Watch a folder"}, func(dir string) {
			if slices.ContainsFunc(f.watches, func(other *watch) bool { return other.dir == dir }) {
				return
			}
			change(f, "Listing", func(ctx context.Context) (*model.Watcher, error) { return model.Watch(ctx, dir) }, func(watcher *model.Watcher, err error) {
				if f.ShowError("Cannot watch "+dir, err); err == nil {
					f.startWatch(&watch{name: filepath.Base(dir), dir: dir}, watcher, f.stageSaved)
					f.status.say("From now on, each save there is staged")
				}
			})
		})
	})
}

// startWatch calls stage with the pictures that have been saved, and closes the watcher in the end.
func (f *Flow) startWatch(w *watch, watcher *model.Watcher, stage func(w *watch, paths []string)) {
	ctx, stop := context.WithCancel(context.Background())
	w.stop, w.saved, w.warned = stop, map[string]bool{}, map[string]bool{}
	f.watches = append(f.watches, w)
	f.watchesChanged()
	heard := func(paths []string) {
		for _, path := range paths {
			w.saved[path] = true
		}
		f.whenIdle(func() {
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
				f.config.Runner.Post(func() {
					f.endWatch(w)
					f.ShowError("No longer watching "+w.name, err)
				})
				return
			}
			f.config.Runner.Post(func() { heard(paths) })
		}
	}()
}

func (f *Flow) endWatch(w *watch) {
	w.stop()
	f.watches = slices.DeleteFunc(f.watches, func(other *watch) bool { return other == w })
	f.watchesChanged()
}

func (f *Flow) watchesChanged() {
	switch len(f.watches) {
	case 0:
		f.status.setWatching("")
	case 1:
		f.status.setWatching("Watching " + f.watches[0].name)
	default:
		f.status.setWatching("Watching " + f.watches[0].name + " and " + plain.Count(len(f.watches)-1, "other"))
	}
	f.stateChanged()
}

// stageSaved imports by name the pictures that were saved in an exported folder.
func (f *Flow) stageSaved(from *watch, paths []string) {
	w := f.workspace
	change(f, "Importing", func(ctx context.Context) (*model.Batch, error) {
		if err := scanned(ctx, w); err != nil {
			return nil, err
		}
		batch, err := w.PrepareBatch(ctx, paths, model.Encoding{Size: model.KeepSize})
		if err == nil && batch.Count(model.Changed) > 0 {
			w.StageBatch(batch)
		}
		return batch, err
	}, func(batch *model.Batch, err error) {
		if err != nil {
			f.ShowError("Cannot import from "+from.name, err)
			return
		}
		var refusals []error
		var warnings []string
		for _, row := range batch.Rows {
			switch row.Status {
			case model.Refused:
				refusals = append(refusals, fmt.Errorf("%s: %s", row.File, reasonOf(&row)))
			case model.Unmatched:
				f.status.say("No texture is named " + row.File)
			}
			for _, warning := range row.Warnings {
				warnings = append(warnings, row.File+": "+warning)
			}
		}
		if batch.Count(model.Changed) > 0 {
			f.batchStaged(batch)
		}
		f.warnOnce(from, warnings)
		f.ShowError("Cannot import from "+from.name, errors.Join(refusals...))
	})
}

func (f *Flow) warnOnce(w *watch, warnings []string) {
	warnings = slices.DeleteFunc(warnings, func(text string) bool { return w.warned[text] })
	for _, text := range warnings {
		w.warned[text] = true
	}
	f.showWarnings("Staged from "+w.name, warnings)
}
