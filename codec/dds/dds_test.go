package dds

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

var (
	picture = surface.Desc{Format: surface.BC1, Width: 16, Height: 8, Depth: 1, Mips: 5}
	sky     = surface.Desc{Kind: surface.Cube, Format: surface.BC7, Width: 8, Height: 8, Depth: 1, Mips: 4}
	smoke   = surface.Desc{Kind: surface.Volume, Format: surface.BGRA, Width: 4, Height: 2, Depth: 4, Mips: 3}
)

// Offsets in a file, from Microsoft's description of the headers.
const (
	atFlags, atHeight, atWidth, atPitch, atDepth, atMips = 8, 12, 16, 20, 24, 28
	atPixelFlags, atFourCC, atCaps2                      = 80, 84, 112
	atDXGI, atMisc, atArraySize                          = 128, 136, 140
)

func sample(t testing.TB, d surface.Desc) (*surface.Surface, []byte) {
	t.Helper()
	s := &surface.Surface{Desc: d, Data: make([]byte, d.Bytes())}
	_, _ = rand.NewChaCha8([32]byte{}).Read(s.Data)
	var file bytes.Buffer
	if err := Encode(&file, s); err != nil {
		t.Fatal(err)
	}
	return s, file.Bytes()
}

func patched(file []byte, fields map[int]uint32) []byte {
	file = slices.Clone(file)
	for at, value := range fields {
		le.PutUint32(file[at:], value)
	}
	return file
}

func TestEveryFormatAndKindComesBack(t *testing.T) {
	for _, n := range natives {
		for _, d := range []surface.Desc{picture, sky, smoke, layered(picture, 3), layered(sky, 2)} {
			if d.Format = n.format; !Holds(d) {
				continue
			}
			want, file := sample(t, d)
			if got, err := Decode(file); err != nil || !got.Equal(want) {
				t.Errorf("%s: error %v", d, err)
			}
		}
	}
}

func layered(d surface.Desc, layers int) surface.Desc {
	d.Array = layers
	return d
}

// The names in DXGI_FORMAT give each channel's place and kind of number, and are listed apart from the table of formats.
func TestEachDXGICodeHasTheFieldsThatItsNameSays(t *testing.T) {
	numbers := map[string]surface.Number{
		"UNORM": surface.Fraction, "SNORM": surface.SignedFraction, "UINT": surface.Integer, "SINT": surface.SignedInteger,
		"FLOAT": surface.Float, "SHAREDEXP": surface.Mantissa,
	}
	for _, n := range natives {
		if n.dxgi == nil || !n.format.Plain() {
			continue
		}
		channels, number, _ := strings.Cut(dxgiNames[n.dxgi[0]], "_")
		var want [4]surface.Field
		shift := 0
		for _, field := range regexp.MustCompile(`(\D)(\d+)`).FindAllStringSubmatch(channels, -1) {
			bits, _ := strconv.Atoi(field[2])
			if c := strings.Index("RGBA", field[1]); c >= 0 {
				want[c] = surface.Field{Shift: shift, Bits: bits, Number: numbers[number]}
			}
			shift += bits
		}
		if *n.format.Fields() != want || 8*n.format.BlockBytes() != shift {
			t.Errorf("%s is not %s", n.format, dxgiName(n.dxgi[0]))
		}
	}
}

func TestLayersAreCountedByTheData(t *testing.T) {
	_, one := sample(t, sky)
	_, two := sample(t, layered(sky, 2))
	for name, c := range map[string]struct {
		file []byte
		want surface.Desc
	}{
		"a cube's faces":    {patched(one, map[int]uint32{atArraySize: 6}), sky},
		"two cubes' faces":  {patched(two, map[int]uint32{atArraySize: 12}), layered(sky, 2)},
		"six flat pictures": {patched(one, map[int]uint32{atCaps2: 0, atMisc: 0, atArraySize: 6}), layered(pixel.Part{Face: new(surface.PosX)}.Shape(sky), 6)},
	} {
		if s, err := Decode(c.file); err != nil || s.Desc != c.want {
			t.Errorf("%s: got %v (%v)", name, s, err)
		}
	}
}

func TestARewrittenArrayOfRowsStaysOne(t *testing.T) {
	const atDimension = 132
	rows := layered(surface.FlatDesc(surface.R16UI, 8, 1), 3)
	_, file := sample(t, rows)
	rows.Format, rows.Mips = surface.R32F, 2
	want, _ := sample(t, rows)
	file, err := Rewrite(patched(file, map[int]uint32{atDimension: dimension1D}), want)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Decode(file); err != nil || !got.Equal(want) || le.Uint32(file[atDimension:]) != dimension1D {
		t.Errorf("got %v (%v), of dimension %d", got, err, le.Uint32(file[atDimension:]))
	}
}

