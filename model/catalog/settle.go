package catalog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/internal/disk"
)

// Settle compares the original pixels of copies that a scan matched by header alone. It
// splits off those that differ, and returns the texture as the catalogue then has it.
func (s *Scanner) Settle(ctx context.Context, t *Texture) (*Texture, error) {
	c := s.Current()
	if !c.Complete {
		return t, nil
	}
	group, err := c.again(t)
	if err != nil {
		// A copy that was split off is back with the others once its file has changed.
		whole, _, _ := strings.Cut(t.key, apartMark)
		if group = c.byKey[whole]; group == nil {
			return nil, err
		}
	}
	s.mu.Lock()
	done := len(group.Copies) == 1 || group.Copies[0].Exact || s.settled[group.key]
	s.mu.Unlock()
	if done {
		return s.Current().again(t)
	}
	apart, err := c.compareCopies(ctx, group)
	if err != nil {
		return nil, err
	}
	if !s.regroup(c, group, apart) {
		return s.Settle(ctx, t)
	}
	return s.Current().again(t)
}

// regroup records a comparison made in c, and makes textures of the copies that it split off.
// It reports false where a scan has overtaken the comparison.
func (s *Scanner) regroup(c *Snapshot, t *Texture, apart map[place]string) bool {
	s.mu.Lock()
	holds := s.Current().list == c.list
	if holds {
		s.settled[t.key] = true
		maps.Copy(s.apart, apart)
	}
	if !holds || len(apart) == 0 {
		s.mu.Unlock()
		return holds
	}
	s.rebuild(c.survey, true)
	s.mu.Unlock()
	s.published()
	for _, stored := range t.Copies {
		if other := s.Current().At(stored.File, stored.Path); other != nil && other.ID != t.ID {
			s.config.Notice(fmt.Sprintf("The copy of %s in %s has other pixels than the rest, or is damaged. It is a texture of its own, %s.",
				t.ID, human.Text(stored.File), other.ID))
		}
	}
	return true
}

// SettleAll settles textures, and returns each that their copies in what was opened then belong to.
// One that is gone or damaged is passed on, since loading it meets the same fault.
func (s *Scanner) SettleAll(ctx context.Context, textures []*Texture) ([]*Texture, error) {
	groups := make([]*Texture, len(textures))
	err := s.Current().EachByFile(ctx, "Comparing copies", textures, func(i int) error {
		_, groups[i], _ = s.present(ctx, textures[i])
		_, _ = s.Settle(ctx, textures[i])
		return ctx.Err()
	})
	c, seen := s.Current(), map[*Texture]bool{}
	var settled []*Texture
	for i, t := range groups {
		if t == nil {
			settled = append(settled, textures[i])
			continue
		}
		for _, stored := range t.Copies {
			if now := cmp.Or(c.At(stored.File, stored.Path), t); c.Shows(stored.File) && !seen[now] {
				seen[now], settled = true, append(settled, now)
			}
		}
	}
	return settled, err
}

// compareCopies returns a new key for each copy that differs from the first whole one.
func (c *Snapshot) compareCopies(ctx context.Context, t *Texture) (map[place]string, error) {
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
		s, err := c.load(c.Originals(t.game), t, stored)
		if disk.Passing(err) {
			return nil, err
		}
		if err == nil {
			if i := slices.IndexFunc(variants, func(v variant) bool { return EndsWith(v.Surface, s) }); i >= 0 {
				key = variants[i].key
			} else {
				if len(variants) == 0 {
					key = t.key
				}
				variants = append(variants, variant{key, s})
			}
		}
		// A copy that has been replaced was compared before that, and stays whatever befalls its backup.
		if _, replaced := c.saved.Place(stored); key != t.key && !replaced {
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

// EndsWith reports whether tail is whole's smallest levels, or all of them.
func EndsWith(whole, tail *surface.Surface) bool {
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
