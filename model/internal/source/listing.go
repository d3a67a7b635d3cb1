package source

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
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

	foreign map[string]bool
	// links has, by where they lead, the links that are not listed because their file is.
	links  map[string][]string
	folded func() map[string]string
}

// NewListing returns a listing of no files.
func (s *Source) NewListing() *Listing {
	l := &Listing{Source: s, Stamps: map[string]disk.Stamp{}, Failed: map[string]error{}, foreign: map[string]bool{}, links: map[string][]string{}}
	l.folded = sync.OnceValue(func() map[string]string {
		folded := make(map[string]string, len(l.Stamps))
		for name := range l.Stamps {
			if other, taken := folded[strings.ToLower(name)]; !taken || name < other {
				folded[strings.ToLower(name)] = name
			}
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
		foreign := l.foreign[dir] || dir != "" && s.Games.foreign(folderIn(s.FS, s.Root, dir, entries), s)
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if foreign {
				l.foreign[name] = true
			}
			if entry.Type()&fs.ModeSymlink != 0 {
				target := l.target(name)
				l.links[target] = append(l.links[target], name)
			}
			if !entry.Type().IsRegular() {
				continue
			}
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

// Covers reports whether a file is one to scan and to write. The others are listed so that earlier saves can be undone.
func (l *Listing) Covers(name string) bool {
	return !l.foreign[name] && (l.Game != nil || l.Shows(name))
}

// Equal reports whether nothing has changed between two listings.
func (l *Listing) Equal(other *Listing) bool {
	return maps.Equal(l.Stamps, other.Stamps) && maps.EqualFunc(l.links, other.links, slices.Equal)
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
