// Package tile converts one level of a texture between plain rows and the orders that consoles
// store: Morton and VTC on the PS3, and Tegra block-linear on the Switch.
//
// Sizes come from a validated description. Both buffers must hold the whole level, and not overlap.
package tile

import (
	"context"

	"texsmith/internal/parallel"
)

// FromMorton puts texels of unit bytes into rows and slices. Each side is a power of two.
func FromMorton(dst, src []byte, unit, width, height, depth int) {
	walkMorton(dst, unit, width, height, depth, func(row []byte, run, base int, columns []uint32) {
		switch run {
		case 2:
			for x, column := range columns {
				*(*[2]byte)(row[x*2:]) = [2]byte(src[base+int(column):])
			}
		case 8:
			for x, column := range columns {
				*(*[8]byte)(row[x*8:]) = [8]byte(src[base+int(column):])
			}
		default:
			for x, column := range columns {
				copy(row[x*run:][:run], src[base+int(column):])
			}
		}
	})
}

// ToMorton is the inverse of FromMorton.
func ToMorton(dst, src []byte, unit, width, height, depth int) {
	walkMorton(src, unit, width, height, depth, func(row []byte, run, base int, columns []uint32) {
		switch run {
		case 2:
			for x, column := range columns {
				*(*[2]byte)(dst[base+int(column):]) = [2]byte(row[x*2:])
			}
		case 8:
			for x, column := range columns {
				*(*[8]byte)(dst[base+int(column):]) = [8]byte(row[x*8:])
			}
		default:
			for x, column := range columns {
				copy(dst[base+int(column):][:run], row[x*run:])
			}
		}
	})
}

// A patch is stored in a few runs that stay in the cache. A whole row would touch every page of the level.
const (
	patchWidth = 128
	patchRows  = 32
)

// walkMorton visits each row of plain, in pieces and on all cores. Two texels side by side stay together, so a piece
// is made of runs of both, and its run i is stored at byte base + columns[i].
func walkMorton(plain []byte, unit, width, height, depth int, visit func(row []byte, run, base int, columns []uint32)) {
	offsets := mortonOffsets(unit, [3]int{width, height, depth})
	across, together := min(width, patchWidth), min(width, 2)
	columns := make([]uint32, width/together)
	for i := range columns {
		columns[i] = offsets[0][i*together]
	}
	bands := (height + patchRows - 1) / patchRows
	_ = parallel.For(context.Background(), depth*bands, func(band int) error { // no job fails
		z, top := band/bands, band%bands*patchRows
		for x := 0; x < width; x += across {
			for y := top; y < min(top+patchRows, height); y++ {
				visit(plain[((z*height+y)*width+x)*unit:], together*unit, int(offsets[2][z]+offsets[1][y]), columns[x/together:(x+across)/together])
			}
		}
		return nil
	})
}

// mortonOffsets gives, for each axis, the bytes that each coordinate adds to a texel's position.
// The axes take turns at the position's bits, and one that has run out of bits passes.
func mortonOffsets(unit int, sides [3]int) (offsets [3][]uint32) {
	for axis, side := range sides {
		offsets[axis] = make([]uint32, side)
	}
	step := uint32(unit)
	for known := 1; known < max(sides[0], sides[1], sides[2]); known *= 2 {
		for _, axis := range offsets {
			if known >= len(axis) {
				continue
			}
			for i := range known {
				axis[known+i] = axis[i] + step
			}
			step *= 2
		}
	}
	return offsets
}
