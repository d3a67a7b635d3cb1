package ledger

import (
	"bytes"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/surface"
)

// version1 is a ledger as the first release writes it. Every later release must read it whole.
var version1 = strings.ReplaceAll(`{"version":1,
"files":{"a.dat":{"original_sha256":"HASH","written_sha256":"HASH","size":5,"modified_ns":7,"places":{"0/1":{"key":"9f","edited":true}}},
"b.bin":{"written_sha256":"HASH","size":1,"modified_ns":2,"table":true,"outdated":true}},
"mods":[{"name":"A","author":"x","description":"y"}],
"layers":{"wall":[{"desc":{"kind":"2d","format":"bc1","width":4,"height":4,"depth":1,"mips":1},"sha256":"HASH"},
{"mod":"A","desc":{"kind":"cube","format":"argb","width":8,"height":8,"depth":1,"mips":2},"sha256":"HASH","original_sha256":"HASH"}]}}`, "HASH", strings.Repeat("ab", 32))

func TestVersion1ReadsWhole(t *testing.T) {
	l, err := parse([]byte(version1))
	require.NoError(t, err)
	hash := strings.Repeat("ab", 32)
	cube := surface.Desc{Kind: surface.Cube, Format: surface.ARGB, Width: 8, Height: 8, Depth: 1, Mips: 2}
	require.Equal(t, &Ledger{
		Version: version,
		Files: map[string]*File{
			"a.dat": {Original: hash, Written: hash, Size: 5, Modified: 7, Places: map[string]Place{"0/1": {Key: "9f", Edited: true}}},
			"b.bin": {Written: hash, Size: 1, Modified: 2, Table: true},
		},
		Mods: []Mod{{Name: "A", Author: "x", Description: "y"}},
		Stacks: []Stack{{Ref{ID: "wall", Original: hash, Desc: cube}, []Layer{
			{Picture: Picture{Desc: surface.Desc{Format: surface.BC1, Width: 4, Height: 4, Depth: 1, Mips: 1}, Hash: hash}},
			{Mod: "A", Picture: Picture{Desc: cube, Hash: hash, From: "A"}, Original: hash},
		}}},
	}, l)

	var written bytes.Buffer
	require.NoError(t, l.Write(&written))
	again, err := parse(written.Bytes())
	require.NoError(t, err)
	require.Equal(t, l, again)
}

func TestASaveStandsUntilItIsUndone(t *testing.T) {
	entry := Entry{Number: 2, Turns: []int{3, 3, 5}}
	for number, want := range []bool{false, false, true, true, true, true, false} {
		require.Equal(t, want, entry.StoodAt(number), "after save %d", number)
	}
	require.True(t, entry.Undone())
}

func FuzzSave(f *testing.F) {
	f.Add([]byte(`{"changes":[{"texture":{"id":"wall"},"after":{"sha256":"../x"}}],"after":{"stacks":[{"layers":[]}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if save, err := parseSave(data); err == nil {
			requireInPictures(t, save.Reversed().Pictures())
		}
	})
}

func requireInPictures(t *testing.T, hashes map[string]bool) {
	for hash := range hashes {
		require.Equal(t, Pictures, path.Dir(Picture{Hash: hash}.Name()))
	}
}

func FuzzLedger(f *testing.F) {
	f.Add([]byte(version1))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := parse(data)
		if err != nil {
			return
		}
		l.Forget("A")
		requireInPictures(t, PicturesIn(l.Stacks))
	})
}
