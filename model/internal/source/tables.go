package source

import (
	"maps"
	"slices"
)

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

// TablesOf names the game's tables that list any of some files.
func (l *Listing) TablesOf(names []string) ([]string, error) {
	// A table is known by its changing, and one of two sizes is bound to change it.
	tables := map[string][]byte{}
	for growth := range int64(2) {
		sizes := make(map[string]int64, len(names))
		for _, name := range names {
			sizes[name] = l.Stamps[name].Size + growth
		}
		changed, err := l.ResizedTables(sizes)
		if err != nil {
			return nil, err
		}
		maps.Copy(tables, changed)
	}
	return slices.Sorted(maps.Keys(tables)), nil
}
