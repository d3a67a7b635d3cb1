package pixel

import (
	"math/rand/v2"
	"testing"
)

func TestTheNearestSlotIsThatOfAFullSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	colours := func(count int) (some []uint32) {
		for range count {
			some = append(some, r.Uint32()&[]uint32{^uint32(0), 0xE0E0E0E0}[r.IntN(2)]|[]uint32{0, opaque}[r.IntN(2)])
		}
		return some
	}
	for _, count := range []int{1, 16, 256} {
		entries, wanted := colours(count), colours(5000)
		for i, got := range nearestSlots(entries, wanted) {
			best, c := 0, wanted[i]
			for slot, entry := range entries {
				if distance(c, entry, c>>24) < distance(c, entries[best], c>>24) {
					best = slot
				}
			}
			if int(got) != best {
				t.Fatalf("%08x gets slot %d of %d, and %d is nearest", c, got, count, best)
			}
		}
	}
}