func TestPairedPixelsShareRedAndBlue(t *testing.T) {
	for fourCC, stored := range map[string]string{"RGBG": "raBbRcbx", "GRGB": "arbBcRxb"} {
		file, _ := binary.Append(nil, le, header{
			Magic: [4]byte([]byte(magic)), Width: 3, Height: 1, Pixel: pixelFormat{Flags: pixelFourCC, FourCC: [4]byte([]byte(fourCC))},
		})
		if s, err := Decode(append(file, stored...)); err != nil || string(s.Data) != "raB\xFFrbB\xFFRcb\xFF" {
			t.Errorf("%s: got %v (%v)", fourCC, s, err)
		}
	}
}

func TestCarelessHeaders(t *testing.T) {
	for name, c := range map[string]struct {
		desc   surface.Desc
		fields map[int]uint32
		extra  int
	}{
		"no flags or sizes":     {picture, map[int]uint32{4: 0, atFlags: 0, 76: 0, atPixelFlags: 0, atPitch: 7}, 0},
		"no mip count":          {picture, map[int]uint32{atMips: 0}, 0},
		"a mip too few":         {sky, map[int]uint32{atMips: 3}, 0},
		"far too many mips":     {sky, map[int]uint32{atMips: 1 << 31}, 0},
		"1 × 1 written twice":   {picture, map[int]uint32{atMips: 6}, 8},
		"bytes after the end":   {sky, nil, 37},
		"a stray depth":         {picture, map[int]uint32{atDepth: 6, atFlags: 0x801007}, 0},
		"a cube without flags":  {sky, map[int]uint32{atCaps2: 0, atMisc: 0}, 0},
		"a cube as six":         {sky, map[int]uint32{atArraySize: 6}, 0},
		"an array of none":      {sky, map[int]uint32{atArraySize: 0}, 0},
		"an unannounced volume": {smoke, map[int]uint32{atCaps2: 0, atFlags: 0x1007}, 0},
	} {
		want, file := sample(t, c.desc)
		if got, err := Decode(append(patched(file, c.fields), make([]byte, c.extra)...)); err != nil || !got.Equal(want) {
			t.Errorf("%s: error %v", name, err)
		}
	}
	want, file := sample(t, picture)
	if got, err := Decode(file[:128+64+16+3]); err != nil || got.Mips != 2 || !bytes.HasPrefix(want.Data, got.Data) {
		t.Errorf("a file that ends in mip 2: error %v", err)
	}
}

