package picture_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func flat(format surface.Format, width, height, mips int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: mips}
}

func table(format surface.Format, side int) surface.Desc {
	return surface.Desc{Kind: surface.Volume, Format: format, Width: side, Height: side, Depth: side, Mips: 1}
}

// noise is a texture of random bytes, with two palettes that have few colours if it is indexed.
func noise(d surface.Desc) *surface.Surface {
	s := must(surface.New(d))
	must(rand.NewChaCha8([32]byte{}).Read(s.Data))
	if d.Format.Indexed() {
		s.Palettes = []surface.Palette{make(surface.Palette, 12), make(surface.Palette, 12)}
		for slot := range 12 {
			s.Palettes[0][slot].R, s.Palettes[0][slot].A = byte(slot/2), 255
			s.Palettes[1][slot].G, s.Palettes[1][slot].A = byte(9+slot/3), 255
		}
		for i := range s.Data {
			s.Data[i] %= 16
		}
	}
	return s
}

func top(s *surface.Surface) *image.NRGBA {
	return must(pixel.Decode(s, surface.Plane{}, pixel.Look{}))
}

func write(t testing.TB, extension string, s *surface.Surface, sel picture.Selection) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := picture.Write(&file, extension, s, sel); err != nil {
		t.Fatalf("%s as %s: %v", s.Desc, extension, err)
	}
	return file.Bytes()
}

func decode(t *testing.T, data []byte) *surface.Surface {
	t.Helper()
	s, err := picture.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func readSource(t *testing.T, data []byte) pixel.Source {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	testkit.WriteFile(t, path, data)
	source, err := picture.ReadSource(path)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// decodeNoted wants a note with that text or, given none, no note.
func decodeNoted(t *testing.T, data []byte, note string) *surface.Surface {
	t.Helper()
	source := readSource(t, data)
	if !strings.Contains(source.Note, note) || note == "" && source.Note != "" {
		t.Errorf("got the note %q, want %q", source.Note, note)
	}
	return source.Surface
}

// replace imports a file over a texture.
func replace(t *testing.T, previous *surface.Surface, file []byte, part pixel.Part) *pixel.Result {
	t.Helper()
	source, _, err := pixel.Arrange(t.Context(), []pixel.Source{{Name: "file", Surface: decode(t, file)}}, previous.Desc, part)
	if err != nil {
		t.Fatal(err)
	}
	result, err := pixel.Build(t.Context(), pixel.Job{Source: source, Previous: previous, Target: previous.Desc, Part: part})
	if err != nil {
		t.Fatalf("%s: %v", previous.Desc, err)
	}
	return result
}

func wantPixels(t *testing.T, got, want []byte, tolerance int) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("got %d bytes, want %d", len(got), len(want))
	}
	for i := range want {
		if d := int(got[i]) - int(want[i]); max(d, -d) > tolerance {
			t.Fatalf("pixel %d is %v, want %v", i/4, got[i&^3:][:4], want[i&^3:][:4])
		}
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}
