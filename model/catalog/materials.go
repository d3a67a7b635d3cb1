package catalog

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/internal/human"
	"texsmith/model/source"
)

// Materials is a game's materials, indexed by their textures. Its names are free of control characters. It never changes.
type Materials struct {
	game.Materials
	// Inputs are the files that they were read from, or looked for in.
	Inputs Inputs

	game   string           // its key
	byName map[string][]int // indexes into All, by a texture's name in lower case
}

// materialsOnce keeps a scan's materials once they have been read.
type materialsOnce struct {
	mu   sync.Mutex
	read *Materials
}

// Materials returns the materials of the whole game, whatever the scope. It reads them on first use, and fails only on
// a fault of the system, after which it tries again.
func (c *Catalog) Materials() (*Materials, error) {
	c.materials.mu.Lock()
	defer c.materials.mu.Unlock()
	if c.materials.read != nil {
		return c.materials.read, nil
	}
	m, err := c.readMaterials()
	if err == nil {
		c.materials.read = m
	} else if !errors.Is(err, fs.ErrPermission) { // a file that is closed to the user must not hold up work on the others
		return nil, err
	}
	return m, nil
}

// readMaterials asks the source's game or, for loose files, each game until one has materials there.
func (c *Catalog) readMaterials() (_ *Materials, err error) {
	games := c.list.Games
	if c.list.Game != nil {
		games = source.Games{c.list.Game}
	}
	m := &Materials{byName: map[string][]int{}}
	var opened []string
	for _, g := range games {
		files := func(name string) (*archive.Node, error) {
			opened = append(opened, name)
			return c.list.Present(g)(name)
		}
		if m.Materials, err = source.Strictly(c.list.Source, files, g.Materials); err != nil || len(m.All) > 0 {
			m.game = g.Key()
			break
		}
	}
	m.Inputs = c.InputsOf(opened)
	for i := range m.All {
		material := &m.All[i]
		material.ID, material.Kind = human.Text(material.ID), human.Text(material.Kind)
		for j := range material.Slots {
			slot := &material.Slots[j]
			slot.Name, slot.Texture = human.Text(slot.Name), human.Text(slot.Texture)
			name := strings.ToLower(slot.Texture)
			if users := m.byName[name]; len(users) == 0 || users[len(users)-1] != i {
				m.byName[name] = append(users, i)
			}
		}
	}
	return m, err
}

// Using returns the indexes in All of the materials that use a texture. The caller must not change the result.
func (m *Materials) Using(t *Texture) []int {
	if len(m.All) == 0 || t.Game.Key() != m.game {
		return nil
	}
	return m.byName[strings.ToLower(t.Name)]
}

// Binding is a slot of a material.
type Binding struct {
	Material *game.Material
	game.Slot
}

// Bindings returns all the slots that hold a texture, the greatest use first.
func (m *Materials) Bindings(t *Texture) (bindings []Binding) {
	for _, i := range m.Using(t) {
		for _, slot := range m.All[i].Slots {
			if holds(slot, t) {
				bindings = append(bindings, Binding{&m.All[i], slot})
			}
		}
	}
	slices.SortStableFunc(bindings, func(a, b Binding) int { return cmp.Compare(b.Use, a.Use) })
	return bindings
}

func holds(slot game.Slot, t *Texture) bool { return strings.EqualFold(slot.Texture, t.Name) }

// InSlot returns the textures that a slot means, or none if the game lacks them. Where there are several, the first is
// the likeliest to be drawn with t: t itself, or else one that shares a file with it.
func (c *Catalog) InSlot(slot game.Slot, t *Texture) []*Texture {
	named := slices.Clone(c.knowing(t).Named(slot.Texture))
	isBeside := func(other *Texture) bool {
		return slices.ContainsFunc(other.Files(), func(file string) bool { return slices.Contains(t.Files(), file) })
	}
	slices.SortStableFunc(named, func(a, b *Texture) int {
		return cmp.Or(compareBool(b.Key == t.Key, a.Key == t.Key), compareBool(isBeside(b), isBeside(a)))
	})
	return named
}

// Companion is a texture that materials use together with another.
type Companion struct {
	game.Slot
	// Found is the texture in the slot, or nil if the game lacks it.
	Found *Texture
	// Shared is how many of the materials have it in that slot.
	Shared int
}

// Companions returns the other textures in the materials of some of t's Bindings, once for each slot that they are in.
// They are sorted by their use, the greatest first, and then by how many of the materials have them.
func (c *Catalog) Companions(t *Texture, bindings []Binding) (companions []Companion) {
	type identity struct{ slot, texture string }
	counted, seen := map[*game.Material]bool{}, map[identity]int{}
	var slots []Companion
	for _, binding := range bindings {
		if counted[binding.Material] {
			continue
		}
		counted[binding.Material] = true
		for _, slot := range binding.Material.Slots {
			id := identity{slot.Name, strings.ToLower(slot.Texture)}
			if at, ok := seen[id]; ok {
				slots[at].Shared++
			} else if !holds(slot, t) {
				seen[id], slots = len(slots), append(slots, Companion{Slot: slot, Shared: 1})
			}
		}
	}
	slices.SortStableFunc(slots, func(a, b Companion) int { return cmp.Or(cmp.Compare(b.Use, a.Use), b.Shared-a.Shared) })
	for _, companion := range slots {
		found := c.InSlot(companion.Slot, t)
		if len(found) == 0 {
			companions = append(companions, companion)
		}
		for _, companion.Found = range found {
			companions = append(companions, companion)
		}
	}
	return companions
}
