package reborn

import (
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	gen "texsmith/codec/game/synth/reborngen"
)

func tableWith(size int) []byte {
	return gen.FileTable(gen.Listed{Path: "Menu/A.bin", Size: size}, gen.Listed{Path: "absent.dat"}, gen.Listed{Path: "menu/a.BIN", Size: size})
}

func TestResized(t *testing.T) {
	f := folderOf("filetable.BIN", tableWith(3))
	got, err := Game{}.Resized(f.Files, map[string]int64{"MENU/a.bin": 70000, "unlisted.dat": 5})
	require.NoError(t, err)
	require.Equal(t, map[string][]byte{"filetable.BIN": tableWith(70000)}, got)

	for _, files := range []game.Files{f.Files, folderOf("loose.btx", nil).Files} {
		got, err = Game{}.Resized(files, map[string]int64{"menu/a.bin": 3})
		require.NoError(t, err)
		require.Empty(t, got)
	}
	_, err = Game{}.Resized(f.Files, map[string]int64{"menu/a.bin": 1 << 32})
	require.ErrorContains(t, err, "past the 4 GiB")
	_, err = Game{}.Resized(folderOf("FileTable.bin", tableWith(3)[:100]).Files, map[string]int64{"menu/a.bin": 4})
	require.EqualError(t, err, "FileTable.bin: record 1, at offset 96, is cut short")
}

func TestAuditOfFileTable(t *testing.T) {
	audit := func(table []byte) []game.Finding {
		return folderOf("FileTable.bin", table).With("menu/a.bin", []byte("abc")).Audit(t)
	}
	require.Empty(t, audit(tableWith(3)))
	requireFinding(t, audit(gen.FileTable(gen.Listed{Path: "menu/a.bin", Size: 4})), game.Damage, `"menu/a.bin" is listed with 4 bytes, and has 3`)
	requireFinding(t, audit(gen.FileTable(gen.Listed{Path: "b.dat", Size: 4})), game.Damage, "is missing")
	requireFinding(t, audit(gen.FileTable(gen.Listed{Path: "../b.dat", Size: 4})), game.Unexpected, "inside its own folder")
	requireFinding(t, audit(with(tableWith(3), 0, 0)), game.Damage, "it starts with 0x1e00")
}

func TestRootAndClaims(t *testing.T) {
	require.True(t, Game{}.IsRoot("anything", []string{"a.dat", "FILETABLE.BIN"}))
	require.False(t, Game{}.IsRoot("Data", []string{"a.dat"}))
	for _, c := range []struct {
		file, head       string
		size             int64
		inGame, anywhere bool
	}{
		{"FileTable.bin", "", 700, true, false},
		{"model.gmo", "OMG", 256 << 20, true, false},
		{"model.gmo", "OMG", 256<<20 + 1, false, false},
		{"movie/a.MP4", "", 100, false, false},
		{"download.zip", "PK\x03\x04", 100, true, false},
		{"a.DAT", "", 1 << 30, true, true},
		{"a.Tex", "", 100, true, true},
		{"renamed.png", "btx\x00", 1 << 30, true, true},
		{"0001", "pakd", 100, true, true},
	} {
		require.Equal(t, c.inGame, Game{}.Claims(c.file, c.size, []byte(c.head), true), c.file)
		require.Equal(t, c.anywhere, Game{}.Claims(c.file, c.size, []byte(c.head), false), c.file)
	}
}
