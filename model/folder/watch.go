package folder

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/store"
)

// quietTime is how long a folder must be still before its files are read: editors write in pieces.
const quietTime = 300 * time.Millisecond

const retryTime = 2 * time.Second

// Watcher reports the pictures that are saved below a folder, also once that has been removed and made again.
type Watcher struct {
	events *fsnotify.Watcher
	dir    string
	// watched is the folder that was there when the watching began. It is nil while there is none.
	watched fs.FileInfo
	touched *touched
}

// Watch watches a folder and all below it, which also catches editors that save through a rename.
func Watch(ctx context.Context, dir string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events: events, dir: filepath.Clean(dir), touched: &touched{due: map[string]time.Time{}}}
	w.watched, _ = os.Stat(dir) // add says why not
	if _, err := w.add(ctx, w.dir); err != nil {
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

// Retry has Next report a file again after a while. Any goroutine may call it.
func (w *Watcher) Retry(path string) { w.touched.add(path, time.Now().Add(retryTime)) }

// RetryLocked retries the files of a batch that were refused only because another program held something.
func (w *Watcher) RetryLocked(batch *Batch) {
	for _, row := range batch.Rows {
		if store.Locked(row.Cause) {
			w.Retry(row.Path)
		}
	}
}

// Next waits until pictures have been saved, the folder is still and they can be opened, and returns their paths.
func (w *Watcher) Next(ctx context.Context) ([]string, error) {
	quiet := time.NewTicker(quietTime)
	defer quiet.Stop()
	for {
		var paths []string
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-quiet.C:
			if paths = w.rejoin(ctx); len(paths) > 0 {
				break
			}
			if saved := w.touched.takeSaved(); len(saved) > 0 {
				return saved, nil
			}
		case err, open := <-w.events.Errors:
			if !open {
				return nil, fs.ErrClosed
			}
			// Events were lost, or a folder has gone, so any file may have changed.
			if paths, _ = w.add(ctx, w.dir); !errors.Is(err, fsnotify.ErrEventOverflow) && !disk.Absent(err) && !disk.Locked(err) {
				return nil, err
			}
		case event, open := <-w.events.Events:
			if !open {
				return nil, fs.ErrClosed
			}
			paths = w.touchedBy(ctx, event)
		}
		for _, path := range paths {
			w.touched.add(path, time.Time{})
			quiet.Reset(quietTime)
		}
	}
}

func (w *Watcher) touchedBy(ctx context.Context, event fsnotify.Event) []string {
	if event.Name == w.dir && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.watched = nil // the next may have the same number on its disk
	}
	// A hidden folder, such as the one for files that an export has replaced, is left out as it is in an import.
	if !event.Has(fsnotify.Create|fsnotify.Write) || event.Name != w.dir && strings.HasPrefix(filepath.Base(event.Name), ".") {
		return nil
	}
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() && event.Has(fsnotify.Create) {
		paths, _ := w.add(ctx, event.Name) // it may be gone again
		return paths
	}
	return []string{event.Name}
}

// rejoin watches another folder that has come in place of the first, and returns its files. No event tells of that.
func (w *Watcher) rejoin(ctx context.Context) []string {
	info, err := os.Stat(w.dir)
	if err != nil || os.SameFile(info, w.watched) && slices.Contains(w.events.WatchList(), w.dir) {
		return nil
	}
	for _, dir := range w.events.WatchList() {
		_ = w.events.Remove(dir) // most are gone already
	}
	paths, _ := w.add(ctx, w.dir)
	if w.watched = info; !slices.Contains(w.events.WatchList(), w.dir) {
		return nil // the next tick tries again
	}
	return paths
}

// touched has the files to report, each from some time on.
type touched struct {
	mu  sync.Mutex
	due map[string]time.Time
}

func (t *touched) add(path string, due time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.due[path] = due
}

// takeSaved returns the pictures that are due. One that another program holds stays for later.
func (t *touched) takeSaved() (saved []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, path := range slices.Sorted(maps.Keys(t.due)) {
		if time.Now().Before(t.due[path]) {
			continue
		}
		if !notPicture(path) {
			file, err := heldfile.Open(path)
			if disk.Locked(err) {
				continue
			}
			_ = file.Close() // it was not written to, and any other fault is the import's to tell
			saved = append(saved, path)
		}
		delete(t.due, path)
	}
	return saved
}

// notPicture tells an editor's temporary and working files, and those that are gone again.
func notPicture(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || filetype.ByName(path) == ""
}
