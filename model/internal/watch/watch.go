// Package watch reports the pictures that are saved in a folder.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"texsmith/internal/filetype"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/source"

	"github.com/fsnotify/fsnotify"
)

// quietTime is how long a folder must be still before its files are read: editors write in pieces.
const quietTime = 300 * time.Millisecond

// Watcher reports the pictures that are saved below a folder.
type Watcher struct {
	events *fsnotify.Watcher
	dir    string
}

// Start watches a folder and all below it, which also catches editors that save through a rename.
func Start(ctx context.Context, dir string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events, dir}
	if _, err := w.add(ctx, dir); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close stops the watching.
func (w *Watcher) Close() error { return w.events.Close() }

// add watches a tree, and returns the files that are in it already.
func (w *Watcher) add(ctx context.Context, root string) (files []string, err error) {
	var failures []error
	err = source.Walk(ctx, disk.Folder(root), func(dir string, entries []fs.DirEntry, err error) bool {
		dir = filepath.Join(root, filepath.FromSlash(dir))
		if err == nil {
			err = w.events.Add(dir)
		}
		failures = append(failures, err)
		for _, entry := range entries {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
		return true
	})
	return files, errors.Join(err, errors.Join(failures...))
}

// Next waits until pictures have been saved and the folder is still, and returns their paths.
func (w *Watcher) Next(ctx context.Context) ([]string, error) {
	touched := map[string]bool{}
	var quiet <-chan time.Time
	for {
		var paths []string
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-quiet:
			if saved := slices.DeleteFunc(slices.Sorted(maps.Keys(touched)), notPicture); len(saved) > 0 {
				return saved, nil
			}
			clear(touched)
			continue
		case err, open := <-w.events.Errors:
			if !open {
				return nil, fs.ErrClosed
			}
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return nil, err
			}
			paths, _ = w.add(ctx, w.dir) // events were lost, so any file may have changed
		case event, open := <-w.events.Events:
			if !open {
				return nil, fs.ErrClosed
			}
			if !event.Has(fsnotify.Create | fsnotify.Write) {
				continue
			}
			paths = []string{event.Name}
			if info, err := os.Stat(event.Name); err == nil && info.IsDir() && event.Has(fsnotify.Create) {
				paths, _ = w.add(ctx, event.Name) // it may be gone again
			}
		}
		for _, path := range paths {
			touched[path] = true
		}
		quiet = time.After(quietTime)
	}
}

// notPicture tells an editor's temporary and working files, and those that are gone again.
func notPicture(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || filetype.ByName(path) == "" || strings.HasPrefix(filepath.Base(path), ".")
}
