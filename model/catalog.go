package model

import (
	"context"
	"errors"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
)

// What a scan finds.
type (
	// Catalog is the game's textures at one moment. Neither it nor they ever change.
	Catalog = catalog.Catalog
	// File is a file that a game's package reads.
	File = catalog.File
	// Texture is all the copies of one picture. Workspace's methods take one from an earlier catalogue too.
	Texture = catalog.Texture
	// Details is what a texture's header says, and what may replace it.
	Details = catalog.Details
	// Entry is one entry of an archive as it is stored.
	Entry = catalog.Entry
	// Report is the result of Verify. It holds no pixels, and no path outside the game.
	Report = catalog.Report
	// Observed sums up one field that is not established.
	Observed = catalog.Observed
	// ObservedValue is a value, and how often it was seen.
	ObservedValue = catalog.ObservedValue
)

// ErrChanged is matched by an error about a file that another program has changed. Scan reads it again.
var ErrChanged = disk.ErrChanged

// Locked reports whether an error may only mean that another program holds a file or the game, so that a later try may succeed.
func Locked(err error) bool { return disk.Locked(err) || errors.Is(err, ledger.ErrBusy) }

// Scan brings the catalogue up to date with the disk, reading only files that are new or changed.
// A file that cannot be read is among the catalogue's findings, and does not stop the rest.
func (w *Workspace) Scan(ctx context.Context) error {
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return err
	}
	defer w.busy.Release(1)
	return w.textures.Scan(ctx)
}

// Catalog returns the textures found so far.
func (w *Workspace) Catalog() *Catalog { return &w.textures.Current().Catalog }

// Find returns the texture with an id, or with a name that only it has.
func (w *Workspace) Find(ctx context.Context, text string) (*Texture, error) {
	return w.textures.Find(ctx, text)
}

// Load returns a texture as the user sees it: its unsaved edit, or else what is on disk.
func (w *Workspace) Load(ctx context.Context, t *Texture) (*surface.Surface, error) {
	return w.importer.Load(ctx, t)
}

// Original returns a texture as it was before any edit that can still be taken back.
func (w *Workspace) Original(ctx context.Context, t *Texture) (*surface.Surface, error) {
	return w.textures.Original(ctx, t)
}

// Inspect reads every copy of a texture.
func (w *Workspace) Inspect(ctx context.Context, t *Texture) (*Details, error) {
	return w.textures.Inspect(ctx, t)
}

// Entries lists what a file (with a nil path) or an entry holds. Layers with only one
// child, such as compression, are passed through; a file of just those has one entry.
func (w *Workspace) Entries(ctx context.Context, file string, at archive.Path) ([]Entry, error) {
	return w.textures.Current().Entries(ctx, file, at)
}

// Verify reads every container and texture in what was opened, rebuilds them in memory,
// compares the copies of each texture, and checks the backups. It writes nothing to the game.
func (w *Workspace) Verify(ctx context.Context) (*Report, error) {
	if err := w.Scan(ctx); err != nil {
		return nil, err
	}
	return w.textures.Current().Verify(ctx)
}
