package pixel

import (
	"cmp"
	"maps"
	"slices"
)

// census is which colours a picture has, and how they lie over a sheet's slots.
type census struct {
	pixels map[uint32]int // of each colour, with all transparent ones as 0
	// For each slot: its pixels, the commonest colour over them, and the pixels that have that.
	area      [256]int
	usual     [256]uint32
	usualArea [256]int
}

func takeCensus(rgba, slots []byte) *census {
	c := &census{pixels: map[uint32]int{}}
	pairs := map[uint64]int{}
	for start, end := 0, 0; start < len(slots); start = end {
		colour, slot := le.Uint32(rgba[4*start:]), slots[start]
		for end < len(slots) && slots[end] == slot && le.Uint32(rgba[4*end:]) == colour {
			end++
		}
		if colour&opaque == 0 {
			colour = 0
		}
		pair := uint64(colour)<<8 | uint64(slot)
		count := pairs[pair] + end - start
		pairs[pair] = count
		c.pixels[colour] += end - start
		c.area[slot] += end - start
		if count > c.usualArea[slot] {
			c.usual[slot], c.usualArea[slot] = colour, count
		}
	}
	return c
}

// byCount lists colours from the commonest.
func byCount(pixels map[uint32]int) []uint32 {
	return slices.SortedFunc(maps.Keys(pixels), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(pixels[b], pixels[a]), cmp.Compare(a, b))
	})
}

// returnedColours gives the colour that each slot's untouched pixels have in the picture. That is
// the table's own unless the editor has evidently moved colours, perhaps nearer to another slot's.
func (c *census) returnedColours(table *slotTable, offered []uint32) *slotTable {
	returned, moved := *table, false
	for slot, colour := range c.usual {
		if colour != 0 && within(colour, table[slot], drift) {
			returned[slot] = colour
			moved = moved || !slices.Contains(offered, colour)
		}
	}
	if !moved {
		return table
	}
	return &returned
}

// paintedPalette returns the job's palette, unless that is the default and the picture evidently
// has another's colours. Colours vote and not pixels, so that a large patch cannot outvote the rest.
func (s *sheetImport) paintedPalette(seen *census, back background) int {
	if s.Palette != 0 || len(s.tables) == 1 {
		return s.Palette
	}
	const voters = 512
	colours := slices.DeleteFunc(byCount(seen.pixels), func(c uint32) bool { return c == 0 || c == back.colour })
	shown, usedSlots := 0, 0
	for _, colour := range colours {
		shown += seen.pixels[colour]
	}
	for _, area := range seen.area[1:] {
		usedSlots += min(area, 1)
	}
	colours = colours[:min(len(colours), voters)]
	best, most := 0, 0
	for i, table := range s.tables {
		votes, known, knownPixels := 0, 0, 0
		for _, colour := range colours {
			if v := vote(colour, table[:s.offered(i)]); v > 0 {
				votes, known, knownPixels = votes+v, known+1, knownPixels+seen.pixels[colour]
			}
		}
		// Palettes that have the same colours in another order differ only in where those lie.
		for slot, colour := range seen.usual {
			if colour != 0 && colour != back.colour {
				votes += vote(colour, table[slot:slot+1])
			}
		}
		evident := known >= min(2, usedSlots) && (2*knownPixels > shown || 2*known > len(colours))
		if votes > most && (evident || i == 0) {
			best, most = i, votes
		}
	}
	return best
}

// vote is 2 for a colour that is among the entries, and 1 for one that is near.
func vote(colour uint32, entries []uint32) int {
	switch {
	case slices.Contains(entries, colour):
		return 2
	case slices.ContainsFunc(entries, func(entry uint32) bool { return within(colour, entry, drift) }):
		return 1
	}
	return 0
}
