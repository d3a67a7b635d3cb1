package mods

import (
	"maps"
	"slices"

	"texsmith/model/catalog"
	"texsmith/model/store/ledger"
)

// ModInfo is the metadata that a mod's author provides.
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
	// Covered counts the textures that are hidden by another mod or by the user's own edit.
	Covered int `json:"covered"`
	// Lost counts the textures that should show but do not, as after a game update. Workspace.ReapplyMods restores them.
	Lost int `json:"lost"`
	// Disabled is set if the mod is switched off. It keeps its place in the order, and none of its textures shows.
	Disabled bool `json:"-"`
	// Removing is set if the mod was removed while some of its game files were missing. WaitsFor names a file that is still
	// missing. The next save removes the mod from the files that are back.
	Removing bool   `json:"removing,omitempty"`
	WaitsFor string `json:"waits_for,omitempty"`
}

// ModTexture is one texture of an installed mod.
type ModTexture struct {
	ID string
	// Texture is nil where the game no longer has it.
	Texture *catalog.Texture
	// Shows is set if this mod's picture is the one in the game. Top names the mod of the top layer.
	Shows bool
	Top   string
	// Rivals are the other mods, enabled or not, that have a different picture for this texture, the lowest first. An empty
	// name stands for the user's own edit.
	Rivals []string
}

// arranged returns the game's mods as they would be after some changes. It stops at the first invalid change.
func arranged(c *catalog.Catalog, changes []ledger.ModChange) *ledger.Arrangement {
	book := c.Stacks().Arrangement
	if len(changes) > 0 {
		book = book.Clone()
		_ = book.Rearrange(changes)
	}
	return book
}

// Installed lists the installed mods, the lowest first, as they would be after any changes.
func Installed(c *catalog.Catalog, changes ...ledger.ModChange) []Mod {
	book := arranged(c, changes)
	mods := make([]Mod, len(book.Mods))
	for i, installed := range book.Mods {
		info := ModInfo{installed.Name, installed.Author, installed.Description, installed.Version}
		mods[i] = Mod{ModInfo: info, Disabled: installed.Off || installed.Removing, Removing: installed.Removing}
	}
	for id, stack := range book.Layers {
		top, _ := book.Top(id)
		for _, layer := range stack {
			i := book.ModIndex(layer.Mod)
			if i < 0 {
				continue
			}
			if mods[i].Textures++; mods[i].Removing {
				mods[i].WaitsFor = slices.Max(append(c.FilesAway(id), mods[i].WaitsFor))
			}
			switch t := c.ByID(id); {
			case mods[i].Disabled:
			case layer.Mod != top.Mod:
				mods[i].Covered++
			case t != nil && c.Lacks(t, top):
				mods[i].Lost++
			}
		}
	}
	return mods
}

// TexturesOf lists an installed mod's textures by id, as they would be after any changes.
func TexturesOf(c *catalog.Catalog, mod string, changes ...ledger.ModChange) (textures []ModTexture) {
	book := arranged(c, changes)
	for _, id := range slices.Sorted(maps.Keys(book.Layers)) {
		stack := book.Layers[id]
		own := slices.IndexFunc(stack, func(layer ledger.Layer) bool { return layer.Mod == mod })
		if own < 0 {
			continue
		}
		top, shows := book.Top(id)
		row := ModTexture{ID: id, Texture: c.ByID(id), Shows: shows && top.Hash == stack[own].Hash, Top: top.Mod}
		for _, layer := range stack {
			if (layer.Hash != stack[own].Hash || layer.Desc != stack[own].Desc) && !slices.Contains(row.Rivals, layer.Mod) {
				row.Rivals = append(row.Rivals, layer.Mod)
			}
		}
		textures = append(textures, row)
	}
	return textures
}
