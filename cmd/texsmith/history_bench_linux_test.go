package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"texsmith/internal/filetype"
	"texsmith/internal/testkit"
	"texsmith/model"
)

// BenchmarkHistory times saves of one texture and of 1,000 in the game in TEXSMITH_BENCH_GAME, and taking them back.
// It takes turns with any build that TEXSMITH_BENCH_OTHER names, for the commands that that has.
func BenchmarkHistory(b *testing.B) {
	game, other := os.Getenv("TEXSMITH_BENCH_GAME"), os.Getenv("TEXSMITH_BENCH_OTHER")
	if game == "" {
		b.Skip("set TEXSMITH_BENCH_GAME to a spare copy of a game")
	}
	const filter, most = "kind:2d size:<=256 size:>=64 -is:readonly -format:p8 -format:p4", 1000
	cache, work := b.TempDir(), b.TempDir()
	listed, _ := execute(b, cache, "list", game, "--filter", filter, "--json")
	var textures []textureJSON
	require.NoError(b, json.Unmarshal([]byte(listed), &textures))
	execute(b, cache, "export", game, "--all", "-o", work, "--filter", filter)
	files := 0
	require.NoError(b, filepath.WalkDir(work, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && filetype.ByName(entry.Name()) != "" {
			if files++; files > most {
				return os.Remove(path)
			}
		}
		return err
	}))
	mod := filepath.Join(b.TempDir(), "m.texmod")
	steps := []struct {
		name   string
		ofBoth bool
		args   []string
	}{
		{"", true, []string{"list", game}},
		{"save-1", true, []string{"adjust", game, textures[0].ID, "--flip", "v"}}, {"undo-1", false, []string{"undo", game}},
		{"import-1000", true, []string{"import", game, work, "--flip", "h"}}, {"list", true, []string{"list", game}},
		{"undo-1000", false, []string{"undo", game}}, {"redo-1000", false, []string{"redo", game}}, {"history", false, []string{"history", game}},
		{"", true, []string{"mod", "create", game, "-o", mod}}, {"restore", true, []string{"restore", game}},
		{"install", true, []string{"mod", "install", game, mod}}, {"reapply", true, []string{"mod", "reapply", game}},
		{"disable", true, []string{"mod", "disable", game, "m"}}, {"enable", true, []string{"mod", "enable", game, "m"}},
		{"remove", true, []string{"mod", "remove", game, "m"}},
	}
	seconds := map[string]map[string]float64{"texsmith": {}, other: {}}
	for b.Loop() {
		for _, program := range slices.DeleteFunc([]string{"texsmith", other}, func(name string) bool { return name == "" }) {
			for _, step := range steps {
				if !step.ofBoth && program == other {
					continue
				}
				cmd, start := exec.CommandContext(b.Context(), program, step.args...), time.Now()
				cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
				out, err := cmd.CombinedOutput()
				require.NoError(b, err, "%.2000s", out)
				seconds[program][step.name] += time.Since(start).Seconds()
			}
			forgetSaves(b, program, game)
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, step := range steps {
		if ours := seconds["texsmith"][step.name]; step.name != "" {
			if b.ReportMetric(ours/float64(b.N), step.name+"-s"); step.ofBoth && other != "" {
				b.ReportMetric(seconds[other][step.name]/ours, step.name+"-×")
			}
		}
	}
}

// forgetSaves restores a game and deletes its .texsmith, which an earlier release could not read.
func forgetSaves(b *testing.B, program, game string) {
	testkit.Run(b, nil, program, "restore", game)
	w, err := model.Open(b.Context(), game, model.Options{LookOnly: true})
	require.NoError(b, err)
	require.NoError(b, errors.Join(os.RemoveAll(filepath.Join(w.Source.Root, ".texsmith")), w.Close()))
}
