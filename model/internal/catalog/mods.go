package catalog

import (
	"slices"

	"texsmith/codec/game"
	"texsmith/model/internal/ledger"
)

// ModInfo is what an author says of a mod.
type ModInfo struct {
	Name        string `json:"name"`
	Author      string `json:"author"`
	Description string `json:"description"`
	// Version is the author's own numbering, in any form.
	Version string `json:"version"`
}

// Mod is an installed mod.
type Mod struct {
	ModInfo
	Textures int `json:"textures"`
	// Covered counts its textures that lie under another mod's or the user's own.
	Covered int `json:"covered"`
	// Lost counts those that should show but are not in the game, as after an update. ReapplyMods brings them back.
	Lost int `json:"lost"`
}

// Mods lists the installed mods, the earliest first.
func (c *Catalog) Mods() []Mod {
	mods := make([]Mod, len(c.saved.Mods))
	for i, installed := range c.saved.Mods {
		mods[i].ModInfo = ModInfo{installed.Name, installed.Author, installed.Description, installed.Version}
	}
	for id, stack := range c.stacks() {
		for depth, layer := range stack {
			i := c.saved.ModIndex(layer.Mod)
			if i < 0 {
				continue
			}
			mods[i].Textures++
			t := c.ByID(id)
			if depth < len(stack)-1 {
				mods[i].Covered++
			} else if t != nil && c.lacks(t, layer) {
				mods[i].Lost++
			}
		}
	}
	return mods
}

// lacks reports whether any copy of a texture does not hold a layer.
func (c *Catalog) lacks(t *Texture, layer ledger.Layer) bool {
	return slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		if record, written := c.saved.Place(stored); written {
			return record.Picture != "" && record.Picture != ledger.PictureOf(layer.Hash)
		}
		// Release 1.0.0 kept no record of a file that a mod left as it was.
		return c.saved.Standings[stored.File] > ledger.Ours || layer.Original != "" && layer.Original != layer.Hash
	})
}
