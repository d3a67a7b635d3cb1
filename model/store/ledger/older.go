package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// olderLayer is a layer as versions 1 and 2 stored it, in a list for each texture's id. Release 1.0.0 kept no Key.
type olderLayer struct {
	Layer
	Key     string `json:"key"`
	Palette bool   `json:"palette"`
}

// upgrade converts a ledger of an older version to the current one.
func (l *Ledger) upgrade(layers map[string][]olderLayer) {
	l.Version = version
	filesWith := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		l.Subfolders = l.Subfolders || strings.Contains(name, "/")
		for _, place := range l.Files[name].Places {
			filesWith[place.Key] = slices.Compact(append(filesWith[place.Key], name))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(layers)) {
		stack := Stack{Texture: Ref{ID: id}}
		ref := &stack.Texture
		for _, old := range layers[id] {
			old.From = old.Mod
			stack.Layers = append(stack.Layers, old.Layer)
			ref.Key, ref.Original, ref.Palette, ref.Desc = cmp.Or(old.Key, ref.Key), cmp.Or(ref.Original, old.Original), old.Palette, old.Desc
		}
		if ref.Key != "" {
			ref.Files = filesWith[ref.Key]
		}
		for _, name := range ref.Files {
			if id == name || strings.HasPrefix(id, name+"@") {
				ref.Name = name
			}
		}
		l.Stacks = append(l.Stacks, stack)
	}
}
