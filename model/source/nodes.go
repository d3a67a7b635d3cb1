package source

import (
	"container/list"
	"fmt"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
)

// WithFile returns files with one file replaced by node.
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

const (
	nodeCacheBytes = 96 << 20
	// maxHeldBytes is the extra memory allowed for the files that Hold pins.
	maxHeldBytes = 512 << 20
)

// nodeCache keeps recently used files open, since neighbouring textures share a
// parsed table or an inflated payload.
type nodeCache struct {
	mu     sync.Mutex
	byFile map[nodeKey]*list.Element
	recent list.List // of *cachedNode, latest first
	bytes  int64
	// The size of each game file's nodes, and the number of jobs that hold them. A file's name also covers its backup.
	bytesOf map[string]int64
	holds   map[string]int
}

type nodeKey struct {
	path, game string
	stamp      disk.Stamp
}

type cachedNode struct {
	key   nodeKey
	name  string
	once  sync.Once
	node  *archive.Node
	bytes int64
}

// CachedNode is OpenNode for a file of the source that may be needed again soon.
func (s *Source) CachedNode(name string, file disk.File, g game.Game) *archive.Node {
	c, key := &s.nodes, nodeKey{file.Path, g.Key(), file.Stamp}
	c.mu.Lock()
	c.prepare()
	element := c.byFile[key]
	if element == nil {
		element = c.recent.PushFront(&cachedNode{key: key, name: name})
		c.byFile[key] = element
	}
	c.recent.MoveToFront(element)
	c.mu.Unlock()

	cached := element.Value.(*cachedNode)
	cached.once.Do(func() {
		cached.node = archive.Open(name, archive.Section(disk.Watched(file, func(err disk.ReadError) {
			s.Forget(file.Path) // first, so that no reader who starts after the fault gets this node
			s.faults.note(name, err)
		}), file.Stamp.Size), g.Open)
		size := retainedBytes(cached.node)
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.byFile[key] != element {
			return // evicted meanwhile
		}
		cached.bytes = size
		c.bytes += size
		c.bytesOf[name] += size
		c.trim()
	})
	return cached.node
}

// Hold pins the nodes of some files and their backups in the cache until release is called. Work that goes file by file
// then opens each file once, however large it is.
func (s *Source) Hold(names []string) (release func()) {
	c := &s.nodes
	count := func(step int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.prepare()
		for _, name := range names {
			if c.holds[name] += step; c.holds[name] == 0 {
				delete(c.holds, name)
			}
		}
	}
	count(1)
	return func() { count(-1) }
}

// Trim shrinks the node cache to its limit, after held files have been released.
func (s *Source) Trim() {
	s.nodes.mu.Lock()
	defer s.nodes.mu.Unlock()
	s.nodes.trim()
}

// Forget drops a file's cached nodes. It is for a failed read, or a change that the file's stamp does not show.
func (s *Source) Forget(name string) {
	s.nodes.mu.Lock()
	defer s.nodes.mu.Unlock()
	for key, element := range s.nodes.byFile {
		if key.path == name {
			s.nodes.remove(element)
		}
	}
}

func (c *nodeCache) prepare() {
	if c.byFile == nil {
		c.byFile, c.bytesOf, c.holds = map[nodeKey]*list.Element{}, map[string]int64{}, map[string]int{}
	}
}

// trim evicts the least recently used nodes, but never the most recent.
func (c *nodeCache) trim() {
	var held int64
	for name := range c.holds {
		held += c.bytesOf[name]
	}
	for element := c.recent.Back(); element != c.recent.Front() && c.bytes > nodeCacheBytes+min(held, maxHeldBytes); {
		cached, newer := element.Value.(*cachedNode), element.Prev()
		if isHeld := c.holds[cached.name] > 0; !isHeld || held > maxHeldBytes {
			if c.remove(element); isHeld {
				held -= cached.bytes
			}
		}
		element = newer
	}
}

func (c *nodeCache) remove(element *list.Element) {
	cached := c.recent.Remove(element).(*cachedNode)
	delete(c.byFile, cached.key)
	c.bytes -= cached.bytes
	c.bytesOf[cached.name] -= cached.bytes
}

// retainedBytes estimates a node's memory: the data of its chain of single-entry containers, and the entry table at the end.
func retainedBytes(n *archive.Node) (size int64) {
	const perEntry, perNode = 160, 1024
	for len(n.Entries()) == 1 {
		if n = n.Child(0); n.Data.InMemory() || n.Data.Packed() != nil {
			size += n.Data.Size()
		}
	}
	return size + perEntry*int64(len(n.Entries())) + perNode
}

// faults records the failed reads of a source's cached nodes.
type faults struct {
	mu     sync.Mutex
	count  int
	latest map[string]fault // by a file's name in lower case
}

type fault struct {
	number int
	err    error
}

func (f *faults) note(name string, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.count++; f.latest == nil {
		f.latest = map[string]fault{}
	}
	f.latest[strings.ToLower(name)] = fault{f.count, fmt.Errorf("%s: %w", name, err)}
}

// Strictly calls read, and fails if there was an I/O error in any file that read opened. A game may ignore such an error,
// for example by loading a sprite sheet in grey without its palettes, and that result must not be cached.
func Strictly[T any](s *Source, files game.Files, read func(game.Files) (T, error)) (result T, err error) {
	f := &s.faults
	f.mu.Lock()
	before := f.count
	f.mu.Unlock()
	var opened []string
	result, err = read(func(name string) (*archive.Node, error) {
		f.mu.Lock()
		opened = append(opened, name)
		f.mu.Unlock()
		return files(name)
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	for i := 0; i < len(opened) && f.count > before; i++ {
		if latest := f.latest[strings.ToLower(opened[i])]; latest.number > before {
			return *new(T), latest.err
		}
	}
	return result, err
}
