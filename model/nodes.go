package model

import (
	"container/list"
	"io/fs"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
)

// present returns a game's view of the files as the catalogue read them.
func (w *Workspace) present(c *Catalog, g game.Game) game.Files {
	return func(name string) (*archive.Node, error) {
		name, ok := c.spelling(name)
		if !ok {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		return w.nodes.open(name, disk.File{Path: w.abs(name), Stamp: c.files[name].Stamp}, g), nil
	}
}

// originals is like present, but gives a file's backup where it has one.
func (w *Workspace) originals(c *Catalog, g game.Game) game.Files {
	return func(name string) (*archive.Node, error) {
		name, _ = c.spelling(name)
		if !c.backedUp(name) {
			return w.present(c, g)(name)
		}
		backup, err := disk.Stat(w.abs(ledger.OriginalName(name)))
		if err != nil {
			return nil, lostBackup(name)
		}
		return w.nodes.open(name, backup, g), nil
	}
}

// withFile is like files, but gives one file's node in place of what they have.
func withFile(files game.Files, node *archive.Node) game.Files {
	return func(name string) (*archive.Node, error) {
		if strings.EqualFold(name, node.File) {
			return node, nil
		}
		return files(name)
	}
}

// spelling returns a file's name in the letter case that it has on disk.
func (c *Catalog) spelling(name string) (string, bool) {
	if c.files[name] != nil || len(c.files) == 0 {
		return name, c.files[name] != nil
	}
	if spelt, ok := c.foldedFiles()[strings.ToLower(name)]; ok {
		return spelt, true
	}
	return name, false
}

func (c *Catalog) backedUp(name string) bool {
	return c.standings[name] == ours && c.ledger.Files[name].Original != ""
}

func openNode(name string, file disk.File, g game.Game) *archive.Node {
	return archive.Open(name, archive.Section(file, file.Stamp.Size), g.Open)
}

const nodeCacheBytes = 96 << 20

// nodeCache keeps recently used files open, since neighbouring textures share a
// parsed table or an inflated payload.
type nodeCache struct {
	mu     sync.Mutex
	byFile map[disk.File]*list.Element
	recent list.List // of *cachedNode, latest first
	bytes  int64
}

type cachedNode struct {
	file  disk.File
	once  sync.Once
	node  *archive.Node
	bytes int64
}

func (c *nodeCache) open(name string, file disk.File, g game.Game) *archive.Node {
	c.mu.Lock()
	if c.byFile == nil {
		c.byFile = map[disk.File]*list.Element{}
	}
	element := c.byFile[file]
	if element == nil {
		element = c.recent.PushFront(&cachedNode{file: file})
		c.byFile[file] = element
	}
	c.recent.MoveToFront(element)
	c.mu.Unlock()

	cached := element.Value.(*cachedNode)
	cached.once.Do(func() {
		cached.node = openNode(name, file, g)
		size, sound := retainedBytes(cached.node)
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.byFile[file] != element {
			return // pushed out meanwhile
		}
		cached.bytes = size
		c.bytes += size
		if !sound {
			c.remove(element) // the fault may pass, as when another program held the file
		}
		for c.bytes > nodeCacheBytes && c.recent.Len() > 1 {
			c.remove(c.recent.Back())
		}
	})
	return cached.node
}

func (c *nodeCache) remove(element *list.Element) {
	cached := c.recent.Remove(element).(*cachedNode)
	delete(c.byFile, cached.file)
	c.bytes -= cached.bytes
}

// retainedBytes estimates what a node holds on to: its chain of only children, and the table at its end.
func retainedBytes(n *archive.Node) (size int64, sound bool) {
	const perEntry, perNode = 160, 1024
	for len(n.Entries()) == 1 {
		n = n.Child(0)
		size += n.Data.Size()
	}
	return size + perEntry*int64(len(n.Entries())) + perNode, n.Err == nil
}
