package inspect

import (
	"context"
	"slices"

	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
	"texsmith/ui/internal/work"
)

const (
	// scenePixels is the most that a scene holds decoded: a cube of 2048², or 4096² with its mips.
	// A larger one is held reduced, and what is on the screen is decoded again in full.
	scenePixels = 6 << 22
	// cacheBytes holds a 4096² texture and its original, so that flipping never waits.
	cacheBytes = 176 << 20
)

// sizedKey names a picture that has been halved shift times.
type sizedKey struct {
	pictureKey
	shift int
}

// measure returns how many pixels the cells hold, and how often to halve them to fit scenePixels.
func measure(cells []cell) (pixels, shift int) {
	counted := map[pictureKey]bool{}
	for _, c := range cells {
		if size := c.key.source().Size; !counted[c.key] {
			counted[c.key] = true
			pixels += size.X * size.Y
		}
	}
	for pixels>>(2*shift) > scenePixels {
		shift++
	}
	return pixels, shift
}

type pictureSet map[sizedKey]*render.Picture

// complete loads the pictures that are nil.
func (set pictureSet) complete(ctx context.Context) (_ pictureSet, err error) {
	for key, picture := range set {
		if picture == nil {
			if set[key], err = key.load(ctx, key.source().Bounds(), key.shift); err != nil {
				return nil, err
			}
		}
	}
	return set, nil
}

// pictureCache keeps the pictures that were shown last. Only the UI thread touches it.
type pictureCache struct {
	*work.Cache[sizedKey, *render.Picture]
}

// gather returns the cells' pictures, with nil for those that are still to be loaded.
func (c *pictureCache) gather(cells []cell, shift int) (set pictureSet, whole bool) {
	set, whole = pictureSet{}, true
	for _, cell := range cells {
		key := sizedKey{cell.key, shift}
		set[key], _ = c.Get(key)
		whole = whole && set[key] != nil
	}
	return set, whole
}

func (c *pictureCache) store(set pictureSet) {
	for key, picture := range set {
		c.Put(key, picture, picture.Bytes())
	}
}

// keepOnly forgets the pictures of all other surfaces, whose keys would keep those in memory.
func (c *pictureCache) keepOnly(live ...*surface.Surface) {
	gone := func(s *surface.Surface) bool { return s != nil && !slices.Contains(live, s) }
	c.DeleteFunc(func(key sizedKey) bool { return gone(key.surface) || gone(key.other) || gone(key.base) })
}
