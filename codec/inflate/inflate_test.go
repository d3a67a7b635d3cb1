package inflate

import (
	"bytes"
	"compress/flate"
	"io"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func deflate(t testing.TB, data []byte, level int) []byte {
	t.Helper()
	var stream bytes.Buffer
	w, err := flate.NewWriter(&stream, level)
	require.NoError(t, err)
	half := len(data) / 2
	_, _ = w.Write(data[:half])
	require.NoError(t, w.Flush()) // an empty stored block in the middle
	_, _ = w.Write(data[half:])
	require.NoError(t, w.Close())
	return stream.Bytes()
}

// varied has literals so skewed that their codes take every length, and matches of every kind.
func varied(random *rand.Rand, size int) []byte {
	data, spread := []byte{0}, 1+random.IntN(16)
	for len(data) < size {
		from, repeat := len(data)-1-random.IntN(min(len(data), 1<<random.IntN(16))), random.IntN(3) == 0
		for i := range random.IntN(2 << random.IntN(9)) {
			if repeat {
				data = append(data, data[from+i])
			} else {
				data = append(data, byte(bits.TrailingZeros32(random.Uint32())*spread+random.IntN(spread)))
			}
		}
	}
	return data[:size]
}

func TestAgreesWithTheStandardWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 240 {
		data := varied(random, random.IntN(1<<random.IntN(20)))
		got := make([]byte, len(data))
		require.NoError(t, Decode(got, deflate(t, data, flate.HuffmanOnly+i%9)), "case %d", i)
		require.True(t, bytes.Equal(data, got), "case %d", i)
	}
}

func TestAStreamMayBeCutAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 180 {
		data := varied(random, random.IntN(1<<random.IntN(18)))
		var pieces [][]byte
		for rest, most := deflate(t, data, flate.HuffmanOnly+i%9), 2<<random.IntN(12); len(rest) > 0; {
			size := min(random.IntN(most), len(rest))
			pieces, rest = append(pieces, rest[:size]), rest[size:]
		}
		got := make([]byte, len(data))
		require.NoError(t, DecodePieces(got, pieces), "case %d", i)
		require.True(t, bytes.Equal(data, got), "case %d", i)
		require.ErrorIs(t, DecodePieces(got, pieces[:len(pieces)-1]), errCut, "case %d", i)
	}
}

// agree checks that both decoders take the stream with the same result, or that both refuse it.
func agree(t *testing.T, stream []byte) {
	t.Helper()
	want, wantErr := io.ReadAll(flate.NewReader(bytes.NewReader(stream)))
	got := make([]byte, len(want))
	err := Decode(got, stream)
	if wantErr == nil {
		require.NoError(t, err)
		require.True(t, bytes.Equal(want, got))
	} else {
		require.Error(t, err, "the standard reader says %v", wantErr)
	}
	require.Error(t, Decode(make([]byte, len(want)+1000), stream))
	if len(want) > 0 {
		require.Error(t, Decode(got[:len(want)-1], stream))
	}
}

func TestDamageAgreesWithTheStandardReader(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 40 {
		stream := deflate(t, varied(random, 20+random.IntN(8000)), flate.HuffmanOnly+i%9)
		for range 40 {
			agree(t, stream[:random.IntN(len(stream))])
			flipped := bytes.Clone(stream)
			flipped[random.IntN(min(len(stream), 1<<random.IntN(12)))] ^= 1 << random.IntN(8)
			agree(t, flipped)
		}
	}
}

func TestMessages(t *testing.T) {
	for _, c := range []struct {
		stream string
		size   int
		want   string
	}{
		{"", 0, "cut short"},
		{"\x07", 0, "reserved type"},
		{"\x01\x01\x00\xff\xffa", 1, "two sizes disagree"},
		{"\x01\x01\x00\xfe\xffa", 0, "more than its stated size"},
		{"\x01\x01\x00\xfe\xffa", 2, "holds 1 bytes, not the stated 2"},
		{"\x03\x02\x00", 3, "before the start"},
	} {
		require.ErrorContains(t, Decode(make([]byte, c.size), []byte(c.stream)), c.want)
	}
}

func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(5, 6))
	for level := flate.HuffmanOnly; level <= flate.BestCompression; level++ {
		f.Add(deflate(f, varied(random, 30<<random.IntN(8)), level))
	}
	f.Fuzz(agree)
}
