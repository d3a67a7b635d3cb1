package index

import (
	"context"
	"sync"

	"texsmith/model/internal/disk"
)

// Hashes remembers the hashes of a game's edited files by their stamps, so that each state of one is read once.
// The ledger cannot hold a whole stamp, since the rename that ends a save changes it.
type Hashes struct {
	// Path is where they are kept between runs, or empty.
	Path string

	mu      sync.Mutex
	known   map[string]hashed
	changed bool
}

type hashed struct {
	Stamp disk.Stamp
	Hash  string
}

// Of returns a file's hash.
func (h *Hashes) Of(ctx context.Context, file disk.File) (string, error) {
	return h.Through(file, func() (string, error) { return file.Hash(ctx) })
}

// Through is Of for a file that is hashed in another way.
func (h *Hashes) Through(file disk.File, hashOf func() (string, error)) (string, error) {
	h.mu.Lock()
	known := h.all()[file.Path]
	h.mu.Unlock()
	if known.Hash != "" && known.Stamp == file.Stamp {
		return known.Hash, nil
	}
	hash, err := hashOf()
	if err != nil {
		return "", err
	}
	h.Note(file, hash)
	return hash, nil
}

// Note takes a hash that was worked out elsewhere.
func (h *Hashes) Note(file disk.File, hash string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.all()[file.Path], h.changed = hashed{file.Stamp, hash}, true
}

// Keep stores what is new. Where that fails, the next open is only slower.
func (h *Hashes) Keep() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.changed && h.Path != "" {
		h.changed = Store(h.Path, h.known) != nil
	}
}

func (h *Hashes) all() map[string]hashed {
	if h.known == nil {
		if h.known = Load[hashed](h.Path); h.known == nil {
			h.known = map[string]hashed{}
		}
	}
	return h.known
}
