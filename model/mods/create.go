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
	"unicode"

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
	// Borrowed counts, by mod name, the textures whose picture comes from an installed mod.
	Borrowed map[string]int

	// covered has, by texture id, the user's own edits that are packed although a mod covers them.
	covered map[string]ledger.Picture
}

// Warnings returns a warning for each installed mod whose pictures would be redistributed.
func (p *Packing) Warnings() (warnings []string) {
	for _, mod := range slices.Sorted(maps.Keys(p.Borrowed)) {
		warnings = append(warnings, fmt.Sprintf("This packs %s of the installed mod %s, which may be someone else's work.", human.Count(p.Borrowed[mod], "texture"), mod))
	}
	return warnings
}

// Choose returns the edited textures, saved or not, that match a filter, and their edited followers. Unless withMods is
// set, it leaves out installed mods' pictures and takes the user's edits under them. It fails if nothing is left.
func (m Mods) Choose(ctx context.Context, query string, withMods bool) (*Packing, error) {
	// is:edited comes first, so that the filter reads only edited textures. A leading | would turn the "and" into an "or".
	found, err := m.Filters.Find(ctx, m.Catalog, "is:edited "+strings.TrimLeftFunc(query, func(r rune) bool { return r == '|' || unicode.IsSpace(r) }))
	if err != nil {
		return nil, err
	}
	palettes, err := m.editedPalettes(ctx, query)
	if err != nil {
		return nil, err
	}
	matches := append(found.Textures(), palettes...)
	if len(matches) == 0 && strings.TrimSpace(query) != "" {
		return nil, fmt.Errorf("no edited texture matches %q", query)
	}
	if len(matches) == 0 {
		return nil, errNothingToPack
	}
	for _, t := range slices.Clone(matches) {
		matches = append(matches, slices.DeleteFunc(m.Followers(t), func(f *catalog.Texture) bool { return !m.IsEdited(f) })...)
	}
	slices.SortFunc(matches, func(a, b *catalog.Texture) int { return strings.Compare(a.ID, b.ID) })
	p := m.pack(slices.Compact(matches), withMods)
	if len(p.Textures) == 0 {
		return nil, ErrNoneOwn
	}
	return p, nil
}

// editedPalettes returns the edited palettes that match a filter, or that belong to a sprite sheet which matches.
func (m Mods) editedPalettes(ctx context.Context, query string) ([]*catalog.Texture, error) {
	palettes := slices.DeleteFunc(slices.Clone(m.All()), func(t *catalog.Texture) bool { return t.Palette == nil || !m.IsEdited(t) })
	if len(palettes) == 0 {
		return nil, nil
	}
	found, err := m.Filters.Find(ctx, m.Among(slices.Concat(m.Textures, palettes)), query)
	wanted := map[*catalog.Texture]bool{}
	for _, t := range found.Textures() {
		wanted[t] = true
		for _, palette := range m.PalettesOf(t) {
			wanted[palette] = true
		}
	}
	return slices.DeleteFunc(palettes, func(t *catalog.Texture) bool { return !wanted[t] }), err
}

// ErrNoneOwn is returned when every chosen texture comes from an installed mod.
var ErrNoneOwn = errors.New("those textures all come from installed mods, and none is an edit of your own")

// pack builds the Packing for some edited textures, according to who made each picture.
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

// authorOf returns the mod whose picture a texture shows, and any user edit under it. mod is "" if the user's own edit shows.
func (m Mods) authorOf(t *catalog.Texture) (mod string, own *ledger.Picture) {
	if e := m.Of(t); e != nil {
		return e.From, nil
	}
	book := m.Stacks()
	shown, shows := book.Top(t.ID)
	for _, layer := range book.Layers[t.ID] {
		if layer.From == "" && layer.Hash != layer.Original {
			own = &layer.Picture
		} else if !shows && layer.From != "" {
			shown = layer // a disabled mod, still present in a file that was missing when it was disabled
		}
	}
	if shown.From == "" || shown.Is(own) { // authors install their own mods
		return "", nil
	}
	return shown.From, own
}

var errNothingToPack = errors.New("no texture differs from its original, so there is nothing to put in a mod")

// Pack writes a .texmod of p's textures that differ from their originals, and returns their sorted ids. If info has no
// name, the file's name is used.
func (m Mods) Pack(ctx context.Context, path string, p *Packing, info ModInfo) (ids []string, err error) {
	info.Name = cmp.Or(info.Name, nameOfModFile(path))
	if err := cmp.Or(m.Ready(), texmod.CheckTexts(info.Name, info.Author, info.Description, info.Version)); err != nil {
		return nil, err
	}
	_, err = m.Output.WriteFile(ctx, path, func(out io.Writer) (err error) {
		ids, err = m.writeTexmod(ctx, out, p, info)
		return err
	})
	return ids, err
}

func (m Mods) writeTexmod(ctx context.Context, out io.Writer, p *Packing, info ModInfo) (ids []string, err error) {
	if len(p.Textures) == 0 {
		return nil, errNothingToPack
	}
	key := p.Textures[0].Game.Key()
	mod := texmod.NewWriter(out, texmod.Manifest{Name: info.Name, Author: info.Author, Description: info.Description, ModVersion: info.Version, Game: key})
	advance := progress.Step(ctx, "Packing", len(p.Textures))
	for i := range m.ByFile(p.Textures) {
		t := p.Textures[i]
		if t.Game.Key() != key {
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
		s, err = m.Kept(t, own)
	} else {
		s, err = m.Load(ctx, t)
	}
	if err != nil {
		return false, err
	}
	original, err := m.Original(ctx, t)
	if err != nil || s.Equal(original) {
		return false, err
	}
	return true, mod.Add(texmod.Texture{ID: t.ID, Name: t.Name, Palette: t.Palette != nil}, m.Stem(t), s, original)
}
