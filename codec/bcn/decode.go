package bcn

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"

	"texsmith/codec/bcn/internal/block"
	"texsmith/codec/bcn/internal/strip"
	"texsmith/codec/surface"
	"texsmith/internal/parallel"
)

var blockDecoders = map[surface.Format]func(*block.Pixels, []byte){
	surface.BC1: block.BC1, surface.BC2: block.BC2, surface.BC3: block.BC3, surface.BC7: block.BC7,
	surface.BC4: block.BC4, surface.BC4S: block.BC4S, surface.BC5: block.BC5, surface.BC5S: block.BC5S,
}

// Decode fills dst, whose size is the picture's, from blocks of any format but BC6H.
// BC4 gives opaque grey and BC5 red and green. In their signed forms -1 is 0 and 1 is 255.
func Decode(dst *image.NRGBA, format surface.Format, blocks []byte) error {
	if blockDecoders[format] == nil {
		return fmt.Errorf("%s is not a block format with 8-bit pixels", format)
	}
	if err := checkPicture(format, dst, blocks); err != nil {
		return err
	}
	return eachRow(format, dst.Rect.Dx(), dst.Rect.Dy(), blocks, func(top int, row []byte) {
		decodeRow(dst, top, format, row, strip.Decoders[format])
	})
}

// eachRow calls decode for every row of blocks, on all cores if the picture is large enough to gain from that.
func eachRow(format surface.Format, width, height int, blocks []byte, decode func(top int, row []byte)) error {
	const blocksPerBand = 1 << 14
	if width == 0 {
		return nil
	}
	rows, rowsPerBand, rowBytes := format.Blocks(height), max(1, blocksPerBand/format.Blocks(width)), format.RowBytes(width)
	return parallel.For(context.Background(), (rows+rowsPerBand-1)/rowsPerBand, func(band int) error {
		for row := band * rowsPerBand; row < min((band+1)*rowsPerBand, rows); row++ {
			decode(4*row, blocks[row*rowBytes:][:rowBytes])
		}
		return nil
	})
}

// decodeRow gives the whole blocks to decodeStrip, unless that is nil, and takes the rest one by one.
func decodeRow(dst *image.NRGBA, top int, format surface.Format, blocks []byte, decodeStrip strip.Decoder) {
	width, rows, size := dst.Rect.Dx(), min(4, dst.Rect.Dy()-top), format.BlockBytes()
	pix, left := dst.Pix[top*dst.Stride:], 0
	if count := width / 8 * 2; decodeStrip != nil && count > 0 && rows == 4 {
		decodeStrip(&pix[0], dst.Stride, &blocks[0], count)
		left = 4 * count
	}
	if left == width {
		return
	}
	decodeBlock, pixels := blockDecoders[format], new(block.Pixels)
	for ; left < width; left += 4 {
		decodeBlock(pixels, blocks[left/4*size:])
		for y := range rows {
			line, four := pix[y*dst.Stride+4*left:], (*[4]uint32)(pixels[4*y:])
			if width-left >= 4 {
				binary.LittleEndian.PutUint64(line[8:], uint64(four[2])|uint64(four[3])<<32)
				binary.LittleEndian.PutUint64(line, uint64(four[0])|uint64(four[1])<<32)
				continue
			}
			for x, pixel := range four[:width-left] {
				binary.LittleEndian.PutUint32(line[4*x:], pixel)
			}
		}
	}
}

// DecodeHDR fills rgb, row by row with three values for each pixel, from blocks of BC6H or BC6HS.
func DecodeHDR(rgb []float32, width, height int, format surface.Format, blocks []byte) error {
	if format != surface.BC6H && format != surface.BC6HS {
		return fmt.Errorf("%s is not a block format with floating-point pixels", format)
	}
	if err := checkBlocks(format, width, height, blocks); err != nil {
		return err
	}
	if need := 3 * int64(width) * int64(height); int64(len(rgb)) < need {
		return fmt.Errorf("%d × %d pixels take %d values, but there is room for %d", width, height, need, len(rgb))
	}
	return eachRow(format, width, height, blocks, func(top int, row []byte) {
		var pixels [16][3]float32
		for left := 0; left < width; left += 4 {
			block.BC6H(&pixels, row[left/4*format.BlockBytes():], format == surface.BC6HS)
			for y := range min(4, height-top) {
				line := rgb[3*((top+y)*width+left):]
				for x := range min(4, width-left) {
					*(*[3]float32)(line[3*x:]) = pixels[4*y+x]
				}
			}
		}
	})
}
