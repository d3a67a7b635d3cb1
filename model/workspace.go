// Package model opens a game, joins the packages below it, and runs each write to the game under the game's lock.
//
// The window and the CLI call the same functions, here and in those packages. A function that takes a context blocks, can be
// cancelled, and reports its progress to the function given to progress.With. All may be called from several goroutines.
package model

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/semaphore"

	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/folder"
	"texsmith/model/history"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/output"
	"texsmith/model/search"
	"texsmith/model/source"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
	"texsmith/model/verify"
)

// Options are the folders that a workspace may use outside the game, and how it behaves.
type Options struct {
	// CacheDir holds the cache that makes later opens quick. It may be empty.
	CacheDir string
	// DraftDir, unless empty, keeps unsaved edits across a crash.
	DraftDir string
	// FavoritesDir, unless empty, keeps the user's favourites.
	FavoritesDir string
	// OnCatalog, unless nil, is called on any goroutine when Catalog has a new value, also during the first scan.
	OnCatalog func()
	// Games are the games to recognise, in the order in which they are tried. Nil stands for the built-in ones.
	Games []game.Game
	// Force overwrites a file that is in the way of an export, without keeping it.
	Force bool
	// LookOnly writes nothing to the game. An interrupted save is then left for the next Open to recover.
	LookOnly bool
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
	Source    *source.Source
	Filters   *search.Filters
	Favorites *search.Favorites
	Finder    *search.Finder
	Output    output.Writer
	Exporter  folder.Exporter

	textures     *catalog.Scanner
	stage        *edit.Stage
	store        *store.Store
	historyLimit int64
	notices      notices
	// busy is held during a scan, and while the staged edits or the game's files change.
	busy *semaphore.Weighted
}

// Open finds the game at, above or below path, or in a disc image, and recovers any save that was interrupted there.
// The catalogue is empty until Scan.
func Open(ctx context.Context, path string, options Options) (*Workspace, error) {
	if options.Games == nil {
		options.Games = builtin.All()
	}
	found, err := source.Locator{Games: options.Games, KeepsBackups: ledger.KeepsBackups}.Locate(ctx, path)
	if err != nil {
		return nil, err
	}
	w := join(found, options)
	if options.LookOnly {
		found.ReadOnly = "it was opened only to be looked at"
		return w, nil
	}
	return w, w.store.Recover(ctx)
}

func join(from *source.Source, options Options) *Workspace {
	w := &Workspace{Source: from, historyLimit: history.DefaultLimit, busy: semaphore.NewWeighted(1)}
	// The system's temporary folder is often in memory, so large edits wait in the cache folder.
	spoolDir := options.CacheDir
	if spoolDir != "" && (os.MkdirAll(spoolDir, 0o700) != nil || disk.Writable(spoolDir) != nil) {
		spoolDir = ""
	}
	kept, notice := cache.Open(options.CacheDir), w.notices.add
	hashes, scans := cache.NewHashes(kept, from.Root), source.NewScans(kept, from.Root)
	w.textures = catalog.NewScanner(from, catalog.Config{Cache: kept, OnPublish: options.OnCatalog, Notice: notice, Hashes: hashes, Scans: scans})
	w.stage = edit.NewStage(edit.Config{SpoolDir: spoolDir, DraftDir: options.DraftDir, Catalog: w.textures.Current, Notice: notice})
	w.store = &store.Store{Source: from, SpoolDir: spoolDir, Notice: notice, Hashes: hashes, Scans: scans}
	w.Favorites = search.NewFavorites(options.FavoritesDir, from, notice)
	w.Filters = search.NewFilters(w.stage, w.Favorites, kept)
	w.Finder = search.NewFinder(w.Filters, notice, w.awaitSave)
	w.Output = output.Writer{Protects: w.protects, Force: options.Force, Cache: kept, Notice: notice}
	w.Exporter = folder.Exporter{Stage: w.stage, Output: w.Output}
	return w
}

// Catalog returns the textures found so far.
func (w *Workspace) Catalog() *catalog.Catalog { return w.textures.Current() }

// View returns the catalogue with the staged edits on top, for one operation.
func (w *Workspace) View() edit.View { return w.stage.View() }

// Scan brings the catalogue up to date with the disk, reading only files that are new or changed.
// A file that cannot be read is among the catalogue's findings, and does not stop the rest.
func (w *Workspace) Scan(ctx context.Context) error { return w.scan(ctx, nil) }

func (w *Workspace) scan(ctx context.Context, visit catalog.Visitor) error {
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.busy.Release(1)
	return w.textures.ScanAndVisit(ctx, visit)
}

// Verify scans the game, and checks all that was opened.
func (w *Workspace) Verify(ctx context.Context) (*verify.Report, error) {
	return verify.Run(ctx, func(visit catalog.Visitor) (*catalog.Catalog, error) {
		err := w.scan(ctx, visit)
		return w.Catalog(), err
	})
}

func (w *Workspace) awaitSave(ctx context.Context) error {
	err := w.busy.Acquire(ctx, 1)
	if err == nil {
		w.busy.Release(1)
	}
	return err
}

// occupy takes busy, for a call that cannot be cancelled.
func (w *Workspace) occupy() (release func()) {
	_ = w.busy.Acquire(context.Background(), 1) // fails only with its context
	return func() { w.busy.Release(1) }
}

// Close drops the staged edits, and their copy in DraftDir.
func (w *Workspace) Close() error {
	defer w.occupy()()
	w.Filters.Flush()
	return w.stage.Close()
}

// Home returns the folder whose .texsmith has the originals. For loose files it may be above the root.
func (w *Workspace) Home() string {
	return cmp.Or(w.Catalog().Ledger().Home.Dir, w.Source.Root)
}

// ReadOnly says why nothing can be saved here. It is empty where saving is possible.
func (w *Workspace) ReadOnly() string {
	return cmp.Or(w.Source.ReadOnly, w.Catalog().Ledger().Fault)
}

// TakeNotices returns, once each, the messages for the user that were no call's result, such as that
// an interrupted save was undone.
func (w *Workspace) TakeNotices() []string { return w.notices.take() }

type notices struct {
	mu    sync.Mutex
	texts []string
}

func (n *notices) add(text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if text != "" {
		n.texts = append(n.texts, text)
	}
}

func (n *notices) take() (texts []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	texts, n.texts = n.texts, nil
	return texts
}
