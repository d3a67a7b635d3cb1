// Package finder owns the index of what the textures look like, and ranks them against a picture.
// It never writes to the game.
package finder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/likeness"
)

// Match is a texture, and how much it looks like what was asked for.
type Match struct {
	Texture *catalog.Texture
	// Score runs from 0 to 1.
	Score float64
}

// ByPicture returns those of some textures that can be read, best first.
func (f *Finder) ByPicture(ctx context.Context, img *image.NRGBA, among []*catalog.Texture) ([]Match, error) {
	query, err := likeness.NewQuery(img)
	if err != nil {
		return nil, err
	}
	// In this order, equals come out the same however they were passed.
	among = slices.Clone(among)
	slices.SortStableFunc(among, func(a, b *catalog.Texture) int { return strings.Compare(a.ID, b.ID) })
	signatures, err := f.signatures(ctx, among)
	if err != nil {
		return nil, err
	}
	scores, err := query.Scores(ctx, signatures)
	if err != nil {
		return nil, err
	}
	if query.Flat() {
		f.config.Notice("The picture has no pattern, so the textures are in order of their colour alone.")
	}
	matches := make([]Match, 0, len(among))
	for i, t := range among {
		if signatures[i] != nil {
			matches = append(matches, Match{t, scores[i]})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches, nil
}

// Similar is ByPicture for a texture's own pixels, and leaves that texture out.
func (f *Finder) Similar(
	ctx context.Context, t *catalog.Texture, s *surface.Surface, among []*catalog.Texture,
) ([]Match, error) {
	img, err := pictureOf(s)
	if err != nil {
		return nil, err
	}
	c := f.config.Catalog()
	own := c.IDOf(t)
	others := slices.DeleteFunc(slices.Clone(among), func(other *catalog.Texture) bool { return c.IDOf(other) == own })
	matches, err := f.ByPicture(ctx, img, others)
	if errors.Is(err, likeness.ErrBlank) {
		err = fmt.Errorf("%s: %w", t.ID, err)
	}
	return matches, err
}
