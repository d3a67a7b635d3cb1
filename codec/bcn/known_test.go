package bcn

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"

	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// blocksOfMode returns 1,024 arbitrary blocks whose lowest bits are a mode's.
func blocksOfMode(mode byte, bits int) (blocks []byte) {
	for i := range 1024 {
		block := sha256.Sum256([]byte{mode, byte(i), byte(i >> 8)})
		block[0] = block[0]>>bits<<bits | mode
		blocks = append(blocks, block[:16]...)
	}
	return blocks
}

// The checksums here and below are of what iOrange/bcdec makes of the same blocks.
func TestEveryBC7ModeGivesItsKnownAnswer(t *testing.T) {
	for mode, want := range []uint32{0x148185dc, 0x55178032, 0x4a96ac59, 0x16f5edba, 0xf675b68f, 0xed52ddcb, 0xfbcf2add, 0xd6ed4fee} {
		got := image.NewNRGBA(image.Rect(0, 0, 4, 4096))
		if err := Decode(got, surface.BC7, blocksOfMode(1<<mode, mode+1)); err != nil || crc32.ChecksumIEEE(got.Pix) != want {
			t.Errorf("mode %d differs (%v)", mode, err)
		}
	}
}

func TestEveryBC6HModeGivesItsKnownAnswer(t *testing.T) {
	for _, known := range []struct {
		mode             byte
		bits             int
		unsigned, signed uint32
	}{
		{0b00, 2, 0x6a86e1b0, 0x86ee898a}, {0b01, 2, 0x2893f6e7, 0xd55ced09},
		{0b00010, 5, 0x4f5eb8fd, 0x43d0e8b7}, {0b00110, 5, 0x56ca25a2, 0xed7d68df},
		{0b01010, 5, 0xe138f0fe, 0xb9867586}, {0b01110, 5, 0x64aaf0f4, 0x884e91d3},
		{0b10010, 5, 0xc458065d, 0x3d942615}, {0b10110, 5, 0xe9112e8f, 0xe57567e8},
		{0b11010, 5, 0xbee67595, 0xf4b6c9fb}, {0b11110, 5, 0x4a64bbd4, 0xbb59ad54},
		{0b00011, 5, 0xc0533051, 0xb132faa3}, {0b00111, 5, 0x92a11822, 0x4b97be2d},
		{0b01011, 5, 0x123394f0, 0x5144adf9}, {0b01111, 5, 0x6497075b, 0xd0231353},
	} {
		for format, want := range map[surface.Format]uint32{surface.BC6H: known.unsigned, surface.BC6HS: known.signed} {
			got, sum := make([]float32, 3*4*4096), crc32.NewIEEE()
			err := DecodeHDR(got, 4, 4096, format, blocksOfMode(known.mode, known.bits))
			for i, value := range got {
				if value == 0 {
					got[i] = 0 // bcdec has no -0
				}
			}
			if err != nil || binary.Write(sum, binary.LittleEndian, got) != nil || sum.Sum32() != want {
				t.Errorf("%s, mode %b differs (%v)", format, known.mode, err)
			}
		}
	}
}

func TestDecodeGivesThePublicAnswers(t *testing.T) {
	const dx10HeaderBytes = 148
	for name, format := range map[string]surface.Format{
		"BC1_UNORM": surface.BC1, "BC2_UNORM": surface.BC2, "BC3_UNORM": surface.BC3, "BC7_UNORM": surface.BC7,
		"BC4_UNORM": surface.BC4, "BC4_SNORM": surface.BC4S, "BC5_UNORM": surface.BC5, "BC5_SNORM": surface.BC5S,
	} {
		dds, err := os.ReadFile(testkit.Shared(t, "public", "dds", "DX10_"+name+".dds"))
		if err != nil {
			t.Fatal(err)
		}
		want := readPNG(t, testkit.Shared(t, "public", "dds", "DX10_"+name+".png"))
		got := image.NewNRGBA(want.Rect)
		if err := Decode(got, format, dds[dx10HeaderBytes:]); err != nil {
			t.Fatal(err)
		}
		tolerance := 1 // the answers round where Direct3D's reference truncates
		if format == surface.BC7 {
			tolerance = 0
		}
		for i := range want.Pix {
			if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance {
				t.Fatalf("%s: byte %d is %d, want %d", name, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func readPNG(t testing.TB, path string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return paint(decoded.Bounds().Dx(), decoded.Bounds().Dy(), func(x, y int) color.NRGBA {
		return color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA)
	})
}
