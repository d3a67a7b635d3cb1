// Package catalog scans a source's files, groups their copies into textures, and answers queries.
// It knows nothing of staged edits, and never writes to the game.
package catalog

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/filename"
	"texsmith/internal/human"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
)

// Catalog is the game's textures at one moment. Neither it nor they ever change.
type Catalog struct {
	// Textures are those with a copy in what was opened, sorted by ID.
	Textures []*Texture
	// Files are the archives in what was opened, sorted by name.
	Files []File
	// Complete is false while a first scan is under way. Until then ids may change, and nothing can be edited.
	Complete bool

	survey
	cache       cache.Cache
	all         []*Texture // with the palettes
	palettes    palettes
	byID, byKey map[string]*Texture
	byName      map[string][]*Texture // in lower case
	// originals has the hashes of the originals that have been read, by texture.
	originals *sync.Map
	stacks    func() *Stacks

	byPlace func() map[place]*Texture
	leaders func() map[string][]*Texture // by a follower's id
	byLooks func() map[string][]string
	stems   func() map[*Texture]string

	allCategories func() []string
	categories    func() [][]string
	words         func() []Words
}

// File is a file that a game's package reads.
type File struct {
	Name string // from the root, with forward slashes
	Size int64
	// Findings are the parts of it that could not be read, with the reasons.
	Findings []game.Finding
}

// Texture is all the copies of one picture.
type Texture struct {
	// ID and Name are free of control characters.
	ID, Name string
	// Desc is what the header on disk states. Staged gives that of an unsaved edit.
	Desc surface.Desc
	// FirstMip is the largest level that any copy has. Load returns the levels from there.
	FirstMip int
	// Copies are sorted by file, and include those outside what was opened.
	Copies []game.Copy
	// Modified says that a saved edit makes it differ from its backup.
	Modified bool
	// Palette is nil but where this stands for a palette, as one row of RGBA pixels.
	Palette *PaletteInfo

	game         game.Game
	key          string
	primary      int      // the copy that is shown
	uneven       bool     // an edit is in only some copies, as after a game update
	namesakeKeys []string // of every texture with its name, where there are several
}

// Files returns the files that hold the texture, each once.
func (t *Texture) Files() []string {
	files := make([]string, len(t.Copies))
	for i, c := range t.Copies {
		files[i] = c.File
	}
	return slices.Compact(files)
}

// place identifies a copy.
type place struct{ file, path string }

func placeOf(c game.Copy) place { return place{c.File, c.Path.String()} }

// Shows reports whether a file is in what was opened.
func (c *Catalog) Shows(file string) bool { return c.list.Shows(file) }

// ByID returns a texture from anywhere in the game, or nil.
func (c *Catalog) ByID(id string) *Texture { return c.byID[id] }

// At returns the texture that has a copy with that File and Path, or nil.
func (c *Catalog) At(file string, path archive.Path) *Texture {
	if len(c.all) == 0 {
		return nil
	}
	return c.byPlace()[place{file, path.String()}]
}

// Stem returns the path, without an extension, that a folder export gives to one of the catalogue's textures.
func (c *Catalog) Stem(t *Texture) string {
	if own, err := c.again(t); err == nil {
		return c.stems()[own]
	}
	return filename.Segment(t.ID)
}

// DamageWarning says that a save may miss a copy, where any file of the game could not be read in full.
func (c *Catalog) DamageWarning() string {
	var damaged []string
	for name, file := range c.files {
		if len(file.Findings) > 0 && file.Damaged() {
			damaged = append(damaged, name)
		}
	}
	if len(damaged) == 0 {
		return ""
	}
	return fmt.Sprintf("%s could not be read in full, such as %s, and a copy of a texture there would stay old. Verify gives the causes.",
		human.Count(len(damaged), "file"), human.Text(slices.Min(damaged)))
}

// AllCopiesKnown fails while the system cannot read one of the game's archives, since a save would leave any copy in it old.
func (c *Snapshot) AllCopiesKnown() error {
	for name, file := range c.files {
		if file.HidesCopies {
			cause := disk.ReadError{Cause: errors.New(file.Findings[len(file.Findings)-1].Text)}
			return fmt.Errorf("%s cannot be read just now, and may hold a copy that would stay old: %w", name, cause)
		}
	}
	return c.list.TableFault()
}

// prepareLookups sets up the maps that few calls need, to be made on first use.
func (c *Catalog) prepareLookups() {
	c.byLooks = sync.OnceValue(c.filesByLooks)
	c.allCategories = sync.OnceValue(c.listCategories)
	c.categories = sync.OnceValue(func() [][]string { return forEach(c.Textures, (*Texture).Categories) })
	c.words = sync.OnceValue(func() []Words { return forEach(c.Textures, c.wordsOf) })
	c.byPlace = sync.OnceValue(func() map[place]*Texture {
		byPlace := map[place]*Texture{}
		for _, t := range c.all {
			for _, stored := range t.Copies {
				byPlace[placeOf(stored)] = t
			}
		}
		return byPlace
	})
	c.leaders = sync.OnceValue(func() map[string][]*Texture {
		leaders := map[string][]*Texture{}
		for _, t := range c.all {
			for _, follower := range c.followers(t) {
				leaders[follower.ID] = append(leaders[follower.ID], t)
			}
		}
		return leaders
	})
	c.stems = sync.OnceValue(func() map[*Texture]string {
		names := make([]filename.Texture, len(c.all))
		for i, t := range c.all {
			names[i] = filename.Texture{ID: t.ID, Name: t.Name}
		}
		stems := make(map[*Texture]string, len(c.all))
		for i, stem := range filename.Stems(names) {
			stems[c.all[i]] = stem
		}
		return stems
	})
}
