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

// Revision changes whenever what Read returns for one of this catalogue's textures may have, but for a change
// in the other files that Read names. Where it can, it outlasts a change to the rest of the texture's own file.
func (c *Catalog) Revision(t *Texture) uint64 {
	shown := &t.Copies[t.primary]
	if shown.Summed || shown.Exact && !shown.Desc.Format.Indexed() { // a sheet may borrow palettes from its file
		return xxhash.Sum64String(shown.Key)
	}
	return xxhash.Sum64(fmt.Append(nil, shown.Key, shown.File, shown.Path, c.list.Stamps[shown.File]))
}

// Inputs are some files that a result was worked out from, and their state at that time.
type Inputs struct {
	Files []string
	State uint64
}

// Read returns one of this catalogue's textures as it is on disk, and the files besides its own that the game asked for.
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

// InputsOf returns the present state of some files, which need not exist.
func (c *Catalog) InputsOf(names []string) Inputs {
	inputs := Inputs{Files: names}
	for _, name := range names {
		spelt, _ := c.list.Spelling(name)
		inputs.State = xxhash.Sum64(fmt.Append(nil, inputs.State, c.list.Stamps[spelt]))
	}
	return inputs
}

// Unchanged reports whether none of the files has changed, come or gone since.
func (c *Catalog) Unchanged(inputs Inputs) bool {
	return c.InputsOf(inputs.Files).State == inputs.State
}

// storedThumbnail is a thumbnail's entry in the cache.
type storedThumbnail struct {
	Inputs
	PNG []byte
}

// SavedThumbnail returns pixel.Thumbnail of one of this catalogue's textures as it is on disk. It is cached.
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
