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

// IsOff reports whether a layer is of a mod that is switched off.
func (l *Ledger) IsOff(layer Layer) bool {
	at := l.ModIndex(layer.Mod)
	return at >= 0 && l.Mods[at].Off
}

// TopIndex returns where in a stack the layer is that shows, or -1 for the original.
func (l *Ledger) TopIndex(stack []Layer) int {
	at := len(stack) - 1
	for at >= 0 && l.IsOff(stack[at]) {
		at--
	}
	return at
}

// Top returns the layer of a texture that shows.
func (l *Ledger) Top(id string) (Layer, bool) {
	if at := l.TopIndex(l.Layers[id]); at >= 0 {
		return l.Layers[id][at], true
	}
	return Layer{}, false
}

// Tops returns the layer that shows for each texture that has one.
func (l *Ledger) Tops() map[string]*Layer {
	tops := map[string]*Layer{}
	for id := range l.Layers {
		if top, shows := l.Top(id); shows {
			tops[id] = &top
		}
	}
	return tops
}

// Cover lays the user's own edit over a texture that mods have, in place of an earlier one on top.
func (l *Ledger) Cover(id string, own Layer) {
	stack := l.Layers[id]
	if at := l.TopIndex(stack); at >= 0 && stack[at].Mod == "" {
		stack = slices.Delete(stack, at, at+1)
	}
	l.Layers[id] = append(stack, own)
}

// Release takes a texture from the mods that are on, and drops the user's own edits of it.
func (l *Ledger) Release(id string) {
	l.Layers[id] = slices.DeleteFunc(l.Layers[id], func(layer Layer) bool { return !l.IsOff(layer) })
	l.prune(id)
}

// prune drops a stack that no mod is in.
func (l *Ledger) prune(id string) {
	if !slices.ContainsFunc(l.Layers[id], func(layer Layer) bool { return layer.Mod != "" }) {
		delete(l.Layers, id)
	}
}

// Uncovering makes a change. For each texture where it brings another layer to the top, it returns that, or nil for the original.
func (l *Ledger) Uncovering(change func()) map[string]*Layer {
	before := l.Tops()
	change()
	after, uncovered := l.Tops(), map[string]*Layer{}
	for id := range l.Layers {
		if was, now := before[id], after[id]; (was == nil) != (now == nil) || was != nil && *was != *now {
			uncovered[id] = now
		}
		l.prune(id)
	}
	return uncovered
}

// RemoveMod takes a mod and its layers out. It is a change for Uncovering.
func (l *Ledger) RemoveMod(name string) {
	l.Mods = slices.DeleteFunc(l.Mods, func(m Mod) bool { return m.Name == name })
	for id, stack := range l.Layers {
		l.Layers[id] = slices.DeleteFunc(stack, func(layer Layer) bool { return layer.Mod == name })
	}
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
