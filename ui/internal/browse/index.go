package browse

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"texsmith/codec/game"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/source"
)

// View is a way to arrange the tree. Its value is what the settings keep.
type View string

// The views.
const (
	ByFile     View = "files"      // every copy, in its archive
	ByName     View = "textures"   // each texture once
	ByCategory View = "categories" // each texture once in each of its categories
	AsStored   View = "stored"     // each archive's sections and entries
)

// Views lists the views in the order of their buttons.
var Views = []View{ByFile, ByName, ByCategory, AsStored}

// index is one catalogue's trees. It is built in the background, and then belongs to the UI thread.
type index struct {
	catalog *catalog.Catalog
	roots   map[View]*Node
	// twins gives the ByFile node for the key of a folder or archive in AsStored.
	twins map[string]*Node
	// lone is the one row of a picture file that is open by itself: its texture, or why it has none. It is nil otherwise.
	lone        *Node
	hasArchives bool
	byName      []int // the textures' numbers, sorted by their names
	// scratch has a number for each texture. A keystroke that allocated much would wait for the collector.
	scratch []int32
	took    time.Duration // to build
}

func newIndex(from *source.Source, c *catalog.Catalog) *index {
	start, title := time.Now(), from.Title()
	files, names, categories, stored := newBuilder(title), newBuilder(title), newBuilder(title), newBuilder(title)
	notes := tellApart(c.Textures)
	for number, t := range c.Textures {
		folders := strings.Split(t.Name, "/")
		folders, label := folders[:len(folders)-1], folders[len(folders)-1]
		named := false
		for _, held := range t.Copies {
			if !c.Shows(held.File) {
				continue
			}
			leaf := Node{
				Kind: Texture, Label: label, File: held.File, Path: held.Path, Texture: t,
				key: held.File + "\x00#" + held.Path.String(), note: notes[t], number: number,
			}
			if !named {
				once := leaf
				names.folder(names.root, folders).add(&once)
				for _, category := range c.CategoriesAt(number) {
					inCategory := leaf
					inCategory.key += "\x00" + category
					categories.folder(categories.folder(categories.root, []string{category}), folders).add(&inCategory)
				}
				named = true
			}
			if len(held.Path) == 0 && held.Name == held.File {
				// A picture file is a row of its folder, and stands in for the archive that it is as stored.
				steps := strings.Split(held.File, "/")
				files.branches[stored.archive(held.File).key] = files.folder(files.root, steps[:len(steps)-1]).add(&leaf)
				continue
			}
			files.folder(files.archive(held.File), held.Folders).add(&leaf)
		}
	}
	for _, file := range c.Files {
		stored.archive(file.Name).unread = true
		for i := range file.Findings {
			files.archive(file.Name).add(problem(&file.Findings[i], file.Name, i))
		}
	}
	x := &index{
		catalog: c, twins: map[string]*Node{}, byName: byName(c.Textures), scratch: make([]int32, len(c.Textures)),
		roots: map[View]*Node{ByFile: files.root, ByName: names.root, ByCategory: categories.root, AsStored: stored.root},
	}
	for _, category := range categories.root.children {
		category.keepsName = true
	}
	for view, root := range x.roots {
		root.tidy()
		x.roots[view] = root.packed()
	}
	// Joining folders has given some nodes the key of the deepest.
	byKey := map[string]*Node{}
	x.roots[ByFile].find(func(n *Node) bool {
		if byKey[n.key] = n; n.ShowsGrid() {
			x.twins[n.key] = n
		}
		return false
	})
	for key, n := range files.branches {
		x.twins[key] = byKey[n.key]
	}
	x.hasArchives = slices.ContainsFunc(c.Files, func(file catalog.File) bool { return !from.Games.NameTexture(file.Name) })
	if c.Complete && len(c.Files) == 1 && strings.EqualFold(c.Files[0].Name, from.Scope) {
		x.lone = x.loneRow()
	}
	c.At("", nil) // builds the catalogue's table of places here, and not on the UI thread
	x.took = time.Since(start)
	return x
}

