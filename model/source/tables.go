package source

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"texsmith/model/internal/disk"
)

// ResizedTables returns the new contents of the game's file tables, given new sizes for some files.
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

// TablesOf returns the sorted names of the game's file tables that list any of the named files.
func (l *Listing) TablesOf(names []string) ([]string, error) {
	listed, err := l.tabled()
	if len(names) == 0 || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	tables := map[string]bool{}
	for _, name := range names {
		if table := listed[strings.ToLower(name)]; table != "" {
			tables[table] = true
		}
	}
	return slices.Sorted(maps.Keys(tables)), err
}

// Unlisted reports whether the game has a file table that lists neither the file nor any link to it.
func (l *Listing) Unlisted(name string) bool {
	listed, _ := l.tabled()
	isListed := func(name string) bool { return listed[strings.ToLower(name)] != "" }
	return listed != nil && !isListed(name) && !slices.ContainsFunc(l.LinksTo(name), isListed)
}

// TableFault returns the error if an I/O error, rather than damage, kept the game's file tables from being read.
func (l *Listing) TableFault() error {
	if _, err := l.tabled(); disk.Passing(err) {
		return err
	}
	return nil
}

func (l *Listing) readTables() (map[string]string, error) {
	if l.Game == nil {
		return nil, nil
	}
	return l.Game.Listed(l.Present(l.Game))
}
