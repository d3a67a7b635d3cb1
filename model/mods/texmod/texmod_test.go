package texmod

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"texsmith/codec/surface"
)

// version1 is a manifest as the first release writes it. Every later release must read it.
const version1 = `{
  "version": 1, "name": "Bricks", "author": "Zoë", "description": "Red ones", "game": "shred",
  "textures": [{
    "id": "wall", "name": "wall", "kind": "2d", "format": "bc1", "width": 4, "height": 4, "depth": 1, "mips": 1,
    "file": "textures/wall.bin",
    "sha256": "ef797c8118f02dfb649607dd5d3f8c7623048c9c063d532cc95c5ed7a898a64f",
    "original_sha256": "af5570f5a1810b7af78caf4bc70a660f0df51e42baf91d4de5b2328de0e83dfc"
  }]
}`

func zipOf(t testing.TB, namesAndContents ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(namesAndContents); i += 2 {
		member, err := archive.Create(namesAndContents[i])
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(member, namesAndContents[i+1])
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func withManifest(t testing.TB, manifest string) []byte {
	return zipOf(t, manifestName, manifest, "textures/wall.bin", "12345678")
}

// readAll returns the mod and its last texture.
func readAll(file []byte) (mod *Reader, s *surface.Surface, err error) {
	if mod, err = Open(bytes.NewReader(file), int64(len(file)), "fallback"); err != nil {
		return nil, nil, err
	}
	for _, texture := range mod.Textures {
		if s, err = mod.Surface(texture); err != nil {
			return nil, nil, err
		}
	}
	return mod, s, nil
}

func TestVersion1ReadsAsEditorsSaveIt(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(version1)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{
		"plain":              withManifest(t, version1),
		"BOM and CRLF":       withManifest(t, "\ufeff"+strings.ReplaceAll(version1, "\n", "\r\n")),
		"UTF-16":             withManifest(t, wide),
		"zipped as a folder": zipOf(t, "Bricks/", "", "Bricks/Manifest.JSON", version1, `Bricks\textures\wall.bin`, "12345678"),
	} {
		mod, s, err := readAll(file)
		if err != nil || mod.Name != "Bricks" || mod.Author != "Zoë" || s.String() != "4×4 bc1, 1 mip" || string(s.Data) != "12345678" {
			t.Errorf("%s: got %+v, %v, %v", name, mod, s, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	changed := func(old, replacement string) []byte {
		return withManifest(t, strings.Replace(version1, old, replacement, 1))
	}
	for want, file := range map[string][]byte{
		"not a mod, or is damaged":              []byte("text"),
		"there is none":                         zipOf(t, "a", "b"),
		"twice":                                 zipOf(t, manifestName, version1, manifestName, version1),
		"version 4":                             changed(`"version": 1`, `"version": 4`),
		"line 2: version cannot be this string": changed(`"version": 1`, `"version": "1"`),
		"line 2: this is not valid JSON":        changed(`"version": 1`, `"version" 1`),
		"one line":                              changed("Bricks", `a\u001b[2J`),
		"not UTF-8":                             changed("ë", "\xeb"),
		"has no":                                changed("textures/wall.bin", "../../etc/passwd"),
		"takes 16 bytes":                        changed("bc1", "bc3"),
		"past the limit":                        changed(`"width": 4`, `"width": 4000000`),
		"more than the limit of 100000":         changed(`"textures": [`, `"textures": [`+strings.Repeat("{},", maxTextures)+`{}], "textures": [`),
		"past the limit of 1.0 MiB":             changed("Red ones", strings.Repeat("x", maxText+1)),
		"past the limit of 64.0 KiB":            changed("textures/wall.bin", strings.Repeat("x", maxLabel+1)),
		"hash":                                  changed("ef797", "00000"),
	} {
		if _, _, err := readAll(file); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWriterGivesVersion1(t *testing.T) {
	want, s, err := readAll(withManifest(t, version1))
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	w := NewWriter(&file, Manifest{Name: "Bricks", Author: "Zoë", Description: "Red ones", Game: "shred"})
	if err := w.Add(Texture{ID: "wall", Name: "wall"}, "wall", s, &surface.Surface{Desc: s.Desc, Data: make([]byte, 8)}); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if got, _, err := readAll(file.Bytes()); err != nil || fmt.Sprintf("%#v", got.Manifest) != fmt.Sprintf("%#v", want.Manifest) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func FuzzMod(f *testing.F) {
	f.Add(withManifest(f, version1))
	f.Add([]byte(version1))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, withManifest(t, string(data))} {
			if _, s, err := readAll(file); err == nil && (s.Validate() != nil || len(s.Data) != s.Bytes()) {
				t.Fatalf("accepted %v with %d bytes", s, len(s.Data))
			}
		}
	})
}
