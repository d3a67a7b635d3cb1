package catalog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/archive"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/internal/cache"
)

// Revision returns a number that changes when Read's result for t may have changed, not counting the other files that Read
// reports. Where possible, it stays the same when only other parts of t's file change. t must be from this catalogue.
func (c *Catalog) Revision(t *Texture) uint64 {
	shown := &t.Copies[t.primary]
	if shown.Summed || shown.Exact && !shown.Desc.Format.Indexed() { // a sprite sheet may use palettes elsewhere in its file
		return xxhash.Sum64String(shown.Key)
	}
	return xxhash.Sum64(fmt.Append(nil, shown.Key, shown.File, shown.Path, c.list.Stamps[shown.File]))
}

// Inputs lists the files that a result was computed from, with a hash of their stamps at that time.
type Inputs struct {
	Files []string
	State uint64
}

// Read loads a texture of this catalogue from disk. It also returns the other files that the game read to load it.
func (c *Catalog) Read(t *Texture) (*surface.Surface, Inputs, error) {
	shown, files := t.Shown(), c.list.Present(t.Game)
	var others []string
	s, err := c.load(func(name string) (*archive.Node, error) {
		if name != shown.File {
			others = append(others, name)
		}
		return files(name)
	}, t, shown)
	return s, c.InputsOf(others), err
}

// InputsOf returns the current state of the named files, which need not exist.
func (c *Catalog) InputsOf(names []string) Inputs {
	inputs := Inputs{Files: names}
	for _, name := range names {
		spelt, _ := c.list.Spelling(name)
		inputs.State = xxhash.Sum64(fmt.Append(nil, inputs.State, c.list.Stamps[spelt]))
	}
	return inputs
}

// Unchanged reports whether the files in inputs are still in the recorded state.
func (c *Catalog) Unchanged(inputs Inputs) bool {
	return c.InputsOf(inputs.Files).State == inputs.State
}

// storedThumbnail is a thumbnail's entry in the cache.
type storedThumbnail struct {
	Inputs
	PNG []byte
}

// SavedThumbnail returns a cached pixel.Thumbnail of t as it is on disk. t must be from this catalogue.
func (c *Catalog) SavedThumbnail(ctx context.Context, t *Texture, side int) (*image.NRGBA, error) {
	key := cache.KeyOf("thumbnails", c.list.Root, c.Revision(t), side)
	if stored := cache.Load[storedThumbnail](c.config.Cache, key); stored.PNG != nil && c.Unchanged(stored.Inputs) {
		if s, err := picture.Decode(stored.PNG); err == nil {
			return picture.Image(s, picture.Selection{})
		}
	}
	s, inputs, err := c.Read(t)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	small, err := pixel.Thumbnail(s, side, pixel.Look{})
	var png bytes.Buffer
	if err == nil && c.config.Cache != (cache.Cache{}) && picture.Write(&png, ".png", pixel.FromImage(small), picture.Selection{}) == nil {
		cache.Store(c.config.Cache, key, storedThumbnail{inputs, png.Bytes()})
	}
	return small, err
}
