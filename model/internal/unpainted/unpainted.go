// Package unpainted remembers which of the user's files hold just what a texture shows, so that an import need
// decode neither. It knows a file by its bytes, never by its name or time. It is a cache: any fault in it means comparing the pixels.
package unpainted

import (
	"maps"
	"slices"
	"sync"

	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/index"
	"texsmith/model/internal/stage"
)

// mostFiles is how many are remembered for one texture, such as its PNG and its DDS.
const mostFiles = 4

// Files belongs to one open game. Any goroutine may use it.
type Files struct {
	textures *catalog.Scanner
	stage    *stage.Stage
	path     string // where they are kept between runs, or empty

	mu      sync.Mutex
	records map[string]record // by the textures' keys
	changed bool
}

// New reads nothing yet. With an empty cacheDir, what is known lasts as long as the game is open.
func New(textures *catalog.Scanner, edits *stage.Stage, cacheDir, root string) *Files {
	f := &Files{textures: textures, stage: edits}
	if cacheDir != "" {
		f.path = index.Path(cacheDir, root+"\x00unpainted")
	}
	return f
}

type record struct {
	Version Version
	Sums    []Sum // the latest first
}

// Version is a texture as it was on disk when it was read. The zero value stands for one of which nothing is to be noted.
type Version struct {
	Key      string
	Revision uint64
	// Others are the further files that it was read from, and State is theirs.
	Others []string
	State  uint64
}

// onDisk returns the catalogue's own texture, or nil where its file does not tell all that the user sees and a save would write.
func (f *Files) onDisk(t *catalog.Texture) (*catalog.Snapshot, *catalog.Texture) {
	c, t := f.stage.Untouched(t)
	if t == nil || catalog.Uneven(t) {
		return c, nil
	}
	return c, t
}

// Read returns a settled texture with its version. It returns nothing for one that has an unsaved edit or cannot be read.
func (f *Files) Read(t *catalog.Texture) (*surface.Surface, Version) {
	c, t := f.onDisk(t)
	if t == nil {
		return nil, Version{}
	}
	s, others, err := c.Read(t)
	if err != nil {
		return nil, Version{}
	}
	return s, Version{catalog.KeyOf(t), c.Revision(t), others, c.StateOf(others)}
}

// Note records that a file holds that version's picture.
func (f *Files) Note(v Version, file Sum) {
	if v.Key == "" {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	sums := []Sum{file}
	if old := f.all()[v.Key]; old.Version.Revision == v.Revision && old.Version.State == v.State {
		if slices.Contains(old.Sums, file) {
			return
		}
		sums = append(sums, old.Sums[:min(len(old.Sums), mostFiles-1)]...)
	}
	f.records[v.Key], f.changed = record{v, sums}, true
}

// Holds reports whether a file is known to be a texture as the user sees it now.
func (f *Files) Holds(t *catalog.Texture, file Sum) bool {
	c, t := f.onDisk(t)
	if t == nil {
		return false
	}
	f.mu.Lock()
	r := f.all()[catalog.KeyOf(t)]
	f.mu.Unlock()
	return slices.Contains(r.Sums, file) && r.Version.Revision == c.Revision(t) && r.Version.State == c.StateOf(r.Version.Others)
}

// Keep stores what is new, and forgets the textures that are gone. Where that fails, the next import is only slower.
func (f *Files) Keep() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.changed || f.path == "" {
		return
	}
	c := f.textures.Current()
	maps.DeleteFunc(f.records, func(key string, _ record) bool { return c.Keyed(key) == nil })
	f.changed = index.Store(f.path, f.records) != nil
}

func (f *Files) all() map[string]record {
	if f.records == nil {
		f.records = map[string]record{}
		maps.Copy(f.records, index.Load[record](f.path))
	}
	return f.records
}
