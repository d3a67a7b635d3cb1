package browse

import (
	"context"
	"image"
	"image/color"

	"texsmith/model"
	"texsmith/model/catalog"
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

func makeThumbnail(ctx context.Context, ws *model.Workspace, t *catalog.Texture, key thumbnailKey) (*image.RGBA, error) {
	small, err := ws.View().Thumbnail(ctx, t, key.side)
	if err != nil {
		return nil, err
	}
	return render.Mounted(small, t.Desc.Kind, key.side, key.checker), nil
}
