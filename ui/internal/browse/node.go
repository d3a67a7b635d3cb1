package browse

import (
	"path"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/filename"
	"texsmith/model/catalog"
)

// Kind says what a Node stands for.
type Kind uint8

// The kinds of node.
const (
	Folder  Kind = iota // on disk or in an archive; also the whole game
	Archive             // a file
	Texture
	Problem // a part of a file that cannot be read
	Section // a group of an archive's entries
	Entry   // an entry as it is stored, which may also hold a texture
)

// Node is one row of a tree.
type Node struct {
	// What a keystroke in the filter reads and writes comes first, in one line of the cache.
	Kind     Kind
	unread   bool // its children are entries that are still to be listed
	flags    flags
	visit    int32 // its turn in the last tally
	matches  int   // each texture once
	number   int   // a Texture node's place in Catalog.Textures
	parent   *Node
	children []*Node

	Label string
	// File and Path lead to an archive, a texture's copy or an entry's content.
	File string
	Path archive.Path
	// Each of these is nil unless the node is one.
	Texture *catalog.Texture
	Entry   *catalog.Entry
	Finding *game.Finding

	key       string // the same for this place in every catalogue
	note      string
	depth     int
	keepsName bool // it is not joined with its only folder
}

// flags describe a texture or, for a branch, any below it.
type flags uint8

const (
	matching flags = 1 << iota
	unsaved
	saved
	faulty
	// These two are only a texture's own.
	favorite
	readOnly
)

// ShowsGrid reports whether selecting the node shows thumbnails.
func (n *Node) ShowsGrid() bool { return n.Kind == Folder || n.Kind == Archive }

// IsRoot reports whether the node stands for all that is open.
func (n *Node) IsRoot() bool { return n.parent == nil }

// Trail gives the labels from below the root down to the node.
func (n *Node) Trail() string {
	if n.parent == nil || n.parent.parent == nil {
		return n.Label
	}
	return n.parent.Trail() + " / " + n.Label
}

func (n *Node) isBranch() bool { return len(n.children) > 0 || n.unread }

// find returns the first node, from n down, that passes a test.
func (n *Node) find(test func(*Node) bool) *Node {
	if test(n) {
		return n
	}
	for _, child := range n.children {
		if found := child.find(test); found != nil {
			return found
		}
	}
	return nil
}

func (n *Node) withKey(key string) *Node { return n.find(func(n *Node) bool { return n.key == key }) }

func (n *Node) add(child *Node) *Node {
	child.parent, child.depth = n, n.depth+1
	n.children = append(n.children, child)
	return child
}

// tally works out the matches and flags of a whole tree from those of the textures.
func (n *Node) tally(textures []flags, lastSeen []int32) {
	clear(lastSeen)
	visits := int32(0)
	var visit func(*Node)
	visit = func(n *Node) {
		visits++
		n.visit, n.matches, n.flags = visits, 0, 0
		switch n.Kind {
		case Problem:
			n.flags = faulty
		case Texture:
			n.flags = textures[n.number]
			// A branch that was entered before the texture's last copy has counted it already.
			for above := n; n.flags&matching != 0 && above != nil && above.visit > lastSeen[n.number]; above = above.parent {
				above.matches++
			}
			lastSeen[n.number] = visits
		}
		for _, child := range n.children {
			visit(child)
			n.flags |= child.flags
		}
	}
	visit(n)
}

// tidy joins each folder that holds only a folder into one row, and sorts what is below n.
func (n *Node) tidy() {
	for n.parent != nil && n.Kind == Folder && !n.keepsName && len(n.children) == 1 && n.children[0].Kind == Folder {
		only := n.children[0]
		n.Label, n.key, n.children = path.Join(n.Label, only.Label), only.key, only.children
	}
	for _, child := range n.children {
		child.parent, child.depth = n, n.depth+1
		child.tidy()
	}
	slices.SortStableFunc(n.children, func(a, b *Node) int {
		if a.Kind != b.Kind {
			return int(a.Kind) - int(b.Kind)
		}
		return filename.Compare(a.Label, b.Label)
	})
}

// packed returns a copy of a tidy tree that lies in memory in the order in which it is walked.
// Each keystroke in the filter walks it three times, and would otherwise mostly wait for the cache.
func (n *Node) packed() *Node {
	count := 0
	n.find(func(*Node) bool {
		count++
		return false
	})
	nodes, links := make([]Node, 0, count), make([]*Node, count)
	var pack func(from, parent *Node) *Node
	pack = func(from, parent *Node) *Node {
		nodes = append(nodes, *from)
		own := &nodes[len(nodes)-1]
		own.parent, own.children, links = parent, links[:len(from.children):len(from.children)], links[len(from.children):]
		for i, child := range from.children {
			own.children[i] = pack(child, own)
		}
		return own
	}
	return pack(n, nil)
}
