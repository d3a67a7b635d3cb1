package picture_test

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"texsmith/codec/picture"
	"texsmith/codec/surface"
	"texsmith/internal/testkit"
)

// A picture with grain above and below a flat middle is written in several IDATs, and compressed in two ways.
func TestOtherToolsReadALargePNG(t *testing.T) {
	const pillow = `
import sys
from PIL import Image
sys.stdout.buffer.write(Image.open(sys.stdin.buffer).convert("RGBA").tobytes())`
	for _, format := range []surface.Format{surface.RGB, surface.RGBA} {
		s := noise(flat(format, 501, 900, 1))
		clear(s.Data[len(s.Data)/4 : len(s.Data)*3/4])
		file := write(t, ".png", s, picture.Selection{})
		wantPixels(t, testkit.Run(t, file, testkit.Pillow(t), "-c", pillow), top(s).Pix, 0)
		wantPixels(t, testkit.Run(t, file, testkit.ImageMagick(t), "png:-", "-depth", "8", "rgba:-"), top(s).Pix, 0)
	}
}

// BenchmarkPNG writes and reads the PNGs in the folder that TEXSMITH_PICTURES names, by turns with image/png.
func BenchmarkPNG(b *testing.B) {
	dir := os.Getenv("TEXSMITH_PICTURES")
	if dir == "" {
		b.Skip("set TEXSMITH_PICTURES to a folder of PNGs")
	}
	var writing, reading, goWriting, goReading time.Duration
	var pixels, size, goSize int
	timed := func(total *time.Duration, work func() error) {
		start := time.Now()
		if err := work(); err != nil {
			b.Fatal(err)
		}
		*total += time.Since(start)
	}
	for b.Loop() {
		for _, path := range must(filepath.Glob(filepath.Join(dir, "*.png"))) {
			file := testkit.ReadFile(b, path)
			var s *surface.Surface
			timed(&reading, func() (err error) { s, err = picture.Decode(file); return err })
			timed(&goReading, func() error { _, err := png.Decode(bytes.NewReader(file)); return err })
			var ours, theirs bytes.Buffer
			img := top(s)
			timed(&writing, func() error { return picture.Write(&ours, ".png", s, picture.Selection{}) })
			timed(&goWriting, func() error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&theirs, img) })
			pixels, size, goSize = pixels+s.Pixels(), size+ours.Len(), goSize+theirs.Len()
		}
	}
	b.ReportMetric(float64(pixels)/1e6/writing.Seconds(), "write-MPix/s")
	b.ReportMetric(goWriting.Seconds()/writing.Seconds(), "write-×Go")
	b.ReportMetric(float64(size)/float64(goSize), "size-×Go")
	b.ReportMetric(float64(pixels)/1e6/reading.Seconds(), "read-MPix/s")
	b.ReportMetric(goReading.Seconds()/reading.Seconds(), "read-×Go")
}
