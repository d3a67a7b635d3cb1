package shred

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"texsmith/codec/archive"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

var discScale = flag.Float64("disc-scale", 0.1, "the share of a real disc that BenchmarkScanDisc generates")

func BenchmarkScanDisc(b *testing.B) {
	dir := b.TempDir()
	must(b, shredgen.Disc(dir, *discScale))
	var files []string
	must(b, filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, file)
		}
		return err
	}))
	var listed atomic.Int64
	b.ReportAllocs()
	for b.Loop() {
		must(b, parallel.For(b.Context(), len(files), func(i int) error {
			f, err := os.Open(files[i])
			if err != nil {
				return err
			}
			defer f.Close()
			info, err := f.Stat()
			if err != nil {
				return err
			}
			copies, findings, err := Game{}.Scan(b.Context(), archive.Open(files[i], archive.Section(f, info.Size()), Game{}.Open))
			if len(findings) > 0 {
				b.Error(findings)
			}
			listed.Add(int64(len(copies)))
			return err
		}))
	}
	b.ReportMetric(float64(listed.Load())/float64(b.N), "copies/op")
}

func BenchmarkLoad2048(b *testing.B) {
	for _, format := range allFormats {
		b.Run(format.String(), func(b *testing.B) {
			f := folderOf(shredgen.PAK(shredgen.Texture{Name: "a", Surface: shredgen.Noise(chain(format, 2048, 2048), 1), Compressed: true}))
			c := f.Texture(b, "a")[0]
			for b.Loop() {
				f.Load(b, c)
			}
		})
	}
}

func BenchmarkCompress(b *testing.B) {
	data := shredgen.Noise(chain(surface.BC3, 2048, 2048), 1).Data
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		compress(data)
	}
}
