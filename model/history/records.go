package history

import (
	"cmp"
	"maps"
	"slices"

	"texsmith/model/store/ledger"
)

// stacks returns the ledger's list as the Arrangement now makes it. What a stack says of files that are not included stays.
func (s *Save) stacks() (stacks []ledger.Stack) {
	c, replaced := s.View(), map[int]bool{}
	var fresh []ledger.Stack
	for _, id := range slices.Sorted(maps.Keys(s.Layers)) {
		of, touched := s.touched[id]
		if !touched && slices.Equal(s.Layers[id], s.found.Layers[id]) {
			continue
		}
		stack := ledger.Stack{Layers: slices.Clone(s.Layers[id])}
		for _, i := range s.found.Sources[id] {
			replaced[i], stack.Texture = true, s.saved.Stacks[i].Texture
		}
		if of.texture = cmp.Or(of.texture, c.ByID(id)); of.texture == nil {
			stack.Texture.Files = s.filesOf(stack.Texture, true)
		} else {
			was := stack.Texture
			stack.Texture = s.refOf(of, slices.Compact(slices.Sorted(slices.Values(append(of.texture.Files(), c.FilesAway(id)...)))))
			if of.original == nil {
				stack.Texture.Original, stack.Texture.Desc = was.Original, was.Desc
			}
		}
		if !slices.ContainsFunc(stack.Layers, func(layer ledger.Layer) bool { return layer.Mod != "" || !layer.Is(of.original) }) {
			continue // it is empty, or only says that the texture is its original
		}
		fresh = append(fresh, stack)
	}
	for i, stack := range s.saved.Stacks {
		if replaced[i] {
			stack.Texture.Files = s.filesOf(stack.Texture, false)
		}
		if !replaced[i] || len(stack.Texture.Files) > 0 {
			stacks = append(stacks, stack)
		}
	}
	return append(stacks, fresh...)
}

// filesOf returns those of a record's files that the source includes, or those that it does not.
func (s *Save) filesOf(ref ledger.Ref, included bool) []string {
	return slices.DeleteFunc(slices.Clone(ref.Files), func(stored string) bool {
		_, is := s.saved.Local(stored)
		return is != included
	})
}

// without returns the stacks that are not among some others.
func without(stacks, others []ledger.Stack) []ledger.Stack {
	byID := map[string][]ledger.Stack{}
	for _, other := range others {
		byID[other.Texture.ID] = append(byID[other.Texture.ID], other)
	}
	return slices.DeleteFunc(slices.Clone(stacks), func(stack ledger.Stack) bool { return slices.ContainsFunc(byID[stack.Texture.ID], stack.Equal) })
}

// swapMods gives the ledger a save's mods in place of those from before it. One that any stack still has stays.
func (s *Save) swapMods(record *ledger.Save) {
	book := s.Ledger
	among := func(mods []ledger.Mod, name string) bool {
		return slices.ContainsFunc(mods, func(mod ledger.Mod) bool { return mod.Name == name })
	}
	book.Mods = append(slices.DeleteFunc(book.Mods, func(mod ledger.Mod) bool {
		if !among(record.Before.Mods, mod.Name) || among(record.After.Mods, mod.Name) {
			return among(record.After.Mods, mod.Name)
		}
		used := slices.ContainsFunc(book.Stacks, func(stack ledger.Stack) bool { return stack.Has(mod.Name) })
		if used {
			s.Warn("%s stays in the files that are outside what was opened. Open %s to take it out of those.", mod.Name, s.saved.Home.Dir)
		}
		return !used
	}), record.After.Mods...)
}
