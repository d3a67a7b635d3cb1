package source

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filename"
	"texsmith/internal/filetype"
	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/output/exports"
)

// Listing is a source's regular files at one moment. Reading one that has changed since gives disk.ErrChanged.
type Listing struct {
	*Source
	Stamps map[string]disk.Stamp
	// Failed has the error for each file or folder that could not be examined. Its stamp is zero.
	Failed map[string]error

	foreign map[string]bool
	// links has, by target, the symbolic links that are not listed because their target is.
	links  map[string][]string
	folded func() map[string][]string        // the names, sorted, by their lower case
	tabled func() (map[string]string, error) // what Game.Listed returns
	// Ledgers names the game's subfolders that have their own .texsmith. Spare and foreign folders are excluded.
	Ledgers []string
}

// NewListing returns a listing of no files.
func (s *Source) NewListing() *Listing {
	l := &Listing{Source: s, Stamps: map[string]disk.Stamp{}, Failed: map[string]error{}, foreign: map[string]bool{}, links: map[string][]string{}}
	l.folded = sync.OnceValue(func() map[string][]string {
		folded := make(map[string][]string, len(l.Stamps))
		for name := range l.Stamps {
			lower := strings.ToLower(name)
			folded[lower] = append(folded[lower], name)
			slices.Sort(folded[lower])
		}
		return folded
	})
	l.tabled = sync.OnceValues(l.readTables)
	return l
}

// List lists the source's files with their stamps.
func (s *Source) List(ctx context.Context) (*Listing, error) {
	l := s.NewListing()
	if s.Single() {
		file, err := disk.StatIn(s.FS, s.Scope)
		l.Stamps[s.Scope] = file.Stamp
		return l, err
	}
	fail := func(name string, err error) { l.Stamps[name], l.Failed[name] = disk.Stamp{}, err }
	if s.family != "" {
		entries, err := fs.ReadDir(s.FS, ".")
		for _, entry := range entries {
			if name := entry.Name(); s.Includes(name) && (name[0] != '.' || s.Shows(name)) {
				if info, err := fs.Stat(s.FS, name); err != nil {
					fail(name, err)
				} else if heldfile.IsOrdinary(info.Mode()) {
					l.Stamps[name] = disk.StampOf(info)
				}
			}
		}
		return l, err
	}
	err := Walk(ctx, s.FS, func(dir string, entries []fs.DirEntry, err error) bool {
		if err != nil {
			fail(path.Join(dir, "."), err)
		}
		if s.Game == nil && s.Root != "" && !l.foreign[dir] {
			if err := l.leaveExportsOut(dir); err != nil {
				fail(path.Join(dir, exports.RecordName), err)
			}
		}
		foreign := l.foreign[dir] || dir != "" && s.Games.foreign(folderIn(s.FS, s.Root, dir, entries), s)
		if dir != "" && !foreign && s.Disc == nil && s.Root != "" && disk.Exists(s.PathOf(path.Join(dir, disk.OwnFolder))) &&
			utf8.ValidString(dir) && s.Games.rootedAt(folderIn(s.FS, s.Root, dir, entries)) == nil {
			l.Ledgers = append(l.Ledgers, dir)
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if foreign {
				l.foreign[name] = true
			}
			if entry.Type()&fs.ModeSymlink != 0 {
				target := l.target(name)
				l.links[target] = append(l.links[target], name)
			}
			if info, err := disk.OrdinaryInfo(s.FS, name, entry); err != nil {
				fail(name, err)
			} else if info != nil {
				l.Stamps[name] = disk.StampOf(info)
			}
		}
		return true
	})
	l.Ledgers = slices.DeleteFunc(l.Ledgers, func(dir string) bool { return l.Spare(dir+"/"+disk.OwnFolder) != "" })
	return l, err
}

// leaveExportsOut marks the files exported into a folder as foreign. An export folder that is opened directly counts as a game.
func (l *Listing) leaveExportsOut(dir string) error {
	record, err := exports.Load(l.PathOf(dir))
	for name, entry := range record.Entries {
		if dir != "" || entry.InRoot {
			l.foreign[path.Join(dir, name)] = true
		}
	}
	return err
}

// Covers reports whether a file is to be scanned and written. Other files are listed only so that earlier saves can be undone.
func (l *Listing) Covers(name string) bool {
	return !l.foreign[name] && (l.Game != nil || l.family != "" || l.Shows(name))
}

// Equal reports whether nothing has changed between two listings.
func (l *Listing) Equal(other *Listing) bool {
	return maps.Equal(l.Stamps, other.Stamps) && maps.EqualFunc(l.links, other.links, slices.Equal) && maps.Equal(l.foreign, other.foreign)
}

// Size returns the total size of the files.
func (l *Listing) Size() (size int64) {
	for _, stamp := range l.Stamps {
		size += stamp.Size
	}
	return size
}

// Has reports whether a file is listed with exactly this letter case.
func (l *Listing) Has(name string) bool {
	_, listed := l.Stamps[name]
	return listed
}

// Spelling returns a file's name in the letter case that it has in the source.
func (l *Listing) Spelling(name string) (spelt string, listed bool) {
	if l.Has(name) {
		return name, true
	}
	if spellings := l.folded()[strings.ToLower(name)]; len(spellings) > 0 {
		return spellings[0], true
	}
	return name, false
}

// Twins returns the other files whose names differ from name only in letter case.
func (l *Listing) Twins(name string) []string {
	spellings := slices.Clone(l.folded()[strings.ToLower(name)])
	if l.single {
		entries, _ := fs.ReadDir(l.FS, ".") // an unreadable folder has no twins
		if spellings = slices.DeleteFunc(fileNames(entries), func(other string) bool { return !strings.EqualFold(other, name) }); len(spellings) == 1 {
			return nil // the file itself, however the user typed its name
		}
	}
	return slices.DeleteFunc(spellings, func(other string) bool { return other == name })
}

// File returns a file as it was listed.
func (l *Listing) File(name string) disk.File {
	return disk.File{FS: l.FS, Path: name, Stamp: l.Stamps[name]}
}

// Present returns the files as they are on disk, opened with g's formats.
func (l *Listing) Present(g game.Game) game.Files { return l.files(g, l.CachedNode) }

// Uncached is Present for a look at many files' sizes or first bytes. The cache would unpack each of them.
func (l *Listing) Uncached(g game.Game) game.Files { return l.files(g, OpenNode) }

func (l *Listing) files(g game.Game, open func(string, disk.File, game.Game) *archive.Node) game.Files {
	return func(name string) (*archive.Node, error) {
		name, listed := l.Spelling(name)
		if !listed {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		return open(name, l.File(name), g), nil
	}
}

// Spare returns the file or folder whose name marks a file as the user's spare copy, or "". A file listed in the game's
// table is never spare.
func (l *Listing) Spare(name string) string {
	if l.Chose(name) {
		return ""
	}
	spare, isPicture := "", filetype.ByName(name) != ""
	if filename.IsSpareFile(path.Base(name)) {
		spare = name
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if base := path.Base(dir); filename.IsSpareFolder(base) || !isPicture && filename.IsOldFolder(base) {
			spare = dir
		}
	}
	if spare != "" {
		if listed, _ := l.tabled(); listed[strings.ToLower(name)] != "" {
			return ""
		}
	}
	return spare
}
