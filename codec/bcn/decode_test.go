package bcn

import (
	"bytes"
	"encoding/hex"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"texsmith/codec/surface"
)

func unhex(t *testing.T, digits string) []byte {
	t.Helper()
	data, err := hex.DecodeString(digits)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The answers are worked out from the formats' rules. Each block's first row has the indices 0 to 3, or for ramps 2, 5, 6 and 7.
func TestDecodeRules(t *testing.T) {
	for _, test := range []struct {
		name, block string
		format      surface.Format
		firstRow    string
	}{
		{"thirds are truncated", "ffff2108e4000000", surface.BC1, "ffffffff" + "080408ff" + "acabacff" + "5a575aff"},
		{"three colours and a hole", "2108ffffe4000000", surface.BC1, "080408ff" + "ffffffff" + "838183ff" + "00000000"},
		{"always four colours", "10f80000000000002108ffffe4000000", surface.BC2, "08040800" + "ffffff11" + "5a575a88" + "acabacff"},
		{"sevenths", "c80aaa0f000000002108ffffe4000000", surface.BC3, "080408ac" + "ffffff5b" + "5a575a40" + "acabac25"},
		{"fifths, 0 and 255", "0ac9aa0f00000000", surface.BC4, "303030ff" + "a2a2a2ff" + "000000ff" + "ffffffff"},
		{"signed fifths", "807faa0f00000000", surface.BC4S, "333333ff" + "ccccccff" + "000000ff" + "ffffffff"},
		{"two channels", "0ac9aa0f00000000c80aaa0f00000000", surface.BC5, "30ac00ff" + "a25b00ff" + "004000ff" + "ff2500ff"},
		{"signed zero", "00000000000000007f00000000000000", surface.BC5S, "80ff80ff" + "80ff80ff" + "80ff80ff" + "80ff80ff"},
		{"mode 6", "40c01f000000fe7f1132000000000000", surface.BC7, "000000fe" + "100000fe" + "240000fe" + "340000fe"},
		{"the reserved mode", "00ffffffffffffffffffffffffffffff", surface.BC7, "00000000" + "00000000" + "00000000" + "00000000"},
	} {
		got := image.NewNRGBA(image.Rect(0, 0, 8, 4))
		if err := Decode(got, test.format, unhex(t, test.block+test.block)); err != nil {
			t.Fatal(err)
		}
		if row := hex.EncodeToString(got.Pix[:16]); row != test.firstRow {
			t.Errorf("%s, %s: got %s, want %s", test.format, test.name, row, test.firstRow)
		}
	}
}

// The block has 10-bit ends, with only the first end's red (1023) and green (495) set, and the last pixel at the other end.
func TestDecodeHDRRules(t *testing.T) {
	for format, want := range map[surface.Format][]float32{
		surface.BC6H:  {65504, 1, 0},
		surface.BC6HS: {-93.0 / (1 << 24), 32768 + 32, 0}, // as half floats, 0x805d and 0x7801
	} {
		got := make([]float32, 48)
		if err := DecodeHDR(got, 4, 4, format, unhex(t, "e3fff7000000000000000000000000f0")); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got[:3], want) || !slices.Equal(got[45:], []float32{0, 0, 0}) {
			t.Errorf("%s: got %v to %v, want %v to black", format, got[:3], got[45:], want)
		}
	}
}

// checkDecode compares Decode with plain Go, inside a larger picture whose other pixels must stay as they are.
func checkDecode(t *testing.T, format surface.Format, width, height int, blocks []byte) {
	t.Helper()
	frame := image.Rect(-1, -2, width+3, height+1)
	got, want := image.NewNRGBA(frame), image.NewNRGBA(frame)
	err := Decode(got.SubImage(image.Rect(0, 0, width, height)).(*image.NRGBA), format, blocks)
	if enough := len(blocks) >= format.PlaneBytes(width, height); enough != (err == nil) {
		t.Fatalf("%s, %d × %d from %d bytes: %v", format, width, height, len(blocks), err)
	}
	alone := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := 0; y < height && err == nil; y++ {
		if y%4 == 0 {
			decodeRow(alone, y, format, blocks[y/4*format.RowBytes(width):], nil)
		}
		copy(want.Pix[want.PixOffset(0, y):], alone.Pix[y*alone.Stride:][:4*width])
	}
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Fatalf("%s, %d × %d: the decoders disagree", format, width, height)
	}
}

func randomBlocks(count int) []byte {
	blocks := make([]byte, 16*count)
	_, _ = rand.NewChaCha8([32]byte{}).Read(blocks)
	for i := range count {
		blocks[16*i] = (blocks[16*i] | 1) << (i % 9) // every BC7 mode equally often
		if i%31 == 0 {
			blocks[16*i+1] = blocks[16*i] // equal ends
			copy(blocks[16*i+10:][:2], blocks[16*i+8:])
		}
	}
	return blocks
}

func TestDecodersAgreeAtAnySize(t *testing.T) {
	blocks := randomBlocks(150 * 130)
	for format := range blockDecoders {
		for _, size := range []image.Point{{1, 1}, {4, 4}, {7, 9}, {8, 4}, {13, 3}, {12, 8}, {597, 518}} {
			checkDecode(t, format, size.X, size.Y, blocks)
		}
	}
}

func FuzzDecode(f *testing.F) {
	formats := slices.Sorted(maps.Keys(blockDecoders))
	for i := range uint8(len(formats)) {
		f.Add(randomBlocks(9), i, 11-i, 4+i)
	}
	f.Fuzz(func(t *testing.T, blocks []byte, format, width, height uint8) {
		checkDecode(t, formats[int(format)%len(formats)], int(width%32)+1, int(height%16)+1, blocks)
	})
}

func FuzzDecodeHDR(f *testing.F) {
	f.Add(randomBlocks(9), true, uint8(11), uint8(9))
	f.Add(randomBlocks(16), false, uint8(16), uint8(16))
	f.Fuzz(func(t *testing.T, blocks []byte, signed bool, width, height uint8) {
		format := map[bool]surface.Format{false: surface.BC6H, true: surface.BC6HS}[signed]
		rgb := make([]float32, 3*int(width)*int(height))
		err := DecodeHDR(rgb, int(width), int(height), format, blocks)
		if enough := len(blocks) >= format.PlaneBytes(int(width), int(height)); enough != (err == nil) {
			t.Fatalf("%d × %d from %d bytes: %v", width, height, len(blocks), err)
		}
		for _, value := range rgb {
			if math.IsNaN(float64(value)) || value > 65504 || value < 0 && !signed {
				t.Fatalf("%s gave %v", format, value)
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	picture, blocks := image.NewNRGBA(image.Rect(0, 0, 512, 512)), randomBlocks(128*128)
	for _, format := range slices.Sorted(maps.Keys(blockDecoders)) {
		b.Run(format.String(), func(b *testing.B) {
			b.SetBytes(int64(len(picture.Pix)))
			for b.Loop() {
				if err := Decode(picture, format, blocks); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
