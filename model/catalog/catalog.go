// Package catalog scans a source's files, groups their copies into textures, and answers queries.
// It knows nothing of staged edits, and never writes to the game.
package catalog

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/filename"
	"texsmith/internal/human"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// Catalog is the game's textures at one moment. The catalogue and its textures are immutable.
type Catalog struct {
	// Textures has the textures with a copy in the scope, sorted by ID.
	Textures []*Texture
	// Files has the archives in the scope, sorted by name.
	Files []File
	// Complete is false while a first scan is under way. Until then ids may change, and nothing can be edited.
	Complete bool

	*scan
	all         []*Texture // includes palettes and textures outside the scope
	palettes    palettes
	byID, byKey map[string]*Texture
	byName      map[string][]*Texture // by lower-case name
	// originals caches the hash of each texture's original.
	originals *sync.Map
	stacks    func() *Stacks

	byPlace func() map[place]*Texture
	leaders func() map[string][]*Texture // by a follower's id
	byLooks func() map[string][]string
	stems   func() map[*Texture]string
	mounts  func() []string

	allCategories func() []string
	categories    func() [][]string
	words         func() []Words
}

// File is a file that a game's package reads.
type File struct {
	Name string // relative to the root, with forward slashes
	// Findings says which parts of the file could not be read, and why.
	Findings []game.Finding
}

// place identifies a copy.
type place struct{ file, path string }

func placeOf(c game.Copy) place { return place{c.File, c.Path.String()} }

// Shows reports whether a file is in the scope.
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

// Stem returns the path, without an extension, that a folder export gives to t.
func (c *Catalog) Stem(t *Texture) string {
	c = c.knowing(t)
	if t.Faces != nil {
		return filename.Segment(path.Base(t.Name))
	}
	if own, err := c.Again(t); err == nil {
		return c.stems()[own]
	}
	return filename.Segment(t.ID)
}

// DamageWarning warns that a save may miss a copy because some file could not be read in full. It is empty if all could be.
func (c *Catalog) DamageWarning() string {
	var damaged []string
	for name, file := range c.files {
		if len(file.Findings) > 0 && file.damaged() {
			damaged = append(damaged, name)
		}
	}
	if len(damaged) == 0 {
		return ""
	}
	return fmt.Sprintf("%s could not be read in full, such as %s, and a copy of a texture there would stay old. Verify gives the causes.",
		human.Count(len(damaged), "file"), human.Text(slices.Min(damaged)))
}

// AllCopiesKnown returns an error while an I/O error hides one of the game's archives, since a save would miss the copies in it.
func (c *Catalog) AllCopiesKnown() error {
	for name, file := range c.files {
		if file.HidesCopies {
			cause := disk.ReadError{Cause: errors.New(file.Findings[len(file.Findings)-1].Text)}
			return fmt.Errorf("%s cannot be read just now, and may hold a copy that would stay old: %w", name, cause)
		}
	}
	return c.list.TableFault()
}

// prepareLookups sets up the rarely needed lookup tables, each to be built on first use.
func (c *Catalog) prepareLookups() {
	c.byLooks = sync.OnceValue(c.filesByLooks)
	c.mounts = sync.OnceValue(c.findMounts)
	c.allCategories = sync.OnceValue(c.listCategories)
	c.categories = sync.OnceValue(func() [][]string { return collect.Map(c.Textures, (*Texture).Categories) })
	c.words = sync.OnceValue(func() []Words { return collect.Map(c.Textures, c.wordsOf) })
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
			for _, follower := range c.Followers(t) {
				leaders[follower.ID] = append(leaders[follower.ID], t)
			}
		}
		return leaders
	})
	c.stems = sync.OnceValue(func() map[*Texture]string {
		names := collect.Map(c.all, func(t *Texture) filename.Texture { return filename.Texture{ID: t.ID, Name: t.Name} })
		stems := make(map[*Texture]string, len(c.all))
		for i, stem := range filename.Stems(names) {
			stems[c.all[i]] = stem
		}
		return stems
	})
}

// Listing returns the list of files that the catalogue was built from.
func (c *Catalog) Listing() *source.Listing { return c.list }

// Ledger returns the record of earlier saves, as checked against the listing.
func (c *Catalog) Ledger() *ledger.State { return c.saved }

// All returns the textures of the whole game, and its palettes.
func (c *Catalog) All() []*Texture { return c.all }

// Among returns a copy of the catalogue with the given Textures, so that a query can run on just those.
func (c *Catalog) Among(textures []*Texture) *Catalog {
	among := *c
	among.Textures = textures
	among.prepareLookups()
	return &among
}

// Named returns the textures with a name, ignoring letter case.
func (c *Catalog) Named(name string) []*Texture { return c.byName[strings.ToLower(name)] }

// Keyed returns the texture with the given Key, or nil.
func (c *Catalog) Keyed(key string) *Texture { return c.byKey[key] }

// In returns the textures with a copy at path in file. An empty path means anywhere in the file.
func (c *Catalog) In(file string, path archive.Path) (textures []*Texture) {
	paths := []archive.Path{path}
	if scanned := c.files[file]; len(path) == 0 && scanned != nil {
		paths = nil
		for _, stored := range scanned.Copies {
			paths = append(paths, stored.Path)
		}
		for _, palette := range scanned.Palettes {
			paths = append(paths, palette.Path)
		}
	}
	for _, path := range paths {
		if t := c.At(file, path); t != nil {
			textures = append(textures, t)
		}
	}
	return textures
}

// HasTextures reports whether a file holds any texture or palette of the catalogue.
func (c *Catalog) HasTextures(file string) bool {
	return c.files[file] != nil && len(c.files[file].Copies)+len(c.files[file].Palettes) > 0
}

// Reader returns the game that reads a file, or nil.
func (c *Catalog) Reader(file string) game.Game {
	if c.files[file] == nil {
		return nil
	}
	return c.list.Games.ByKey(c.files[file].Game)
}

// Stamps returns the stamps that t's files had when they were scanned.
func (c *Catalog) Stamps(t *Texture) map[string]disk.Stamp {
	stamps := map[string]disk.Stamp{}
	for _, name := range t.Files() {
		stamps[name] = c.list.Stamps[name]
	}
	return stamps
}

// Followers returns the textures that must change together with t, as a sprite sheet's mask does. t is called their leader.
func (c *Catalog) Followers(t *Texture) (followers []*Texture) {
	c = c.knowing(t)
	t, err := c.Again(t)
	if err != nil {
		return nil
	}
	for _, stored := range t.Copies {
		for _, path := range stored.Followers {
			if follower := c.At(stored.File, path); follower != nil && !slices.Contains(followers, follower) {
				followers = append(followers, follower)
			}
		}
	}
	return followers
}

// Leaders returns the textures that follower must change with.
func (c *Catalog) Leaders(follower *Texture) []*Texture {
	return c.knowing(follower).leaders()[follower.ID]
}

// Ready returns an error while the first scan is under way.
func (c *Catalog) Ready() error {
	if !c.Complete {
		return errors.New("the game is still being read; every copy of a texture must be known before it is changed")
	}
	return nil
}

// ScannedFiles returns the names of all the files that the scan looked at, unsorted.
func (c *Catalog) ScannedFiles() []string { return slices.Collect(maps.Keys(c.files)) }
