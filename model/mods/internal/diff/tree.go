package diff

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
)

// difference is one place where two versions of a file differ.
type difference struct {
	// paths has the path on the game's side and on the other side. A path is nil if that side lacks the entry.
	paths [2]archive.Path
	text  string
}

// walk appends the deepest places at which two nodes differ. It ignores compression, padding and the order of entries.
func walk(ctx context.Context, ours, theirs *archive.Node, found *[]difference) error {
	if same, err := ours.Data.Equal(theirs.Data); err != nil || same && (ours.Err == nil) == (theirs.Err == nil) {
		return cmp.Or(err, ctx.Err())
	}
	add := func(text string) {
		*found = append(*found, difference{[2]archive.Path{ours.Path(), theirs.Path()}, cmp.Or(ours.Place(), "the file") + " " + text})
	}
	switch {
	case theirs.Err != nil:
		add("cannot be read: " + theirs.Err.Error())
	case ours.Container != nil && theirs.Container != nil && ours.Container.Kind() == theirs.Container.Kind():
		if !sameRest(ours, theirs) {
			add("differs outside its textures")
		}
		return walkEntries(ctx, ours, theirs, found)
	case onlyWraps(ours):
		return walk(ctx, ours.Child(0), theirs, found)
	case onlyWraps(theirs):
		return walk(ctx, ours, theirs.Child(0), found)
	default:
		add("differs")
	}
	return nil
}

func onlyWraps(n *archive.Node) bool {
	_, holdsMore := n.Container.(archive.Partial)
	return len(n.Entries()) == 1 && !holdsMore
}

func sameRest(ours, theirs *archive.Node) bool {
	own, isPartial := ours.Container.(archive.Partial)
	other, bothAre := theirs.Container.(archive.Partial)
	if !isPartial || !bothAre {
		return true
	}
	return slices.EqualFunc(own.Rest(), other.Rest(), func(a, b archive.Blob) bool {
		same, err := a.Equal(b)
		return same && err == nil
	})
}

// walkEntries pairs entries by name, and entries with the same name in order.
func walkEntries(ctx context.Context, ours, theirs *archive.Node, found *[]difference) error {
	if onlyWraps(ours) && onlyWraps(theirs) {
		return walk(ctx, ours.Child(0), theirs.Child(0), found)
	}
	twinned := map[string]bool{}
	for _, n := range []*archive.Node{ours, theirs} {
		spelt := map[string]string{}
		for _, entry := range n.Entries() {
			lower := strings.ToLower(entry.Name)
			if other, met := spelt[lower]; met && other != entry.Name {
				twinned[lower] = true
			}
			spelt[lower] = entry.Name
		}
	}
	// Letter case counts only where it tells two entries of one side apart.
	keyOf := func(e archive.Entry) string {
		if twinned[strings.ToLower(e.Name)] {
			return strings.ToLower(e.Section) + "\x00" + e.Name
		}
		return strings.ToLower(e.Section + "\x00" + e.Name)
	}
	waiting := map[string][]int{}
	for index, entry := range theirs.Entries() {
		waiting[keyOf(entry)] = append(waiting[keyOf(entry)], index)
	}
	paired := make([]bool, len(theirs.Entries()))
	for index, entry := range ours.Entries() {
		free := waiting[keyOf(entry)]
		if len(free) == 0 {
			if !entry.Marker {
				*found = append(*found, difference{[2]archive.Path{append(ours.Path(), index), nil}, placeOf(ours, index) + " is removed"})
			}
			continue
		}
		if waiting[keyOf(entry)], paired[free[0]] = free[1:], true; storedAlike(ours, theirs, index, free[0]) {
			continue
		}
		if err := walk(ctx, ours.Child(index), theirs.Child(free[0]), found); err != nil {
			return err
		}
	}
	for index, entry := range theirs.Entries() {
		if !paired[index] && !entry.Marker {
			*found = append(*found, difference{[2]archive.Path{nil, append(theirs.Path(), index)}, placeOf(theirs, index) + " is added"})
		}
	}
	return nil
}

// storedAlike reports whether two entries have the same stored bytes, so that they need not be inflated.
func storedAlike(ours, theirs *archive.Node, own, other int) bool {
	ourCopier, isCopier := ours.Container.(archive.Copier)
	theirCopier, bothAre := theirs.Container.(archive.Copier)
	if !isCopier || !bothAre {
		return false
	}
	facts, data := ourCopier.AsStored(own)
	otherFacts, otherData := theirCopier.AsStored(other)
	same, err := data.Equal(otherData)
	return facts == otherFacts && same && err == nil
}

// placeOf names an entry without opening it.
func placeOf(parent *archive.Node, index int) string {
	if name := parent.Entries()[index].Name; name != "" {
		return "the entry " + name
	}
	return strings.TrimPrefix(fmt.Sprintf("%s > %s entry %d", parent.Place(), parent.Container.Kind(), index), " > ")
}

// places is a set of paths in one file.
type places map[string]bool

func (p places) add(paths ...archive.Path) {
	for _, path := range paths {
		p[path.String()] = true
	}
}

// above reports whether the set has any of the leaves, or an ancestor of one.
func (p places) above(leaves []archive.Path) bool {
	for _, leaf := range leaves {
		for depth := range len(leaf) + 1 {
			if p[leaf[:depth].String()] {
				return true
			}
		}
	}
	return false
}

func sidesOf(differences []difference) [2]places {
	sides := [2]places{{}, {}}
	for _, found := range differences {
		for side, path := range found.paths {
			if path != nil {
				sides[side].add(path)
			}
		}
	}
	return sides
}

// within reports whether the difference is at one of the leaves, or at a compression layer directly around one.
func (d difference) within(leaves [2]places) bool {
	for side, path := range d.paths {
		alone := d.paths[1-side] == nil
		if path != nil && (leaves[side][path.String()] || alone && leaves[side][append(slices.Clip(path), 0).String()]) {
			return true
		}
	}
	return false
}
