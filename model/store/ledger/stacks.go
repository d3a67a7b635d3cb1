package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// Arrangement is the mods and the stacks of what was opened, with each stack's layers by the id that its texture has now.
type Arrangement struct {
	Mods   []Mod
	Layers map[string][]Layer
}

// Clone returns a copy that can be changed.
func (l *Arrangement) Clone() *Arrangement {
	clone := &Arrangement{slices.Clone(l.Mods), make(map[string][]Layer, len(l.Layers))}
	for id, stack := range l.Layers {
		clone.Layers[id] = slices.Clone(stack)
	}
	return clone
}

// ModIndex returns where a mod is in Mods, or -1.
func (l *Arrangement) ModIndex(name string) int {
	return slices.IndexFunc(l.Mods, func(m Mod) bool { return m.Name == name })
}

// InstalledAs returns the name that a mod is installed under, which may differ in case.
func (l *Arrangement) InstalledAs(name string) (string, error) {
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

// isOff reports whether a layer is of a mod that is switched off or being removed.
func (l *Arrangement) isOff(layer Layer) bool {
	at := l.ModIndex(layer.Mod)
	return at >= 0 && (l.Mods[at].Off || l.Mods[at].Removing)
}

// TopIndex returns where in a stack the layer is that shows, or -1 for the original.
func (l *Arrangement) TopIndex(stack []Layer) int {
	at := len(stack) - 1
	for at >= 0 && l.isOff(stack[at]) {
		at--
	}
	return at
}

// Top returns the layer of a texture that shows.
func (l *Arrangement) Top(id string) (Layer, bool) {
	if at := l.TopIndex(l.Layers[id]); at >= 0 {
		return l.Layers[id][at], true
	}
	return Layer{}, false
}

// Cover lays the user's own edit over a texture's stack, in place of an earlier one on top.
func (l *Arrangement) Cover(id string, own Layer) {
	stack := l.Layers[id]
	if at := l.TopIndex(stack); at >= 0 && stack[at].Mod == "" {
		stack = slices.Delete(stack, at, at+1)
	}
	l.Layers[id] = append(stack, own)
}

// Release takes a texture from the mods that are on, and drops the user's own edits of it.
func (l *Arrangement) Release(id string) {
	l.Layers[id] = slices.DeleteFunc(l.Layers[id], func(layer Layer) bool { return !l.isOff(layer) })
}

// RemoveMod takes a mod's layers out, and the mod too unless it waits in a stack, which then keeps its layer. waits may be nil.
func (l *Arrangement) RemoveMod(name string, waits func(id string) bool) {
	waiting := false
	for id, stack := range l.Layers {
		at := slices.IndexFunc(stack, func(layer Layer) bool { return layer.Mod == name })
		if at >= 0 && waits != nil && waits(id) {
			waiting = true
		} else if at >= 0 {
			l.Layers[id] = slices.Delete(stack, at, at+1)
		}
	}
	if at := l.ModIndex(name); waiting {
		l.Mods[at].Removing = true
	} else if at >= 0 {
		l.Mods = slices.Delete(l.Mods, at, at+1)
	}
}

// ModAction is what can be done to an installed mod, short of removing it.
type ModAction uint8

// The actions.
const (
	EnableMod ModAction = iota + 1
	DisableMod
	MoveMod
)

// ModChange is an action on one mod.
type ModChange struct {
	Name   string
	Action ModAction
	// To is a move's place in the order, from 1 for the bottom.
	To int
}

// Rearrange makes changes in their order.
func (l *Arrangement) Rearrange(changes []ModChange) error {
	for _, change := range changes {
		name, err := l.InstalledAs(change.Name)
		switch {
		case err != nil:
			return err
		case l.Mods[l.ModIndex(name)].Removing:
			return fmt.Errorf("%s is being removed; install it again to keep it", name)
		case change.Action != MoveMod:
			l.Mods[l.ModIndex(name)].Off = change.Action == DisableMod
		case change.To < 1 || change.To > len(l.Mods):
			return fmt.Errorf("there is no place %d: they run from 1, the bottom, to %d", change.To, len(l.Mods))
		default:
			l.move(name, change.To-1)
		}
	}
	return nil
}

// move gives a mod another index in Mods, and in each stack puts it just above the mods that then come before it.
// The user's own edits keep their depth, and so do the choices that were made on other mods' clashes.
func (l *Arrangement) move(name string, to int) {
	from := l.ModIndex(name)
	moved := l.Mods[from]
	l.Mods = slices.Insert(slices.Delete(l.Mods, from, from+1), to, moved)
	for _, stack := range l.Layers {
		at := slices.IndexFunc(stack, func(layer Layer) bool { return layer.Mod == name })
		if at < 0 {
			continue
		}
		ofMods, above := slices.DeleteFunc(slices.Clone(stack), func(layer Layer) bool { return layer.Mod == "" || layer.Mod == name }), 0
		for depth, layer := range ofMods {
			if l.ModIndex(layer.Mod) < to {
				above = depth + 1
			}
		}
		ofMods = slices.Insert(ofMods, above, stack[at])
		for depth := range stack {
			if stack[depth].Mod != "" {
				stack[depth], ofMods = ofMods[0], ofMods[1:]
			}
		}
	}
}
