package shred

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/internal/gametest"
	"texsmith/codec/surface"
)

const testPAK = "test.pak"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderOf(pak []byte) *gametest.Folder {
	return gametest.New(Game{}, map[string][]byte{testPAK: pak})
}

func nodeOf(pak []byte) *archive.Node { return archive.Open(testPAK, archive.Bytes(pak), Game{}.Open) }

func single(format surface.Format, width, height int) surface.Desc {
	return surface.Desc{Format: format, Width: width, Height: height, Depth: 1, Mips: 1}
}

func chain(format surface.Format, width, height int) surface.Desc {
	d := single(format, width, height)
	d.Mips = d.FullChain()
	return d
}

func cube(format surface.Format, side int) surface.Desc {
	d := chain(format, side, side)
	d.Kind = surface.Cube
	return d
}

func volume(format surface.Format, side, depth int) surface.Desc {
	d := single(format, side, side)
	d.Kind, d.Depth = surface.Volume, depth
	return d
}

// generated describes a texture called "a", by default streamed with a prefetch copy.
func generated(d surface.Desc, sections ...string) shredgen.Texture {
	return shredgen.Texture{Name: "a", Surface: shredgen.Noise(d, 7), Sections: sections}
}

func linear(d surface.Desc) shredgen.Texture {
	t := generated(d, shredgen.Local)
	t.Linear = true
	return t
}

// withHeader returns a folder in which each of the texture's THPs has these bytes at an offset.
func withHeader(t shredgen.Texture, offset int, value ...byte) *gametest.Folder {
	entries := shredgen.Entries(t)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name, ".thp") {
			copy(entry.Data[offset:], value)
		}
	}
	return folderOf(shredgen.Archive(entries))
}

// withWord returns a PAK with one u32 changed in an entry's row of the table.
func withWord(pak []byte, index, offset int, change func(uint32) uint32) []byte {
	pak = bytes.Clone(pak)
	word := pak[16+32*index+offset:]
	bigEndian.PutUint32(word, change(bigEndian.Uint32(word)))
	return pak
}

func to(value uint32) func(uint32) uint32 { return func(uint32) uint32 { return value } }

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("got %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want %q", want)
	}
	wantText(t, err.Error(), want)
}

// wantFinding demands one finding of that severity with the text, or none at all for no text.
func wantFinding(t *testing.T, findings []game.Finding, severity game.Severity, text string) {
	t.Helper()
	matches := func(f game.Finding) bool { return f.Severity == severity && strings.Contains(f.String(), text) }
	if text == "" && len(findings) > 0 || text != "" && !slices.ContainsFunc(findings, matches) {
		t.Errorf("got %v, want %s: %q", findings, severity, text)
	}
}
