package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Stacks is the part of the ledger's stacks and mods that concerns the source. It is immutable.
type Stacks struct {
	// A stack whose texture is missing is kept under an id that no texture has.
	*ledger.Arrangement
	// Sources maps each id to the indexes of its stacks in the ledger. A texture has several if its copies were
	// edited one file at a time. Later stacks then lie on top.
	Sources map[string][]int
	// Outside has the mods with layers in files that the source does not include.
	Outside map[string]bool
	// Err is a read error that prevented finding a stack's texture.
	Err error
}

// Stacks returns the ledger's stacks, matched to this catalogue's textures. It is computed once.
func (c *Catalog) Stacks() *Stacks { return c.stacks() }

// Top returns the top enabled layer of a texture's stack, which is the picture that the game should have.
func (c *Catalog) Top(id string) (ledger.Layer, bool) { return c.Stacks().Top(id) }

func (c *Catalog) findStacks() *Stacks {
	s := &Stacks{Arrangement: &ledger.Arrangement{Layers: map[string][]ledger.Layer{}}, Sources: map[string][]int{}, Outside: map[string]bool{}}
	stored, inside := c.saved.Stacks, map[string]bool{}
	refs, included := make([]ledger.Ref, len(stored)), make([]bool, len(stored))
	for i, stack := range stored {
		if refs[i], included[i] = c.saved.LocalRef(stack.Texture); included[i] && c.byKey[refs[i].Key] != nil {
			id := c.byKey[refs[i].Key].ID
			s.Sources[id] = append(s.Sources[id], i)
		}
	}
	for i, stack := range stored {
		if included[i] && c.byKey[refs[i].Key] == nil {
			included[i] = c.placeStack(s, i, refs[i])
		}
		for _, layer := range stack.Layers {
			inside[layer.Mod] = inside[layer.Mod] || included[i]
			s.Outside[layer.Mod] = s.Outside[layer.Mod] || !included[i] || len(refs[i].Files) < len(stack.Texture.Files)
		}
	}
	for id, sources := range s.Sources {
		slices.Sort(sources)
		for _, i := range sources {
			s.Layers[id] = append(slices.DeleteFunc(s.Layers[id], func(under ledger.Layer) bool {
				return under.Mod != "" && stored[i].Has(under.Mod) || slices.Contains(stored[i].Layers, under)
			}), stored[i].Layers...)
		}
	}
	s.Mods = slices.DeleteFunc(slices.Clone(c.saved.Mods), func(mod ledger.Mod) bool { return s.Outside[mod.Name] && !inside[mod.Name] })
	return s
}

// placeStack finds an id for a stack whose key matches no texture, and reports whether the stack concerns the source.
func (c *Catalog) placeStack(s *Stacks, index int, ref ledger.Ref) bool {
	stack := c.saved.Stacks[index]
	if stack.Texture.Key == "" {
		ref.Holds = stack.Layers[len(stack.Layers)-1].Hash
	}
	var t *Texture
	var err error
	if c.Complete {
		t, err = c.Resolve(ref)
	}
	if err != nil && !errors.Is(err, ErrGone) {
		s.Err = err
	}
	// Two stacks that were made with the same folder open cannot belong to the same texture.
	if t != nil && !slices.ContainsFunc(s.Sources[t.ID], func(other int) bool { return c.saved.Stacks[other].Texture.Root == stack.Texture.Root }) {
		s.Sources[t.ID] = append(s.Sources[t.ID], index)
		return true
	}
	if len(ref.Files) == 0 && !c.saved.Whole() {
		return false
	}
	id := ref.ID
	for c.byID[id] != nil || s.Sources[id] != nil {
		id += "@gone"
	}
	s.Sources[id] = []int{index}
	return true
}

// FilesAway returns the edited files of a texture's stack that are currently missing.
func (c *Catalog) FilesAway(id string) (names []string) {
	for _, i := range c.stacks().Sources[id] {
		local, _ := c.saved.LocalRef(c.saved.Stacks[i].Texture)
		names = append(names, slices.DeleteFunc(local.Files, func(name string) bool { return !c.saved.Away(name) })...)
	}
	return names
}

// IsLost reports whether any copy of t lacks the mod's picture or edit that it should have, as after a game update.
func (c *Catalog) IsLost(t *Texture) bool {
	top, shows := c.knowing(t).Top(t.ID)
	return shows && c.Lacks(t, top)
}

// Lacks reports whether any copy of t holds something other than the layer's picture.
func (c *Catalog) Lacks(t *Texture, layer ledger.Layer) bool {
	return slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		// Release 1.0.0 recorded no picture hashes, and nothing at all for a file that a mod left unchanged.
		switch record, written := c.saved.Place(stored); {
		case record.Picture != "":
			return record.Picture != ledger.PictureOf(layer.Hash)
		case record.Edited || written && stored.FirstMip > 0:
			return false
		}
		return c.saved.Standings[stored.File] > ledger.Ours || layer.Original != "" && layer.Original != layer.Hash
	})
}

// LostEdits returns the sorted ids of the textures that have lost one of the user's own edits.
func (c *Catalog) LostEdits() (ids []string) {
	for id := range c.stacks().Layers {
		if top, _ := c.Stacks().Top(id); top.Mod == "" && c.byID[id] != nil && c.IsLost(c.byID[id]) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Kept reads a version of a texture from the ledger's folder.
func (c *Catalog) Kept(t *Texture, p ledger.Picture) (*surface.Surface, error) {
	data, err := fs.ReadFile(c.saved.Home.FS, c.saved.Locate(p.Name()))
	if disk.Absent(err) {
		return nil, fmt.Errorf("that version of %s is no longer kept", t.ID)
	}
	if err != nil {
		return nil, fmt.Errorf("the stored picture for %s: %w", t.ID, err)
	}
	stored, err := payload.Surface(p.Desc, data, p.JPEG)
	if err != nil || payload.Hash(stored) != p.Hash {
		return nil, fmt.Errorf("the stored picture for %s, %s, is damaged; install its mod again, or restore the texture", t.ID, p.Name())
	}
	return c.besideOriginal(t, stored), nil
}

// Keeps reports whether a version is still stored in the ledger's folder.
func (c *Catalog) Keeps(p ledger.Picture) bool {
	_, err := fs.Stat(c.saved.Home.FS, c.saved.Locate(p.Name()))
	return err == nil
}
