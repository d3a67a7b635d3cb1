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

// apartMark appears in the key of a texture that Settle split off because its pixels differ.
const apartMark = "+apart:"

// build groups the scanned copies into textures and assigns their ids.
func (c *Catalog) build() {
	c.byKey = map[string]*Texture{}
	archives := c.archivesInOrder()
	for _, name := range archives {
		file := c.files[name]
		if c.Shows(name) {
			c.Files = append(c.Files, File{name, file.Findings})
		}
		for _, stored := range file.Copies {
			c.addCopy(c.keyOf(stored, c.apart), file.Game, stored)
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
		if t.Palette == nil && slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return c.Shows(stored.File) }) {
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

// archivesInOrder returns the archives' names, sorted ignoring case so that upper- and lower-case dumps of a game get the same ids.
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

// keyOf returns the key that a copy had before any edit. Grouping by this key keeps a texture's id when
// it is replaced, and keeps two textures separate even if they are given the same picture.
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

// describe fills in a texture's fields. The copy to show is the one with the most mips, and an edited copy wins a tie.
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
	// A small edit can leave the smallest mips unchanged, so only a whole copy counts as having missed it.
	t.Uneven = t.Uneven || t.Modified && slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		record, known := c.saved.Place(stored)
		return !known || !record.Edited && stored.FirstMip == 0 || record.Picture != "" && shown.Picture != "" && record.Picture != shown.Picture
	})
}

// assignIDs uses each texture's name as its id, adding the file and path of its first copy as needed to make the id unique.
// Split-off textures don't count as sharing a name, so a split never changes an existing id.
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
		// A clash remains only if a name looks like an id, or if two files' names differ only in case.
		for base, n := t.ID, 2; c.byID[t.ID] != nil; n++ {
			t.ID = fmt.Sprintf("%s~%d", base, n)
		}
		c.byID[t.ID] = t
	}
}

// noteNamesakes builds byName, and gives each texture the keys of all textures with the same name, ignoring case.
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
