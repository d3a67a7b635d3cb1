package bcn

import (
	"context"
	"fmt"
	"image"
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

// blocksPerJob is enough to keep the lanes full, and few enough to share out evenly and to stop soon.
const blocksPerJob = 512

var (
	plans    = [...]*encode.Plan{Fast: encode.Fast, Normal: encode.Normal, Best: encode.Best}
	encoders = sync.Pool{New: func() any { return encode.New() }}
)

// Encode writes src into blocks of any format but BC6H, on all cores.
//
// In BC1 a pixel becomes a hole exactly when its alpha is under 128. BC2, BC3 and BC7 keep
// the colour under alpha 0, and every alpha of 0 or 255 exactly. BC4 takes red, and BC5 red and green.
// If ctx ends, only some of the blocks are written.
func Encode(ctx context.Context, blocks []byte, src *image.NRGBA, format surface.Format, options Options) error {
	return encodeWith(ctx, lanes.Fastest, blocks, src, format, options)
}

func encodeWith(ctx context.Context, kernels *lanes.Kernels, blocks []byte, src *image.NRGBA, format surface.Format, options Options) error {
	if !format.Compressed() || format.Float() {
		return fmt.Errorf("%s cannot be encoded; the block formats that can are bc1 to bc5, and bc7", format)
	}
	if options.Quality > Best {
		return fmt.Errorf("there is no quality number %d", options.Quality)
	}
	if err := checkPicture(format, src, blocks); err != nil {
		return err
	}
	width, height := src.Rect.Dx(), src.Rect.Dy()
	across, down := format.Blocks(width), format.Blocks(height)
	if options.Keep != nil && len(options.Keep) != across*down {
		return fmt.Errorf("%d × %d pixels make %d blocks, but the list of those to keep has %d", width, height, across*down, len(options.Keep))
	}
	size, count := format.BlockBytes(), across*down
	return parallel.For(ctx, (count+blocksPerJob-1)/blocksPerJob, func(job int) error {
		encoder := encoders.Get().(*encode.Encoder)
		encoder.Begin(format, plans[options.Quality], kernels)
		var block encode.Block
		first := job * blocksPerJob
		column, row := first%across, first/across
		for i := first; i < min(first+blocksPerJob, count); i++ {
			if options.Keep == nil || !options.Keep[i] {
				readBlock(&block, src, 4*column, 4*row)
				encoder.Add(blocks[i*size:], &block)
			}
			if column++; column == across {
				column, row = 0, row+1
			}
		}
		encoder.Flush()
		encoders.Put(encoder)
		return nil
	})
}

// readBlock takes the block whose top left pixel is that far from the picture's.
func readBlock(block *encode.Block, src *image.NRGBA, left, top int) {
	columns, rows := min(4, src.Rect.Dx()-left), min(4, src.Rect.Dy()-top)
	pix := src.Pix[top*src.Stride+4*left:]
	if columns == 4 && rows == 4 {
		for y := range 4 {
			row := [16]byte(pix[y*src.Stride:])
			*(*[16]byte)(block.Pixels[16*y:]) = row
		}
		block.Inside = 0xffff
		return
	}
	for i := range 16 {
		copy(block.Pixels[4*i:4*i+4], pix[min(i/4, rows-1)*src.Stride+4*min(i%4, columns-1):])
	}
	block.Inside = (1<<columns - 1) * (0x1111 >> (16 - 4*rows))
}
