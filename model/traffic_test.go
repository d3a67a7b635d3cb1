package model

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
	"texsmith/model/internal/disk"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// traffic returns how many times its size the process reads and writes during do. No other test may run meanwhile.
func traffic(t *testing.T, size int, do func()) (reads, writes float64) {
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux's count of bytes")
	}
	count := func() (read, written int) {
		data, err := os.ReadFile("/proc/self/io")
		if err != nil {
			t.Skip(err)
		}
		must(fmt.Sscanf(string(data), "rchar: %d\nwchar: %d", &read, &written))
		return read, written
	}
	read, written := count()
	do()
	readAfter, writtenAfter := count()
	return float64(readAfter-read) / float64(size), float64(writtenAfter-written) / float64(size)
}

func TestASaveReadsAFileAtMostThreeTimesAndWritesItOnce(t *testing.T) {
	small, large := shredgen.Noise(bc1(16, 1), 1), shredgen.Noise(surface.FlatDesc(surface.B8, 2048, 2048), 2)
	icon := testkit.ReadFile(t, testkit.Project("resources", "icon.png"))
	zip := zipgen.Zip{Members: []zipgen.Member{{Name: "a.bin", Data: large.Data}, {Name: "wall", Data: icon}, {Name: "b.bin", Data: large.Data}}}
	for name, data := range map[string][]byte{
		"a.pak": shredgen.PAK(shredgen.Texture{Name: "a", Surface: large}, shredgen.Texture{Name: "wall", Surface: small}, shredgen.Texture{Name: "b", Surface: large}),
		"a.zip": zip.Bytes(),
	} {
		dir := t.TempDir()
		testkit.WriteFile(t, filepath.Join(dir, name), data)
		w := open(t, dir)
		for seed, most := range []float64{2, 3} {
			paint(t, w, "wall", seed)
			reads, writes := traffic(t, len(data), func() { save(t, w) })
			require.InDelta(t, most, reads, 0.2, name)
			require.InDelta(t, 1, writes, 0.2, name)
		}
		reads, _ := traffic(t, len(data), func() { require.Empty(t, must(w.Verify(t.Context())).Findings) })
		require.InDelta(t, 2, reads, 0.2, "the file and its backup")
		_, writes := traffic(t, len(data), func() { must(w.RestoreAll(t.Context())) })
		require.Less(t, writes, 0.1)
		require.Equal(t, data, testkit.ReadFile(t, filepath.Join(dir, name)))
	}
}

func TestARestoredFileHasThePresentPermissionsAndANewTime(t *testing.T) {
	w := open(t, shredGame(t, map[string][]byte{"a.pak": pakOf("wall")}))
	path := pathIn(w, "a.pak")
	paintAndSave(t, w, "wall", 1)
	check(t, os.Chmod(path, 0o444))
	edited := must(os.Stat(path))
	must(w.RestoreAll(t.Context()))
	restored := must(os.Stat(path))
	require.Equal(t, fs.FileMode(0o444), restored.Mode())
	require.False(t, restored.ModTime().Before(edited.ModTime()))
}

func TestReapplyWithNothingToDoOnlyChecksTheFiles(t *testing.T) {
	mod, _ := author(t, "shred", "m", 1, ramp)
	w := must(Open(t.Context(), testkit.CopySample(t, "shred"), Options{}))
	defer w.Close()
	w.Source.FS = sizeAndTimeOnly{disk.Folder(w.Source.Root)}
	check(t, w.Scan(t.Context()))
	install(t, w, mod)
	w.store.Hook = func(operation string) error {
		require.False(t, strings.Contains(operation, ".pak") && strings.HasPrefix(operation, "write"), operation)
		return nil
	}
	require.Empty(t, must(w.ReapplyMods(t.Context())).Files)

	w.store.Hook = nil
	info := must(os.Stat(pathIn(w, park)))
	updated := testkit.ReadFile(t, pathIn(w, park))
	updated[len(updated)/2] ^= 1
	testkit.WriteFile(t, pathIn(w, park), updated)
	check(t, os.Chtimes(pathIn(w, park), info.ModTime(), info.ModTime()))
	_, err := w.ReapplyMods(t.Context())
	require.ErrorIs(t, err, store.ErrChanged)
	require.Equal(t, ledger.Replaced, w.Catalog().Ledger().Standings[park])
}
