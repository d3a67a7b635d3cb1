package search

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"texsmith/internal/heldfile"
	"texsmith/model/catalog"
	"texsmith/model/source"
)

const favoritesVersion = 1

type favoritesFile struct {
	Version int      `json:"version"`
	Game    string   `json:"game"`
	IDs     []string `json:"ids"`
}

// Favorites is the set of one game's favourite textures. It is safe for concurrent use.
type Favorites struct {
	game, path string
	notice     func(string)

	mu  sync.Mutex
	ids map[string]bool // nil until loaded; replaced, never modified, since All returns it
}

// NewFavorites returns a list that is loaded on first use. If dir is empty, it is not saved. Read errors go to notice.
func NewFavorites(dir string, of *source.Source, notice func(string)) *Favorites {
	// All installs of a game have the same ids, so they share one list. Loose files are keyed by the opened path.
	game := of.Opened
	if of.Game != nil {
		game = of.Game.Key()
	}
	f := &Favorites{game: game, notice: notice}
	if dir != "" {
		sum := sha256.Sum256([]byte(game))
		f.path = filepath.Join(dir, fmt.Sprintf("%x.json", sum[:12]))
	}
	return f
}

// All returns the ids, in a map that must not be changed.
func (f *Favorites) All() map[string]bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ids == nil {
		var err error
		if f.ids, err = f.read(); err != nil {
			f.notice(err.Error())
		}
	}
	return f.ids
}

// Mark adds or removes textures. It reloads the file first, since another window may have changed it, and never overwrites
// a file that it cannot read.
func (f *Favorites) Mark(marked bool, textures ...*catalog.Texture) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	all, err := f.read()
	if err != nil {
		return err
	}
	for _, t := range textures {
		if marked {
			all[t.ID] = true
		} else {
			delete(all, t.ID)
		}
	}
	if err := f.write(all); err != nil {
		return fmt.Errorf("the favourites cannot be kept: %w", err)
	}
	f.ids = all
	return nil
}

func (f *Favorites) read() (map[string]bool, error) {
	ids := map[string]bool{}
	if f.path == "" {
		maps.Copy(ids, f.ids)
		return ids, nil
	}
	var stored favoritesFile
	data, err := heldfile.ReadFile(f.path)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	switch {
	case stored.Version > favoritesVersion:
		return ids, fmt.Errorf("the favourites in %s are from a newer Texsmith, and are left alone", f.path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return ids, fmt.Errorf("the favourites in %s cannot be read (%w); mend or delete that file to mark more", f.path, err)
	}
	for _, id := range stored.IDs {
		ids[id] = true
	}
	return ids, nil
}

func (f *Favorites) write(ids map[string]bool) error {
	if f.path == "" {
		return nil
	}
	data, err := json.MarshalIndent(favoritesFile{favoritesVersion, f.game, slices.Sorted(maps.Keys(ids))}, "", "  ")
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(f.path), 0o700)); err != nil {
		return err
	}
	return heldfile.WriteFile(f.path, append(data, '\n'))
}

// DefaultFavoritesDir returns the favourites folder in the user's configuration folder, or "" if there is none.
func DefaultFavoritesDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "texsmith", "favorites")
}
