package render

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWeightedMeanIsTheRoundedQuotient(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		p := [4]uint32{random.Uint32() | 1<<24, random.Uint32(), random.Uint32() >> random.IntN(9), random.Uint32() | 0xFFFFFF}
		got := weightedMean(p[0], p[1], p[2], p[3])
		for shift := 0; shift < 24; shift += 8 {
			var sum, total uint32
			for _, pixel := range p {
				sum, total = sum+pixel>>shift&255*(pixel>>24), total+pixel>>24
			}
			if want := (sum + total/2) / total; got>>shift&255 != want {
				t.Fatalf("%08x gives %08x, want %02x at bit %d", p, got, want, shift)
			}
		}
	}
}

func TestVectorRowsEqualPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var rows [3][]byte
		for i := range rows {
			rows[i] = make([]byte, 4*38)
			for at := range rows[i] {
				rows[i][at] = []byte{0, 0, 255, byte(random.Uint32())}[random.IntN(4)]
			}
		}
		first := random.IntN(257)
		second := random.IntN(257 - first)
		weights, solid := [3]uint16{uint16(first), uint16(second), uint16(256 - first - second)}, uint32(random.IntN(2))*0xff000000
		got, want := make([]uint64, 38), make([]uint64, 38)
		mix(got, mixStart(got, rows, weights, solid), rows, weights, solid)
		if mix(want, 0, rows, weights, solid); !slices.Equal(got, want) {
			t.Fatalf("mixing by %v gives %x, want %x", weights, got, want)
		}
		halved, wantHalved := make([]byte, 4*19), make([]byte, 4*19)
		done := 4 * halveStart(halved, rows[0], rows[1])
		if halveRow(wantHalved, rows[0], rows[1]); !slices.Equal(halved[:done], wantHalved[:done]) {
			t.Fatalf("halving gives %x, want %x", halved, wantHalved)
		}
	}
}
