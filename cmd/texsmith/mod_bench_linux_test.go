package main

import (
	stdzip "archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// makeLargeMod writes a game of four PAKs of 512 MiB, and a zip of them in which every tenth texture is another.
func makeLargeMod(b *testing.B, dir string) {
	require.NoError(b, os.MkdirAll(dir, 0o777))
	file, err := os.Create(filepath.Join(dir, "Large.zip"))
	require.NoError(b, err)
	mod := stdzip.NewWriter(file)
	desc := surface.Desc{Format: surface.BC3, Width: 1024, Height: 1024, Depth: 1, Mips: 1}
	for pak := range 4 {
		textures := make([]shredgen.Texture, 512)
		for i := range textures {
			textures[i] = shredgen.Texture{Name: fmt.Sprintf("level%d/%d", pak, i), Surface: shredgen.Noise(desc, uint64(pak<<16+i)), Sections: []string{"MAIN"}}
		}
		name := fmt.Sprintf("USRDIR/%d.pak", pak)
		testkit.WriteFile(b, filepath.Join(dir, name), shredgen.PAK(textures...))
		for i := 0; i < len(textures); i += 10 {
			textures[i].Surface = shredgen.Noise(desc, uint64(1<<32+pak<<16+i))
		}
		member, err := mod.Create(name)
		require.NoError(b, err)
		_, err = member.Write(shredgen.PAK(textures...))
		require.NoError(b, err)
	}
	require.NoError(b, mod.Close())
	require.NoError(b, file.Close())
}

func BenchmarkLargeMod(b *testing.B) {
	if os.Getenv("TEXSMITH_BENCH_DIR") == "" {
		b.Skip("set TEXSMITH_BENCH_DIR to a folder with 9 GB of room")
	}
	dir := filepath.Join(os.Getenv("TEXSMITH_BENCH_DIR"), "large-mod")
	if _, err := os.Stat(dir); err != nil {
		makeLargeMod(b, dir+".part")
		require.NoError(b, os.Rename(dir+".part", dir))
		b.Skip("made the files; run again, since a child's peak memory starts at its parent's")
	}
	cache, peak := b.TempDir(), 0.0
	for b.Loop() {
		out, used := execute(b, cache, "mod", "install", dir, filepath.Join(dir, "Large.zip"))
		require.Contains(b, out, "Changed 208 textures in 4 files")
		peak = max(peak, used)
		b.StopTimer()
		execute(b, cache, "restore", dir)
		b.StartTimer()
	}
	b.ReportMetric(peak, "peak-MB")
}
