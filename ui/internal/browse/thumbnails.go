package browse

import (
	"container/list"
	"context"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model"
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

// makeThumbnail draws a texture over a checkerboard. A small one is enlarged by a whole factor, to stay sharp.
func makeThumbnail(ctx context.Context, ws *model.Workspace, t *model.Texture, key thumbnailKey) (*image.RGBA, error) {
	s, err := ws.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	small, err := pixel.Thumbnail(s, key.side, pixel.Look{})
	if err != nil {
		return nil, err
	}
	size := small.Rect.Size()
	picture := image.NewRGBA(image.Rectangle{Max: size.Mul(key.side / max(size.X, size.Y))})
	if s.Kind != surface.Cube && !small.Opaque() { // a cross's empty corners are not part of the texture
		square := max(key.side/16, 4)
		for y := 0; y < picture.Rect.Dy(); y += square {
			for x := 0; x < picture.Rect.Dx(); x += square {
				draw.Draw(picture, image.Rect(x, y, x+square, y+square), image.NewUniform(key.checker[(x+y)/square%2]), image.Point{}, draw.Src)
			}
		}
	}
	draw.NearestNeighbor.Scale(picture, picture.Rect, small, small.Rect, draw.Over, nil)
	return picture, nil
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
