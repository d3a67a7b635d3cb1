package model

import (
	"encoding/binary"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game"
	"texsmith/codec/game/synth/reborngen"
	"texsmith/internal/testkit"
	"texsmith/model/store/ledger"
)

// eachRecord visits the size field of every record of a file, found without the table's own reader.
func eachRecord(data []byte, file string, visit func(size []byte)) {
	for _, at := range regexp.MustCompile("(?i)"+regexp.QuoteMeta(file)+"\x00").FindAllIndex(data, -1) {
		visit(data[at[1]:][:4])
	}
}

func wantRightTable(t *testing.T, w *Workspace) {
	t.Helper()
	if w.Source.Game.Key() != "reborn" {
		return
	}
	root, listed, checked := os.DirFS(w.Source.Root), testkit.ReadFile(t, pathIn(w, table)), 0
	for _, pattern := range []string{"*/*.*", "*/*/*.*"} {
		for _, name := range must(fs.Glob(root, pattern)) {
			eachRecord(listed, name, func(size []byte) {
				require.EqualValues(t, must(fs.Stat(root, name)).Size(), binary.LittleEndian.Uint32(size), name)
				checked++
			})
		}
	}
	require.Greater(t, checked, 10)
}

// swap replaces a file as another tool would, which also patches its record.
func swap(t *testing.T, w *Workspace, file string, data []byte) {
	t.Helper()
	testkit.WriteFile(t, pathIn(w, file), data)
	if listed, err := os.ReadFile(pathIn(w, table)); err == nil {
		eachRecord(listed, file, func(size []byte) { binary.LittleEndian.PutUint32(size, uint32(len(data))) })
		testkit.WriteFile(t, pathIn(w, table), listed)
	}
	check(t, w.Scan(t.Context()))
}

// copyStock puts the sample's version of a file back.
func copyStock(t *testing.T, w *Workspace, sample, file string) {
	t.Helper()
	testkit.WriteFile(t, pathIn(w, file), testkit.ReadFile(t, pathIn(open(t, testkit.Sample(sample)), file)))
	check(t, w.Scan(t.Context()))
}

func otherModes() []byte {
	return reborngen.Dat(reborngen.Texture{Name: "modes", Width: 32, Height: 32, Format: reborngen.BC7}.BTX())
}

func TestTableKeepsAnotherToolsChange(t *testing.T) {
	w, want := openSample(t, "reborn"), openSample(t, "reborn")
	swap(t, want, "Gallery/modes.dat", otherModes())
	paintAndSave(t, w, "gallery_01", 1)
	swap(t, w, "Gallery/modes.dat", otherModes())
	for _, write := range []func(){
		func() { paintAndSave(t, w, "map", 1) }, func() { restore(t, w, "map") }, func() { paintAndSave(t, w, "window", 1) },
		func() { must(w.RestoreAll(t.Context())) },
	} {
		write()
		wantRightTable(t, w)
	}
	wantSameGame(t, w.Source.Opened, want.Source.Opened)
}

func TestAStockTableIsCorrectedAndKept(t *testing.T) {
	w := openSample(t, "reborn")
	resize(t, w, "gallery_01", 1)
	save(t, w)
	check(t, w.DropBackups(t.Context()))
	copyStock(t, w, "reborn", table)
	for scope, damaged := range map[string]int{".": 1, "Gallery": 1, "Gallery/gallery_01.dat": 1, "menu": 0} {
		require.Equal(t, damaged, must(open(t, pathIn(w, scope)).Verify(t.Context())).Count(game.Damage), scope)
	}
	paint(t, w, "map", 1)
	require.Contains(t, strings.Join(save(t, w).Warnings, ""), "It is now right")
	wantRightTable(t, w)
	must(w.RestoreAll(t.Context()))
	wantRightTable(t, w)
	require.Equal(t, testkit.ReadFile(t, testkit.Sample("reborn", "Data", table)), testkit.ReadFile(t, pathIn(w, ledger.Originals+"/"+table)))
}
