package mods

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/model/internal/catalog"
	"texsmith/model/internal/progress"
	"texsmith/model/internal/texmod"
)

func nameOfModFile(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// Contents adds their edited followers to the edited textures that match a query.
func (m Mods) Contents(matches []*catalog.Texture, query string) ([]*catalog.Texture, error) {
	c := m.Textures.Current()
	if len(matches) == 0 && strings.TrimSpace(query) != "" {
		return nil, fmt.Errorf("no edited texture matches %q", query)
	}
	if len(matches) == 0 {
		return nil, errNothingToPack
	}
	for _, t := range slices.Clone(matches) {
		matches = append(matches, slices.DeleteFunc(c.Followers(t), func(f *catalog.Texture) bool { return !f.Modified && m.Stage.Of(f) == nil })...)
	}
	slices.SortFunc(matches, func(a, b *catalog.Texture) int { return strings.Compare(a.ID, b.ID) })
	return slices.Compact(matches), nil
}

var errNothingToPack = errors.New("no texture differs from its original, so there is nothing to put in a mod")

// Named gives a mod with no name that of its file, and checks it.
func Named(info catalog.ModInfo, path string) (catalog.ModInfo, error) {
	info.Name = cmp.Or(info.Name, nameOfModFile(path))
	return info, texmod.CheckName(info.Name)
}

// Pack writes a mod of those textures that differ from their originals, and returns their ids.
func (m Mods) Pack(ctx context.Context, out io.Writer, edited []*catalog.Texture, info catalog.ModInfo) (ids []string, err error) {
	key := catalog.GameOf(edited[0]).Key()
	mod := texmod.NewWriter(out, texmod.Manifest{Name: info.Name, Author: info.Author, Description: info.Description, Game: key})
	advance := progress.Step(ctx, "Packing", len(edited))
	for _, t := range edited {
		if catalog.GameOf(t).Key() != key {
			return nil, fmt.Errorf("a mod is for one game, but %s and %s are from two", edited[0].ID, t.ID)
		}
		added, err := m.addToMod(ctx, mod, t)
		if err != nil {
			return nil, err
		}
		if added {
			ids = append(ids, t.ID)
		}
		advance()
	}
	if len(ids) == 0 {
		return nil, errNothingToPack
	}
	return ids, mod.Close()
}

func (m Mods) addToMod(ctx context.Context, mod *texmod.Writer, t *catalog.Texture) (added bool, err error) {
	s, err := m.Load(ctx, t)
	if err != nil {
		return false, err
	}
	original, err := m.Textures.Original(ctx, t)
	if err != nil || s.Equal(original) {
		return false, err
	}
	return true, mod.Add(t.ID, t.Name, m.Textures.Current().Stem(t), s, original)
}
