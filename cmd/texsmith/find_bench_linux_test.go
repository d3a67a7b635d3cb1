package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"texsmith/codec/game/synth/shotgen"
	"texsmith/codec/game/synth/zipgen"
	"texsmith/internal/testkit"
)

// BenchmarkFindCommand times the whole command with its index built. The query is a slanted wall that
// no texture is sure to be, so that no step of the search is spared.
func BenchmarkFindCommand(b *testing.B) {
	query := filepath.Join(b.TempDir(), "wall.png")
	testkit.WriteFile(b, query, encodePNG(b, shotgen.Wall(shotgen.Texture(256, 256, 1<<40), 40, rand.New(rand.NewPCG(1, 1)))))
	measure := func(b *testing.B, game string) {
		cache, start := b.TempDir(), time.Now()
		list, building := execute(b, cache, "find", game, query, "--top", "100000")
		first, before, peak := time.Since(start), childrenCPU(), 0.0
		for b.Loop() {
			_, used := execute(b, cache, "find", game, query)
			peak = max(peak, used)
		}
		b.ReportMetric((childrenCPU()-before).Seconds()/float64(b.N), "cpu-s")
		b.ReportMetric(peak, "peak-MB")
		b.ReportMetric(first.Seconds(), "first-s")
		b.ReportMetric(building, "first-MB")
		b.ReportMetric(float64(strings.Count(list, "\n")), "textures")
	}
	b.Run("made-up", func(b *testing.B) { measure(b, madeUpPictures(b, 12000)) })
	eachListed(b, measure)
}

func childrenCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// madeUpPictures writes zips of textures in many shapes. A third have holes, and take twice as long to compare.
func madeUpPictures(b *testing.B, count int) string {
	const perZip = 500
	dir, sides := b.TempDir(), []int{32, 48, 64, 64, 64, 64, 100, 128}
	random := rand.New(rand.NewPCG(2, 2))
	for first := 0; first < count; first += perZip {
		var members []zipgen.Member
		for i := first; i < first+perZip; i++ {
			img := shotgen.Texture(sides[random.IntN(len(sides))], sides[random.IntN(len(sides))], uint64(i))
			for at := 0; i%3 == 0 && at < len(img.Pix); at += 4 {
				img.Pix[at+3] = 255 * min(img.Pix[at]/80, 1)
			}
			members = append(members, zipgen.Deflated(fmt.Sprintf("%05d.png", i), encodePNG(b, img)))
		}
		testkit.WriteFile(b, filepath.Join(dir, fmt.Sprintf("%05d.zip", first)), zipgen.Of(members...))
	}
	return dir
}

func encodePNG(b *testing.B, img *image.NRGBA) []byte {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img); err != nil {
		b.Fatal(err)
	}
	return file.Bytes()
}
