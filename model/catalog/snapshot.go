package catalog

import (
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// Snapshot is a Catalog with what the other packages of model need of it. Being apart, these methods are no promise to programs.
type Snapshot struct{ Catalog }

// Listing returns the files as they were read.
func (c *Snapshot) Listing() *source.Listing { return c.list }

// Saved returns what earlier saves have left in those files.
func (c *Snapshot) Saved() *ledger.State { return c.saved }

// All returns the textures of the whole game, and its palettes.
func (c *Snapshot) All() []*Texture { return c.all }

// Among returns a catalogue for queries, whose Textures are others than this one's.
func (c *Snapshot) Among(textures []*Texture) *Catalog {
	among := c.Catalog
	among.Textures = textures
	among.prepareLookups()
	return &among
}

// Named returns those with a name, in any letter case.
func (c *Snapshot) Named(name string) []*Texture { return c.byName[strings.ToLower(name)] }

// Keyed returns the texture with a key, or nil.
func (c *Snapshot) Keyed(key string) *Texture { return c.byKey[key] }

// In returns the textures with a copy at a place or, given no path, anywhere in a file.
func (c *Snapshot) In(file string, path archive.Path) (textures []*Texture) {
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
func (c *Snapshot) HasTextures(file string) bool {
	return c.files[file] != nil && len(c.files[file].Copies)+len(c.files[file].Palettes) > 0
}

// Reader returns the game that reads a file, or nil.
func (c *Snapshot) Reader(file string) game.Game {
	if c.files[file] == nil {
		return nil
	}
	return c.list.Games.ByKey(c.files[file].Game)
}

// Stranger returns a texture for a copy that is not in the game.
func Stranger(g game.Game, stored game.Copy) *Texture {
	name := human.Text(stored.Name)
	return &Texture{ID: name, Name: name, Desc: stored.Desc, FirstMip: stored.FirstMip, Copies: []game.Copy{stored}, game: g, key: "stranger:" + stored.Key}
}

// Described is Stranger for a texture of which only the description is known.
func Described(g game.Game, name string, d surface.Desc) *Texture {
	return Stranger(g, game.Copy{Name: name, Key: name, Desc: d})
}

// IsApart reports whether a texture is a copy that a comparison has split off.
func IsApart(t *Texture) bool { return strings.Contains(t.key, apartMark) }

// GameOf returns the game that a texture is from.
func GameOf(t *Texture) game.Game { return t.game }

// KeyOf returns what a texture's copies are grouped by.
func KeyOf(t *Texture) string { return t.key }

// Uneven reports whether an edit is in only some of a texture's copies.
func Uneven(t *Texture) bool { return t.uneven }

// Stamps returns the state in which a texture's files were read.
func (c *Snapshot) Stamps(t *Texture) map[string]disk.Stamp {
	stamps := map[string]disk.Stamp{}
	for _, name := range t.Files() {
		stamps[name] = c.list.Stamps[name]
	}
	return stamps
}

// Followers returns the textures that must change with t, which is their leader.
func (c *Snapshot) Followers(t *Texture) []*Texture { return c.followers(t) }

// Leaders is the reverse of Followers.
func (c *Snapshot) Leaders(follower *Texture) []*Texture { return c.leaders()[follower.ID] }

func (c *Catalog) followers(t *Texture) (followers []*Texture) {
	t, err := c.again(t)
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
