package catalog

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
)

// Again returns this catalogue's texture for one that may be from an earlier one.
func (c *Snapshot) Again(t *Texture) (*Texture, error) { return c.again(t) }

// Revision changes whenever what Read returns for one of this catalogue's textures may have, but for a change
// in the other files that Read names. Where it can, it outlasts a change to the rest of the texture's own file.
func (c *Snapshot) Revision(t *Texture) uint64 {
	shown := &t.Copies[t.primary]
	if shown.Summed || shown.Exact && !shown.Desc.Format.Indexed() { // a sheet may borrow palettes from its file
		return xxhash.Sum64String(shown.Key)
	}
	return xxhash.Sum64(fmt.Append(nil, shown.Key, shown.File, shown.Path, c.list.Stamps[shown.File]))
}

// Read returns one of this catalogue's textures as it is on disk, and the other files that were asked for on the way,
// be they there or not.
func (c *Snapshot) Read(t *Texture) (s *surface.Surface, others []string, err error) {
	shown, files := t.Copies[t.primary], c.list.Present(t.game)
	s, err = c.load(func(name string) (*archive.Node, error) {
		if name != shown.File {
			others = append(others, name)
		}
		return files(name)
	}, t, shown)
	return s, others, err
}

// StateOf changes with any of some files, also when one comes or goes.
func (c *Snapshot) StateOf(names []string) (state uint64) {
	for _, name := range names {
		spelt, _ := c.list.Spelling(name)
		state = xxhash.Sum64(fmt.Append(nil, state, c.list.Stamps[spelt]))
	}
	return state
}
