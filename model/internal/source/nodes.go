package source

import (
	"container/list"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
)

// WithFile is like files, but gives one file's node in place of what they have.
func WithFile(files game.Files, node *archive.Node) game.Files {
	return func(name string) (*archive.Node, error) {
		if strings.EqualFold(name, node.File) {
			return node, nil
		}
		return files(name)
	}
}

// OpenNode opens a file as the game's file of that name.
func OpenNode(name string, file disk.File, g game.Game) *archive.Node {
	return archive.Open(name, archive.Section(file, file.Stamp.Size), g.Open)
}

const nodeCacheBytes = 96 << 20

// nodeCache keeps recently used files open, since neighbouring textures share a
// parsed table or an inflated payload.
type nodeCache struct {
	mu     sync.Mutex
	byFile map[nodeKey]*list.Element
	recent list.List // of *cachedNode, latest first
	bytes  int64
}

type nodeKey struct {
	path, game string
	stamp      disk.Stamp
}

type cachedNode struct {
	key   nodeKey
	once  sync.Once
	node  *archive.Node
	bytes int64
}

// CachedNode is OpenNode for a file of the source that may be needed again soon.
func (s *Source) CachedNode(name string, file disk.File, g game.Game) *archive.Node {
	c, key := &s.nodes, nodeKey{file.Path, g.Key(), file.Stamp}
	c.mu.Lock()
	if c.byFile == nil {
		c.byFile = map[nodeKey]*list.Element{}
	}
	element := c.byFile[key]
	if element == nil {
		element = c.recent.PushFront(&cachedNode{key: key})
		c.byFile[key] = element
	}
	c.recent.MoveToFront(element)
	c.mu.Unlock()

	cached := element.Value.(*cachedNode)
	cached.once.Do(func() {
		cached.node = OpenNode(name, file, g)
		size, sound := retainedBytes(cached.node)
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.byFile[key] != element {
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
	delete(c.byFile, cached.key)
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
