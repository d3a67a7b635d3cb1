package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// ModIndex returns where a mod is in Mods, or -1.
func (l *Ledger) ModIndex(name string) int {
	return slices.IndexFunc(l.Mods, func(m Mod) bool { return m.Name == name })
}

// InstalledAs returns the name that a mod is installed under, which may differ in case.
func (l *Ledger) InstalledAs(name string) (string, error) {
	if l.ModIndex(name) >= 0 {
		return name, nil
	}
	var all, alike []string
	for _, mod := range l.Mods {
		all = append(all, mod.Name)
		if strings.EqualFold(mod.Name, name) {
			alike = append(alike, mod.Name)
		}
	}
	switch {
	case len(alike) == 1:
		return alike[0], nil
	case len(all) == 0:
		return "", fmt.Errorf("no mod named %q is installed, nor any other", name)
	}
	return "", fmt.Errorf("no mod named %q is installed; there are: %s", name, strings.Join(all, ", "))
}

// Top returns the layer of a texture that shows.
func (l *Ledger) Top(id string) (Layer, bool) {
	stack := l.Layers[id]
	if len(stack) == 0 {
		return Layer{}, false
	}
	return stack[len(stack)-1], true
}

// Cover lays the user's own edit over a texture that mods cover, in place of an earlier one on top.
func (l *Ledger) Cover(id string, own Layer) {
	stack := l.Layers[id]
	if top, _ := l.Top(id); top.Mod == "" {
		stack = stack[:len(stack)-1]
	}
	l.Layers[id] = append(stack, own)
}

// RemoveMod takes a mod and its layers out. For each texture where it showed, it returns
// the layer that shows now, or nil for the original.
func (l *Ledger) RemoveMod(name string) map[string]*Layer {
	l.Mods = slices.DeleteFunc(l.Mods, func(m Mod) bool { return m.Name == name })
	uncovered := map[string]*Layer{}
	for id, stack := range l.Layers {
		showed := stack[len(stack)-1].Mod == name
		stack = slices.DeleteFunc(stack, func(layer Layer) bool { return layer.Mod == name })
		l.Layers[id] = stack
		if top, ok := l.Top(id); showed && ok {
			uncovered[id] = &top
		} else if showed {
			uncovered[id] = nil
		}
		if !slices.ContainsFunc(stack, func(layer Layer) bool { return layer.Mod != "" }) {
			delete(l.Layers, id)
		}
	}
	return uncovered
}

// LayerNames returns the files that the layers need.
func (l *Ledger) LayerNames() map[string]bool {
	names := map[string]bool{}
	for _, stack := range l.Layers {
		for _, layer := range stack {
			names[layer.Name()] = true
		}
	}
	return names
}
