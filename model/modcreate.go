package model

import (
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

// ModExtension ends the name of a mod's file.
const ModExtension = texmod.Extension

func nameOfModFile(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// ModContents returns the edited textures, saved or not, that match a filter's query, with
// those that follow them. With none it returns an error.
func (w *Workspace) ModContents(query string) ([]*Texture, error) {
	c := w.textures.Current()
	matches, err := w.Filter(&c.Catalog, query+" is:edited")
	if err != nil {
		return nil, err
	}
	if len(matches) == 0 && strings.TrimSpace(query) != "" {
		return nil, fmt.Errorf("no edited texture matches %q", query)
	}
	if len(matches) == 0 {
		return nil, errNothingToPack
	}
	for _, t := range slices.Clone(matches) {
		matches = append(matches, slices.DeleteFunc(c.Followers(t), func(f *Texture) bool { return !f.Modified && w.stagedEdit(f.ID) == nil })...)
	}
	slices.SortFunc(matches, func(a, b *Texture) int { return strings.Compare(a.ID, b.ID) })
	return slices.Compact(matches), nil
}

var errNothingToPack = errors.New("no texture differs from its original, so there is nothing to put in a mod")

// CreateMod packs the ModContents of a query, which may be empty, and returns their ids.
// With no name, the mod goes by that of its file.
func (w *Workspace) CreateMod(ctx context.Context, path, query string, info ModInfo) (ids []string, err error) {
	if err := w.textures.Ready(); err != nil {
		return nil, err
	}
	if info.Name == "" {
		info.Name = nameOfModFile(path)
	}
	if err := texmod.CheckName(info.Name); err != nil {
		return nil, err
	}
	edited, err := w.ModContents(query)
	if err != nil {
		return nil, err
	}
	err = w.writeOutside(ctx, path, func(out io.Writer) error {
		mod := texmod.NewWriter(out, texmod.Manifest{Name: info.Name, Author: info.Author, Description: info.Description, Game: catalog.GameOf(edited[0]).Key()})
		advance := progress.Step(ctx, "Packing", len(edited))
		for _, t := range edited {
			if catalog.GameOf(t).Key() != catalog.GameOf(edited[0]).Key() {
				return fmt.Errorf("a mod is for one game, but %s and %s are from two", edited[0].ID, t.ID)
			}
			added, err := w.addToMod(ctx, mod, t)
			if err != nil {
				return err
			}
			if advance(); added {
				ids = append(ids, t.ID)
			}
		}
		if len(ids) == 0 {
			return errNothingToPack
		}
		return mod.Close()
	})
	return ids, err
}

func (w *Workspace) addToMod(ctx context.Context, mod *texmod.Writer, t *Texture) (added bool, err error) {
	s, err := w.Load(ctx, t)
	if err != nil {
		return false, err
	}
	original, err := w.Original(ctx, t)
	if err != nil || s.Equal(original) {
		return false, err
	}
	return true, mod.Add(t.ID, t.Name, w.textures.Current().Stem(t), s, original)
}
