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
	"texsmith/internal/collect"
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

	// converted is set if File is a picture with another extension than Name.
	converted bool
	sha1      string // the hash that the file must have, if any
	// tabled is set if the game has file tables, and so reads only the files that they list.
	tabled bool
}

// Notes is what is known of a mod without comparing. Its texts are free of control characters.
type Notes struct {
	// LeftOut names the files that match nothing in the game, and Others the changes that are no textures.
	LeftOut, Others, Warnings []string
}

// Add appends more.
func (n *Notes) Add(more Notes) {
	n.LeftOut, n.Others, n.Warnings = append(n.LeftOut, more.LeftOut...), append(n.Others, more.Others...), append(n.Warnings, more.Warnings...)
}

// Match is the result of pairing a bundle's files with the game's.
type Match struct {
	// Pairs are in the bundle's order. A picture may have several.
	Pairs []Pair
	// Unknown has the files of LeftOut that are inside the bundle's game root.
	Unknown []Pair
	Notes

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
	// pictures has the names of the files and members that are textures, by their base name in lower case without its extension.
	pictures map[string][]string
	// folders has the name of each of the game's folders, in lower case.
	folders map[string]bool
	tables  []string
	anyGame game.Game // for loose files: the first game that reads any of them
}

// readMe matches the names of documentation files, such as READMEs and licences.
var readMe = regexp.MustCompile(`(?i)(^|/)(read[ _-]?me|licen[cs]e|change[ _-]?log|credits|install(ation)?)([ _-][^/]*)?(\.(txt|md|rtf|pdf|html?))?$`)

// newMatcher lists a game's files and, where a file can override those in its zips, their members.
func newMatcher(c *catalog.Catalog) *matcher {
	list := c.Listing()
	m := &matcher{
		c: c, files: map[string]Pair{}, members: map[string]Pair{}, spellings: map[string][]string{},
		byBase: map[string][]string{}, pictures: map[string][]string{}, folders: map[string]bool{},
	}
	names := slices.SortedFunc(maps.Keys(list.Stamps), catalog.CompareZips)
	m.tables, _ = list.TablesOf(names) // the scan reports a damaged table
	for _, name := range names {
		if !list.Covers(name) || list.Failed[name] != nil || c.IsSpare(name) || readMe.MatchString(name) {
			continue
		}
		g := c.Reader(name)
		m.anyGame = cmp.Or(m.anyGame, g)
		m.files[name] = Pair{Name: name, In: name, Game: g, tabled: len(m.tables) > 0}
		m.index(m.files[name])
		m.byBase[strings.ToLower(path.Base(name))] = append(m.byBase[strings.ToLower(path.Base(name))], name)
		if g == nil || !g.IsFallback() {
			continue
		}
		if file, err := list.Present(g)(name); err == nil {
			for index, entry := range file.Entries() {
				if !strings.HasSuffix(entry.Name, "/") && !readMe.MatchString(entry.Name) {
					m.members[entry.Name] = Pair{Name: entry.Name, In: name, At: archive.Path{index}, Game: g}
					m.index(m.members[entry.Name])
				}
			}
		}
	}
	return m
}

func stemOfBase(name string) string { return strings.ToLower(filetype.Stem(path.Base(name))) }

