package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// Arrangement is the source's mods and stacks. Layers is keyed by each texture's current id.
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

// ModIndex returns a mod's index in Mods, or -1.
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

// isOff reports whether a layer belongs to a mod that is disabled or being removed.
func (l *Arrangement) isOff(layer Layer) bool {
	at := l.ModIndex(layer.Mod)
	return at >= 0 && (l.Mods[at].Off || l.Mods[at].Removing)
}

// TopIndex returns the index of a stack's top enabled layer, or -1 if there is none and the original shows.
func (l *Arrangement) TopIndex(stack []Layer) int {
	at := len(stack) - 1
	for at >= 0 && l.isOff(stack[at]) {
		at--
	}
	return at
}

// Top returns a texture's top enabled layer.
func (l *Arrangement) Top(id string) (Layer, bool) {
	if at := l.TopIndex(l.Layers[id]); at >= 0 {
		return l.Layers[id][at], true
	}
	return Layer{}, false
}

// Cover puts the user's own edit on top of a texture's stack. If the top enabled layer is the user's too, it is dropped.
func (l *Arrangement) Cover(id string, own Layer) {
	stack := l.Layers[id]
	if at := l.TopIndex(stack); at >= 0 && stack[at].Mod == "" {
		stack = slices.Delete(stack, at, at+1)
	}
	l.Layers[id] = append(stack, own)
}

// Release removes the user's edits and the enabled mods' layers from a texture's stack.
func (l *Arrangement) Release(id string) {
	l.Layers[id] = slices.DeleteFunc(l.Layers[id], func(layer Layer) bool { return !l.isOff(layer) })
}

// RemoveMod removes a mod and its layers. A stack for which waits (optional) is true keeps its layer, and the mod stays as Removing.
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

// ModAction is a change to an installed mod other than removing it.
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
	// To is the new position for MoveMod, counting from 1 at the bottom.
	To int
}

// Rearrange applies changes in order.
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

// move moves a mod to index to in Mods. In each stack, its layer goes just above the mods that now come before it.
// The user's own layers keep their indexes, and the other mods keep their order, which the user may have chosen in a clash.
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
