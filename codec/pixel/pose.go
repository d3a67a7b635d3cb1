package pixel

import (
	"context"

	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
)

// Posed turns and flips a picture, or each face or slice of a texture. BC1 to BC5 keep their
// blocks, and so lose nothing; a format whose blocks cannot be turned comes back as RGBA.
func Posed(ctx context.Context, s *surface.Surface, pose surface.Pose) (*surface.Surface, error) {
	if turned := turn.Surface(s, pose); turned != nil {
		return turned, nil
	}
	rgba, err := toRGBA(ctx, s, Look{})
	if err != nil {
		return nil, err
	}
	return turn.Surface(rgba, pose), nil
}
