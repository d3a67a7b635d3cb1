package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// holding is a picture, nil for the original, and the files of a texture that hold it. A texture has
// several holdings after a game update, or if its files were edited one at a time.
type holding struct {
	picture *ledger.Picture
	files   []string
}

// holdingsOf groups t's files by the picture that the ledger says they hold. A picture that is not kept yet is read and kept.
func (s *Save) holdingsOf(ctx context.Context, t *catalog.Texture) (holdings []holding, err error) {
	pictures := map[written]*ledger.Picture{}
	// Whole copies come first, since the picture cannot be read from a copy with only the smaller mips.
	for _, stored := range slices.SortedStableFunc(slices.Values(t.Copies), func(a, b game.Copy) int { return a.FirstMip - b.FirstMip }) {
		place, _ := s.saved.Place(stored)
		if at := (written{place.Picture, stored.Desc}); pictures[at] == nil && (place.Edited || place.Picture != "") {
			if pictures[at], err = s.pictureIn(ctx, t, stored, place); err != nil {
				return nil, err
			}
		}
	}
	inFile := map[string]*ledger.Picture{}
	for _, stored := range t.Copies {
		if place, _ := s.saved.Place(stored); place.Edited || place.Picture != "" {
			inFile[stored.File] = cmp.Or(inFile[stored.File], pictures[written{place.Picture, stored.Desc}])
		}
	}
	for _, name := range t.Files() {
		at := slices.IndexFunc(holdings, func(h holding) bool { return h.picture.Is(inFile[name]) })
		if at < 0 {
			at, holdings = len(holdings), append(holdings, holding{picture: inFile[name]})
		}
		holdings[at].files = append(holdings[at].files, name)
	}
	return holdings, nil
}

// written identifies the picture in a copy by the ledger's short hash and the header's description.
type written struct {
	picture string
	desc    surface.Desc
}

func (s *Save) pictureIn(ctx context.Context, t *catalog.Texture, stored game.Copy, place ledger.Place) (*ledger.Picture, error) {
	inStack := func(short string) *ledger.Picture {
		for _, layer := range slices.Backward(s.known[t.ID]) {
			if ledger.PictureOf(layer.Hash) == short && layer.Desc == stored.Desc {
				return &layer.Picture
			}
		}
		return nil
	}
	if p := inStack(place.Picture); p != nil && (s.fresh(*p) != nil || s.view.Keeps(*p) || !place.Edited || stored.FirstMip > 0) {
		return p, nil
	}
	if !place.Edited || stored.FirstMip > 0 {
		return nil, nil
	}
	pixels, err := s.view.LoadCopy(t, stored)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, fmt.Errorf("keeping the present version of %s: %w", t.ID, err)
	}
	e, err := s.view.NewEdit(t, pixels)
	if err != nil {
		return nil, err
	}
	return cmp.Or(inStack(ledger.PictureOf(e.Hash)), new(s.Keep(e))), nil
}

// fresh returns the edit that was passed to Keep for a picture during this save, or nil.
func (s *Save) fresh(p ledger.Picture) *edit.Edit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept[p.Hash]
}

// read returns a picture that is kept, or that this save will keep.
func (s *Save) read(t *catalog.Texture, p ledger.Picture) (*surface.Surface, error) {
	e := s.fresh(p)
	if e == nil {
		return s.view.Kept(t, p)
	}
	data, err := e.Data.Bytes()
	if err != nil {
		return nil, err
	}
	return payload.Surface(p.Desc, data, p.JPEG)
}

// adoptOlderEdits adds each edit that an earlier release saved to its texture's stack, so that it is kept from now on.
// An edit that cannot be read is tried again by the next save. A save that would overwrite it fails.
func (s *Save) adoptOlderEdits(ctx context.Context) error {
	var older []*catalog.Texture
	for _, t := range s.view.All() {
		if t.Modified && s.isOlderEdit(t) {
			older = append(older, t)
		}
	}
	for id, sources := range s.found.Sources {
		if t := s.view.ByID(id); t != nil && s.saved.Stacks[sources[0]].Texture.Key == "" {
			s.touched[id] = touch{texture: t}
		}
	}
	return s.view.EachByFile(ctx, "Keeping earlier edits", older, func(i int) error {
		holdings, heldErr := s.holdingsOf(ctx, older[i])
		if original, err := s.originalOf(ctx, older[i]); err == nil && heldErr == nil {
			s.adopt(touch{older[i], original}, holdings)
		}
		return ctx.Err()
	})
}

// isOlderEdit reports whether t was written only by earlier releases, and holds a picture that is not in its stack.
func (s *Save) isOlderEdit(t *catalog.Texture) (unknown bool) {
	_, shows := s.found.Top(t.ID)
	for _, stored := range t.Copies {
		place, _ := s.saved.Place(stored)
		if place.Kept {
			return false
		}
		inStack := slices.ContainsFunc(s.known[t.ID], func(layer ledger.Layer) bool { return ledger.PictureOf(layer.Hash) == place.Picture })
		unknown = unknown || place.Edited && !inStack && (place.Picture != "" || !shows) // release 1.0.0 recorded no picture
	}
	return unknown
}

// adopt adds a texture's older edits to the top of its stack, or to the bottom if one of its files holds the current top layer.
func (s *Save) adopt(of touch, holdings []holding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := of.texture.ID
	top, shows := s.Top(id)
	covered := shows && slices.ContainsFunc(holdings, func(h holding) bool { return h.picture.Is(&top.Picture) })
	for _, held := range holdings {
		if held.picture == nil || slices.ContainsFunc(s.Layers[id], func(layer ledger.Layer) bool { return held.picture.Is(&layer.Picture) }) {
			continue
		}
		at := len(s.Layers[id])
		if covered {
			at = 0
		}
		s.Layers[id] = slices.Insert(s.Layers[id], at, ledger.Layer{Picture: *held.picture, Original: of.original.Hash})
	}
	s.touched[id] = of
}
