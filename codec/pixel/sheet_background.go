package pixel

import "slices"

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
	if seen.pixels[0] > 0 || len(seen.pixels) == 1 || colour&opaque != opaque || s.Previous.SolidSlotZero {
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
