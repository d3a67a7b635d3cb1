package picture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

func pngOf(t testing.TB, img image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func chunk(body string) []byte {
	length := binary.BigEndian.AppendUint32(nil, uint32(len(body)-4))
	return binary.BigEndian.AppendUint32(append(length, body...), crc32.ChecksumIEEE([]byte(body)))
}

const afterPNGHeader = 33

func TestPNGValuesAreTakenAsStored(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	tagged := func(img image.Image, body string) []byte {
		return slices.Insert(pngOf(t, img), afterPNGHeader, chunk(body)...)
	}
	for name, c := range map[string]struct {
		file []byte
		want []byte
	}{
		"16 bits":      {pngOf(t, &image.NRGBA64{Pix: []byte{10, 10, 20, 20, 0, 255, 0, 0}, Stride: 8, Rect: one}), []byte{10, 20, 1, 0}},
		"palette":      {pngOf(t, image.NewPaletted(one, color.Palette{color.NRGBA{R: 1, G: 2, B: 3}})), []byte{1, 2, 3, 0}},
		"solid slot 0": {pngOf(t, image.NewPaletted(one, color.Palette{color.White})), []byte{255, 255, 255, 255}},
		"tRNS":         {tagged(&image.Gray{Pix: []byte{77}, Stride: 1, Rect: one}, "tRNS\x00\x4D"), []byte{77, 77, 77, 0}},
		"gamma":        {tagged(&image.Gray{Pix: []byte{77}, Stride: 1, Rect: one}, "gAMA\x00\x01\x86\xA0"), []byte{77, 77, 77, 255}},
	} {
		t.Run(name, func(t *testing.T) { wantPixels(t, top(decode(t, c.file)).Pix, c.want, 0) })
	}
}

func TestReadGoesByContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "テクスチャ é.JPG")
	for _, extension := range []string{".PNG", ".Tga", "bmp", ".tiff", ".dds"} {
		if err := os.WriteFile(path, write(t, extension, ramp(), picture.Selection{}), 0o600); err != nil {
			t.Fatal(err)
		}
		if s, err := picture.Read(path); err != nil || !s.Equal(ramp()) {
			t.Errorf("%s: error %v", extension, err)
		}
	}
	if _, err := picture.Read(path + "x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	_, err := picture.Read(filepath.Dir(path))
	wantError(t, err, "a folder")
}

func TestDecodeRefusals(t *testing.T) {
	good := pngOf(t, top(ramp()))
	claiming := func(size string) []byte {
		return slices.Concat(good[:8], chunk("IHDR"+size+size+"\x08\x06\x00\x00\x00"), good[afterPNGHeader:])
	}
	bmp := write(t, ".bmp", ramp(), picture.Selection{})
	copy(bmp[18:], "\x00\x40\x00\x00\x00\x40\x00\x00")
	for want, data := range map[string][]byte{
		"empty":                    nil,
		"not a PNG, TGA":           []byte("hello"),
		"Photoshop files":          []byte("8BPS\x00\x01"),
		"the PNG is cut short":     good[:len(good)-15],
		"past the limit":           claiming("\x00\x02\x00\x00"),
		"cannot hold 16384×16384":  claiming("\x00\x00\x40\x00"),
		"the BMP is cut short: 21": bmp,
		"arithmetic-coded JPEG":    []byte("\xFF\xD8\xFF\xC9\x00\x02"),
	} {
		_, err := picture.Decode(data)
		wantError(t, err, want)
	}
}

// tinyWebP is one lossless pixel.
const tinyWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

func FuzzDecode(f *testing.F) {
	for _, extension := range []string{".png", ".tga", ".bmp", ".tif", ".dds"} {
		f.Add(write(f, extension, noise(flat(surface.RGBA, 3, 2, 1)), picture.Selection{}))
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, top(ramp()), nil); err != nil {
		f.Fatal(err)
	}
	f.Add(photo.Bytes())
	f.Add(write(f, ".png", noise(flat(surface.P4, 3, 2, 1)), picture.Selection{}))
	f.Add([]byte(tinyWebP))
	f.Fuzz(checkDecodes)
}

func checkDecodes(t *testing.T, data []byte) {
	// A few bytes can be a sound file of a gigabyte, which would only slow the search.
	if config, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && config.Width*config.Height > 1<<20 {
		return
	}
	s, err := picture.Decode(data)
	if err != nil {
		return
	}
	if _, err := surface.Wrap(s.Desc, s.Data); err != nil {
		t.Fatal(err)
	}
	if _, err := pixel.Thumbnail(s, 4, pixel.Look{}); err != nil {
		t.Fatal(err)
	}
}
