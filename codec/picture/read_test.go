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
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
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
		"GIMP files":               []byte("gimp xcf v011"),
		"12-bit JPEG":              []byte("\xFF\xD8\xFF\xC1\x00\x03\x0C"),
		"embedded JPEG or PNG":     slices.Concat(bmp[:30], []byte{5}, bmp[31:]),
		"the PNG is cut short":     good[:len(good)-15],
		"past the limit":           claiming("\x00\x02\x00\x00"),
		"cannot hold 16384×16384":  claiming("\x00\x00\x40\x00"),
		"the BMP is cut short: 21": bmp,
		"arithmetic-coded JPEG":    []byte("\xFF\xD8\xFF\xC9\x00\x02"),
	} {
		_, err := picture.Decode(data)
		wantError(t, err, want)
		wantError(t, err, "save it")
	}
}

// samples returns a small file of each type that has a magic number.
func samples(t testing.TB) map[string][]byte {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, top(ramp()), nil); err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{
		"JPEG": photo.Bytes(), "WebP": animatedWebP(4, 2, 0), "PSD": rampPSD().bytes(),
		"HDR": hdrOf("-Y 1 +X 8", "\x02\x02\x00\x08\x88a\x88b\x88c\x88\x80"),
	}
	for _, kind := range []string{"PNG", "BMP", "TIFF", "DDS"} {
		files[kind] = write(t, "."+kind, noise(flat(surface.RGBA, 3, 2, 1)), picture.Selection{})
	}
	return files
}

func TestDamagedFilesAreNamedWithACure(t *testing.T) {
	for kind, good := range samples(t) {
		random, refused := rand.New(rand.NewPCG(1, 2)), 0
		for range 300 {
			data := slices.Clone(good)
			if at := 12 + random.IntN(len(data)-12); random.IntN(2) == 0 {
				data = data[:at]
			} else {
				data[at] ^= 1 << random.IntN(8)
			}
			if _, err := picture.Decode(data); err != nil {
				refused++
				wantError(t, err, kind)
				wantError(t, err, " save ")
			}
		}
		if refused == 0 {
			t.Errorf("no %s was refused", kind)
		}
	}
}

func TestMeasureAgreesWithReadSource(t *testing.T) {
	path := filepath.Join(t.TempDir(), "picture")
	for kind, data := range samples(t) {
		testkit.WriteFile(t, path, data)
		source := must(picture.ReadSource(path))
		if got := picture.Measure(path); got.Dimensions() != source.Dimensions() || source.Name != "picture" {
			t.Errorf("%s: measured %s, and read %q as %s", kind, got, source.Name, source.Desc)
		}
	}
}

// tinyWebP is one lossless pixel.
const tinyWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	for _, path := range must(filepath.Glob(testkit.Project("cmd", "texsmith", "testdata", "cases", "*", "in*"))) {
		f.Add(testkit.ReadFile(f, path))
	}
	f.Add(write(f, ".tga", noise(flat(surface.RGBA, 3, 2, 1)), picture.Selection{}))
	f.Add(animatedPNG(f))
	f.Add(afterSOI(f, "\xFF\xFF"+quarterTurn))
	f.Add(write(f, ".png", noise(flat(surface.P4, 3, 2, 1)), picture.Selection{}))
	f.Add([]byte(tinyWebP))
	f.Fuzz(checkDecodes)
}

func checkDecodes(t *testing.T, data []byte) {
	// A few bytes can be a sound file of a gigabyte, which would only slow the search.
	path := filepath.Join(t.TempDir(), "picture")
	testkit.WriteFile(t, path, data)
	if picture.Measure(path).Pixels() > 1<<20 {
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
