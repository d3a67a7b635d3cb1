package pixel

import (
	"cmp"
	"slices"
)

// colourSet numbers a picture's colours, with all transparent ones as 0. A photograph has too many for a map to be quick.
type colourSet struct {
	colours []uint32 // by number
	numbers []int32  // of each pixel
}

func coloursOf(rgba []byte) colourSet {
	set := colourSet{numbers: make([]int32, len(rgba)/4)}
	table, shift := make([]int32, 1<<12), 32-12 // each number plus 1, by its colour's hash
	find := func(colour uint32) *int32 {
		at := int(colour * 0x9E3779B1 >> (shift & 31))
		for table[at] != 0 && set.colours[table[at]-1] != colour {
			at = (at + 1) & (len(table) - 1)
		}
		return &table[at]
	}
	for i := range set.numbers {
		colour := le.Uint32(rgba[4*i:])
		if colour&opaque == 0 {
			colour = 0
		}
		entry := find(colour)
		if *entry == 0 {
			set.colours = append(set.colours, colour)
			*entry = int32(len(set.colours))
		}
		if set.numbers[i] = *entry - 1; 2*len(set.colours) > len(table) {
			table, shift = make([]int32, 4*len(table)), shift-2
			for number, colour := range set.colours {
				*find(colour) = int32(number + 1)
			}
		}
	}
	return set
}

// addHoles takes in the pixels that have been made transparent since, in a picture that had none.
func (set *colourSet) addHoles(rgba []byte) {
	for i := range set.numbers {
		if rgba[4*i+3] == 0 {
			set.numbers[i] = int32(len(set.colours))
		}
	}
	set.colours = append(set.colours, 0)
}

// tally is a colour with the number of its pixels.
type tally struct {
	colour uint32
	pixels int
}

// tallies returns the colours that have pixels, given the count for each number.
func (set colourSet) tallies(counts []int32) (found []tally) {
	for number, count := range counts {
		if count > 0 {
			found = append(found, tally{set.colours[number], int(count)})
		}
	}
	return found
}

// commonest returns that many of the colours at most, from the commonest.
func commonest(colours []tally, most int) (first []tally) {
	order := func(a, b tally) int { return cmp.Or(cmp.Compare(b.pixels, a.pixels), cmp.Compare(a.colour, b.colour)) }
	for _, c := range colours {
		if len(first) < most || order(c, first[most-1]) < 0 {
			at, _ := slices.BinarySearchFunc(first, c, order)
			first = slices.Insert(first[:min(len(first), most-1)], at, c)
		}
	}
	return first
}

func pixelsOf(colours []tally) (sum int) {
	for _, c := range colours {
		sum += c.pixels
	}
	return sum
}

// census is which colours a picture has, and how they lie over a sheet's slots.
type census struct {
	colourSet
	all []tally
	// For each slot: its pixels, the commonest colour over them, and the pixels that have that.
	area      [256]int
	usual     [256]uint32
	usualArea [256]int
}

func takeCensus(rgba, slots []byte) *census {
	c := &census{colourSet: coloursOf(rgba)}
	counts := make([]int32, len(c.colours))
	for i, slot := range slots {
		c.area[slot]++
		counts[c.numbers[i]]++
	}
	c.all = c.tallies(counts)
	clear(counts)
	var bySlot [256][]int32
	for slot, area := range c.area {
		bySlot[slot] = make([]int32, 0, area)
	}
	for i, slot := range slots {
		bySlot[slot] = append(bySlot[slot], c.numbers[i])
	}
	for slot, numbers := range bySlot {
		for _, number := range numbers {
			if counts[number]++; int(counts[number]) > c.usualArea[slot] {
				c.usual[slot], c.usualArea[slot] = c.colours[number], int(counts[number])
			}
		}
		for _, number := range numbers {
			counts[number] = 0
		}
	}
	return c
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
	colours := slices.DeleteFunc(slices.Clone(seen.all), func(c tally) bool { return c.colour == 0 || c.colour == back.colour })
	shown, usedSlots := pixelsOf(colours), 0
	for _, area := range seen.area[1:] {
		usedSlots += min(area, 1)
	}
	colours = commonest(colours, voters)
	best, most := 0, 0
	for i, table := range s.tables {
		votes, known, knownPixels := 0, 0, 0
		for _, c := range colours {
			if v := vote(c.colour, table[:s.offered(i)]); v > 0 {
				votes, known, knownPixels = votes+v, known+1, knownPixels+c.pixels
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
