package pixel

import (
	"errors"
	"fmt"

	"texsmith/codec/surface"
)

// slotTable holds the colour of every slot as a little-endian RGBA word.
type slotTable [256]uint32

// slotColours makes slot 0 transparent, and those past the palette's end transparent black.
func slotColours(s *surface.Surface, palette int) (*slotTable, error) {
	if len(s.Palettes) == 0 {
		return nil, errors.New("the indexed picture has no palette")
	}
	if palette < 0 || palette >= len(s.Palettes) {
		return nil, fmt.Errorf("there is no palette %d: they run from 0 to %d", palette, len(s.Palettes)-1)
	}
	var table slotTable
	for slot, c := range s.Palettes[palette][:min(len(table), len(s.Palettes[palette]))] {
		table[slot] = le.Uint32([]byte{c.R, c.G, c.B, c.A})
	}
	if !s.SolidSlotZero {
		table[0] &^= opaque
	}
	return &table, nil
}

func (t *slotTable) unpack(dst, slots []byte) {
	for i, slot := range slots {
		le.PutUint32(dst[4*i:], t[slot])
	}
}