func (m *matcher) index(pair Pair) {
	name, lower := pair.Name, strings.ToLower(pair.Name)
	if !slices.Contains(m.spellings[lower], name) && pair.Game != nil && pair.Game.NamesTexture(name) && pair.Game.IsFallback() {
		m.pictures[stemOfBase(name)] = append(m.pictures[stemOfBase(name)], name)
	}
	for folder := range strings.SplitSeq(path.Dir(lower), "/") {
		m.folders[folder] = true
	}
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

// picturesLike returns the game's pictures that have a picture's base name with any extension. As in an import, wall.png
// stands for wall.tga and wall.jpg, and wall.tga.png for the first alone.
func (m *matcher) picturesLike(name string) []string {
	if filetype.ByName(name) == "" {
		return nil
	}
	stem := stemOfBase(name)
	if filetype.ByName(stem) == "" || m.pictures[stem] != nil {
		return m.pictures[stem]
	}
	return slices.DeleteFunc(slices.Clone(m.pictures[stemOfBase(stem)]), func(own string) bool { return !strings.EqualFold(path.Base(own), stem) })
}

// conversions returns the textures that a picture at a path of the game stands for under another extension.
func (m *matcher) conversions(name string) (pairs []Pair) {
	for _, own := range m.picturesLike(name) {
		if !strings.EqualFold(path.Dir(own), path.Dir(name)) {
			continue
		}
		// The picture's own spelling chooses among names that differ only in letter case.
		stem := filetype.Stem(name)
		if !strings.EqualFold(stem, own) {
			stem += path.Ext(own)
		}
		if pair, known := m.target(stem); known && pair.Name == own && m.c.At(pair.In, pair.At) != nil {
			pair.converted = true
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// hasFileNamed reports whether the game has such a file in any folder.
func (m *matcher) hasFileNamed(base string) bool { return m.byBase[strings.ToLower(base)] != nil }

// allRoots returns, sorted and in lower case, the bundle's folders that could be the game's root, and whether they have the
// root's usual name.
func (m *matcher) allRoots(files []bundle.File) (roots []string, named bool) {
	// A picture that has only its name in common with one at the top of the game may be a preview, so any other root wins.
	found, doubtful := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		name := strings.ToLower(f.Name)
		for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
			pair, _ := m.target(rest)
			exact := m.spellings[rest] != nil && !slices.Contains(m.tables, pair.In)
			if !exact && len(m.conversions(rest)) == 0 {
				continue
			}
			if root := strings.TrimSuffix(name, rest); exact || strings.Contains(rest, "/") || numbered.MatchString(root) {
				found[root] = true
			} else {
				doubtful[root] = true
			}
			break
		}
	}
	if len(found) == 0 && !slices.ContainsFunc(files, func(f bundle.File) bool { return isPackedName(f.Name) }) {
		found = doubtful
	}
	roots = slices.Sorted(maps.Keys(found))
	if g := m.c.Listing().Game; g != nil && g.Home() != "" {
		home := "/" + strings.ToLower(path.Base(g.Home())) + "/"
		isHome := func(root string) bool { return strings.HasSuffix("/"+root, home) }
		if named = slices.ContainsFunc(roots, isHome); named {
			roots = slices.DeleteFunc(roots, func(root string) bool { return !isHome(root) && !numbered.MatchString(path.Base(root)+"/") })
		}
	}
	return roots, named
}

// outermost drops the folders that lie in others. In sorted order, a folder comes just before its subfolders.
func outermost(sorted []string) (outer []string) {
	for _, folder := range sorted {
		if len(outer) == 0 || !strings.HasPrefix(folder, outer[len(outer)-1]) {
			outer = append(outer, folder)
		}
	}
	return outer
}

// byPath pairs the files that have the game's paths, below the first of the bundle's roots. It returns nil if there are none.
func (m *matcher) byPath(b *bundle.Bundle) (*Match, error) {
	roots, _ := m.allRoots(b.Files)
	if len(roots) == 0 {
		return nil, nil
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

// byName pairs files that come without all of the game's folders. With anyPicture, a picture may also stand for a member
// of a zip, or for a file with another extension.
func (m *matcher) byName(b *bundle.Bundle, anyPicture bool) (*Match, error) {
	names := map[string]string{}
	for _, f := range b.Files {
		found := m.namesakes(f.Name)
		if len(found) == 0 && anyPicture {
			found = m.placesOf(f.Name)
		}
		if len(found) > 1 && !readMe.MatchString(f.Name) {
			return nil, fmt.Errorf("%s may stand for %s or for %s; put it in the folders that the game has it in", f.Name, found[0], found[1])
		} else if len(found) == 1 {
			names[f.Name] = found[0]
		}
	}
	return m.sort(b, func(f bundle.File) (pair Pair, inRoot bool) {
		pair, known := m.target(names[f.Name])
		if !known {
			pair.Name = names[f.Name]
		}
		return pair, false
	})
}

// namesakes returns the game's files with a file's base name. Of several, its folders or its letter case may choose one.
func (m *matcher) namesakes(name string) []string {
	found := m.byBase[strings.ToLower(path.Base(name))]
	if inFolders := m.inFoldersOf(name, found); len(inFolders) > 0 {
		found = inFolders
	}
	exact := slices.DeleteFunc(slices.Clone(found), func(own string) bool { return path.Base(own) != path.Base(name) })
	if len(exact) == 1 && !slices.ContainsFunc(found, func(own string) bool { return !strings.EqualFold(own, exact[0]) }) {
		return exact
	}
	return found
}

// placesOf returns the paths that a picture would have in each of the game's folders where it stands for a texture.
func (m *matcher) placesOf(name string) []string {
	places := collect.Map(m.inFoldersOf(name, m.picturesLike(name)), func(own string) string { return path.Join(path.Dir(own), path.Base(name)) })
	slices.SortFunc(places, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return slices.CompactFunc(places, strings.EqualFold)
}

// inFoldersOf returns those of the game's names whose folders end as a file's do, from the first that the game has too.
func (m *matcher) inFoldersOf(name string, own []string) []string {
	folders := strings.Split(strings.ToLower(path.Dir(name)), "/")
	first := slices.IndexFunc(folders, func(folder string) bool { return folder != "." && m.folders[folder] })
	return slices.DeleteFunc(slices.Clone(own), func(own string) bool {
		return first >= 0 && !strings.HasSuffix("/"+strings.ToLower(path.Dir(own)), "/"+path.Join(folders[first:]...))
	})
}

// sort builds a Match. place returns each file's pair, with In empty if the game lacks it, and whether it is inside the root.
func (m *matcher) sort(b *bundle.Bundle, place func(bundle.File) (pair Pair, inRoot bool)) (*Match, error) {
	match, standsFor := &Match{}, map[string]string{}
	var files, members int
	var strangers []int
	placed, inRoot, pairs := make([]Pair, len(b.Files)), make([]bool, len(b.Files)), make([][]Pair, len(b.Files))
	for i, f := range b.Files {
		placed[i], inRoot[i] = place(f)
		switch pair := placed[i]; {
		case readMe.MatchString(f.Name):
			inRoot[i] = false
			continue
		case pair.In == "":
			strangers = append(strangers, i)
			continue
		case standsFor[pair.Name] != "":
			return nil, fmt.Errorf("it holds %s twice, as %s and as %s", pair.Name, standsFor[pair.Name], f.Name)
		case len(pair.At) > 0:
			members++
		default:
			files++
		}
		standsFor[placed[i].Name], pairs[i] = f.Name, placed[i:i+1]
	}
	// A texture takes a picture with another extension only if none has its own, and then the likeliest.
	slices.SortStableFunc(strangers, func(a, b int) int { return likelier(placed[a].Name, placed[b].Name) })
	for _, i := range strangers {
		for _, pair := range m.conversions(placed[i].Name) {
			if standsFor[pair.Name] == "" {
				standsFor[pair.Name], pairs[i] = b.Files[i].Name, append(pairs[i], pair)
			}
		}
	}
	paired := map[string]bool{}
	for i, f := range b.Files {
		if len(pairs[i]) == 0 && inRoot[i] {
			match.Unknown = append(match.Unknown, Pair{File: f, Name: placed[i].Name, Game: cmp.Or(m.c.Listing().Game, m.anyGame)})
		}
		for _, pair := range pairs[i] {
			// Skip a mod's file table, which has the sizes of its author's install. A save patches the player's table.
			if pair.File, paired[f.Name] = f, true; !slices.Contains(m.tables, pair.In) {
				match.Pairs = append(match.Pairs, pair)
			}
		}
	}
	match.LeftOut = leftOut(b, func(f bundle.File) bool { return paired[f.Name] })
	match.coversMost = 2*files > len(m.files) || 2*members > len(m.members)
	match.coversAll = files == len(m.files)
	return match, nil
}

// likelier orders pictures that may stand for one texture: wall.tga.png before wall.png, and wall.png before wall.psd.
func likelier(a, b string) int {
	extensions, _ := filetype.Extensions()
	rank := func(name string) int { return slices.Index(extensions, strings.ToLower(path.Ext(name))) }
	return cmp.Or(len(filetype.Stem(b))-len(filetype.Stem(a)), rank(a)-rank(b))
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
