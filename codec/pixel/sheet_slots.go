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

// background is the flat colour that an editor without transparency has put where slot 0 was.
type background struct {
	colour uint32 // 0 where there is none
	shared bool   // the sprites have that colour too
}

func (b background) found() bool { return b.colour != 0 }

// findBackground takes the colour that fills most of the sheet's holes. In a sheet that is
// redrawn too much for that, it must be in no palette and fill most of the picture's edge.
func (s *sheetImport) findBackground(seen *census) background {
	colour := seen.usual[0]
	if slices.Contains(seen.colours, 0) || len(seen.colours) == 1 || colour&opaque != opaque || s.Previous.SolidSlotZero {
		return background{}
	}
	has := func(table *slotTable) bool { return slices.Contains(table[:s.Target.Format.Slots()], colour) }
	if 2*seen.usualArea[0] > seen.area[0] || !slices.ContainsFunc(s.tables, has) && s.fillsEdge(colour) {
		return background{colour: colour}
	}
	return background{}
}

func (s *sheetImport) fillsEdge(colour uint32) bool {
	width, height, filled := s.Target.Width, s.Target.Height, 0
	count := func(x, y int) {
		if le.Uint32(s.wanted[4*(y*width+x):]) == colour {
			filled++
		}
	}
	for x := range width {
		count(x, 0)
		count(x, height-1)
	}
	for y := range height {
		count(0, y)
		count(width-1, y)
	}
	return filled > width+height
}

// clearBackground returns the picture with holes again. Where the sprites have the background's colour
// too, their unchanged pixels stay, and a changed one is a hole only if it joins an old hole.
func (s *sheetImport) clearBackground(back *background, unchanged func(colour uint32, old byte) bool) []byte {
	cleared, old, width := slices.Clone(s.wanted), s.Previous.Data, s.Target.Width
	has := func(i int) bool { return le.Uint32(cleared[4*i:]) == back.colour }
	for i, slot := range old {
		back.shared = back.shared || has(i) && unchanged(back.colour, slot)
	}
	var pending []int
	reach := func(i int, exists bool) {
		if exists && has(i) && !unchanged(back.colour, old[i]) {
			le.PutUint32(cleared[4*i:], 0)
			pending = append(pending, i)
		}
	}
	for start, slot := range old {
		reach(start, !back.shared || unchanged(0, slot))
		for len(pending) > 0 {
			i := pending[0]
			pending = pending[1:]
			reach(i-1, i%width > 0)
			reach(i+1, i%width < width-1)
			reach(i-width, i >= width)
			reach(i+width, i+width < len(old))
		}
	}
	return cleared
}

func (s *sheetImport) warnOfBackground(back background) {
	s.warn("The picture has no transparency, so its background, %s, became slot 0.", colourName(back.colour))
	if back.shared {
		s.warn("The sprites have the background's colour too. Where that is new and touches the background, " +
			"it counts as erased: use another background, or transparency, to paint with it there.")
	}
}
