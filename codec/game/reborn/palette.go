package reborn

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
)

// bankLabels are modders' names for the bank's palettes. The game's own names are unknown.
var bankLabels = map[int]string{
	0: "player", 1: "Bakram", 2: "Galgastan", 3: "undead", 4: "Liberation Army", 5: "outlaws", 6: "other", 7: "zombie",
	8: "heavenly", 9: "elemental", 10: "special", 11: "special", 12: "broken", 13: "deadly", 14: "special", 15: "special",
	16: "petrified", 17: "special", 18: "special", 19: "colour burn", 35: "colour dodge",
	57: "teal glow", 58: "red glow", 59: "yellow glow", 60: "green glow", 61: "pink glow", 62: "white glow", 63: "purple glow", 64: "pale glow",
}

// storedPalette is the position of a palette's colours, and the numbers under which its sheet lists it.
type storedPalette struct {
	extent
	numbers []int
}

// changeablePalettes returns the sheet's distinct palettes, or none if any parts of the sheet overlap.
func (s *sheet) changeablePalettes() (palettes []storedPalette) {
	found := map[extent]int{}
	for number, at := range s.colourExtents {
		if _, known := found[at]; !known {
			found[at], palettes = len(palettes), append(palettes, storedPalette{extent: at})
		}
		palettes[found[at]].numbers = append(palettes[found[at]].numbers, number)
	}
	all := slices.SortedFunc(slices.Values(slices.Concat(s.own, s.headers)), func(a, b extent) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.size, b.size))
	})
	all = slices.Compact(all)
	for i := 1; i < len(all); i++ {
		if all[i].start < all[i-1].start+all[i-1].size {
			return nil
		}
	}
	return palettes
}

// paletteRow is the encoding of a palette, whose entry contains only its colours.
type paletteRow struct{}

func paletteDesc(size int64) surface.Desc {
	return surface.FlatDesc(surface.RGBA, int(size/4), 1)
}

func (paletteRow) pixels(data []byte) *surface.Surface {
	return &surface.Surface{Desc: paletteDesc(int64(len(data))), Data: data}
}

func (paletteRow) rewrite(_ []byte, s *surface.Surface) ([]byte, error) {
	return bytes.Clone(s.Data), nil
}

func (paletteRow) prove([]byte) error { return nil }

// palettesIn lists an image's palettes, if its own pixels or other sheets use them.
func palettesIn(n *archive.Node, hasTexture bool) (palettes []game.Copy) {
	o, isOpaque := n.Container.(*opaque)
	if !isOpaque || len(o.palettes) == 0 {
		return nil
	}
	lentAs := lentAs(n)
	if lentAs == "" && !hasTexture {
		return nil
	}
	for i, stored := range o.palettes {
		entry := n.Child(o.firstPalette() + i)
		colours, err := entry.Data.Bytes()
		if err != nil {
			return nil // reading the sheet reports the error
		}
		p := game.Copy{
			Name: fmt.Sprintf("palettes/%s/%d", cmp.Or(lentAs, stem(n.File)), stored.numbers[0]),
			Desc: paletteDesc(stored.size), Exact: true, HoldsData: true, Palette: &game.Palette{Numbers: stored.numbers},
			File: n.File, Path: entry.Path(), Parts: []archive.Path{entry.Path()}, Stored: entry.Place(),
		}
		p.Key = p.Name + ":" + strconv.FormatUint(xxhash.Sum64(colours), 16)
		if lentAs != "" {
			p.Palette.List = listName(n.File, lentAs)
		}
		if lentAs == bankList {
			p.Palette.Label = bankLabels[stored.numbers[0]]
		}
		palettes = append(palettes, p)
	}
	return palettes
}

// The palette lists that other sheets borrow.
const (
	bankList    = "bank"
	weaponsList = "weapons"
)

func listName(file, list string) string { return strings.ToLower(file) + "#" + list }

// lentAs returns which of those lists an image holds, or "".
func lentAs(n *archive.Node) string {
	if weapons := weaponPack(n); weapons != nil && slices.Equal(unwrap(weapons.Child(0)).Path(), n.Path()) {
		return weaponsList
	}
	if !slices.Contains(bankFiles, strings.ToLower(n.File)) {
		return ""
	}
	file := n
	for file.Parent != nil {
		file = file.Parent
	}
	if _, bank := findBank(file); bank != nil && slices.Equal(bank.Path(), n.Path()) {
		return bankList
	}
	return ""
}

// borrows names the palette lists that paletteHolder tries for a sheet.
func (l *leaf) borrows() (lists []string) {
	switch {
	case l.sheet == nil || len(l.sheet.palettes) > 0:
		return nil
	case weaponPack(l.node) != nil:
		return []string{listName(l.node.File, weaponsList)}
	}
	for _, file := range bankFiles {
		lists = append(lists, listName(file, bankList))
	}
	return lists
}
