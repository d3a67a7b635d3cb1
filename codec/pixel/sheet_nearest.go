package pixel

import "math"

// nearestSlots returns for each colour the first of the entries that is nearest to it. Colour counts as far as both show,
// and alpha outweighs it, so that an opaque pixel never becomes a hole.
// Each small box of colours is searched only for the entries that can be nearest to something in it.
func nearestSlots(entries, colours []uint32) []byte {
	const boxBits = 0x0F0F0F0F
	slots, rivals := make([]byte, len(colours)), map[uint32][]byte{}
	for i, colour := range colours {
		low, high := colour&^boxBits, colour|boxBits
		if colour&opaque == opaque {
			low |= opaque
		}
		candidates := rivals[low]
		if candidates == nil {
			candidates = rivalsIn(low, high, entries)
			rivals[low] = candidates
		}
		least := math.MaxInt
		for _, slot := range candidates {
			if d := distance(colour, entries[slot], colour>>24); d < least {
				slots[i], least = slot, d
			}
		}
	}
	return slots
}

// rivalsIn returns the entries that may be the nearest to a colour whose channels lie from low to high.
func rivalsIn(low, high uint32, entries []uint32) (slots []byte) {
	var least [256]int
	bound := math.MaxInt
	for slot, entry := range entries {
		var near, far uint32
		for shift := 0; shift < 32; shift += 8 {
			value, from, to := entry>>shift&0xFF, low>>shift&0xFF, high>>shift&0xFF
			if near |= min(max(value, from), to) << shift; 2*value < from+to {
				from = to
			}
			far |= from << shift
		}
		least[slot], bound = distance(near, entry, low>>24), min(bound, distance(far, entry, high>>24))
	}
	for slot := range entries {
		if least[slot] <= bound {
			slots = append(slots, byte(slot))
		}
	}
	return slots
}

// distance weighs the colour channels by the lesser of the entry's alpha and shown.
func distance(colour, entry, shown uint32) int {
	square := func(shift int) int {
		d := int(byte(colour>>shift)) - int(byte(entry>>shift))
		return d * d
	}
	return (square(0)+square(8)+square(16))*int(min(shown, entry>>24)) + square(24)*255*16
}
