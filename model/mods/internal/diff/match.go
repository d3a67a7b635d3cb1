package diff

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/mods/internal/bundle"
)

// Pair is a file of a bundle, and the game file or zip member that it corresponds to.
type Pair struct {
	File bundle.File
	// Name is the file's name in the game.
	Name string
	// In is the game's file, or empty if there is none. At is the path inside In, if the pair is a zip member.
	In string
	At archive.Path
	// Game is nil if no game reads the file.
	Game game.Game

	sha1 string // the hash that the file must have, if any
	// tabled is set if the game has file tables, and so reads only the files that they list.
	tabled bool
}

// Match is the result of pairing a bundle's files with the game's. Its texts are free of control characters.
type Match struct {
	Pairs []Pair
	// LeftOut names the files that match nothing in the game. Unknown has the ones among them that are inside the bundle's game root.
	LeftOut []string
	Unknown []Pair
	// Others names changes that are known without comparing.
	Others, Warnings []string

	// These say whether the bundle has most of the game's files or zip members, and whether it has all the files.
	coversMost, coversAll bool
}

// IsWholeCopy reports whether the bundle is a copy of the game, perhaps incomplete, and not a mod with only changed files.
func (m *Match) IsWholeCopy(compared *Result) bool {
	return m.coversMost && compared.Untouched || m.coversAll
}

// matcher indexes the game's files and zip members, to pair a bundle's files with them.
type matcher struct {
	c *catalog.Catalog
	// files and members are keyed by name. If several zips have a member, the one that the game loads last is kept.
	files, members map[string]Pair
	// spellings maps a lower-case name to its spellings, in load order.
	spellings map[string][]string
	byBase    map[string][]string
	tables    []string
	anyGame   game.Game // for loose files: the first game that reads any of them
}

// readMe matches the names of documentation files, such as READMEs and licences.
var readMe = regexp.MustCompile(`(?i)(^|/)(read[ _-]?me|licen[cs]e|change[ _-]?log|credits|install(ation)?)([ _-][^/]*)?(\.(txt|md|rtf|pdf|html?))?$`)

// newMatcher lists a game's files and, where a file can override those in its zips, their members.
func newMatcher(c *catalog.Catalog) *matcher {
	list := c.Listing()
	m := &matcher{c: c, files: map[string]Pair{}, members: map[string]Pair{}, byBase: map[string][]string{}, spellings: map[string][]string{}}
	names := slices.SortedFunc(maps.Keys(list.Stamps), func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	})
	m.tables, _ = list.TablesOf(names) // the scan reports a damaged table
	for _, name := range names {
		if !list.Covers(name) || list.Failed[name] != nil || c.IsSpare(name) || readMe.MatchString(name) {
			continue
		}
		g := c.Reader(name)
		m.anyGame = cmp.Or(m.anyGame, g)
		m.files[name] = Pair{Name: name, In: name, Game: g, tabled: len(m.tables) > 0}
		m.addSpelling(name)
		m.byBase[strings.ToLower(path.Base(name))] = append(m.byBase[strings.ToLower(path.Base(name))], name)
		if g == nil || !g.IsFallback() {
			continue
		}
		if file, err := list.Present(g)(name); err == nil {
			for index, entry := range file.Entries() {
				if !strings.HasSuffix(entry.Name, "/") && !readMe.MatchString(entry.Name) {
					m.members[entry.Name] = Pair{Name: entry.Name, In: name, At: archive.Path{index}, Game: g}
					m.addSpelling(entry.Name)
				}
			}
		}
	}
	return m
}

func (m *matcher) addSpelling(name string) {
	lower := strings.ToLower(name)
	m.spellings[lower] = append(slices.DeleteFunc(m.spellings[lower], func(other string) bool { return other == name }), name)
}

// target returns the game file with a name, in any letter case, or else the member of the last zip that has the name. If
// several differ only in case, it needs an exact match.
func (m *matcher) target(name string) (Pair, bool) {
	var files, members []Pair
	for _, spelling := range m.spellings[strings.ToLower(name)] {
		if file, is := m.files[spelling]; is {
			files = append(files, file)
		}
		if member, is := m.members[spelling]; is {
			members = append(slices.DeleteFunc(members, func(earlier Pair) bool { return earlier.In != member.In }), member)
		}
	}
	found := files
	if len(found) == 0 {
		found = members
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(pair Pair) bool { return pair.Name != name })
	}
	if len(found) == 0 {
		return Pair{}, false
	}
	return found[0], true
}

// hasFileNamed reports whether the game has such a file in any folder.
func (m *matcher) hasFileNamed(base string) bool { return m.byBase[strings.ToLower(base)] != nil }