func TestUncompressedPixels(t *testing.T) {
	palette := strings.Repeat("\x01\x02\x03\x00\x04\x05\x06\x00", 128)
	for name, c := range map[string]struct {
		flags, bits, pitch uint32
		masks              [4]uint32
		stored, want       string
	}{
		"padded rows":        {pixelRGB, 24, 0, [4]uint32{0xFF0000, 0xFF00, 0xFF}, "\x01\x02\x03.\x04\x05\x06.", "bgr [1 2 3 4 5 6]"},
		"a wide pitch":       {pixelLuminance, 8, 3, [4]uint32{0xFF}, "\x01..\x02..", "l8 [1 2]"},
		"x8b8g8r8":           {pixelRGB, 32, 0, [4]uint32{0xFF, 0xFF00, 0xFF0000}, "\x01\x02\x03\x00\x04\x05\x06\x09", "rgba [1 2 3 255 4 5 6 255]"},
		"unannounced alpha":  {pixelRGB, 16, 0, [4]uint32{0xF00, 0xF0, 0xF, 0xF000}, "\x21\x03\x00\x10", "rgba [51 34 17 0 0 0 0 17]"},
		"padding as alpha":   {pixelRGB, 16, 0, [4]uint32{0xF00, 0xF0, 0xF, 0xF000}, "\x21\x03\x00\x00", "rgba [51 34 17 255 0 0 0 255]"},
		"a4l4":               {pixelLuminance | pixelHasAlpha, 8, 0, [4]uint32{0xF, 0, 0, 0xF0}, "\x12\xF0", "rgba [34 34 34 17 0 0 0 255]"},
		"Pillow's grey":      {pixelLuminance, 8, 0, [4]uint32{0xFF000000, 0xFF000000, 0xFF000000}, "\x01\x02", "l8 [1 2]"},
		"Pillow's alpha":     {pixelLuminance | pixelHasAlpha, 16, 0, [4]uint32{0xFF, 0xFF, 0xFF, 0xFF000000}, "\x01\x02\x03\x04", "l8a8 [1 2 3 4]"},
		"a palette, no bits": {pixelIndexed, 0, 0, [4]uint32{}, palette + "\x01\x02", "p8 [1 2]"},
		"a8p8":               {pixelIndexed | pixelHasAlpha, 16, 0, [4]uint32{3: 0xFF00}, palette + "\x01\x07\x00\x09", "rgba [4 5 6 7 1 2 3 9]"},
		"a8p8, no bits":      {pixelIndexed, 0, 0, [4]uint32{3: 0xFF00}, palette + "\x01\x07\x00\x09", "rgba [4 5 6 7 1 2 3 9]"},
		"p8a8":               {pixelIndexed, 16, 0, [4]uint32{3: 0xFF}, palette + "\x07\x01\x09\x00", "rgba [4 5 6 7 1 2 3 9]"},
		"a palette":          {pixelIndexed, 8, 0, [4]uint32{}, palette + "\x01\x02", "p8 [1 2]"},
	} {
		format := pixelFormat{Flags: c.flags, Bits: c.bits, Masks: c.masks}
		h := header{Magic: [4]byte([]byte(magic)), Width: 1, Height: 2, Pitch: c.pitch, Pixel: format}
		file, _ := binary.Append(nil, le, h)
		s, err := Decode(append(file, c.stored...))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := fmt.Sprintf("%s %d", s.Format, s.Data); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestPremultipliedAlphaIsUndone(t *testing.T) {
	h := header{Magic: [4]byte([]byte(magic)), Width: 1, Height: 1, Pixel: pixelFormat{FourCC: [4]byte([]byte(extendedFourCC))}}
	file, _ := binary.Append(nil, le, h)
	file, _ = binary.Append(file, le, extension{Format: 87, AlphaMode: 2})
	if s, err := Decode(append(file, 1, 2, 3, 51)); err != nil || fmt.Sprintf("%s %d", s.Format, s.Data) != "rgba [15 10 5 51]" {
		t.Errorf("got %v (%v)", s, err)
	}
}

func TestDeepPixelsAreDividedBeforeTheyAreRounded(t *testing.T) {
	h := header{Magic: [4]byte([]byte(magic)), Width: 1, Height: 1, Pixel: pixelFormat{FourCC: [4]byte([]byte(extendedFourCC))}}
	for code, c := range map[uint32]struct {
		stored any
		want   string
	}{
		2:  {[]float32{0.002, 0.004, 0.008, 0.01}, "[51 102 204 3]"},
		10: {[]uint16{0x1400, 0x1A00, 0x2000, 0x2000}, "[32 96 255 2]"},
		11: {[]uint16{100, 200, 400, 500}, "[51 102 204 2]"},
		24: {uint32(1 | 2<<10 | 341<<20 | 1<<30), "[1 1 255 85]"},
	} {
		file, _ := binary.Append(nil, le, h)
		file, _ = binary.Append(file, le, extension{Format: code, AlphaMode: alphaPremultiplied})
		file, _ = binary.Append(file, le, c.stored)
		s, err := Decode(file)
		if err != nil || !s.Format.Deep() {
			t.Fatalf("%s: got %v (%v)", dxgiName(code), s, err)
		}
		if s, err = pixel.Convert(s, surface.RGBA, pixel.Look{}); err != nil || fmt.Sprintf("%d", s.Data) != c.want {
			t.Errorf("%s: got %v (%v), want %s", dxgiName(code), s, err, c.want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	_, flat := sample(t, picture)
	_, cube := sample(t, sky)
	for want, file := range map[string][]byte{
		"inside its header":              cube[:140],
		"takes 104 bytes, but there are": flat[:150],
		"8×8 takes 672 bytes":            cube[:len(cube)-1],
		`"ETC1" is not supported`:        patched(flat, map[int]uint32{atFourCC: 0x31435445}),
		"R1_UNORM (DXGI 66)":             patched(cube, map[int]uint32{atDXGI: 66}),
		"YUY2 (DXGI 107)":                patched(cube, map[int]uint32{atDXGI: 107}),
		"its palette is missing":         patched(flat, map[int]uint32{atFourCC: 0, atPixelFlags: pixelIndexed}),
		"with indexed pixels":            patched(flat, map[int]uint32{atFourCC: 0, atPixelFlags: 0x8}),
		"P8 (DXGI 113, indexed)":         patched(cube, map[int]uint32{atDXGI: 113}),
		"past the limit":                 patched(flat, map[int]uint32{atWidth: 1 << 31}),
		"cut short: 16384×16384":         patched(flat, map[int]uint32{atWidth: 16384, atHeight: 16384}),
		"only 2 of a cube's":             patched(flat, map[int]uint32{atCaps2: 0xE00}),
		"8×8 takes 1232 bytes":           patched(cube, map[int]uint32{atCaps2: 0, atMisc: 0, atArraySize: 11}),
	} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, d := range []surface.Desc{picture, sky, smoke} {
		_, file := sample(f, d)
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode(data)
		if err != nil {
			return
		}
		if _, err := surface.Wrap(s.Desc, s.Data); err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if Encode(&file, s) == nil {
			if again, err := Decode(file.Bytes()); err != nil || !again.Equal(s) {
				t.Fatalf("%s did not come back: %v", s.Desc, err)
			}
		}
	})
}
