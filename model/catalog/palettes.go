package catalog

import (
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/human"
)

// An editable palette is treated as a texture with one row of pixels, so that it can be staged, saved, restored and
// modded like any other texture. It has an id, but is not in Catalog.Textures.

// PaletteInfo is the extra information of a texture that is a palette.
type PaletteInfo struct {
	// Number is its index among the palettes of the sprite sheets that use it.
	Number int
	// Label is what players call it, such as a faction's name. It may be empty.
	Label string
}

// palettes records which sprite sheets use which palettes.
type palettes struct {
	ofSheet map[*Texture][]*Texture
	// owners maps a palette that is stored inside a sheet to that sheet.
	owners map[*Texture]*Texture
}

// addPalettes groups the palettes in files into textures. The sheets must have their names already.
func (c *Catalog) addPalettes(files []string) {
	c.palettes = palettes{map[*Texture][]*Texture{}, map[*Texture]*Texture{}}
	lists, textures := map[string][]*Texture{}, len(c.all)
	for _, name := range files {
		file := c.files[name]
		sheets := map[string]*Texture{}
		for _, stored := range file.Copies {
			if len(file.Palettes) > 0 && stored.Desc.Format.Indexed() {
				sheets[stored.Path.String()] = c.byKey[c.keyOf(stored, nil)]
			}
		}
		for _, p := range file.Palettes {
			key, owner := c.keyOf(p, nil), sheets[p.Path[:len(p.Path)-1].String()]
			if owner != nil {
				// Key it by its sheet, or it would be grouped with another sheet's palette that has the same colours.
				key, p.Name = fmt.Sprint(owner.Key, "+palette:", p.Palette.Numbers[0]), fmt.Sprint("palettes/", owner.Name, "/", p.Palette.Numbers[0])
			}
			t := c.addCopy(key, file.Game, p)
			t.Palette = &PaletteInfo{p.Palette.Numbers[0], p.Palette.Label}
			if owner != nil {
				c.palettes.owners[t], c.palettes.ofSheet[owner] = owner, listed(c.palettes.ofSheet[owner], p, t)
			}
			if p.Palette.List != "" {
				lists[p.Palette.List] = listed(lists[p.Palette.List], p, t)
			}
		}
	}
	for _, t := range c.all[textures:] {
		c.describe(t)
	}
	for _, t := range c.all[:textures] {
		borrows := t.Shown().Borrows
		if first := slices.IndexFunc(borrows, func(list string) bool { return lists[list] != nil }); first >= 0 {
			c.palettes.ofSheet[t] = lists[borrows[first]]
		}
	}
}

// listed returns list with t stored at each of the palette's numbers.
func listed(list []*Texture, p game.Copy, t *Texture) []*Texture {
	for _, number := range p.Palette.Numbers {
		list = append(list, make([]*Texture, max(number+1-len(list), 0))...)
		list[number] = t
	}
	return list
}

// PalettesOf returns a sprite sheet's palettes, indexed by number. It returns nil if the sheet has no editable palette.
func (c *Catalog) PalettesOf(sheet *Texture) []*Texture {
	c = c.knowing(sheet)
	sheet, _ = c.Again(sheet)
	return c.palettes.ofSheet[sheet]
}

// HasEditedPalette reports whether a saved edit has changed any of a sheet's palettes.
func (c *Catalog) HasEditedPalette(sheet *Texture) bool {
	return sheet.Desc.Format.Indexed() && slices.ContainsFunc(c.PalettesOf(sheet), func(palette *Texture) bool { return palette.Modified })
}

// ColouredBy returns all the sheets in the game that use a palette, sorted by id.
func (c *Catalog) ColouredBy(palette *Texture) (sheets []*Texture) {
	c = c.knowing(palette)
	palette, _ = c.Again(palette)
	if palette == nil || palette.Palette == nil {
		return nil
	}
	for _, t := range c.all {
		if list := c.palettes.ofSheet[t]; palette.Palette.Number < len(list) && list[palette.Palette.Number] == palette {
			sheets = append(sheets, t)
		}
	}
	return sheets
}

// Count describes how many of ids are textures and how many are palettes, as in "2 textures and 1 palette".
func (c *Catalog) Count(ids []string) string {
	palettes := collect.Count(ids, func(id string) bool { return c.byID[id] != nil && c.byID[id].Palette != nil })
	switch palettes {
	case 0:
		return human.Count(len(ids), "texture")
	case len(ids):
		return human.Count(palettes, "palette")
	}
	return human.Count(len(ids)-palettes, "texture") + " and " + human.Count(palettes, "palette")
}

// Owner returns the sheet that a palette is stored in, or nil.
func (c *Catalog) Owner(palette *Texture) *Texture {
	c = c.knowing(palette)
	return c.palettes.owners[c.byKey[palette.Key]]
}
