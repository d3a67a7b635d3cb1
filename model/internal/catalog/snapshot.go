package catalog

import (
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/filetype"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/source"
	"texsmith/model/internal/texmod"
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
func (c *Snapshot) Named(name string) []*Texture { return c.byName()[strings.ToLower(name)] }

// Keyed returns the texture with a key, or nil.
func (c *Snapshot) Keyed(key string) *Texture { return c.byKey[key] }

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

// Protects reports whether a file is the game's, and not something that the user has exported into it.
func (c *Snapshot) Protects(name string) bool {
	name, known := c.list.Spelling(name)
	exported := filetype.ByName(name) != "" || texmod.IsName(name)
	if c.files[name] == nil {
		return known && !exported && c.list.Game != nil
	}
	return len(c.files[name].Copies) > 0 || !exported && (c.list.Game != nil || c.files[name].Game != "")
}
