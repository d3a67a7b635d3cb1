// Package model is an open game: its catalogue, staged edits, undo, import, export, save and mods.
//
// The window and the CLI call the same methods. Those that take a context block, can be
// cancelled, and tell their progress to the function given to WithProgress. All may be
// called from several goroutines.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/semaphore"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/games"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/draft"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/source"
	"texsmith/model/internal/txn"
)

// Options are the folders that a workspace may use outside the game, and who watches it.
type Options struct {
	// CacheDir holds the index that makes later opens quick. It is safe to delete, and may be empty.
	CacheDir string
	// DraftDir, unless empty, keeps unsaved edits across a crash.
	DraftDir string
	// OnCatalog, unless nil, is called on any goroutine when Catalog has a new value,
	// also while a first scan fills it in.
	OnCatalog func()
	// Games are the games to know, in the order in which they are asked. Nil stands for those that Texsmith comes with.
	Games []game.Game
}

// DefaultCacheDir returns Texsmith's folder in the user's cache, or "" where there is none.
func DefaultCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "texsmith")
}

// Workspace is one open game, or some loose files.
type Workspace struct {
	options  Options
	site     *source.Source
	textures *catalog.Scanner
	spool    archive.Spool
	hook     txn.Hook

	// busy is held during a scan, and while the staged edits or the game's files change.
	busy     *semaphore.Weighted
	draft    *draft.Folder
	accepted map[string]disk.Stamp // changes by others that the user has been told of

	// mu guards the rest, and is never held during I/O.
	mu      sync.Mutex
	history history
	notices []string
}

// Open finds the game at, above or below path, and ends any save that was interrupted there.
// The catalogue is empty until Scan.
func Open(ctx context.Context, path string, options Options) (*Workspace, error) {
	if options.Games == nil {
		options.Games = games.All()
	}
	site, err := source.Locate(ctx, path, options.Games)
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		options: options, site: site, busy: semaphore.NewWeighted(1),
		accepted: map[string]disk.Stamp{},
	}
	w.textures = catalog.NewScanner(site, catalog.Config{CacheDir: options.CacheDir, FillIn: options.OnCatalog != nil, Notice: w.notice, OnPublish: func() {
		if options.OnCatalog != nil {
			options.OnCatalog()
		}
	}})
	// The system's temporary folder is often in memory.
	if options.CacheDir != "" && os.MkdirAll(options.CacheDir, 0o700) == nil && disk.Writable(options.CacheDir) == nil {
		w.spool.Dir = options.CacheDir
	}
	if txn.Interrupted(site.Root, ledger.Journal) {
		unlock, err := w.lock(ctx)
		if err != nil {
			w.notice("A save is under way or was interrupted, so files may be half old and half new: " + err.Error())
			return w, ctx.Err()
		}
		unlock()
	}
	return w, nil
}

// lock keeps other programs from writing, and ends a save that one of them left unfinished.
func (w *Workspace) lock(ctx context.Context) (unlock func(), err error) {
	if reason := w.site.ReadOnly; reason != "" {
		return nil, errors.New(reason)
	}
	if unlock, err = ledger.Lock(ctx, w.site.Root); err != nil || !txn.Interrupted(w.site.Root, ledger.Journal) {
		return unlock, err
	}
	finished, err := txn.Recover(w.site.Root, ledger.Journal, w.hook)
	switch {
	case err != nil:
		unlock()
		return nil, fmt.Errorf("ending an interrupted save: %w", err)
	case finished:
		w.notice("The last save was interrupted after all its files were in place. It is now finished.")
	default:
		w.notice("The last save was interrupted, and has been undone: every file is as it was before it.")
	}
	return unlock, nil
}

// occupy takes busy, for a call that cannot be cancelled.
func (w *Workspace) occupy() (release func()) {
	_ = w.busy.Acquire(context.Background(), 1) // fails only with its context
	return func() { w.busy.Release(1) }
}

// Close drops the staged edits, and their copy in DraftDir.
func (w *Workspace) Close() error {
	defer w.occupy()()
	return errors.Join(w.removeDraft(), w.spool.Close())
}

// Path returns what was opened, as an absolute path.
func (w *Workspace) Path() string { return w.site.Opened }

// Root returns the folder that files are named from.
func (w *Workspace) Root() string { return w.site.Root }

// Title returns the game's name or, for loose files, that of what was opened.
func (w *Workspace) Title() string { return w.site.Title() }

// IsGame reports whether the path led to a game, and not to loose files.
func (w *Workspace) IsGame() bool { return w.site.Game != nil }

// ReadOnly says why nothing can be saved here. It is empty where saving is possible.
func (w *Workspace) ReadOnly() string {
	return cmp.Or(w.site.ReadOnly, w.textures.Current().Saved().Fault)
}

// TakeNotices returns, once each, what the user should be told that was no call's result:
// a save that was undone, a file replaced by a game update, a copy kept apart.
func (w *Workspace) TakeNotices() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	notices := w.notices
	w.notices = nil
	return notices
}

func (w *Workspace) notice(text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.notices = append(w.notices, text)
}

// abs returns the place on disk of a file that is named from the root.
func (w *Workspace) abs(file string) string {
	return filepath.Join(w.site.Root, filepath.FromSlash(file))
}
