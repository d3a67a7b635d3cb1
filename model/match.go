package model

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/filename"
)

// matcher finds the texture that a file is named after.
type matcher struct {
	catalog *Catalog
	namings []naming // the likeliest first
}

// naming is one way in which files are named after textures.
type naming struct {
	keyOf  func(file string) string
	byPath map[string][]*Texture
	byBase map[string][]*Texture // by the last part of the path, and of the bare name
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

func bare(name string) string { return filename.Fold(strings.TrimSuffix(name, path.Ext(name))) }

// barePicture gives no key to another kind of file: a model lower.md3 is no version of lower.tga.
func barePicture(name string) string {
	if !IsPictureName(name) {
		return ""
	}
	return bare(name)
}

// newMatcher knows an export's names, such as wall.jpg.png. For a texture that
// is a picture file it also takes that file's name, and that with another extension.
func newMatcher(c *Catalog) matcher {
	newNaming := func(keyOf func(string) string) naming {
		return naming{keyOf, map[string][]*Texture{}, map[string][]*Texture{}}
	}
	exported, own, converted := newNaming(bare), newNaming(filename.Fold), newNaming(barePicture)
	for _, t := range c.all {
		shown := slices.ContainsFunc(t.Files(), c.Shows)
		exported.add(t, filename.Fold(c.Stem(t)), filename.Fold(t.Name), shown)
		if IsPictureName(t.Name) {
			own.add(t, filename.Fold(t.Name), filename.Fold(t.Name), shown)
			converted.add(t, bare(t.Name), bare(t.Name), shown)
		}
	}
	return matcher{c, []naming{exported, own, converted}}
}

func (n naming) add(t *Texture, stem, name string, shown bool) {
	n.byPath[stem] = append(n.byPath[stem], t)
	for _, base := range slices.Compact([]string{path.Base(stem), path.Base(name)}) {
		if shown {
			n.byBase[base] = append(n.byBase[base], t)
		}
	}
}

// atPath takes the longest end of the file's path that is a texture's, so that a part of an export can be imported alone.
func (n naming) atPath(row *BatchRow) []*Texture {
	if found := n.byPath[n.keyOf(row.File)]; found != nil && strings.Contains(row.File, "/") {
		return found
	}
	absolute, _ := filepath.Abs(row.Path) // on failure the name alone is tried
	for end, more := n.keyOf(filepath.ToSlash(absolute)), true; more; _, end, more = strings.Cut(end, "/") {
		if found := n.byPath[end]; found != nil {
			return found
		}
	}
	return nil
}

func (n naming) ofBase(row *BatchRow) []*Texture { return n.byBase[n.keyOf(path.Base(row.File))] }

// candidates goes by the file's path, and failing that by its own name.
func (m matcher) candidates(row *BatchRow) []*Texture {
	for _, lookUp := range []func(naming, *BatchRow) []*Texture{naming.atPath, naming.ofBase} {
		for _, n := range m.namings {
			if found := lookUp(n, row); found != nil {
				return found
			}
		}
	}
	return nil
}

func (m matcher) match(row *BatchRow) {
	switch candidates := m.candidates(row); {
	case len(candidates) == 1:
		row.texture, row.ID = candidates[0], candidates[0].ID
	case len(candidates) == 0 || !IsPictureName(row.File):
		row.Status, row.Reason = Unmatched, "no texture has this name"
	default:
		stems := make([]string, min(len(candidates), 5))
		for i := range stems {
			stems[i] = m.catalog.Stem(candidates[i])
		}
		row.Status = Refused
		row.Reason = fmt.Sprintf("%d textures have this name; name the file after one, such as %s", len(candidates), strings.Join(stems, " or "))
	}
}
