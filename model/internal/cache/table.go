package cache

import (
	"context"
	"maps"
	"sync"

	"texsmith/model/internal/disk"
)

// Table is a map that is stored as one entry, and loaded on first use. It is safe for concurrent use.
type Table[V any] struct {
	cache Cache
	key   Key

	mu      sync.Mutex
	values  map[string]V
	changed bool
}

// NewTable returns the table of some kind for one game.
func NewTable[V any](c Cache, kind, root string) *Table[V] {
	return &Table[V]{cache: c, key: KeyOf(kind, root, Build())}
}

func (t *Table[V]) loaded() map[string]V {
	if t.values == nil {
		t.values = Load[map[string]V](t.cache, t.key)
	}
	if t.values == nil {
		t.values = map[string]V{}
	}
	return t.values
}

// Get returns the value under a name.
func (t *Table[V]) Get(name string) (value V, found bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, found = t.loaded()[name]
	return value, found
}

// Set sets the value under a name.
func (t *Table[V]) Set(name string, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.loaded()[name], t.changed = value, true
}

// Flush stores the table if it has changed. It omits the names for which obsolete returns true. obsolete may be nil.
func (t *Table[V]) Flush(obsolete func(name string) bool) {
	var values map[string]V
	t.mu.Lock()
	if t.changed {
		values, t.changed = maps.Clone(t.values), false
	}
	t.mu.Unlock()
	if values != nil {
		maps.DeleteFunc(values, func(name string, _ V) bool { return obsolete != nil && obsolete(name) })
		Store(t.cache, t.key, values)
	}
}

// Hashes remembers the hashes of a game's edited files by their stamps, so that each state of a file is read once.
// The ledger cannot hold a whole stamp, since the rename that ends a save changes it.
type Hashes struct{ *Table[hashed] }

type hashed struct {
	Stamp disk.Stamp
	Hash  string
}

// NewHashes returns the Hashes of the game at root.
func NewHashes(c Cache, root string) Hashes { return Hashes{NewTable[hashed](c, "hashes", root)} }

// Of returns a file's SHA-256.
func (h Hashes) Of(ctx context.Context, file disk.File) (string, error) {
	return h.Compute(file, func() (string, error) { return file.Hash(ctx) })
}

// Compute is Of with a custom hash function.
func (h Hashes) Compute(file disk.File, hashOf func() (string, error)) (string, error) {
	if known, found := h.Get(file.Path); found && known.Stamp == file.Stamp {
		return known.Hash, nil
	}
	hash, err := hashOf()
	if err != nil {
		return "", err
	}
	h.Note(file, hash)
	return hash, nil
}

// Note records a hash that was computed elsewhere.
func (h Hashes) Note(file disk.File, hash string) { h.Set(file.Path, hashed{file.Stamp, hash}) }
