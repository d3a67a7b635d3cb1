package model

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"texsmith/internal/filename"
)

// matcher finds the texture that a file is named after.
type matcher struct {
	catalog *Catalog
	byStem  map[string]*Texture
	byBase  map[string][]*Texture // by the last part of the stem, and of the bare name
}

// settleNamed compares the copies of each texture that a file such as wall@b.pak.png may be split off from.
func (w *Workspace) settleNamed(ctx context.Context, rows []BatchRow) error {
	c, names := w.Catalog(), map[string]bool{}
	for _, row := range rows {
		if name, _, ok := strings.Cut(path.Base(row.File), "@"); ok {
			names[filename.Fold(name)] = true
		}
	}
	for _, t := range c.all {
		if len(names) > 0 && names[filename.Fold(filename.Segment(path.Base(t.Name)))] {
			if _, err := w.settle(ctx, t); err != nil {
				return err
			}
		}
	}
	return nil
}

func newMatcher(c *Catalog) matcher {
	m := matcher{c, map[string]*Texture{}, map[string][]*Texture{}}
	for _, t := range c.all {
		m.byStem[filename.Fold(c.Stem(t))] = t
	}
	for _, t := range c.Textures {
		base, name := filename.Fold(path.Base(c.Stem(t))), filename.Fold(path.Base(t.Name))
		if m.byBase[base] = append(m.byBase[base], t); name != base {
			m.byBase[name] = append(m.byBase[name], t)
		}
	}
	return m
}

// match takes the longest end of the file's path that is a stem, so that a part of an
// export can be imported alone. Otherwise the file's own name must fit just one texture.
func (m matcher) match(row *BatchRow) {
	absolute, _ := filepath.Abs(row.Path) // on failure the name alone is tried
	bare := func(name string) string { return filename.Fold(strings.TrimSuffix(name, path.Ext(name))) }
	found := m.byStem[bare(row.File)]
	if !strings.Contains(row.File, "/") || found == nil {
		found = nil
		for end, more := bare(filepath.ToSlash(absolute)), true; more && found == nil; {
			found = m.byStem[end]
			_, end, more = strings.Cut(end, "/")
		}
	}
	candidates := m.byBase[bare(path.Base(row.File))]
	switch {
	case found != nil:
	case len(candidates) == 1:
		found = candidates[0]
	case len(candidates) == 0 || !IsPictureName(row.File):
		row.Status, row.Reason = Unmatched, "no texture has this name"
		return
	default:
		stems := make([]string, min(len(candidates), 5))
		for i := range stems {
			stems[i] = m.catalog.Stem(candidates[i])
		}
		row.Status = Refused
		row.Reason = fmt.Sprintf("%d textures have this name; name the file after one, such as %s", len(candidates), strings.Join(stems, " or "))
		return
	}
	row.texture, row.ID = found, found.ID
}
