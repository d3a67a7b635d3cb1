// Command bcnbench prints the PSNR and speed of every format and quality on a folder of PNGs, on one thread.
// Built with -tags yardsticks it also measures stb_dxt and libsquish, which needs libstb-dev and libsquish-dev.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"log"
	"math"
	"os"
	"runtime"
	"text/tabwriter"
	"time"

	"texsmith/codec/bcn"
	"texsmith/codec/surface"
)

type encoder struct {
	name   string
	encode func(blocks []byte, picture *image.NRGBA, format surface.Format) error
}

// result is one encoder's totals over the pictures.
type result struct {
	decibels           float64
	encoding, decoding time.Duration
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 3, "time each picture this often, and take the best")
	flag.Parse()
	if flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: bcnbench [-runs N] FOLDER")
	}
	if err := run(flag.Arg(0), *runs); err != nil {
		log.Fatal(err)
	}
}

func run(folder string, runs int) error {
	pictures, err := readFolder(folder)
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	runtime.LockOSThread()
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "format\tencoder\tpictures\tdB\tMPix/s\tdecoding MPix/s\t")
	for _, format := range []surface.Format{surface.BC1, surface.BC2, surface.BC3, surface.BC4, surface.BC5, surface.BC7} {
		encoders := append(ours(), yardsticks(format)...)
		results := make([]result, len(encoders))
		count, pixels := 0, 0
		for _, picture := range pictures {
			if format == surface.BC1 && !picture.Opaque() {
				continue
			}
			if err := measure(results, encoders, picture, format, runs); err != nil {
				return err
			}
			count, pixels = count+1, pixels+picture.Rect.Dx()*picture.Rect.Dy()
		}
		for i := 0; i < len(results) && count > 0; i++ {
			r, millions := results[i], float64(pixels)/1e6
			fmt.Fprintf(table, "%s\t%s\t%d\t%.3f\t%.2f\t%.0f\t\n", format, encoders[i].name, count,
				r.decibels/float64(count), millions/r.encoding.Seconds(), millions/r.decoding.Seconds())
		}
	}
	return table.Flush()
}

func ours() (encoders []encoder) {
	for _, quality := range []bcn.Quality{bcn.Fast, bcn.Normal, bcn.Best} {
		encoders = append(encoders, encoder{quality.String(), func(blocks []byte, picture *image.NRGBA, format surface.Format) error {
			return bcn.Encode(context.Background(), blocks, picture, format, bcn.Options{Quality: quality})
		}})
	}
	return encoders
}

// measure adds a picture to the results. The encoders take turns, so that a slow spell of the machine hits them all.
func measure(results []result, encoders []encoder, picture *image.NRGBA, format surface.Format, runs int) error {
	blocks, decoded := make([]byte, format.PlaneBytes(picture.Rect.Dx(), picture.Rect.Dy())), image.NewNRGBA(picture.Rect)
	best := make([]result, len(encoders))
	for run := range runs {
		for i, e := range encoders {
			start := clock()
			if err := e.encode(blocks, picture, format); err != nil {
				return err
			}
			middle := clock()
			if err := bcn.Decode(decoded, format, blocks); err != nil {
				return err
			}
			encoding, decoding := middle-start, clock()-middle
			if run == 0 {
				best[i] = result{psnr(picture, decoded, format), encoding, decoding}
			}
			best[i].encoding, best[i].decoding = min(best[i].encoding, encoding), min(best[i].decoding, decoding)
		}
	}
	for i, b := range best {
		results[i] = result{results[i].decibels + b.decibels, results[i].encoding + b.encoding, results[i].decoding + b.decoding}
	}
	return nil
}

// channelsOf counts, from red, the channels that are scored in a format.
var channelsOf = map[surface.Format]int{surface.BC1: 3, surface.BC2: 4, surface.BC3: 4, surface.BC4: 1, surface.BC5: 2, surface.BC7: 4}

// psnr pools the format's channels. It is infinite if nothing was lost.
func psnr(picture, decoded *image.NRGBA, format surface.Format) float64 {
	var sum, count float64
	for i, value := range decoded.Pix {
		if miss := float64(value) - float64(picture.Pix[i]); i%4 < channelsOf[format] {
			sum, count = sum+miss*miss, count+1
		}
	}
	return 10 * math.Log10(255*255*count/sum)
}
