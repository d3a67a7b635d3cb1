package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/picture"
	"texsmith/internal/testkit"
)

// folderCost is what one program took for a game's folder of PNGs: seconds of CPU time, and the files' bytes.
type folderCost struct{ export, untouched, onePainted, bytes float64 }

// add exports a game, imports that as it is and with one file painted, and restores the game.
func (c *folderCost) add(b *testing.B, program, game string) {
	cache, dir := b.TempDir(), b.TempDir()
	defer os.RemoveAll(dir)
	run := func(want string, args ...string) (string, float64) {
		cmd := exec.CommandContext(b.Context(), program, args...)
		cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
		out, err := cmd.CombinedOutput()
		require.NoError(b, err, "%s", out)
		require.Contains(b, string(out), want)
		return string(out), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	spend := func(total *float64, want string, args ...string) {
		_, seconds := run(want, args...)
		*total += seconds
	}
	run("", "list", game) // for the index
	spend(&c.export, "Exported", "export", game, "--all", "-o", dir)
	spend(&c.untouched, "0 changed", "import", game, dir)

	var flat string
	require.NoError(b, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			c.bytes += float64(info.Size())
			if flat == "" && isPlainSquare(path) {
				flat = path
			}
		}
		return err
	}))
	testkit.WriteFile(b, flat, testkit.ReadFile(b, testkit.Project("resources", "icon.png")))
	spend(&c.onePainted, "1 changed", "import", game, dir, "--size", "keep")
	run("", "restore", game)
}

// isPlainSquare reports whether a PNG is of 256 × 256, and no sprite sheet.
func isPlainSquare(path string) bool {
	s, err := picture.Read(path)
	return err == nil && s.Width == 256 && s.Height == 256 && !s.Format.Indexed()
}

// BenchmarkFolder takes turns with the build that TEXSMITH_BENCH_OTHER names, on the game in TEXSMITH_BENCH_GAME, which it writes to.
func BenchmarkFolder(b *testing.B) {
	game, other := os.Getenv("TEXSMITH_BENCH_GAME"), os.Getenv("TEXSMITH_BENCH_OTHER")
	if game == "" || other == "" {
		b.Skip("set TEXSMITH_BENCH_GAME to a spare copy of a game, and TEXSMITH_BENCH_OTHER to another texsmith")
	}
	var ours, theirs folderCost
	for b.Loop() {
		ours.add(b, "texsmith", game)
		theirs.add(b, other, game)
	}
	report := func(name string, our, their float64) {
		b.ReportMetric(our/float64(b.N), name+"-CPU-s")
		b.ReportMetric(their/our, name+"-×")
	}
	b.ReportMetric(0, "ns/op")
	report("export", ours.export, theirs.export)
	report("untouched", ours.untouched, theirs.untouched)
	report("one-painted", ours.onePainted, theirs.onePainted)
	b.ReportMetric(ours.bytes/theirs.bytes, "size-×")
}
