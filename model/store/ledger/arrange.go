package ledger

import (
	"fmt"
	"slices"
)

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
