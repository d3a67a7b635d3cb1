package pixel

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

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

// drift is how far a channel may move in an editor that converts colours, and still mean the same slot.
const drift = 4

func looksAlike(a, b uint32) bool { return a == b || (a|b)&opaque == 0 }

// within reports whether two colours look alike, or no channel differs by more than tolerance.
func within(a, b uint32, tolerance byte) bool {
	for shift := 0; shift < 32; shift += 8 {
		if x, y := byte(a>>shift), byte(b>>shift); max(x, y)-min(x, y) > tolerance {
			return looksAlike(a, b)
		}
	}
	return true
}

func colourName(colour uint32) string {
	return strings.TrimSuffix(fmt.Sprintf("#%08X", bits.ReverseBytes32(colour)), "FF")
}
