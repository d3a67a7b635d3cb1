package inspect

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/surface"
	"texsmith/ui/internal/style"
)

// Slots is a set of a palette's slots. It never holds slot 0, which has no colour to see or to change.
type Slots [256]bool

// SlotRange returns the slots from one to another, in either order and with both ends.
func SlotRange(a, b int) (s Slots) {
	for slot := max(min(a, b), 1); slot <= min(max(a, b), len(s)-1); slot++ {
		s[slot] = true
	}
	return s
}

// List returns the slots in rising order.
func (s Slots) List() (slots []int) {
	for slot, held := range s {
		if held {
			slots = append(slots, slot)
		}
	}
	return slots
}

func (s Slots) union(other Slots) Slots {
	for _, slot := range other.List() {
		s[slot] = true
	}
	return s
}

// String returns "3, 16-31".
func (s Slots) String() string { return strings.Join(style.Ranges(s.List(), "-"), ", ") }

// ParseSlots is the reverse of String, for a palette of count slots.
func ParseSlots(text string, count int) (s Slots, err error) {
	joined := strings.NewReplacer(" - ", "-", " to ", "-", "–", "-", ",", " ").Replace(text)
	for _, run := range strings.Fields(joined) {
		from, to, isRange := strings.Cut(run, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || min(first, last) < 0 || max(first, last) < 1 || max(first, last) >= count {
			return Slots{}, fmt.Errorf("give slots from 1 to %d, such as 3, 8-12", count-1)
		}
		s = s.union(SlotRange(first, last))
	}
	return s, nil
}

// lighted returns a sheet whose one palette makes some slots as bright as their hues can be, and the others a dark grey.
func lighted(sheet *surface.Surface, palette int, lit Slots) *surface.Surface {
	colours := slices.Clone(sheet.Palettes[palette])
	for slot, c := range colours[:min(len(colours), len(lit))] {
		if !lit[slot] {
			grey := uint8(24 + (int(c.R)+int(c.G)+int(c.B))/12)
			colours[slot] = color.NRGBA{grey, grey, grey, c.A}
			continue
		}
		const palest = 96 // a pure blue would hardly stand out
		brighten := func(v uint8) uint8 { return uint8(palest + (255-palest)*(int(v)+1)/(int(max(c.R, c.G, c.B))+1)) }
		colours[slot] = color.NRGBA{brighten(c.R), brighten(c.G), brighten(c.B), 255}
	}
	shown := *sheet
	shown.Palettes = []surface.Palette{colours}
	return &shown
}
