// Package model is an open game: its catalogue, staged edits, undo, import, export, save and mods.
//
// The window and the CLI call the same methods. Those that take a context block, can be
// cancelled, and tell their progress to the function given to WithProgress. All may be
// called from several goroutines.
package model

import (
	"cmp"
	"context"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/semaphore"

	"texsmith/codec/game"
	"texsmith/codec/game/builtin"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/history"
	"texsmith/model/importer"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/favorites"
	"texsmith/model/internal/finder"
	"texsmith/model/internal/stage"
	"texsmith/model/internal/traits"
	"texsmith/model/mods"
	"texsmith/model/output"
	"texsmith/model/source"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// Options are the folders that a workspace may use outside the game, and who watches it.
type Options struct {
	// CacheDir holds the index that makes later opens quick. It is safe to delete, and may be empty.
	CacheDir string
	// DraftDir, unless empty, keeps unsaved edits across a crash.
	DraftDir string
	// FavoritesDir, unless empty, keeps the textures that the user has marked.
	FavoritesDir string
	// OnCatalog, unless nil, is called on any goroutine when Catalog has a new value,
	// also while a first scan fills it in.
	OnCatalog func()
	// Games are the games to know, in the order in which they are asked. Nil stands for those that Texsmith comes with.
	Games []game.Game
	// Force overwrites a file of the user's that is in an output's way, without keeping it.
	Force bool
	// LookOnly writes nothing to the game, and so leaves an interrupted save for the next Open to end and to tell of.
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

// Workspace is one open game, or some loose files. It only joins the owners of the state; docs/architecture.md names them.
type Workspace struct {
	source    *source.Source
	textures  *catalog.Scanner
	stage     *stage.Stage
	store     *store.Store
	importer  importer.Importer
	history   history.History
	output    output.Writer
	mods      mods.Mods
	traits    *traits.Traits
	favorites *favorites.List
	finder    *finder.Finder

	notices notices
	// busy is held during a scan, and while the staged edits or the game's files change.
	busy *semaphore.Weighted
}

// Open finds the game at, above or below path, or in a disc image, and ends any save that was interrupted there.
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
	w := &Workspace{source: from, busy: semaphore.NewWeighted(1)}
	// The system's temporary folder is often in memory.
	spoolDir := options.CacheDir
	if spoolDir != "" && (os.MkdirAll(spoolDir, 0o700) != nil || disk.Writable(spoolDir) != nil) {
		spoolDir = ""
	}
	kept := cache.Open(options.CacheDir)
	hashes := cache.NewHashes(kept, from.Root)
	w.textures = catalog.NewScanner(from, catalog.Config{Cache: kept, OnPublish: options.OnCatalog, Notice: w.notices.add, Hashes: hashes})
	w.stage = stage.New(stage.Config{SpoolDir: spoolDir, DraftDir: options.DraftDir, Catalog: w.textures.Current, Notice: w.notices.add})
	w.store = &store.Store{Source: from, SpoolDir: spoolDir, Notice: w.notices.add, Hashes: hashes}
	w.traits = &traits.Traits{Textures: w.textures, Stage: w.stage, Load: w.Load}
	w.traits.Stored = cache.NewTable[traits.Record](kept, "traits", from.Root)
	// A game's ids are the same in every copy of it. Those of loose files go by what was opened.
	markedIn := from.Opened
	if from.Game != nil {
		markedIn = from.Game.Key()
	}
	w.favorites = favorites.New(options.FavoritesDir, markedIn, w.notices.add)
	w.importer = importer.Importer{Textures: w.textures, Stage: w.stage, Versions: func(t *Texture) iter.Seq[*surface.Surface] { return w.history.Pictures(t) }}
	w.history = history.History{Importer: w.importer, Limit: history.DefaultLimit}
	w.output = output.Writer{Protects: w.protects, Force: options.Force, Cache: kept}
	w.mods = mods.Mods{Importer: w.importer, TempDir: spoolDir}
	w.finder = finder.New(from, finder.Config{
		Cache: kept, Catalog: w.textures.Current, Stage: w.stage, Notice: w.notices.add, AwaitSave: w.awaitSave,
	})
	return w
}

// occupy takes busy, for a call that cannot be cancelled.
func (w *Workspace) occupy() (release func()) {
	_ = w.busy.Acquire(context.Background(), 1) // fails only with its context
	return func() { w.busy.Release(1) }
}

// Close drops the staged edits, and their copy in DraftDir.
func (w *Workspace) Close() error {
	defer w.occupy()()
	w.traits.Keep()
	return w.stage.Close()
}

// Path returns what was opened, as an absolute path.
func (w *Workspace) Path() string { return w.source.Opened }

// Root returns the folder that files are named from.
func (w *Workspace) Root() string { return w.source.Root }

// Home returns the folder whose .texsmith has the originals. For loose files it may be above the root.
func (w *Workspace) Home() string {
	return cmp.Or(w.textures.Current().Saved().Home.Dir, w.source.Root)
}

// Title returns the game's name or, for loose files, that of what was opened.
func (w *Workspace) Title() string { return w.source.Title() }

// IsGame reports whether the path led to a game, and not to loose files.
func (w *Workspace) IsGame() bool { return w.source.Game != nil }

// ReadOnly says why nothing can be saved here. It is empty where saving is possible.
func (w *Workspace) ReadOnly() string {
	return cmp.Or(w.source.ReadOnly, w.textures.Current().Saved().Fault)
}

// TakeNotices returns, once each, what the user should be told that was no call's result:
// a save that was undone, a file replaced by a game update, a copy kept apart.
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
