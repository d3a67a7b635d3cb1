package bmpfile

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"
)

// fileOf has a header of that size, in which all other fields and the bytes after it are 0xAA.
func fileOf(infoBytes, compression uint32) []byte {
	file := bytes.Repeat([]byte{0xAA}, 200)
	binary.LittleEndian.PutUint32(file[14:], infoBytes)
	binary.LittleEndian.PutUint32(file[30:], compression)
	return file
}

func TestWindowsHeadersAreWrittenAsTheyWereRead(t *testing.T) {
	const set = 0xAAAAAAAA
	for _, c := range []struct {
		infoBytes, compression uint32
		size                   int
		masks                  [4]uint32
	}{
		{40, Uncompressed, 54, [4]uint32{}},
		{40, Bitfields, 66, [4]uint32{set, set, set}},
		{52, Bitfields, 66, [4]uint32{set, set, set}},
		{56, Bitfields, 70, [4]uint32{set, set, set, set}},
		{108, Bitfields, 122, [4]uint32{set, set, set, set}},
		{124, Bitfields, 138, [4]uint32{set, set, set, set}},
	} {
		file := fileOf(c.infoBytes, c.compression)
		h := Parse(file)
		require.NoError(t, h.Validate())
		require.Equal(t, c.masks, h.Masks)
		require.Equal(t, file[:c.size], h.Bytes())
	}
	require.ErrorContains(t, Parse(fileOf(41, Uncompressed)).Validate(), "41 bytes")
}

func TestOS2HeadersBecomeWindowsOnes(t *testing.T) {
	want := New(0x8003, 0x8002, 8)
	want.SetContents(2, 16)
	for _, info := range []string{
		"\x0C\x00\x00\x00" + "\x03\x80\x02\x80" + "\x01\x00\x08\x00",
		"\x10\x00\x00\x00" + "\x03\x80\x00\x00\x02\x80\x00\x00" + "\x01\x00\x08\x00",
	} {
		h := Parse([]byte("BMsizespotdata" + info + "the palette follows the header"))
		require.NoError(t, h.Validate())
		h.SetContents(2, 16)
		require.Equal(t, want, h)
	}
	require.EqualValues(t, 54+2*4, want.PixelStart)
}

func TestNewContentsDropTheProfileAndTheCompression(t *testing.T) {
	const runLength = 1
	h := Parse(fileOf(infoV5, runLength))
	h.SetContents(0, 4)
	require.Equal(t, sRGB, h.ColourSpace)
	require.Zero(t, h.Profile)
	require.EqualValues(t, Uncompressed, h.Compression)
}
