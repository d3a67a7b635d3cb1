package bcn

import (
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"texsmith/codec/bcn/internal/encode"
	"texsmith/codec/bcn/internal/lanes"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

// Options steer Encode.
type Options struct {
	Quality Quality
	// Keep is nil, or has an entry for each block. A block whose entry is true is left as it is.
	Keep []bool
}

var (
	plans   = [...]*encode.Plan{Fast: encode.Fast, Normal: encode.Normal, Best: encode.Best}
	workers = sync.Pool{New: func() any { return &worker{encoder: encode.New()} }}
)

// Encode writes src into blocks of any format but BC6H, on all cores.
//
// In BC1 a pixel becomes a hole exactly when its alpha is under 128. BC2, BC3 and BC7 keep
// the colour under alpha 0, and every alpha of 0 or 255 exactly. BC4 takes red, and BC5 red and green.
// If ctx ends, only some of the blocks are written.
func Encode(ctx context.Context, blocks []byte, src *image.NRGBA, format surface.Format, options Options) error {
	return encodeWith(ctx, lanes.Fastest, blocks, src, format, options)
}

// EncodeHDR is Encode for BC6H and BC6HS, from a picture in RGBA32F. Alpha is ignored, and not-a-number becomes 0.
// A block of one colour gets the nearest halves that the format holds.
func EncodeHDR(ctx context.Context, blocks []byte, src *surface.Surface, format surface.Format, options Options) error {
	return encodeHDRWith(ctx, lanes.Fastest, blocks, src, format, options)
}

func encodeHDRWith(ctx context.Context, kernels *lanes.Kernels, blocks []byte, src *surface.Surface, format surface.Format, options Options) error {
	if !format.Compressed() || !format.Float() {
		return fmt.Errorf("%s is not a block format with floating-point pixels", format)
	}
	if src.Desc != surface.FlatDesc(surface.RGBA32F, src.Width, src.Height) || len(src.Data) < src.Bytes() {
		return fmt.Errorf("%s is encoded from one whole picture in %s, and not from %s", format, surface.RGBA32F, src.Desc)
	}
	if err := checkBlocks(format, src.Width, src.Height, blocks); err != nil {
		return err
	}
	source := encode.Source{Pix: src.Data, Stride: src.Format.RowBytes(src.Width), PixelBytes: src.Format.BlockBytes()}
	return run(ctx, encode.Job{Format: format, Kernels: kernels, Source: source, Out: blocks}, image.Pt(src.Width, src.Height), options)
}

func encodeWith(ctx context.Context, kernels *lanes.Kernels, blocks []byte, src *image.NRGBA, format surface.Format, options Options) error {
	if !format.Compressed() || format.Float() {
		return fmt.Errorf("%s is not a block format with 8-bit pixels", format)
	}
	if err := checkPicture(format, src, blocks); err != nil {
		return err
	}
	source := encode.Source{Pix: src.Pix, Stride: src.Stride, PixelBytes: 4}
	return run(ctx, encode.Job{Format: format, Kernels: kernels, Source: source, Out: blocks}, src.Rect.Size(), options)
}

// run shares out a job for a picture of that size.
func run(ctx context.Context, job encode.Job, size image.Point, options Options) error {
	if options.Quality > Best {
		return fmt.Errorf("there is no quality number %d", options.Quality)
	}
	across, down := job.Format.Blocks(size.X), job.Format.Blocks(size.Y)
	if options.Keep != nil && len(options.Keep) != across*down {
		return fmt.Errorf("%d × %d pixels make %d blocks, but the list of those to keep has %d", size.X, size.Y, across*down, len(options.Keep))
	}
	job.Plan = plans[options.Quality]
	count, each := across*down, job.Plan.JobBlocks
	return parallel.For(ctx, (count+each-1)/each, func(i int) error {
		w := workers.Get().(*worker)
		w.encode(job, size, options.Keep, i*each, min((i+1)*each, count))
		workers.Put(w)
		return nil
	})
}

// worker has the memory that one job leaves to the next.
type worker struct {
	encoder *encode.Encoder
	edges   edges
}

// encode does the blocks from first up to end, counted row by row.
func (w *worker) encode(job encode.Job, picture image.Point, keep []bool, first, end int) {
	whole, across, size := picture.Div(4), job.Format.Blocks(picture.X), job.Format.BlockBytes()
	src := &job.Source
	w.encoder.Begin(job)
	for i := first; i < end; {
		column, row, count := i%across, i/across, 1
		switch {
		case keep != nil && keep[i]:
		case column == whole.X || row == whole.Y:
			w.edges.add(src, picture, 4*column, 4*row, i*size)
		default:
			count = min(whole.X-column, end-i)
			if keep != nil {
				if kept := slices.Index(keep[i:i+count], true); kept >= 0 {
					count = kept
				}
			}
			w.encoder.Add(encode.Block{At: 4*row*src.Stride + 4*column*src.PixelBytes, Out: i * size, Inside: 0xffff}, count)
		}
		i += count
	}
	w.encoder.Flush()
	w.edges.encode(w.encoder, job)
}

// edges is copies of the blocks that reach past a picture, each made whole with the nearest pixels inside.
type edges struct {
	pix    []byte
	blocks []encode.Block
}

// add takes the block whose top left pixel is that far from the picture's.
func (e *edges) add(src *encode.Source, picture image.Point, left, top, out int) {
	columns, rows := min(4, picture.X-left), min(4, picture.Y-top)
	inside := uint16(1<<columns-1) * (0x1111 >> (16 - 4*rows))
	e.blocks = append(e.blocks, encode.Block{At: len(e.pix), Out: out, Inside: inside})
	for i := range 16 {
		at := (top+min(i/4, rows-1))*src.Stride + src.PixelBytes*(left+min(i%4, columns-1))
		e.pix = append(e.pix, src.Pix[at:at+src.PixelBytes]...)
	}
}

// encode does them as a job like the picture's, and forgets them.
func (e *edges) encode(encoder *encode.Encoder, job encode.Job) {
	job.Source.Pix, job.Source.Stride = e.pix, 4*job.Source.PixelBytes
	encoder.Begin(job)
	for _, block := range e.blocks {
		encoder.Add(block, 1)
	}
	encoder.Flush()
	e.pix, e.blocks = e.pix[:0], e.blocks[:0]
}
