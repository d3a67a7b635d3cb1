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
	require.NotEmpty(b, flat, "%s has exported no picture of 256 × 256", program)
	testkit.WriteFile(b, flat, testkit.ReadFile(b, testkit.Project("resources", "icon.png")))
	spend(&c.onePainted, "1 changed", "import", game, dir, "--size", "keep")
	forgetSaves(b, program, game)
}

// isPlainSquare reports whether a PNG is of 256 × 256, and no sprite sheet.
func isPlainSquare(path string) bool {
	s, err := picture.Read(path)
	return err == nil && s.Width == 256 && s.Height == 256 && !s.Format.Indexed()
}

// BenchmarkFolder writes to the game in TEXSMITH_BENCH_GAME. It takes turns with any build that TEXSMITH_BENCH_OTHER names.
func BenchmarkFolder(b *testing.B) {
	game, other := os.Getenv("TEXSMITH_BENCH_GAME"), os.Getenv("TEXSMITH_BENCH_OTHER")
	if game == "" {
		b.Skip("set TEXSMITH_BENCH_GAME to a spare copy of a game")
	}
	var ours, theirs folderCost
	for b.Loop() {
		ours.add(b, "texsmith", game)
		if other != "" {
			theirs.add(b, other, game)
		}
	}
	report := func(name, unit string, our, ratio float64) {
		b.ReportMetric(our/float64(b.N), name+"-"+unit)
		if other != "" {
			b.ReportMetric(ratio, name+"-×")
		}
	}
	b.ReportMetric(0, "ns/op")
	report("export", "CPU-s", ours.export, theirs.export/ours.export)
	report("untouched", "CPU-s", ours.untouched, theirs.untouched/ours.untouched)
	report("one-painted", "CPU-s", ours.onePainted, theirs.onePainted/ours.onePainted)
	report("size", "MB", ours.bytes/1e6, ours.bytes/theirs.bytes)
}
