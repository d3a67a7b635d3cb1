package archive

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"weak"
)

// Node is a file, or an entry at any depth in one. Several goroutines may use it.
type Node struct {
	File   string // relative to the root, with forward slashes
	Parent *Node  // nil for the file itself
	Index  int    // among the parent's entries
	Data   Blob

	// Container is nil for a leaf, and where Err is set.
	Container Container
	// Err says why the node could not be decoded or opened.
	Err error
	// Reused is set for a file that is gone through several times. It then holds on to decoded entries, up to heldBytes.
	Reused bool

	opener Opener
	depth  int

	// An only child is usually decompressed, so it is made once.
	onlyOnce  sync.Once
	onlyChild *Node

	// decoded holds the children that are packed, have made their only child or read a large table, until the collector takes them.
	// An edit reads one entry several times in a row, and this costs it no memory.
	decodedMu sync.Mutex
	decoded   map[int]weak.Pointer[Node]
	held      []*Node
	heldSize  int64
}

// Open returns the node of a whole file.
func Open(file string, data Blob, opener Opener) *Node {
	n := &Node{File: file, Data: data, opener: opener}
	n.recognise()
	return n
}

func (n *Node) recognise() {
	if n.Container, n.Err = n.opener(n); n.Err != nil {
		n.Container = nil
	}
}

// Entries lists the children; a leaf has none.
func (n *Node) Entries() []Entry {
	if n.Container == nil {
		return nil
	}
	return n.Container.Entries()
}

// worthRemembering is the size from which a container's table takes longer to read again than to keep.
const worthRemembering = 256 << 10

const heldBytes = 128 << 20

// Child opens one of Entries. A failure is in the child's Err.
func (n *Node) Child(index int) *Node {
	if len(n.Entries()) == 1 {
		n.onlyOnce.Do(func() {
			if n.onlyChild = n.openChild(index); n.onlyChild.Err == nil && n.Parent != nil {
				n.Parent.remember(n)
				n.onlyChild.hold()
			}
		})
		return n.onlyChild
	}
	n.decodedMu.Lock()
	child := n.decoded[index].Value()
	n.decodedMu.Unlock()
	if child == nil {
		if child = n.openChild(index); child.Data.Packed() != nil || len(child.Entries()) > 1 && child.Data.Size() >= worthRemembering {
			n.remember(child)
		}
	}
	return child
}

func (n *Node) remember(child *Node) {
	if len(n.Entries()) == 1 {
		return
	}
	n.decodedMu.Lock()
	defer n.decodedMu.Unlock()
	if n.decoded == nil {
		n.decoded = map[int]weak.Pointer[Node]{}
	}
	n.decoded[child.Index] = weak.Make(child)
}

// hold keeps a decoded node, and with it those above, from the collector for as long as a Reused file lives.
func (n *Node) hold() {
	file := n
	for file.Parent != nil {
		file = file.Parent
	}
	file.decodedMu.Lock()
	defer file.decodedMu.Unlock()
	if file.Reused && n.Data.InMemory() && file.heldSize+n.Data.Size() <= heldBytes {
		file.held, file.heldSize = append(file.held, n), file.heldSize+n.Data.Size()
	}
}

func (n *Node) openChild(index int) *Node {
	child := &Node{File: n.File, Parent: n, Index: index, opener: n.opener, depth: n.depth + 1}
	if child.depth > MaxNesting {
		child.Err = fmt.Errorf("containers are nested past the limit of %d", MaxNesting)
		return child
	}
	if child.Data, child.Err = n.Container.Open(index); child.Err == nil {
		child.recognise()
	}
	return child
}

// At follows a path. An error names the file and the place.
func (n *Node) At(path Path) (*Node, error) {
	for _, index := range path {
		if n.Err != nil {
			break
		}
		if index < 0 || index >= len(n.Entries()) {
			return nil, n.Fault(fmt.Errorf("there is no entry %d", index))
		}
		n = n.Child(index)
	}
	if n.Err != nil {
		return nil, n.Fault(n.Err)
	}
	return n, nil
}

// Walk visits n and then its descendants, in stored order, failed ones too.
func (n *Node) Walk(ctx context.Context, visit func(*Node)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	visit(n)
	for index := range n.Entries() {
		if err := n.Child(index).Walk(ctx, visit); err != nil {
			return err
		}
	}
	return nil
}

// Path returns the way to n from its file.
func (n *Node) Path() Path {
	path := make(Path, n.depth)
	for ; n.Parent != nil; n = n.Parent {
		path[n.depth-1] = n.Index
	}
	return path
}

// Place describes the way to n for a person, such as "zip > pakd entry 3". It is empty for a file.
func (n *Node) Place() string {
	var steps []string
	for ; n.Parent != nil; n = n.Parent {
		step, entries := n.Parent.Container.Kind(), n.Parent.Entries()
		if len(entries) > 1 {
			step += fmt.Sprintf(" entry %d", n.Index)
			if name := entries[n.Index].Name; name != "" {
				step += " (" + name + ")"
			}
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return strings.Join(steps, " > ")
}

// Fault puts the file and the place in front of an error.
func (n *Node) Fault(err error) error {
	if n.Parent == nil {
		return fmt.Errorf("%s: %w", n.File, err)
	}
	return fmt.Errorf("%s: %s: %w", n.File, n.Place(), err)
}
