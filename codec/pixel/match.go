package pixel

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// matchColours gives each pixel its nearest slot, and counts the pixels of each colour that
// the palette lacks. A pixel keeps its slot while that gives the same colour, since slots
// that are alike in this palette differ in others.
func (s *sheetImport) matchColours() (slots []byte, strangers map[uint32]int) {
	table := s.tables[s.Palette]
	slots, strangers = slices.Clone(s.Previous.Data), map[uint32]int{}
	nearest := map[uint32]byte{}
	for i, old := range slots {
		colour := le.Uint32(s.wanted[4*i:])
		if looksAlike(colour, table[old]) {
			continue
		}
		slot, known := nearest[colour]
		if !known {
			slot = table.nearest(colour, s.offered)
			nearest[colour] = slot
		}
		if !looksAlike(table[slot], table[old]) {
			slots[i] = slot
		}
		if !looksAlike(colour, table[slot]) {
			strangers[colour]++
		}
	}
	return slots, strangers
}

// nearest returns the first of the best slots. Colour counts as far as both show, and alpha
// outweighs it, so that an opaque pixel never becomes a hole.
func (t *slotTable) nearest(colour uint32, count int) byte {
	best, least := 0, math.MaxInt
	for slot, other := range t[:count] {
		distance := 0
		for shift := 0; shift < 24; shift += 8 {
			d := int(byte(colour>>shift)) - int(byte(other>>shift))
			distance += d * d * int(min(colour>>24, other>>24))
		}
		d := int(colour>>24) - int(other>>24)
		if distance += d * d * 255 * 16; distance < least {
			best, least = slot, distance
		}
	}
	return byte(best)
}

func (s *sheetImport) warnOfStrangers(strangers map[uint32]int) {
	if len(strangers) == 0 {
		return
	}
	const named = 5
	colours := slices.SortedFunc(maps.Keys(strangers), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(strangers[b], strangers[a]), cmp.Compare(a, b))
	})
	var names []string
	pixels := 0
	for i, colour := range colours {
		pixels += strangers[colour]
		if i < named {
			names = append(names, strings.TrimSuffix(fmt.Sprintf("#%08X", bits.ReverseBytes32(colour)), "FF"))
		}
	}
	list := strings.Join(names, ", ")
	if len(colours) > named {
		list += fmt.Sprintf(" and %d more", len(colours)-named)
	}
	s.warn("Not in palette %d, and given the nearest colour in %d of the pixels: %s.", s.Palette, pixels, list)
	for i, table := range s.tables {
		if !slices.ContainsFunc(colours, func(c uint32) bool { return !slices.Contains(table[:s.slotLimit()], c) }) {
			s.warn("Palette %d has those colours: choose it if the picture was painted with it.", i)
			return
		}
	}
}
