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

// Favorites is one game's favourites. Any goroutine may use it.
type Favorites struct {
	game, path string
	notice     func(string)

	mu  sync.Mutex
	ids map[string]bool // nil until it is read, and never written to once handed out
}

// NewFavorites reads nothing yet. With an empty dir the list lasts only as long as the program. notice hears of a file that cannot be read.
func NewFavorites(dir string, of *source.Source, notice func(string)) *Favorites {
	// A game has the same ids in every copy, so all copies share one list. Loose files go by what was opened.
	game := of.Opened
	if of.Game != nil {
		game = of.Game.Key()
	}
	l := &Favorites{game: game, notice: notice}
	if dir != "" {
		sum := sha256.Sum256([]byte(game))
		l.path = filepath.Join(dir, fmt.Sprintf("%x.json", sum[:12]))
	}
	return l
}

// All returns the ids, in a map that must not be changed.
func (l *Favorites) All() map[string]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ids == nil {
		var err error
		if l.ids, err = l.read(); err != nil {
			l.notice(err.Error())
		}
	}
	return l.ids
}

// Mark adds or removes textures. It reads the file again first, since another window may have changed it,
// and never writes over one that it cannot read.
func (l *Favorites) Mark(marked bool, textures ...*catalog.Texture) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	all, err := l.read()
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
	if err := l.write(all); err != nil {
		return fmt.Errorf("the favourites cannot be kept: %w", err)
	}
	l.ids = all
	return nil
}

func (l *Favorites) read() (map[string]bool, error) {
	ids := map[string]bool{}
	if l.path == "" {
		maps.Copy(ids, l.ids)
		return ids, nil
	}
	var stored favoritesFile
	data, err := heldfile.ReadFile(l.path)
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	switch {
	case stored.Version > favoritesVersion:
		return ids, fmt.Errorf("the favourites in %s are from a newer Texsmith, and are left alone", l.path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return ids, fmt.Errorf("the favourites in %s cannot be read (%w); mend or delete that file to mark more", l.path, err)
	}
	for _, id := range stored.IDs {
		ids[id] = true
	}
	return ids, nil
}

func (l *Favorites) write(ids map[string]bool) error {
	if l.path == "" {
		return nil
	}
	data, err := json.MarshalIndent(favoritesFile{favoritesVersion, l.game, slices.Sorted(maps.Keys(ids))}, "", "  ")
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(l.path), 0o700)); err != nil {
		return err
	}
	return heldfile.WriteFile(l.path, append(data, '\n'))
}

// DefaultFavoritesDir returns Texsmith's folder for them in the user's configuration, or "" where there is none.
func DefaultFavoritesDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "texsmith", "favorites")
}
