package source

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
)

// Listing is a source's regular files at one moment. Reading one that has changed since gives disk.ErrChanged.
type Listing struct {
	*Source
	Stamps map[string]disk.Stamp
	// Failed has the cause for each name that could not be looked at. Its stamp is zero.
	Failed map[string]error

	folded func() map[string]string
}

// NewListing returns a listing of no files.
func (s *Source) NewListing() *Listing {
	l := &Listing{Source: s, Stamps: map[string]disk.Stamp{}, Failed: map[string]error{}}
	l.folded = sync.OnceValue(func() map[string]string {
		folded := make(map[string]string, len(l.Stamps))
		for name := range l.Stamps {
			folded[strings.ToLower(name)] = name
		}
		return folded
	})
	return l
}

// List looks at every file.
func (s *Source) List(ctx context.Context) (*Listing, error) {
	l := s.NewListing()
	if s.Single() {
		file, err := disk.StatIn(s.FS, s.Scope)
		l.Stamps[s.Scope] = file.Stamp
		return l, err
	}
	fail := func(name string, err error) { l.Stamps[name], l.Failed[name] = disk.Stamp{}, err }
	err := Walk(ctx, s.FS, func(dir string, entries []fs.DirEntry, err error) bool {
		if err != nil {
			fail(path.Join(dir, "."), err)
		}
		for _, entry := range entries {
			if !entry.Type().IsRegular() {
				continue
			}
			name := path.Join(dir, entry.Name())
			if info, err := entry.Info(); err != nil {
				fail(name, err)
			} else {
				l.Stamps[name] = disk.StampOf(info)
			}
		}
		return true
	})
	return l, err
}

// Has reports whether a file is listed in just that letter case.
func (l *Listing) Has(name string) bool {
	_, listed := l.Stamps[name]
	return listed
}

// Spelling returns a file's name in the letter case that it has in the source.
func (l *Listing) Spelling(name string) (spelt string, listed bool) {
	if l.Has(name) {
		return name, true
	}
	spelt, listed = l.folded()[strings.ToLower(name)]
	return cmp.Or(spelt, name), listed
}

// File returns a file as it was listed.
func (l *Listing) File(name string) disk.File {
	return disk.File{FS: l.FS, Path: name, Stamp: l.Stamps[name]}
}

// Present returns a game's view of the files.
func (l *Listing) Present(g game.Game) game.Files {
	return func(name string) (*archive.Node, error) {
		name, listed := l.Spelling(name)
		if !listed {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		return l.CachedNode(name, l.File(name), g), nil
	}
}

// ResizedTables returns what the game's own tables become when files get new sizes.
func (l *Listing) ResizedTables(sizes map[string]int64) (map[string][]byte, error) {
	if l.Game == nil || len(sizes) == 0 {
		return nil, nil
	}
	tables, err := l.Game.Resized(l.Present(l.Game), sizes)
	spelt := map[string][]byte{}
	for name, content := range tables {
		name, _ = l.Spelling(name)
		spelt[name] = content
	}
	return spelt, err
}
