package ashg

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKnownStreams(t *testing.T) {
	for _, c := range []struct {
		data, stream string
		windowBits   int
	}{
		{"", "", 7},
		{"ab", "\x02ab", 7},
		{"abababab", "\x02ab\x81\x81", 7},   // (6-3)<<7 | (2-1)
		{"abababab", "\x02ab\x8c\x01", 10},  // (6-3)<<10 | (2-1)
		{"aaaaaaaaaaa", "\x01a\x80\x07", 0}, // the only distance is 1
		{"abcdabc", "\x04abcd\x80\x03", 31}, // the only length is 3
	} {
		require.Equal(t, c.stream, string(Compress([]byte(c.data), c.windowBits)))
		data, used, err := Decompress([]byte(c.stream+"\x00\x00"), len(c.data), c.windowBits)
		require.NoError(t, err)
		require.Equal(t, c.data, string(data))
		require.Len(t, c.stream, used)
	}
}

func TestDamagedStreams(t *testing.T) {
	for _, c := range []struct {
		stream string
		size   int
		want   string
	}{
		{"\x01a", 1 << 30, "2 compressed bytes cannot hold the stated 1073741824"},
		{"\x01a", 2, "ends after 1 of 2"},
		{"\x05ab", 5, "ends after 0 of 5"},
		{"\x01a\x80", 4, "ends after 1 of 4"},
		{"\x01a\x80\x01", 4, "reaches 2 back"},
		{"\x01a\x80\x00", 3, "runs to 4 bytes"},
		{"\x02ab", 1, "runs to 2 bytes"},
	} {
		_, _, err := Decompress([]byte(c.stream), c.size, 7)
		require.ErrorContains(t, err, c.want)
	}
}

// patchwork mixes noise over a few symbols with repeats of every distance and length.
func patchwork(random *rand.Rand, size, symbols int) []byte {
	data := []byte{0}
	for len(data) < size {
		from, repeat := len(data)-1-random.IntN(min(len(data), 1<<random.IntN(12))), random.IntN(2) == 0
		for i := range random.IntN(2 << random.IntN(9)) {
			if repeat {
				data = append(data, data[from+i])
			} else {
				data = append(data, byte(random.IntN(symbols)))
			}
		}
	}
	return data[:size]
}

// shortest tries every step at every position.
func shortest(data []byte, windowBits int) int {
	cost := make([]int, len(data)+1)
	for at := len(data) - 1; at >= 0; at-- {
		cost[at] = 2 + cost[at+1]
		for n := 2; n <= min(127, len(data)-at); n++ {
			cost[at] = min(cost[at], 1+n+cost[at+n])
		}
		for back := 1; back <= min(at, 1<<windowBits); back++ {
			for n := 1; n <= min(3+0x7FFF>>windowBits, len(data)-at) && data[at+n-1] == data[at+n-1-back]; n++ {
				if n >= 3 {
					cost[at] = min(cost[at], 2+cost[at+n])
				}
			}
		}
	}
	return cost[0]
}

func roundTrip(t *testing.T, data []byte, windowBits int) []byte {
	t.Helper()
	stream := Compress(data, windowBits)
	back, used, err := Decompress(stream, len(data), windowBits)
	require.NoError(t, err)
	require.Len(t, stream, used)
	require.True(t, bytes.Equal(data, back))
	return stream
}

func TestNoStreamIsShorter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 320 {
		data, windowBits := patchwork(random, random.IntN(700), 2<<random.IntN(8)), i%16
		require.Len(t, roundTrip(t, data, windowBits), shortest(data, windowBits), "case %d", i)
	}
}

func TestSegmentsJoin(t *testing.T) {
	data := append(patchwork(rand.New(rand.NewPCG(3, 4)), segmentSize-999, 256), make([]byte, 70000)...)
	for _, windowBits := range []int{0, 7, 15} {
		roundTrip(t, data, windowBits)
	}
}

func FuzzStream(f *testing.F) {
	f.Add([]byte("\x02ab\x81\x81"), uint16(8), uint8(7))
	f.Add(patchwork(rand.New(rand.NewPCG(5, 6)), 400, 4), uint16(300), uint8(10))
	f.Fuzz(func(t *testing.T, input []byte, size uint16, windowBits uint8) {
		roundTrip(t, input, int(windowBits%32))
		if data, used, err := Decompress(input, int(size), int(windowBits%32)); err == nil {
			require.Len(t, data, int(size))
			require.LessOrEqual(t, used, len(input))
		}
	})
}

func BenchmarkCompress(b *testing.B) {
	for _, symbols := range []int{2, 256} {
		data := patchwork(rand.New(rand.NewPCG(7, 8)), 256<<10, symbols)
		for _, windowBits := range []int{2, 7, 10, 12, 15} {
			b.Run(fmt.Sprintf("symbols=%d/w=%d", symbols, windowBits), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					Compress(data, windowBits)
				}
			})
		}
	}
}
