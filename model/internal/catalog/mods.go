package catalog

import (
	"slices"

	"texsmith/model/internal/ledger"
)

// ModInfo is what an author says of a mod.
type ModInfo struct {
	Name        string `json:"name"`
	Author      string `json:"author"`
	Description string `json:"description"`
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
		mods[i].ModInfo = ModInfo(installed)
	}
	for id, stack := range c.saved.Layers {
		for depth, layer := range stack {
			i := c.saved.ModIndex(layer.Mod)
			if i < 0 {
				continue
			}
			mods[i].Textures++
			t := c.ByID(id)
			if depth < len(stack)-1 {
				mods[i].Covered++
			} else if t != nil && slices.ContainsFunc(t.Files(), func(name string) bool { return c.saved.Standings[name] > ledger.Ours }) {
				mods[i].Lost++
			}
		}
	}
	return mods
}
