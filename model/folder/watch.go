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

// quietTime is how long to wait after the last change before reading files, since editors write in pieces.
const quietTime = 300 * time.Millisecond

const retryTime = 2 * time.Second

// Watcher reports the pictures that are saved below a folder, even if the folder is deleted and created again.
type Watcher struct {
	events *fsnotify.Watcher
	queued <-chan fsnotify.Event
	dir    string
	// watched identifies the folder being watched. It is nil after the folder is removed.
	watched fs.FileInfo
	touched *touched
}

// Watch watches a folder recursively. Watching folders, not files, also catches editors that save by renaming.
func Watch(ctx context.Context, dir string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{events: events, queued: unbounded(events.Events), dir: filepath.Clean(dir), touched: &touched{due: map[string]time.Time{}}}
	w.watched, _ = os.Stat(dir) // add reports any error
	if _, err := w.add(ctx, w.dir); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// unbounded takes every event at once. On Windows, adding a folder blocks for as long as an earlier event has not been taken.
func unbounded(events <-chan fsnotify.Event) <-chan fsnotify.Event {
	queued := make(chan fsnotify.Event)
	go func() {
		defer close(queued)
		var waiting []fsnotify.Event
		for {
			out, next := queued, fsnotify.Event{}
			if len(waiting) == 0 {
				out = nil
			} else {
				next = waiting[0]
			}
			select {
			case event, open := <-events:
				if !open {
					return
				}
				waiting = append(waiting, event)
			case out <- next:
				waiting = waiting[1:]
			}
		}
	}()
	return queued
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// add watches a tree, and returns the files that are in it already. A folder is listed before it is watched, and a file may
// come in between, so the tree is listed again until it shows no new folder.
func (w *Watcher) add(ctx context.Context, root string) (files []string, err error) {
	var failures []error
	seen := map[string]bool{}
	for known := -1; known < len(seen) && err == nil; {
		known, files = len(seen), nil
		err = source.Walk(ctx, disk.Folder(root), func(dir string, entries []fs.DirEntry, err error) bool {
			if dir = filepath.Join(root, filepath.FromSlash(dir)); !seen[dir] {
				if seen[dir] = true; err == nil {
					err = w.events.Add(dir)
				}
				failures = append(failures, err)
			}
			for _, entry := range entries {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
			return true
		})
	}
	return files, errors.Join(err, errors.Join(failures...))
}

// Retry makes Next report a file again after retryTime. It is safe for concurrent use.
func (w *Watcher) Retry(path string) { w.touched.add(path, time.Now().Add(retryTime)) }

// RetryLocked retries the files of a batch that were refused because another program held a file or a lock.
func (w *Watcher) RetryLocked(batch *Batch) {
	for _, row := range batch.Rows {
		if store.Locked(row.Cause) {
			w.Retry(row.Path)
		}
	}
}

// Next returns the paths of saved pictures. It blocks until there are some, changes have stopped and the files can be opened.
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
		case event, open := <-w.queued:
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
		w.watched = nil // a new folder may reuse the inode number
	}
	// Ignore hidden files and folders, such as .replaced, as an import does.
	if !event.Has(fsnotify.Create|fsnotify.Write) || event.Name != w.dir && strings.HasPrefix(filepath.Base(event.Name), ".") {
		return nil
	}
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() && event.Has(fsnotify.Create) {
		paths, _ := w.add(ctx, event.Name) // it may be gone again
		return paths
	}
	return []string{event.Name}
}

// rejoin starts watching again if the folder was replaced, and returns its files. It is polled, since no event signals this.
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

// touched holds the files to report, and the earliest time to report each.
type touched struct {
	mu  sync.Mutex
	due map[string]time.Time
}

func (t *touched) add(path string, due time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.due[path] = due
}

// takeSaved removes and returns the pictures that are due. A file that another program has locked stays queued.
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
			_ = file.Close() // it was only opened for reading, and the import reports other errors
			saved = append(saved, path)
		}
		delete(t.due, path)
	}
	return saved
}

// notPicture reports whether a path is missing or is not a picture file, such as an editor's temporary file.
func notPicture(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !heldfile.IsOrdinary(info.Mode()) || filetype.ByName(path) == ""
}
