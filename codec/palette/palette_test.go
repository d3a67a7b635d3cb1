package palette

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"texsmith/codec/surface"
)

var (
	black, white = color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}
	red, blue    = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	glass        = color.NRGBA{10, 20, 30, 128}
	three        = surface.Palette{black, red, {10, 20, 30, 255}}
)

func noise(count int, seed uint64) surface.Palette {
	random, colours := rand.New(rand.NewPCG(seed, 1)), make(surface.Palette, count)
	for slot := range colours {
		n := random.Uint32()
		colours[slot] = color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), uint8(n >> 24)}
	}
	return colours
}

func encoded(img image.Image) string {
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.String()
}

// chart is one row of squares.
func chart(side int, colours ...color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, side*len(colours), side))
	for i := range len(img.Pix) / 4 {
		x := i % img.Rect.Dx()
		img.SetNRGBA(x, i/img.Rect.Dx(), colours[x/side])
	}
	return encoded(img)
}

func indexed(width int, slots []byte, colours ...color.Color) string {
	return encoded(&image.Paletted{Pix: slots, Stride: width, Rect: image.Rect(0, 0, width, len(slots)/width), Palette: colours})
}

func act(head, tail string) string { return head + strings.Repeat("\x00", actBytes-len(head)) + tail }

const (
	threeRGB  = "\x00\x00\x00\xff\x00\x00\x0a\x14\x1e"
	gimpText  = "GIMP Palette\nName: Bakram: 2\nColumns: 16\n#\n  0   0   0\tUntitled\n255   0   0\t#ff0000\n 10  20  30\t40\n"
	riffStart = "RIFF\x00\x00\x00\x00PAL "
	riffData  = "data\x14\x00\x00\x00\x00\x03\x03\x00\x00\x00\x00\x00\xff\x00\x00\x04\x0a\x14\x1e\x00"
)

var utf16Text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(gimpText)

var goodFiles = []struct {
	name, data string
	want       surface.Palette
	alpha      bool
	note       string
}{
	{name: "gimp.gpl", data: gimpText, want: three},
	{name: "notepad.GPL", data: "\uFEFF" + strings.ReplaceAll(gimpText, "\n", " \r\n\r\n"), want: three},
	{name: "utf16.gpl", data: utf16Text, want: three},
	{name: "old mac.txt", data: strings.ReplaceAll(gimpText, "\n", "\r"), want: three},
	{name: "latin1.gpl", data: "GIMP Palette\n0 0 0 gr\xfcn: 1\n255 0 0\n10 20 30", want: three},
	{name: "aseprite.gpl", data: "GIMP Palette\nChannels: RGBA\n#\n255   0   0 255\tUntitled\n 10  20  30 128\tUntitled\n", want: surface.Palette{red, glass}, alpha: true},
	{name: "psp.pal", data: "JASC-PAL\r\n0100\r\n3\r\n0 0 0\r\n255 0 0\r\n10 20 30\r\n", want: three},
	{name: "aseprite.pal", data: "JASC-PAL\n0100\n2\n255 0 0 255\n10 20 30 128\n", want: surface.Palette{red, glass}, alpha: true},
	{name: "microsoft.pal", data: riffStart + riffData, want: three},
	{name: "chunks.pal", data: riffStart + "note\x03\x00\x00\x00abc\x00" + riffData + "offl", want: three},
	{name: "counted.act", data: act(threeRGB, "\x00\x03\x00\x01"), want: three},
	{name: "whole.ACT", data: act(threeRGB, ""), want: append(slices.Clone(three), slices.Repeat(surface.Palette{black}, 253)...)},
	{name: "starts like a bitmap.act", data: act("BM\x00", "\x00\x01\xff\xff"), want: surface.Palette{{'B', 'M', 0, 255}}},
	{name: "rgb.png", data: chart(1, three...), want: three},
	{name: "rgba.png", data: chart(1, red, glass), want: surface.Palette{red, glass}, alpha: true},
	{name: "enlarged.png", data: chart(32, red, red, glass), want: surface.Palette{red, red, glass}, alpha: true, note: "3 × 1 squares of 32"},
	{name: "sheet.png", data: indexed(2, []byte{1, 1, 0, 1}, red, glass, blue), want: surface.Palette{red, glass, blue}, alpha: true},
	{name: "optimised.png", data: indexed(16, bytes.Repeat([]byte{1, 0}, 8), red, blue), want: surface.Palette{red, blue}, note: "another order"},
}

