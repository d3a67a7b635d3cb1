package inflate

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"texsmith/internal/testkit"
)

func packedBy7Zip(t *testing.T, data []byte) []byte {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "a.zip")
	testkit.WriteFile(t, filepath.Join(dir, "a"), data)
	testkit.SevenZip(t, path, dir, "-mm=Deflate64")
	file := testkit.ReadFile(t, path)
	z, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	require.NoError(t, err)
	require.EqualValues(t, ZipMethod64, z.File[0].Method)
	start, err := z.File[0].DataOffset()
	require.NoError(t, err)
	return file[start:][:z.File[0].CompressedSize64]
}

func requireDecodes64(t *testing.T, want, stream []byte) {
	t.Helper()
	got := make([]byte, len(want))
	require.NoError(t, Decode64(got, stream))
	require.True(t, bytes.Equal(want, got))
	for _, through := range []func(io.Reader) io.Reader{iotest.DataErrReader, iotest.OneByteReader, iotest.HalfReader} {
		got, err := io.ReadAll(NewReader64(through(bytes.NewReader(stream))))
		require.NoError(t, err)
		require.True(t, bytes.Equal(want, got))
	}
}

func TestDeflate64AgreesWith7Zip(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	noise := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	// The repeats are too far back for DEFLATE, and the noise becomes stored blocks.
	data := slices.Concat(varied(random, 400_000), bytes.Repeat(noise[:40_000], 3), noise, bytes.Repeat(noise[:60_000], 4), make([]byte, 500_000))
	stream := packedBy7Zip(t, data)
	requireDecodes64(t, data, stream)
	require.Error(t, Decode(make([]byte, len(data)), stream))

	cut, failure := stream[:len(stream)/2], errors.New("the disk is gone")
	_, err := io.ReadAll(NewReader64(bytes.NewReader(cut)))
	require.ErrorIs(t, err, errCut)
	_, err = io.ReadAll(NewReader64(io.MultiReader(bytes.NewReader(cut), iotest.ErrReader(failure))))
	require.ErrorIs(t, err, failure)
}

// 7-Zip never writes the last length, so this is a fixed block made by hand: "ab", and then such matches at a distance of 2.
func TestDeflate64HasMatchesOfUpTo64KiB(t *testing.T) {
	var stream []byte
	count := 0
	put := func(value, width int, highFirst bool) {
		for i := range width {
			if highFirst {
				i = width - 1 - i
			}
			if count%8 == 0 {
				stream = append(stream, 0)
			}
			stream[count/8] |= byte(value >> i & 1 << (count % 8))
			count++
		}
	}
	put(0b011, 3, false)
	put(0x30+'a', 8, true)
	put(0x30+'b', 8, true)
	size := 2
	for _, length := range slices.Repeat([]int{65538, 3, 259, 65538, 4097}, 6) {
		put(0xC0+285-280, 8, true)
		put(length-3, 16, false)
		put(1, 5, true)
		size += length
	}
	put(0, 7, true)
	requireDecodes64(t, bytes.Repeat([]byte("ab"), size)[:size], stream)
}

func TestDamagedDeflate64EndsTheSameWayInBothReaders(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	sound := packedBy7Zip(t, varied(random, 300_000))
	for range 200 {
		stream := bytes.Clone(sound)
		stream[random.IntN(len(stream))] ^= 1 << random.IntN(8)
		streamed, streamErr := io.ReadAll(NewReader64(bytes.NewReader(stream)))
		whole := make([]byte, len(streamed))
		require.Equal(t, streamErr == nil, Decode64(whole, stream) == nil)
		require.True(t, streamErr != nil || bytes.Equal(streamed, whole))
	}
}
