package catalog

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"texsmith/model/internal/ledger"
	"texsmith/model/internal/payload"
)

// The ledger names a stack of layers by its texture's id, which an update can change or give to another texture.

// Top returns the layer of a texture that shows.
func (c *Snapshot) Top(id string) (ledger.Layer, bool) {
	return c.layered().Top(id)
}

func (c *Catalog) layered() *ledger.Ledger {
	return &ledger.Ledger{Mods: c.saved.Mods, Layers: c.stacks()}
}

// Stacks returns a copy of the ledger's layers, by the ids that their textures have now.
func (c *Snapshot) Stacks() map[string][]ledger.Layer {
	stacks := maps.Clone(c.stacks())
	for id, stack := range stacks {
		stacks[id] = slices.Clone(stack)
	}
	return stacks
}

func (c *Catalog) followStacks() map[string][]ledger.Layer {
	stacks, filesWith := map[string][]ledger.Layer{}, sync.OnceValue(c.saved.FilesWith)
	waiting := slices.Sorted(maps.Keys(c.saved.Layers))
	claim := func(find func(id string, top ledger.Layer) *Texture) {
		waiting = slices.DeleteFunc(waiting, func(id string) bool {
			top, shows := c.saved.Top(id)
			if !shows {
				top = c.saved.Layers[id][0]
			}
			t := find(id, top)
			if t == nil || stacks[t.ID] != nil {
				return false
			}
			for _, layer := range c.saved.Layers[id] {
				layer.Key = t.key
				stacks[t.ID] = append(stacks[t.ID], layer)
			}
			return true
		})
	}
	claim(func(_ string, top ledger.Layer) *Texture { return c.byKey[top.Key] })
	claim(func(id string, top ledger.Layer) *Texture {
		switch {
		case top.Key != "":
			return c.changedByUpdate(id, top.Key, filesWith()[top.Key])
		case c.byID[id] == nil && c.Complete:
			return c.byPicture(id, top)
		}
		return c.byID[id]
	})
	// The rest wait for their textures, under an id that is no other's.
	for _, id := range waiting {
		free := id
		for c.byID[free] != nil || stacks[free] != nil {
			free += "@gone"
		}
		stacks[free] = c.saved.Layers[id]
	}
	return stacks
}

// namedIn returns the textures whose name an id starts with.
func (c *Catalog) namedIn(id string) (named []*Texture) {
	for end := len(id); end > 0; end = strings.LastIndex(id[:end], "@") {
		named = append(named, c.byName()[strings.ToLower(id[:end])]...)
	}
	return named
}

// changedByUpdate finds a texture that has another key now, given the files that had it.
func (c *Catalog) changedByUpdate(id, key string, files []string) *Texture {
	if strings.Contains(key, apartMark) {
		return nil // it gets its id again once its copies are compared
	}
	inPlace := slices.DeleteFunc(c.namedIn(id), func(t *Texture) bool {
		return !slices.ContainsFunc(t.Files(), func(name string) bool { return slices.Contains(files, name) })
	})
	switch {
	case len(inPlace) == 1:
		return inPlace[0]
	case len(inPlace) == 0 && slices.ContainsFunc(files, func(name string) bool { return c.saved.Standings[name] == ledger.Absent }):
		return nil
	}
	return c.byID[id]
}

// byPicture finds the texture that shows a layer without a key, or else the one that the layer was made for.
func (c *Catalog) byPicture(id string, top ledger.Layer) *Texture {
	candidates := c.namedIn(id)
	if top.Desc.Format.Indexed() { // a sprite sheet is named after others, so even its name can change
		for _, t := range c.all {
			if t.Modified && t.Desc == top.Desc {
				candidates = append(candidates, t)
			}
		}
	}
	for _, hash := range []string{top.Hash, top.Original} {
		for _, t := range candidates {
			if s, err := t.game.Load(c.list.Present(t.game), t.Copies[t.primary]); err == nil && payload.Hash(s) == hash {
				return t
			}
		}
	}
	return nil
}
