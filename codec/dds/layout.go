package dds

import (
	"fmt"

	"texsmith/codec/surface"
	"texsmith/internal/memory"
)

// layout is one way in which a file's data may be laid out.
type layout struct {
	surface.Desc // Mips may pass the full chain: some tools repeat the 1 × 1 level
	encoding     encoding
	align        int // rows are padded to a multiple of this
}

// mostMips is more levels than any tool writes.
const mostMips = 24

// level returns the number of rows in a mip, over all its slices, with their size and spacing.
func (l layout) level(mip int) (rows, rowBytes, pitch int) {
	width, height, depth := l.Level(mip)
	rowBytes = l.encoding.rowBytes(width)
	return l.Format.Blocks(height) * depth, rowBytes, (rowBytes + l.align - 1) / l.align * l.align
}

func (l layout) size() (total int) {
	for mip := range l.Mips {
		rows, _, pitch := l.level(mip)
		total += rows * pitch
	}
	return total * l.Faces() * l.Layers()
}

// countLayers returns a Desc's Array. A count that the data does not bear out is no array, and some tools count a cube's faces.
func countLayers(one layout, stated, available int) int {
	if one.Kind == surface.Cube && stated%6 == 0 && available/one.size() == stated/6 {
		stated /= 6
	}
	if stated < 2 || one.Kind == surface.Volume || available < 2*one.size() {
		return 0
	}
	return stated
}

// readings lists what a header may mean, the likeliest first. Tools forget the flags of a
// cube or a volume, and a few pad their rows.
func readings(stated layout, h header) []layout {
	all := []layout{stated}
	if stated.Kind == surface.Flat && stated.Array == 0 {
		volume, cube := stated, stated
		volume.Kind, volume.Depth = surface.Volume, int(h.Depth)
		cube.Kind = surface.Cube
		for _, other := range []layout{volume, cube} {
			top := other.Desc
			if top.Mips = 1; top.Validate() == nil {
				all = append(all, other)
			}
		}
	}
	if !stated.Format.Compressed() {
		padded := stated
		padded.align = 4
		all = append(all, padded)
		if pitch := int(h.Pitch); stated.Mips == 1 && pitch > stated.encoding.rowBytes(stated.Width) {
			padded.align = pitch
			all = append(all, padded)
		}
	}
	return all
}

// chooseLayout goes by the amount of data. A reading that accounts for every byte wins, first
// with the stated number of mips and then with any. Failing that, the header is believed,
// and a file that ends early keeps the mips that are whole.
func chooseLayout(stated layout, h header, available int) (layout, error) {
	candidates := readings(stated, h)
	for _, l := range candidates {
		if l.size() == available {
			return l, nil
		}
	}
	for _, l := range candidates {
		for l.Mips = 1; l.Mips <= max(stated.Mips, l.FullChain()); l.Mips++ {
			if l.size() == available {
				return l, nil
			}
		}
	}
	needed := stated.size()
	for stated.Faces()*stated.Layers() == 1 && stated.Mips > 1 && stated.size() > available {
		stated.Mips--
	}
	if stated.size() > available {
		return stated, fmt.Errorf("the DDS is cut short: %s takes %d bytes, but there are %d", stated.Dimensions(), needed, available)
	}
	return stated, nil
}

// gather copies the rows without their padding, leaving out mips past the full chain.
func (l layout) gather(data []byte) []byte {
	stored := memory.Make[byte](l.size())[:0]
	for range l.Layers() * l.Faces() {
		for mip := range l.Mips {
			rows, rowBytes, pitch := l.level(mip)
			for row := 0; row < rows && mip < l.FullChain(); row++ {
				if l.encoding.paired {
					stored = l.appendUnpaired(stored, data[row*pitch:], mip)
				} else {
					stored = append(stored, data[row*pitch:][:rowBytes]...)
				}
			}
			data = data[rows*pitch:]
		}
	}
	return stored
}

// appendUnpaired gives each pixel of a row a word of its own.
func (l layout) appendUnpaired(stored, row []byte, mip int) []byte {
	green := uint32(l.encoding.masks.of[1])
	width, _, _ := l.Level(mip)
	for x := range width {
		word := le.Uint32(row[x/2*4:])
		stored = le.AppendUint32(stored, word&^green|word>>(x%2*16)&green)
	}
	return stored
}
