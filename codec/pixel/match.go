package pixel

import (
	"fmt"
	"slices"
	"strings"
)

// colourMatch is a picture read by its colours, as slots of a sheet.
type colourMatch struct {
	slots      []byte
	palette    int
	background background
	wanted     []byte         // the picture without its background
	strangers  map[uint32]int // the pixels of each colour that the palette lacks
	foreign    int            // the pixels that are not even near a colour of the palette
}

// matchColours gives each pixel its nearest slot. A pixel keeps its slot while that gives the
// same colour, since slots that are alike in this palette differ in others.
func (s *sheetImport) matchColours() *colourMatch {
	seen := takeCensus(s.wanted, s.Previous.Data)
	m := &colourMatch{slots: slices.Clone(s.Previous.Data), wanted: s.wanted, strangers: map[uint32]int{}}
	m.background = s.findBackground(seen)
	m.palette = s.paintedPalette(seen, m.background)
	table := s.tables[m.palette]
	offered := table[:s.offered(m.palette)]
	returned := seen.returnedColours(table, offered)
	unchanged := func(colour uint32, old byte) bool { return looksAlike(colour, table[old]) || colour == returned[old] }
	if m.background.found() {
		m.wanted = s.clearBackground(&m.background, unchanged)
	}
	nearest := map[uint32]byte{}
	for i, slot := range m.slots {
		colour := le.Uint32(m.wanted[4*i:])
		if !unchanged(colour, slot) {
			best, known := nearest[colour]
			if !known {
				best = table.nearest(colour, len(offered))
				nearest[colour] = best
			}
			if !looksAlike(table[best], table[slot]) {
				slot = best
			}
		}
		m.slots[i] = slot
		if !looksAlike(colour, table[slot]) {
			m.strangers[colour]++
		}
		if !within(colour, table[slot], drift) {
			m.foreign++
		}
	}
	return m
}

// offered is how many of a palette's slots a new pixel may choose from.
func (s *sheetImport) offered(palette int) int {
	return min(len(s.Previous.Palettes[palette]), s.Target.Format.Slots())
}

func (s *sheetImport) warnOfMatch(m *colourMatch) {
	if m.palette != s.Palette {
		s.warn("The picture has the colours of palette %d, so it was matched to that one.", m.palette)
	}
	if m.background.found() {
		s.warnOfBackground(m.background)
	}
	if len(m.strangers) == 0 {
		return
	}
	const named = 5
	colours := byCount(m.strangers)
	var names []string
	pixels := 0
	for i, colour := range colours {
		pixels += m.strangers[colour]
		if i < named {
			names = append(names, colourName(colour))
		}
	}
	list := strings.Join(names, ", ")
	if len(colours) > named {
		list += fmt.Sprintf(" and %d more", len(colours)-named)
	}
	s.warn("Not in palette %d, and given the nearest colour in %d of the pixels: %s.", m.palette, pixels, list)
	for i, table := range s.tables {
		lacks := func(colour uint32) bool { return !slices.Contains(table[:s.Target.Format.Slots()], colour) }
		if i != m.palette && !slices.ContainsFunc(colours, lacks) {
			s.warn("Palette %d has those colours: choose it if the picture was painted with it.", i)
			return
		}
	}
}
