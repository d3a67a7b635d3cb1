package catalog

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/archive"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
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

// ThumbnailOf returns pixel.Thumbnail of a version of t, with any packed normals as ordinary ones.
func (c *Catalog) ThumbnailOf(ctx context.Context, t *Texture, version *surface.Surface, isOriginal bool, side int) (*image.NRGBA, error) {
	u, err := c.Packing(ctx, t, version, isOriginal)
	if disk.Passing(err) { // after any other it is shown as it is stored
		return nil, err
	}
	if u.Packing > usage.RGB && version.Kind == surface.Flat {
		plane := version.Picture(surface.Plane{Mip: pixel.ThumbnailMip(version.Desc, side)})
		if version, err = pixel.Unpacked(ctx, plane, u); err != nil {
			return nil, err
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return pixel.Thumbnail(version, side, pixel.Look{})
}

// SavedThumbnail returns a cached ThumbnailOf t as it is on disk. t must be from this catalogue.
func (c *Catalog) SavedThumbnail(ctx context.Context, t *Texture, side int) (*image.NRGBA, error) {
	key := cache.KeyOf("thumbnails", c.list.Root, c.Revision(t), t.Name, side)
	// An entry is a line of JSON with the inputs, and then a PNG.
	var inputs Inputs
	if line, png, _ := bytes.Cut(c.config.Cache.Get(key), []byte("\n")); json.Unmarshal(line, &inputs) == nil && c.Unchanged(inputs) {
		if s, err := picture.Decode(png); err == nil {
			return picture.Image(s, picture.Selection{})
		}
	}
	s, inputs, err := c.Read(t)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if materials, err := c.Materials(); err == nil { // they may say that it is a normal map
		inputs = c.InputsOf(append(inputs.Files, materials.Inputs.Files...))
	}
	small, err := c.ThumbnailOf(ctx, t, s, !t.Modified, side)
	if err == nil {
		c.config.Cache.Put(key, func(out io.Writer) error {
			return errors.Join(json.NewEncoder(out).Encode(inputs), picture.Write(out, ".png", pixel.FromImage(small), picture.Selection{}))
		})
	}
	return small, err
}