func TestFilesAsProgramsWriteThem(t *testing.T) {
	for _, c := range goodFiles {
		file, err := decode(c.name, []byte(c.data))
		if err != nil || !slices.Equal(file.Colours, c.want) || file.Alpha != c.alpha || !strings.Contains(file.Note, c.note) || c.note == "" && file.Note != "" {
			t.Errorf("%s: got %v, %v", c.name, file, err)
		}
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.gpl", "", "empty"},
		{"a.gpl", "GIMP Palette\nName: none\n", "no colours"},
		{"a.gpl", "GIMP Palette\n0 0 0\n\n1 256 3\n", `line 4 is "1 256 3"`},
		{"a.gpl", "GIMP Palette\n0 0 0\n1 2\n", "line 3"},
		{"a.gpl", "GIMP Palette\n0,0,0 note: x\n", "line 2"},
		{"a.gpl", "GIMP Palette\n0 0 0\nName: second\n", "line 3"},
		{"a.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 Untitled\n", "4 whole numbers"},
		{"a.gpl", "GIMP Palette\n\x1b[2J\n", `"\x1b[2J"`},
		{"a.gpl", "GIMP Palette\n" + strings.Repeat("0 0 0\n", maxTableBytes/6), "limit of 1.0 MiB"},
		{"a.pal", "JASC-PAL\n0100\n", "ends before"},
		{"a.pal", "JASC-PAL\n0200\n1\n0 0 0\n", "version 0100"},
		{"a.pal", "JASC-PAL\n0100\n0 0 0\n", "number of colours"},
		{"a.pal", "JASC-PAL\n0100\n3\n0 0 0\n1 1 1\n", "states 3 colours, and the file has 2"},
		{"a.pal", "JASC-PAL\n0100\n2\n0 0 0\n1 1 1 1\n", "line 5"},
		{"a.pal", riffStart + riffData[:len(riffData)-1], "ends before"},
		{"a.pal", riffStart + "plth\x00\x00\x00\x00" + riffData, "extended"},
		{"a.pal", act("", ""), "no palette file"},
		{"a.act", act("", "\x00"), "this file has 769"},
		{"a.aco", "\x00\x01", "save the colour table"},
		{"a.png", chart(1, noise(300, 1)...), "not indexed"},
		{"a.png", chart(1, three...)[:50], "damaged"},
	} {
		if _, err := decode(c.name, []byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.data, err, c.want)
		}
	}
}

func TestReadRefusesWhatIsPastItsLimits(t *testing.T) {
	dir := t.TempDir()
	wide, huge := filepath.Join(dir, "wide.png"), filepath.Join(dir, "huge.gpl")
	for _, err := range []error{
		os.WriteFile(wide, []byte(encoded(image.NewGray(image.Rect(0, 0, maxPictureSide+1, 1)))), 0o600),
		os.WriteFile(huge, nil, 0o600), os.Truncate(huge, maxPictureBytes+1),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for path, want := range map[string]string{wide: "limit of 4096 a side", huge: "limit of 64.0 MiB", dir: "a folder"} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWrittenFilesComeBack(t *testing.T) {
	for _, extension := range Extensions() {
		for _, count := range []int{16, 24, 256} {
			colours, other := noise(count, 1), noise(count, 2)
			var data bytes.Buffer
			if err := Write(&data, "a"+extension, "two\nlines", colours); err != nil {
				t.Fatal(err)
			}
			want := slices.Clone(colours)
			for slot := range want {
				if extension != ".png" {
					want[slot].A = other[slot].A
				}
			}
			want[0] = other[0]
			file, err := decode("a"+extension, data.Bytes())
			if got, overErr := file.Over(other); err != nil || overErr != nil || !slices.Equal(got, want) {
				t.Errorf("%d colours as %s: %v, %v, %v", count, extension, err, overErr, got)
			}
		}
	}
}

func TestWrittenBytes(t *testing.T) {
	for name, want := range map[string]string{
		"a.gpl": "GIMP Palette\nName: n\nColumns: 16\n#\n  0   0   0\tSlot 0\n255   0   0\tSlot 1\n 10  20  30\tSlot 2\n",
		"a.PAL": "JASC-PAL\r\n0100\r\n3\r\n0 0 0\r\n255 0 0\r\n10 20 30\r\n",
		"a.act": act(threeRGB, "\x00\x03\x00\x00"),
	} {
		var got strings.Builder
		if err := Write(&got, name, "n", three); err != nil || got.String() != want {
			t.Errorf("%s: got %q, %v", name, got.String(), err)
		}
	}
}

func TestOnlyPaddingMayExceedThePalette(t *testing.T) {
	present := surface.Palette{glass, glass, glass}
	filled := func(c color.NRGBA, count int) surface.Palette { return slices.Repeat(surface.Palette{c}, count) }
	for i, c := range []struct {
		rest surface.Palette
		fits bool
	}{
		{filled(black, 1), true}, {surface.Palette{black, {R: 9}}, true}, {filled(white, 253), true},
		{filled(white, 1), false}, {filled(white, 13), false}, {append(filled(black, 252), red), false},
	} {
		if _, err := (File{Colours: slices.Concat(three, c.rest)}).Over(present); (err == nil) != c.fits {
			t.Errorf("case %d: got %v", i, err)
		}
	}
	if got, _ := (File{Colours: surface.Palette{red, blue}}).Over(present); !slices.Equal(got, surface.Palette{glass, {0, 0, 255, 128}, glass}) {
		t.Errorf("a shorter file gives %v", got)
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range goodFiles {
		f.Add(filepath.Ext(c.name), []byte(c.data))
	}
	present := noise(24, 1)
	f.Fuzz(func(t *testing.T, extension string, data []byte) {
		file, err := decode("a"+extension, data)
		if err != nil {
			return
		}
		if got, err := file.Over(present); err == nil && (len(got) != len(present) || got[0] != present[0]) {
			t.Errorf("the palette became %v", got)
		}
	})
}
