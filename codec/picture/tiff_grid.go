package picture

import (
	"cmp"
	"errors"
	"io"

	"texsmith/internal/filetype"
)

// tiffGrid is how a TIFF's pixels are cut into strips or tiles, here both called cells.
type tiffGrid struct {
	tiffFile
	cellWidth, cellHeight int
	across, down          int
	cells                 [][]byte // as stored, plane after plane
}

// grid refuses a file that cannot account for its size.
func (t tiffFile) grid() (tiffGrid, error) {
	const largestTile = 1024 // that may reach far past the picture
	g := tiffGrid{tiffFile: t, cellWidth: t.Width, cellHeight: cmp.Or(t.value(tagRowsPerStrip), t.Height)}
	var offsetsTag, sizesTag uint16 = tagStripOffsets, tagStripBytes
	if width := t.value(tagTileWidth); width > 0 {
		g.cellWidth, g.cellHeight, offsetsTag, sizesTag = width, t.value(tagTileHeight), tagTileOffsets, tagTileBytes
	}
	if g.cellHeight == 0 || g.cellWidth > max(largestTile, 2*t.Width) {
		return g, damaged(filetype.TIFF, errors.New("its tiles do not fit the picture"))
	}
	g.across, g.down = (t.Width+g.cellWidth-1)/g.cellWidth, (t.Height+g.cellHeight-1)/g.cellHeight
	if t.planes*g.across*t.Height*g.rowBytes()/densestTIFF[t.compression] > len(t.file) {
		return g, cannotHold(filetype.TIFF, len(t.file), t.Desc)
	}
	count := t.planes * g.across * g.down
	offsets, sizes := t.values(offsetsTag, count), t.values(sizesTag, count)
	if count == 1 && len(sizes) == 0 {
		sizes = []int{len(t.file)}
	}
	if len(offsets) < count || len(sizes) < count {
		return g, cutShort(filetype.TIFF)
	}
	// Equal cells may share their bytes, but not so often that a small file takes long to read.
	budget := len(t.file) + 8*t.Pixels()
	for i, offset := range offsets {
		rest := t.file[min(offset, len(t.file)):]
		g.cells = append(g.cells, rest[:min(sizes[i], len(rest))])
		budget -= len(g.cells[i])
	}
	if budget < 0 {
		return g, damaged(filetype.TIFF, errors.New("its strips overlap"))
	}
	return g, nil
}

// rowBytes is the size of a row in one cell of one plane.
func (g tiffGrid) rowBytes() int { return (g.cellWidth*g.samples/g.planes*g.bits + 7) / 8 }

func (g tiffGrid) read(rgba []byte) error {
	stored, samples := make([]byte, g.rowBytes()), make([]uint16, g.cellWidth*g.samples)
	streams := make([]io.Reader, g.planes)
	predicted := g.value(tagPredictor) == predictorHorizontal
	for cell := range g.across * g.down {
		left, top := cell%g.across*g.cellWidth, cell/g.across*g.cellHeight
		width, rows := min(g.cellWidth, g.Width-left), min(g.cellHeight, g.Height-top)
		for plane := range streams {
			var err error
			if streams[plane], err = g.expand(g.cells[plane*g.across*g.down+cell], rows); err != nil {
				return err
			}
		}
		for y := top; y < top+rows; y++ {
			for plane, stream := range streams {
				if _, err := io.ReadFull(stream, stored); err != nil {
					return err
				}
				g.unpack(samples[plane:], stored)
			}
			for i := g.samples; predicted && i < len(samples); i++ {
				samples[i] = (samples[i] + samples[i-g.samples]) & (1<<g.bits - 1)
			}
			g.putRow(rgba[4*(y*g.Width+left):][:4*width], samples)
		}
	}
	return nil
}

// unpack spreads one plane's row among the other planes' samples.
func (g tiffGrid) unpack(samples []uint16, row []byte) {
	for i, at := 0, 0; at < len(samples); i, at = i+1, at+g.planes {
		switch g.bits {
		case 8:
			samples[at] = uint16(row[i])
		case 16:
			samples[at] = g.order.Uint16(row[2*i:])
		default:
			samples[at] = 0
			for bit := i * g.bits; bit < (i+1)*g.bits; bit++ {
				samples[at] = samples[at]<<1 | uint16(bitAt(row, bit))
			}
		}
	}
}

// bitAt counts from each byte's highest bit.
func bitAt(data []byte, at int) byte { return data[at/8] >> (7 - at%8) & 1 }
