package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/cache"
	"texsmith/model/search/internal/likeness"
)

// Finder ranks one game's textures by how much they look like a picture. Any goroutine may use it.
type Finder struct {
	stage  *edit.Stage
	notice func(text string)
	// awaitSave returns once no save is under way and the catalogue has what the last one wrote.
	awaitSave func(context.Context) error
	saved     *records

	mu     sync.Mutex // guards the rest
	staged map[*edit.Edit]likeness.Signature
	told   map[string]bool // the ids of textures that could not be read
}

// NewFinder returns the Finder of the game that a stage edits. It reads nothing yet.
func NewFinder(stage *edit.Stage, kept cache.Cache, notice func(string), awaitSave func(context.Context) error) *Finder {
	saved := newRecords(kept, cache.KeyOf("pictures", stage.View().Listing().Name(), likeness.Version))
	return &Finder{stage: stage, notice: notice, awaitSave: awaitSave, saved: saved, told: map[string]bool{}}
}

// Match is a texture, and how much it looks like what was asked for.
type Match struct {
	Texture *catalog.Texture
	// Score runs from 0 to 1.
	Score float64
}

// ByPicture ranks those of some textures that can be read, with their staged edits, best first. It indexes what it must.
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
		f.notice("The picture has no pattern, so the textures are in order of their colour alone.")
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
func (f *Finder) Similar(ctx context.Context, t *catalog.Texture, among []*catalog.Texture) ([]Match, error) {
	v := f.stage.View()
	s, err := v.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	mip := 0
	if s.Kind == surface.Cube {
		mip = smallMip(s.Desc)
	}
	img, err := pictureAt(s, mip)
	if err != nil {
		return nil, err
	}
	own := v.IDOf(t)
	others := slices.DeleteFunc(slices.Clone(among), func(other *catalog.Texture) bool { return v.IDOf(other) == own })
	matches, err := f.ByPicture(ctx, img, others)
	if errors.Is(err, likeness.ErrBlank) {
		err = fmt.Errorf("%s: %w", t.ID, err)
	}
	return matches, err
}