func (x *index) loneRow() *Node {
	switch textures := x.catalog.Textures; {
	case len(textures) == 1:
		return x.roots[ByFile].find(func(n *Node) bool { return n.Kind == Texture && len(n.Path) == 0 })
	case len(textures) == 0 && !x.hasArchives:
		return x.roots[ByFile].find(func(n *Node) bool { return n.Kind == Problem })
	}
	return nil
}

// offers reports whether a view would show anything that the one by file does not.
func (x *index) offers(view View) bool {
	switch view {
	case ByFile:
		return true
	case ByCategory:
		return len(x.roots[view].children) > 0 && x.lone == nil
	}
	return x.hasArchives && x.lone == nil
}

func problem(finding *game.Finding, file string, number int) *Node {
	label := finding.Text
	for _, where := range []string{finding.Place, finding.Texture} {
		if where != "" {
			label = label + " (" + where + ")"
		}
	}
	return &Node{Kind: Problem, Label: human.Text(label), File: file, Finding: finding, key: fmt.Sprintf("%s\x00!%d", file, number)}
}

// builder makes a tree's branches as they are first asked for.
type builder struct {
	root     *Node
	branches map[string]*Node
	archives map[string]*Node
}

func newBuilder(title string) builder {
	return builder{&Node{Label: human.Text(title)}, map[string]*Node{}, map[string]*Node{}}
}

func (b builder) folder(n *Node, steps []string) *Node {
	for _, step := range steps {
		key := n.key + "\x00" + step
		next := b.branches[key]
		if next == nil {
			next = n.add(&Node{Label: human.Text(step), File: n.File, key: key})
			b.branches[key] = next
		}
		n = next
	}
	return n
}

func (b builder) archive(file string) *Node {
	n := b.archives[file]
	if n == nil {
		n = b.folder(b.root, strings.Split(file, "/"))
		n.Kind, n.File, b.archives[file] = Archive, file, n
	}
	return n
}

// tellApart gives each texture that shares its name the steps of its first place that differ from the others'.
func tellApart(textures []*catalog.Texture) map[*catalog.Texture]string {
	namesakes := map[string][]*catalog.Texture{}
	for _, t := range textures {
		if t.ID != t.Name {
			namesakes[t.Name] = append(namesakes[t.Name], t)
		}
	}
	notes := map[*catalog.Texture]string{}
	for _, group := range namesakes {
		places := make([][]string, len(group))
		for i, t := range group {
			places[i] = strings.Split(t.Copies[0].File, "/")
			if id := t.ID[len(t.Name):]; strings.Contains(id, "#") {
				places[i] = append(places[i], id[strings.LastIndex(id, "#"):])
			}
		}
		dropShared(places, func(place []string) (string, []string) { return place[0], place[1:] })
		dropShared(places, func(place []string) (string, []string) { return place[len(place)-1], place[:len(place)-1] })
		for i, t := range group {
			notes[t] = human.Text(strings.Join(places[i], "/"))
		}
	}
	return notes
}

// dropShared takes steps off one end of all places while they are the same, and leaves each at least one.
func dropShared(places [][]string, cut func(place []string) (step string, rest []string)) {
	for {
		first, _ := cut(places[0])
		if slices.ContainsFunc(places, func(place []string) bool {
			step, rest := cut(place)
			return step != first || len(rest) == 0
		}) {
			return
		}
		for i := range places {
			_, places[i] = cut(places[i])
		}
	}
}

// below returns one node for each texture under n that the filter lets through, in the tree's order.
func (x *index) below(room []*Node, n *Node) []*Node {
	seen, found := x.scratch, slices.Grow(room, n.matches)
	clear(seen)
	var walk func(*Node)
	walk = func(n *Node) {
		if n.Kind == Texture && seen[n.number] == 0 {
			seen[n.number], found = 1, append(found, n)
		}
		for _, child := range n.children {
			if child.matches > 0 {
				walk(child)
			}
		}
	}
	walk(n)
	return found
}
