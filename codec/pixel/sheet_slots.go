package pixel

import (
	"bytes"
	"slices"
)

// fits reports whether the sheet has room for an indexed source's slots, and warns if not.
func (s *sheetImport) fits(slots []byte) bool {
	room := 0
	for palette := range s.tables {
		room = max(room, s.offered(palette))
	}
	for i, slot := range slots {
		if int(slot) >= room && slot != s.Previous.Data[i] {
			s.warn("The picture uses slot %d and the sheet has only %d, so its colours were matched to the palette instead.",
				slot, room)
			return false
		}
	}
	return true
}

// hasSheetsColours reports whether every slot that the source uses has its colour in one of the sheet's
// palettes. Editors drop and move transparency, so that counts only for the entry that fills the holes.
func (s *sheetImport) hasSheetsColours(slots []byte, tolerance byte) bool {
	colours := map[byte]uint32{}
	for i, slot := range slots {
		if i == 0 || slot != slots[i-1] {
			colours[slot] = le.Uint32(s.wanted[4*i:])
		}
	}
	filler, filled := s.holeFiller(slots)
	return slices.ContainsFunc(s.tables, func(table *slotTable) bool {
		for slot, colour := range colours {
			fillsHoles := filled && slot == filler
			switch {
			case within(colour, table[slot], tolerance):
			case fillsHoles && slot == 0 && len(colours) > 1:
			case fillsHoles && colour&opaque == 0, !within(colour|opaque, table[slot]|opaque, tolerance):
				return false
			}
		}
		return true
	})
}

// holeFiller returns the slot that the source has in most of the sheet's holes, if there is one.
func (s *sheetImport) holeFiller(slots []byte) (slot byte, found bool) {
	var counts [256]int
	holes := 0
	for i, old := range s.Previous.Data {
		if old == 0 {
			counts[slots[i]]++
			holes++
		}
	}
	at := slices.IndexFunc(counts[:], func(count int) bool { return 2*count > holes })
	return byte(at), at >= 0
}

// warnOfSlotZero names a background that the artist has given to slot 0.
func (s *sheetImport) warnOfSlotZero(slots []byte) {
	at := bytes.IndexByte(slots, 0)
	if at < 0 {
		return
	}
	colour := le.Uint32(s.wanted[4*at:])
	isOwn := func(table *slotTable) bool { return within(colour, table[0]|opaque, drift) }
	if colour&opaque == opaque && !slices.ContainsFunc(s.tables, isOwn) {
		s.warnOfBackground(background{colour: colour})
	}
}

// wasReordered decides between a source's own slots and those that its colours give. Some editors sort
// or shorten a palette when they save, and an artist may recolour one and leave the slots alone.
func (s *sheetImport) wasReordered(own []byte, matched *colourMatch) bool {
	if bytes.Equal(own, matched.slots) {
		return false
	}
	table := s.tables[matched.palette]
	var drawn, keptByOwn, keptByMatch, keptColours int
	for i, old := range s.Previous.Data {
		if old == 0 {
			continue
		}
		drawn++
		if own[i] == old {
			keptByOwn++
		}
		if matched.slots[i] == old {
			keptByMatch++
		}
		if within(le.Uint32(matched.wanted[4*i:]), table[old], drift) {
			keptColours++
		}
	}
	// The old drawing shows which is right, while more of it is left than chance would leave.
	switch {
	case keptByOwn > keptByMatch && 3*keptByOwn > drawn:
		return false
	case keptByMatch > keptByOwn && (3*keptColours > drawn || 4*keptByMatch > 3*drawn):
		return true
	}
	moved := holesMoved(own, matched.slots)
	return moved && !matched.background.found() || matched.isGood() && (moved || s.coloursMoved(own, matched))
}

// coloursMoved reports whether the source has a colour of the palette in a slot that has another.
func (s *sheetImport) coloursMoved(own []byte, matched *colourMatch) bool {
	table := s.tables[matched.palette]
	for i, slot := range matched.slots {
		colour := le.Uint32(matched.wanted[4*i:])
		if within(colour, table[slot], drift) && !within(colour, table[own[i]], drift) {
			return true
		}
	}
	return false
}

// isGood reports whether most of what shows has the palette's colours.
func (m *colourMatch) isGood() bool {
	return 2*m.foreign <= len(m.slots)-bytes.Count(m.slots, []byte{0})
}

// holesMoved reports whether most of a picture's holes are in another slot than 0.
func holesMoved(own, matched []byte) bool {
	balance := 0
	for i, slot := range matched {
		switch {
		case slot != 0:
		case own[i] != 0:
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}
