package mods

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/ledger"
)

func nameOfModFile(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// Packing is what a new mod will hold.
type Packing struct {
	// Textures are sorted by id.
	Textures []*catalog.Texture
	// Borrowed counts, by the name of an installed mod, those whose picture is that mod's.
	Borrowed map[string]int

	// covered has the user's own layer of those that are packed from under a mod.
	covered map[string]ledger.Picture
}

// Warnings says which installed mods' pictures would be passed on.
func (p *Packing) Warnings() (warnings []string) {
	for _, mod := range slices.Sorted(maps.Keys(p.Borrowed)) {
		warnings = append(warnings, fmt.Sprintf("This packs %s of the installed mod %s, which may be someone else's work.", human.Count(p.Borrowed[mod], "texture"), mod))
	}
	return warnings
}

// Choose adds their edited followers to the edited textures that match a query. Without withMods, it takes only the user's own pictures.
func (m Mods) Choose(matches []*catalog.Texture, query string, withMods bool) (*Packing, error) {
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
	p := m.pack(slices.Compact(matches), withMods)
	if len(p.Textures) == 0 {
		return nil, ErrNoneOwn
	}
	return p, nil
}

// ErrNoneOwn refuses to make a mod of nothing but other mods.
var ErrNoneOwn = errors.New("those textures all come from installed mods, and none is an edit of your own")

// pack sorts edited textures by whose work they show.
func (m Mods) pack(edited []*catalog.Texture, withMods bool) *Packing {
	p := &Packing{Borrowed: map[string]int{}, covered: map[string]ledger.Picture{}}
	for _, t := range edited {
		switch mod, own := m.authorOf(t); {
		case mod == "":
		case withMods:
			p.Borrowed[mod]++
		case own == nil:
			continue
		default:
			p.covered[t.ID] = *own
		}
		p.Textures = append(p.Textures, t)
	}
	return p
}

// authorOf returns the mod whose picture a texture shows, or "" for the user's own. Under a mod's it also returns any edit of the user's.
func (m Mods) authorOf(t *catalog.Texture) (mod string, own *ledger.Picture) {
	if e := m.Stage.Of(t); e != nil {
		return e.From, nil
	}
	book := m.Textures.Current().Stacks()
	shown, shows := book.Top(t.ID)
	for _, layer := range book.Layers[t.ID] {
		if layer.From == "" && layer.Hash != layer.Original {
			own = &layer.Picture
		} else if !shows && layer.From != "" {
			shown = layer // a mod that is off, and is still in a file that was away
		}
	}
	if shown.From == "" || shown.Is(own) { // authors install their own mods
		return "", nil
	}
	return shown.From, own
}

var errNothingToPack = errors.New("no texture differs from its original, so there is nothing to put in a mod")

// Named gives a mod with no name that of its file, and checks it.
func Named(info catalog.ModInfo, path string) (catalog.ModInfo, error) {
	info.Name = cmp.Or(info.Name, nameOfModFile(path))
	return info, texmod.CheckTexts(info.Name, info.Author, info.Description, info.Version)
}

// Pack writes a mod of those textures that differ from their originals, and returns their sorted ids.
func (m Mods) Pack(ctx context.Context, out io.Writer, p *Packing, info catalog.ModInfo) (ids []string, err error) {
	if len(p.Textures) == 0 {
		return nil, errNothingToPack
	}
	key := catalog.GameOf(p.Textures[0]).Key()
	mod := texmod.NewWriter(out, texmod.Manifest{Name: info.Name, Author: info.Author, Description: info.Description, ModVersion: info.Version, Game: key})
	advance := progress.Step(ctx, "Packing", len(p.Textures))
	for i := range m.Textures.Current().ByFile(p.Textures) {
		t := p.Textures[i]
		if catalog.GameOf(t).Key() != key {
			return nil, fmt.Errorf("a mod is for one game, but %s and %s are from two", p.Textures[0].ID, t.ID)
		}
		added, err := m.addToMod(ctx, mod, p, t)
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
	slices.Sort(ids)
	return ids, mod.Close()
}

func (m Mods) addToMod(ctx context.Context, mod *texmod.Writer, p *Packing, t *catalog.Texture) (added bool, err error) {
	var s *surface.Surface
	if own, covered := p.covered[t.ID]; covered {
		s, err = m.Textures.Current().Kept(t, own)
	} else {
		s, err = m.Load(ctx, t)
	}
	if err != nil {
		return false, err
	}
	original, err := m.Textures.Original(ctx, t)
	if err != nil || s.Equal(original) {
		return false, err
	}
	return true, mod.Add(texmod.Texture{ID: t.ID, Name: t.Name, Palette: t.Palette != nil}, m.Textures.Current().Stem(t), s, original)
}
