package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/game"
	"texsmith/internal/collect"
	"texsmith/internal/human"
)

// apartMark is in the key of copies that were split off a texture because their pixels differ.
const apartMark = "+apart:"

// build groups the files' copies into textures, and gives those their ids.
func (c *Catalog) build(apart map[place]string) {
	s := c.list
	c.byKey = map[string]*Texture{}
	archives := c.archivesInOrder()
	for _, name := range archives {
		file := c.files[name]
		if s.Shows(name) {
			c.Files = append(c.Files, File{name, file.Findings})
		}
		for _, stored := range file.Copies {
			c.addCopy(c.keyOf(stored, apart), file.Game, stored)
		}
	}
	for _, t := range c.all {
		c.describe(t)
	}
	c.addPalettes(archives)
	c.assignIDs()
	c.noteNamesakes()
	slices.SortFunc(c.all, func(a, b *Texture) int { return strings.Compare(a.ID, b.ID) })
	for _, t := range c.all {
		if t.Palette == nil && slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return s.Shows(stored.File) }) {
			c.Textures = append(c.Textures, t)
		}
	}
	c.originals, c.stacks = new(sync.Map), sync.OnceValue(c.findStacks)
	c.prepareLookups()
}

func (c *Catalog) addCopy(key, gameKey string, stored game.Copy) *Texture {
	t := c.byKey[key]
	if t == nil {
		t = &Texture{Key: key, Game: c.list.Games.ByKey(gameKey)}
		c.byKey[key] = t
		c.all = append(c.all, t)
	}
	t.Copies = append(t.Copies, stored)
	return t
}

// archivesInOrder sorts without regard to case, so that dumps in either case give the same ids.
func (c *Catalog) archivesInOrder() []string {
	var pairs [][2]string
	for name, file := range c.files {
		if file.Game != "" || len(file.Findings) > 0 {
			pairs = append(pairs, [2]string{strings.ToLower(name), name})
		}
	}
	slices.SortFunc(pairs, func(a, b [2]string) int { return cmp.Or(strings.Compare(a[0], b[0]), strings.Compare(a[1], b[1])) })
	return collect.Map(pairs, func(pair [2]string) string { return pair[1] })
}

// keyOf returns what a copy's key was before any edit. Grouping by that keeps a texture's
// id through a replacement, and two textures apart even once they are given the same picture.
func (c *Catalog) keyOf(stored game.Copy, apart map[place]string) string {
	if len(apart) > 0 {
		if key, ok := apart[placeOf(stored)]; ok {
			return key
		}
	}
	if record, ok := c.saved.Place(stored); ok {
		return cmp.Or(c.rekeyed[stored.File], record.Key)
	}
	return hashKey(stored.Key)
}

func hashKey(gamesKey string) string { return strconv.FormatUint(xxhash.Sum64String(gamesKey), 16) }

// describe picks the copy that stands for a texture: the most complete, and of those an edited one.
func (c *Catalog) describe(t *Texture) {
	named := max(slices.IndexFunc(t.Copies, func(stored game.Copy) bool { return !stored.Guessed }), 0)
	t.Name = cmp.Or(human.Text(t.Copies[named].Name), "unnamed")
	edited, primaryEdited := 0, false
	for i, stored := range t.Copies {
		record, _ := c.saved.Place(stored)
		if record.Edited {
			edited++
		}
		if i == 0 || cmp.Or(t.Shown().FirstMip-stored.FirstMip, compareBool(record.Edited, primaryEdited)) > 0 {
			t.primary, primaryEdited = i, record.Edited
		}
		t.Uneven = t.Uneven || stored.Key != t.Copies[0].Key
	}
	t.Desc, t.FirstMip = t.Shown().Desc, t.Shown().FirstMip
	t.Modified = edited > 0
	shown, _ := c.saved.Place(t.Shown())
	// A small edit can leave a tail as it was, so only whole copies are counted.
	t.Uneven = t.Uneven || t.Modified && slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		record, known := c.saved.Place(stored)
		return !known || !record.Edited && stored.FirstMip == 0 || record.Picture != "" && shown.Picture != "" && record.Picture != shown.Picture
	})
}

// assignIDs adds to each name as much of its first copy's place as tells it from the others.
// A group that was split off does not count against the name, so a split changes no id.
func (c *Catalog) assignIDs() {
	withFile := func(t *Texture) string { return t.Name + "@" + human.Text(strings.ToLower(t.Copies[0].File)) }
	names, namesInFile := map[string]int{}, map[string]int{}
	for _, t := range c.all {
		if !t.IsApart() {
			names[t.Name]++
		}
	}
	var shared []*Texture
	c.byID = make(map[string]*Texture, len(c.all))
	for _, t := range c.all {
		switch {
		case t.IsApart():
			shared = append(shared, t)
		case names[t.Name] == 1:
			t.ID = t.Name
			c.byID[t.ID] = t
		default:
			namesInFile[withFile(t)]++
			shared = append(shared, t)
		}
	}
	slices.SortStableFunc(shared, func(a, b *Texture) int {
		return compareBool(a.IsApart(), b.IsApart())
	})
	for _, t := range shared {
		t.ID = withFile(t)
		if namesInFile[t.ID] > 1 || c.byID[t.ID] != nil {
			t.ID += "#" + t.Copies[0].Path.String()
		}
		// Only a name made to look like an id, or files that differ in case alone, get this far.
		for base, n := t.ID, 2; c.byID[t.ID] != nil; n++ {
			t.ID = fmt.Sprintf("%s~%d", base, n)
		}
		c.byID[t.ID] = t
	}
}

// noteNamesakes indexes the textures by name, and tells each the keys of all that have its name in any letter case.
func (c *Catalog) noteNamesakes() {
	c.byName = make(map[string][]*Texture, len(c.all))
	for _, t := range c.all {
		name := strings.ToLower(t.Name)
		c.byName[name] = append(c.byName[name], t)
	}
	for _, named := range c.byName {
		if len(named) > 1 {
			slices.SortFunc(named, func(a, b *Texture) int { return strings.Compare(a.ID, b.ID) })
			keys := collect.Map(named, func(t *Texture) string { return t.Key })
			for _, t := range named {
				t.namesakeKeys = keys
			}
		}
	}
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