// roots returns, in lower case, the bundle's folders that could be the game's root, and whether they have the root's usual name.
func (m *matcher) roots(files []bundle.File) (roots []string, named bool) {
	found := map[string]bool{}
	for _, f := range files {
		name := strings.ToLower(f.Name)
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			if pair, _ := m.target(rest); m.spellings[rest] != nil && !slices.Contains(m.tables, pair.In) {
				found[strings.TrimSuffix(name, rest)] = true
				break
			}
		}
	}
	roots = slices.Sorted(maps.Keys(found))
	if g := m.c.Listing().Game; g != nil && g.Home() != "" {
		home := "/" + strings.ToLower(path.Base(g.Home())) + "/"
		atHome := slices.DeleteFunc(slices.Clone(roots), func(root string) bool { return !strings.HasSuffix("/"+root, home) })
		if named = len(atHome) > 0; named {
			roots = atHome
		}
	}
	// In sorted order, a folder comes just before its subfolders.
	var outermost []string
	for _, root := range roots {
		if len(outermost) == 0 || !strings.HasPrefix(root, outermost[len(outermost)-1]) {
			outermost = append(outermost, root)
		}
	}
	return outermost, named
}

// byPath pairs the files that have the game's paths, below any prefix. It returns nil if there are none.
func (m *matcher) byPath(b *bundle.Bundle) (*Match, error) {
	roots, _ := m.roots(b.Files)
	switch len(roots) {
	case 0:
		return nil, nil
	case 1:
	default:
		return nil, fmt.Errorf("it has the game's files in %d folders, such as %s and %s; choose one of those, unpacked", len(roots), roots[0], roots[1])
	}
	depth := strings.Count(roots[0], "/")
	below := func(f bundle.File) (name string, inRoot bool) {
		if !strings.HasPrefix(strings.ToLower(f.Name), roots[0]) {
			return "", false
		}
		return strings.SplitN(f.Name, "/", depth+1)[depth], true
	}
	theirs := map[string]bool{}
	for _, f := range b.Files {
		name, _ := below(f)
		theirs[name] = true
	}
	return m.sort(b, func(f bundle.File) (pair Pair, inRoot bool) {
		name, inRoot := below(f)
		if !inRoot {
			return pair, false
		}
		// Do not match a picture to a name in another letter case if the bundle has that name too.
		if pair, known := m.target(name); known && (pair.Name == name || !theirs[pair.Name] || filetype.ByName(name) == "") {
			return pair, true
		}
		return Pair{Name: name}, true
	})
}

// byName pairs files that come without the game's folders.
func (m *matcher) byName(b *bundle.Bundle) (*Match, error) {
	namesakes := func(f bundle.File) []string {
		found := m.byBase[strings.ToLower(path.Base(f.Name))]
		exact := slices.DeleteFunc(slices.Clone(found), func(name string) bool { return path.Base(name) != path.Base(f.Name) })
		if len(exact) == 1 && !slices.ContainsFunc(found, func(name string) bool { return !strings.EqualFold(name, exact[0]) }) {
			return exact
		}
		return found
	}
	for _, f := range b.Files {
		if found := namesakes(f); len(found) > 1 && !readMe.MatchString(f.Name) {
			return nil, fmt.Errorf("%s may stand for %s or for %s; put it in the folders that the game has it in", f.Name, found[0], found[1])
		}
	}
	return m.sort(b, func(f bundle.File) (pair Pair, inRoot bool) {
		if found := namesakes(f); len(found) == 1 {
			pair, _ = m.target(found[0])
		}
		return pair, false
	})
}

// sort builds a Match. place returns each file's pair, with In empty if the game lacks it, and whether it is inside the root.
func (m *matcher) sort(b *bundle.Bundle, place func(bundle.File) (pair Pair, inRoot bool)) (*Match, error) {
	match, standsFor, paired := &Match{}, map[string]string{}, map[string]bool{}
	var files, members int
	for _, f := range b.Files {
		pair, inRoot := place(f)
		pair.File = f
		switch {
		case readMe.MatchString(f.Name):
			continue
		case pair.In == "":
			if inRoot {
				pair.Game = cmp.Or(m.c.Listing().Game, m.anyGame)
				match.Unknown = append(match.Unknown, pair)
			}
			continue
		case standsFor[pair.Name] != "":
			return nil, fmt.Errorf("it holds %s twice, as %s and as %s", pair.Name, standsFor[pair.Name], f.Name)
		case len(pair.At) > 0:
			members++
		default:
			files++
		}
		standsFor[pair.Name], paired[f.Name] = f.Name, true
		// Skip a mod's file table, which has the sizes of its author's install. A save patches the player's table.
		if !slices.Contains(m.tables, pair.In) {
			match.Pairs = append(match.Pairs, pair)
		}
	}
	match.LeftOut = leftOut(b, func(f bundle.File) bool { return paired[f.Name] })
	match.coversMost = 2*files > len(m.files) || 2*members > len(m.members)
	match.coversAll = files == len(m.files)
	return match, nil
}

// leftOut names a bundle's unused files, except documentation.
func leftOut(b *bundle.Bundle, used func(bundle.File) bool) (names []string) {
	for _, name := range b.Odd {
		names = append(names, human.Text(name))
	}
	for _, f := range b.Files {
		if !used(f) && !readMe.MatchString(f.Name) {
			names = append(names, human.Text(f.Name))
		}
	}
	return names
}
