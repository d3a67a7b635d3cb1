package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game/reborn"
	"texsmith/codec/game/synth/reborngen"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/internal/testkit"
)

// eachGame runs a benchmark on games of the real counts, and of a tenth of them. They take
// about 6 GB in the folder that TEXSMITH_BENCH_DIR names, and stay there for the next run.
func eachGame(b *testing.B, run func(b *testing.B, dir string)) {
	parent := os.Getenv("TEXSMITH_BENCH_DIR")
	if parent == "" {
		b.Skip("set TEXSMITH_BENCH_DIR to a folder with 6 GB of room")
	}
	for _, g := range []struct {
		name     string
		generate func(dir string, scale float64) error
	}{{"shred", shredgen.Disc}, {"reborn", reborngen.Install}} {
		for _, percent := range []int{10, 100} {
			name := fmt.Sprintf("%s-%d", g.name, percent)
			b.Run(name, func(b *testing.B) {
				dir := filepath.Join(parent, name)
				if _, err := os.Stat(dir); err != nil {
					if err := g.generate(dir+".part", float64(percent)/100); err != nil {
						b.Fatal(err)
					}
					if err := os.Rename(dir+".part", dir); err != nil {
						b.Fatal(err)
					}
				}
				run(b, dir)
			})
		}
	}
}

// execute runs the program as a process of its own, and returns its output and peak memory in MB.
func execute(b *testing.B, cache string, args ...string) (string, float64) {
	cmd := exec.CommandContext(b.Context(), "texsmith", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "XDG_CACHE_HOME="+cache), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		b.Fatal(err)
	}
	return string(out), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6
}

// eachListed adds the real games, which are only read, to those of eachGame.
func eachListed(b *testing.B, run func(b *testing.B, path string)) {
	for name := range realGames {
		b.Run(name, func(b *testing.B) { run(b, realGame(b, name)) })
	}
	eachGame(b, run)
}

func BenchmarkFirstList(b *testing.B) {
	eachListed(b, func(b *testing.B, dir string) {
		list, peak := execute(b, b.TempDir(), "list", dir) // also warms the disk cache
		for b.Loop() {
			_, used := execute(b, b.TempDir(), "list", dir)
			peak = max(peak, used)
		}
		b.ReportMetric(peak, "peak-MB")
		b.ReportMetric(float64(strings.Count(list, "\n")), "textures")
		if strings.Contains(b.Name(), "reborn") {
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/zlibSeconds(b, dir), "×zlib")
		}
	})
}

func BenchmarkLaterList(b *testing.B) {
	eachListed(b, func(b *testing.B, dir string) {
		cache := b.TempDir()
		execute(b, cache, "list", dir)
		for b.Loop() {
			execute(b, cache, "list", dir)
		}
	})
}

// BenchmarkVerify includes the first scan.
func BenchmarkVerify(b *testing.B) {
	eachListed(b, func(b *testing.B, dir string) {
		var peak float64
		for b.Loop() {
			_, used := execute(b, b.TempDir(), "verify", dir)
			peak = max(peak, used)
		}
		b.ReportMetric(peak, "peak-MB")
	})
}

// BenchmarkReplaceOne times the whole command, with its backups, for a texture of 256 × 256.
func BenchmarkReplaceOne(b *testing.B) {
	eachGame(b, func(b *testing.B, dir string) {
		cache, peak := b.TempDir(), 0.0
		list, _ := execute(b, cache, "list", dir, "--filter", "kind:2d size:256x256 -format:p4 -format:p8")
		id, picture := strings.Fields(list)[0], testkit.Project("resources", "icon.png")
		for b.Loop() {
			_, used := execute(b, cache, "replace", dir, id, picture, "--size", "keep")
			peak = max(peak, used)
			b.StopTimer()
			execute(b, cache, "restore", dir)
			b.StartTimer()
		}
		b.ReportMetric(peak, "peak-MB")
	})
}

// inflateTimer reads zips, each after its length, and prints how long zlib took to inflate them.
const inflateTimer = `
import struct, sys, time, zlib
total = 0
while head := sys.stdin.buffer.read(8):
    data = memoryview(sys.stdin.buffer.read(struct.unpack("<q", head)[0]))
    packed, size, name, extra = struct.unpack_from("<IIHH", data, 18)
    start = time.thread_time()
    zlib.decompress(data[30 + name + extra:][:packed], -15, size)
    total += time.thread_time() - start
print(total)`

// zlibSeconds returns the time that one core of the system's zlib takes to inflate a game's files.
func zlibSeconds(b *testing.B, dir string) float64 {
	var out strings.Builder
	python := exec.CommandContext(b.Context(), "/usr/bin/python3", "-c", inflateTimer)
	python.Stdout, python.Stderr = &out, os.Stderr
	pipe, err := python.StdinPipe()
	if err == nil {
		err = python.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	zips := bufio.NewWriter(pipe)
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".dat" {
			return err
		}
		n, err := archive.Open(path, archive.Bytes(testkit.ReadFile(b, path)), reborn.Game{}.Open).At(archive.Path{0})
		if err == nil && n.Container != nil && n.Container.Kind() == "zip" {
			_ = binary.Write(zips, binary.LittleEndian, n.Data.Size()) // the writer keeps its error
			_, err = n.Data.WriteTo(zips)
		}
		return err
	})
	if err := errors.Join(err, zips.Flush(), pipe.Close(), python.Wait()); err != nil {
		b.Fatal(err)
	}
	seconds, err := strconv.ParseFloat(strings.TrimSpace(out.String()), 64)
	if err != nil {
		b.Fatal(err)
	}
	return seconds
}
