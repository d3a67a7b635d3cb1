package browse

import (
	"container/list"
	"context"
	"image"
	"image/color"

	"texsmith/model"
	"texsmith/ui/internal/render"
)

// thumbnailCacheBytes holds some 600 thumbnails of the middle size.
const thumbnailCacheBytes = 40 << 20

// thumbnailKey is all that a thumbnail depends on, but for the files on disk.
type thumbnailKey struct {
	place    string // not the id, which may change during a first scan
	revision string // of an unsaved edit
	side     int    // in the screen's pixels
	checker  [2]color.NRGBA
}

func makeThumbnail(ctx context.Context, ws *model.Workspace, t *model.Texture, key thumbnailKey) (*image.RGBA, error) {
	small, err := ws.Thumbnail(ctx, t, key.side)
	if err != nil {
		return nil, err
	}
	return render.Mounted(small, t.Desc.Kind, key.side, key.checker), nil
}

// thumbnailCache keeps the most recently used thumbnails, up to a number of bytes.
type thumbnailCache struct {
	byKey  map[thumbnailKey]*list.Element
	recent list.List // of cachedThumbnail, latest first
	room   int
}

type cachedThumbnail struct {
	key     thumbnailKey
	picture *image.RGBA
}

func newThumbnailCache(bytes int) *thumbnailCache {
	return &thumbnailCache{byKey: map[thumbnailKey]*list.Element{}, room: bytes}
}

func (c *thumbnailCache) get(key thumbnailKey) *image.RGBA {
	element := c.byKey[key]
	if element == nil {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(cachedThumbnail).picture
}

func (c *thumbnailCache) put(key thumbnailKey, picture *image.RGBA) {
	if c.get(key) != nil {
		return
	}
	c.byKey[key] = c.recent.PushFront(cachedThumbnail{key, picture})
	for c.room -= len(picture.Pix); c.room < 0; {
		oldest := c.recent.Remove(c.recent.Back()).(cachedThumbnail)
		delete(c.byKey, oldest.key)
		c.room += len(oldest.picture.Pix)
	}
}
