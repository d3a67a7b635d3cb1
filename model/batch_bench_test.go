package model

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"texsmith/codec/archive"
	"texsmith/codec/game/shred"
	"texsmith/codec/game/synth/shredgen"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
	"texsmith/internal/testkit"
	"texsmith/model/folder"
	"texsmith/model/importer"
)

var batchSize = flag.Int("batch", 1000, "the number of textures in BenchmarkBatchImport")

// grainyPicture has a photograph's mix of gradients, edges and grain.
func grainyPicture(side, seed int) *image.NRGBA {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			wave := 40*math.Sin(float64(x+seed*9)/23)*math.Cos(float64(y)/31) + float64((x/37+y/29)%3*30) + random.NormFloat64()*4
			channel := func(base, gain float64) uint8 { return uint8(base + wave*gain + random.Float64()*3) }
			img.SetNRGBA(x, y, color.NRGBA{channel(110, 1), channel(100, 0.8), channel(70+float64(x)/16, 0.5), 255})
		}
	}
	return img
}

// BenchmarkBatchImport imports PNGs into compressed BC1 textures of 512² with mips, and saves.
// It compares that with only encoding the same files and compressing the results, and with
// doing so from pixels that are in memory already.
func BenchmarkBatchImport(b *testing.B) {
	const side, perPAK, different = 512, 50, 8
	desc, pictures := bc1(side, 10), b.TempDir()
	var sources [different]*surface.Surface
	var files [different][]byte
	for i := range sources {
		sources[i], files[i] = pixel.FromImage(grainyPicture(side, i)), testkit.PNG(b, grainyPicture(side, i))
	}
	paks := map[string][]byte{}
	var textures []shredgen.Texture
	for i := range *batchSize {
		name := fmt.Sprintf("textures/t%04d", i)
		testkit.WriteFile(b, filepath.Join(pictures, name+".png"), files[i%different])
		textures = append(textures, shredgen.Texture{Name: name, Surface: shredgen.Noise(desc, uint64(i)), Sections: []string{shredgen.Streamed}, Compressed: true})
		if len(textures) == perPAK || i == *batchSize-1 {
			paks[fmt.Sprintf("%04d.pak", i)], textures = shredgen.PAK(textures...), nil
		}
	}
	onePAK := shredgen.Archive([]shredgen.Entry{{Section: "MAIN", Name: "x", Data: make([]byte, 9000), Compressed: true}})
	compressor := must(archive.Open("x.pak", archive.Bytes(onePAK), shred.Game{}.Open).At(archive.Path{1})).Container

	encodeHalf := func(source func(i int) *surface.Surface) time.Duration {
		start := time.Now()
		check(b, parallel.For(b.Context(), *batchSize/2, func(i int) error {
			result := must(pixel.Build(b.Context(), pixel.Job{Source: source(i % different), Target: desc}))
			return compressor.Rebuild(io.Discard, map[int]archive.Blob{0: archive.Bytes(result.Surface.Data)})
		}))
		return time.Since(start)
	}
	var fromFiles, fromPixels time.Duration
	// Half comes before the import and half after it, so that a drift in the machine's speed cancels out.
	measureHalves := func() {
		b.StopTimer()
		fromPixels += encodeHalf(func(i int) *surface.Surface { return sources[i] })
		fromFiles += encodeHalf(func(i int) *surface.Surface { return must(picture.Decode(files[i])) })
		b.StartTimer()
	}
	for b.Loop() {
		b.StopTimer()
		root := shredGame(b, paks)
		measureHalves()
		w := open(b, root)
		w.StageBatch(must(folder.Prepare(b.Context(), w.View(), []string{pictures}, importer.Encoding{})))
		if got := len(save(b, w).Textures); got != *batchSize {
			b.Fatalf("%d textures changed", got)
		}
		measureHalves()
	}
	b.ReportMetric(b.Elapsed().Seconds()/fromFiles.Seconds(), "×from-files")
	b.ReportMetric(b.Elapsed().Seconds()/fromPixels.Seconds(), "×from-pixels")
}
