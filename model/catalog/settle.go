package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/internal/disk"
)

// scan is shared by the catalogues of one scan. They differ only in the copies that Settle has split off.
type scan struct {
	survey
	config  Config
	catalog atomic.Pointer[Catalog] // the latest, with every split so far

	materials materialsOnce

	mu      sync.Mutex       // guards the fields below, and is held while a catalogue is built
	apart   map[place]string // the new keys of the copies that were split off
	settled map[string]bool  // the keys of the textures whose copies have been compared
}

func newScan(found survey, config Config, apart map[place]string, complete bool) *scan {
	s := &scan{survey: found, config: config, apart: apart, settled: map[string]bool{}}
	s.group(complete)
	return s
}

func (s *scan) group(complete bool) {
	c := &Catalog{Complete: complete, scan: s}
	c.build()
	s.catalog.Store(c)
}

// splitsThatHoldIn returns the splits that still apply in a later scan, which are the splits in unchanged files.
func (s *scan) splitsThatHoldIn(later survey) map[place]string {
	s.mu.Lock()
	defer s.mu.Unlock()
	apart := maps.Clone(s.apart)
	maps.DeleteFunc(apart, func(at place, _ string) bool { return later.files[at.file] != s.files[at.file] })
	return apart
}

// Regrouped returns the latest catalogue of the same scan, which includes the textures that Settle has split off so far.
func (c *Catalog) Regrouped() *Catalog { return c.catalog.Load() }

// knowing returns c, or Regrouped if t is not one of c's own textures. Lookups by texture go through it,
// so that they are right for a texture that Settle has returned after c was taken.
func (c *Catalog) knowing(t *Texture) *Catalog {
	if c.byKey[t.Key] == t {
		return c
	}
	return c.Regrouped()
}

// Settle compares the original pixels of a texture's copies, which a scan matches only by their headers. Copies that
// differ become textures of their own. It returns the texture as Regrouped has it afterwards.
func (c *Catalog) Settle(ctx context.Context, t *Texture) (*Texture, error) {
	if c = c.Regrouped(); !c.Complete {
		return t, nil
	}
	if t.Faces != nil {
		return t.withFaces(func(face *Texture) (*Texture, error) { return c.Settle(ctx, face) })
	}
	group, err := c.Again(t)
	if err != nil {
		// A split-off copy rejoins its texture when its file changes, so settle that texture again.
		whole, _, _ := strings.Cut(t.Key, apartMark)
		if group = c.byKey[whole]; group == nil {
			return nil, err
		}
	}
	c.mu.Lock()
	done := len(group.Copies) == 1 || group.Copies[0].Exact || c.settled[group.Key]
	c.mu.Unlock()
	if !done {
		apart, err := c.compareCopies(ctx, group)
		if err != nil {
			return nil, err
		}
		c.split(group, apart)
	}
	return c.Regrouped().Again(t)
}

// split records the result of comparing a texture's copies, and tells the user of each copy that differs.
func (s *scan) split(t *Texture, apart map[place]string) {
	s.mu.Lock()
	s.settled[t.Key] = true
	if len(apart) == 0 {
		s.mu.Unlock()
		return
	}
	maps.Copy(s.apart, apart)
	s.group(true)
	s.mu.Unlock()
	s.config.announce()
	for _, stored := range t.Copies {
		if other := s.catalog.Load().At(stored.File, stored.Path); other != nil && other.ID != t.ID {
			s.config.Notice(fmt.Sprintf("The copy of %s in %s has other pixels than the rest, or is damaged. It is a texture of its own, %s.",
				t.ID, human.Text(stored.File), other.ID))
		}
	}
}

// SettleAll settles textures, and returns every texture that their copies in the scope belong to afterwards.
// A texture that is gone or damaged is returned as it is, since loading it will report the same error.
func (c *Catalog) SettleAll(ctx context.Context, textures []*Texture) ([]*Texture, error) {
	groups := make([]*Texture, len(textures))
	err := c.EachByFile(ctx, "Comparing copies", textures, func(i int) error {
		_, groups[i], _ = c.present(ctx, textures[i])
		_, _ = c.Settle(ctx, textures[i])
		return ctx.Err()
	})
	c, seen := c.Regrouped(), map[*Texture]bool{}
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

// compareCopies returns a new key for each copy whose original pixels differ from the first whole copy's.
func (c *Catalog) compareCopies(ctx context.Context, t *Texture) (map[place]string, error) {
	type variant struct {
		key string
		*surface.Surface
	}
	var variants []variant
	apart := map[place]string{}
	for _, stored := range t.WholeFirst() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		at := placeOf(stored)
		key := t.Key + apartMark + strings.ToLower(at.file) + "#" + at.path
		s, err := c.load(c.Originals(t.Game), t, stored)
		if disk.Passing(err) {
			return nil, err
		}
		if err == nil {
			if i := slices.IndexFunc(variants, func(v variant) bool { return v.EndsWith(s) }); i >= 0 {
				key = variants[i].key
			} else {
				if len(variants) == 0 {
					key = t.Key
				}
				variants = append(variants, variant{key, s})
			}
		}
		// A replaced copy was compared before it was replaced, so it stays in the group even if its backup is damaged.
		if _, replaced := c.saved.Place(stored); key != t.Key && !replaced {
			apart[at] = key
		}
	}
	if len(variants) == 0 {
		return nil, nil // every copy is damaged, which loading will report
	}
	return apart, nil
}
