package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/plain"
)

var errIncomplete = errors.New("the game is still being read; every copy of a texture must be known before it is changed")

// settle compares the original pixels of copies that a scan matched by header alone. It
// splits off those that differ, and returns the texture as the catalogue then has it.
func (w *Workspace) settle(ctx context.Context, t *Texture) (*Texture, error) {
	c := w.Catalog()
	if !c.Complete {
		return t, nil
	}
	t, err := c.again(t)
	w.mu.Lock()
	done := err != nil || len(t.Copies) == 1 || t.Copies[0].Exact || w.settled[t.ID]
	w.mu.Unlock()
	if done {
		return t, err
	}
	apart, err := w.compareCopies(ctx, c, t)
	if err != nil {
		return nil, err
	}
	w.regroup(t, apart)
	return w.Catalog().again(t)
}

// settleAll settles textures, and returns each that their copies in what was opened then belong to.
func (w *Workspace) settleAll(ctx context.Context, textures []*Texture) ([]*Texture, error) {
	err := forEach(ctx, "Comparing copies", len(textures), func(i int) error {
		_, _ = w.settle(ctx, textures[i]) // loading the texture meets the same fault
		return ctx.Err()
	})
	c, seen := w.Catalog(), map[*Texture]bool{}
	var settled []*Texture
	for _, t := range textures {
		for _, stored := range t.Copies {
			if now := cmp.Or(c.At(stored.File, stored.Path), t); c.Shows(stored.File) && !seen[now] {
				seen[now], settled = true, append(settled, now)
			}
		}
	}
	return settled, err
}

// again returns this catalogue's texture for one that may be from an earlier catalogue.
func (c *Catalog) again(t *Texture) (*Texture, error) {
	if now := c.byID[t.ID]; now != nil && now.key == t.key {
		return now, nil
	}
	if now := c.At(t.Copies[0].File, t.Copies[0].Path); now != nil && now.Name == t.Name {
		return now, nil
	}
	return nil, fmt.Errorf("%s is no longer in the game", t.ID)
}

// compareCopies returns a new key for each copy that differs from the first whole one.
func (w *Workspace) compareCopies(ctx context.Context, c *Catalog, t *Texture) (map[place]string, error) {
	type variant struct {
		key string
		*surface.Surface
	}
	var variants []variant
	apart := map[place]string{}
	for _, stored := range wholeFirst(t.Copies) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		at := placeOf(stored)
		key := t.key + apartMark + strings.ToLower(at.file) + "#" + at.path
		s, err := t.game.Load(w.originals(c, t.game), stored)
		if errors.Is(err, ErrChanged) {
			return nil, err
		}
		if err == nil {
			if i := slices.IndexFunc(variants, func(v variant) bool { return endsWith(v.Surface, s) }); i >= 0 {
				key = variants[i].key
			} else {
				if len(variants) == 0 {
					key = t.key
				}
				variants = append(variants, variant{key, s})
			}
		}
		// A copy that has been replaced was compared before that, and stays whatever befalls its backup.
		if _, replaced := c.placeRecord(stored); key != t.key && !replaced {
			apart[at] = key
		}
	}
	if len(variants) == 0 {
		return nil, nil // all are damaged, as loading will say
	}
	return apart, nil
}

// wholeFirst puts the copies that have only the smallest levels last.
func wholeFirst(copies []game.Copy) []game.Copy {
	return slices.SortedStableFunc(slices.Values(copies), func(a, b game.Copy) int { return compareBool(a.FirstMip > 0, b.FirstMip > 0) })
}

// endsWith reports whether tail is whole's smallest levels, or all of them.
func endsWith(whole, tail *surface.Surface) bool {
	skipped := whole.Mips - tail.Mips
	if skipped < 0 || whole.From(skipped) != tail.Desc {
		return false
	}
	for face := range surface.Face(tail.Faces()) {
		for mip := range tail.Mips {
			if !bytes.Equal(whole.LevelData(face, skipped+mip), tail.LevelData(face, mip)) {
				return false
			}
		}
	}
	return true
}

// regroup records a comparison, and makes textures of the copies that it split off.
func (w *Workspace) regroup(t *Texture, apart map[place]string) {
	w.mu.Lock()
	for at, key := range apart {
		w.apart[at] = key
	}
	w.settled[t.ID] = true
	w.mu.Unlock()
	if len(apart) == 0 {
		return
	}
	w.republish()
	for _, stored := range t.Copies {
		if other := w.Catalog().At(stored.File, stored.Path); other != nil && other.ID != t.ID {
			w.notice(fmt.Sprintf("The copy of %s in %s has other pixels than the rest, or is damaged. It is a texture of its own, %s.",
				t.ID, plain.Text(stored.File), other.ID))
		}
	}
}
