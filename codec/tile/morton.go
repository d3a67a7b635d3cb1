// Package tile converts one level of a texture between plain rows and the orders that consoles
// store: Morton and VTC on the PS3, and Tegra block-linear on the Switch.
//
// Sizes come from a validated description. Both buffers must hold the whole level, and not overlap.
package tile

import (
	"context"
	"encoding/binary"

	"texsmith/internal/parallel"
)

// FromMorton puts texels of unit bytes into rows and slices. Each side is a power of two.
func FromMorton(dst, src []byte, unit, width, height, depth int) {
	pitch := width * unit
	walkMorton(dst, unit, width, height, depth, func(rows []byte, across, down, base int, columns []uint32) {
		switch {
		case down == 2 && unit == 1:
			for x, column := range columns {
				tile := swapMiddle(le.Uint64(src[base+int(column):]))
				le.PutUint32(rows[4*x:], uint32(tile))
				le.PutUint32(rows[4*x+pitch:], uint32(tile>>32))
			}
		case down == 2:
			for x, column := range columns {
				tile, upper, lower := (*[32]byte)(src[base+int(column):]), (*[16]byte)(rows[16*x:]), (*[16]byte)(rows[16*x+pitch:])
				move8(upper[:], tile[:])
				move8(lower[:], tile[8:])
				move8(upper[8:], tile[16:])
				move8(lower[8:], tile[24:])
			}
		default:
			for x, column := range columns {
				copy(rows[x*across*unit:][:across*unit], src[base+int(column):])
			}
		}
	})
}

// ToMorton is the inverse of FromMorton.
func ToMorton(dst, src []byte, unit, width, height, depth int) {
	pitch := width * unit
	walkMorton(src, unit, width, height, depth, func(rows []byte, across, down, base int, columns []uint32) {
		switch {
		case down == 2 && unit == 1:
			for x, column := range columns {
				le.PutUint64(dst[base+int(column):], swapMiddle(uint64(le.Uint32(rows[4*x:]))|uint64(le.Uint32(rows[4*x+pitch:]))<<32))
			}
		case down == 2:
			for x, column := range columns {
				tile, upper, lower := (*[32]byte)(dst[base+int(column):]), (*[16]byte)(rows[16*x:]), (*[16]byte)(rows[16*x+pitch:])
				move8(tile[:], upper[:])
				move8(tile[8:], lower[:])
				move8(tile[16:], upper[8:])
				move8(tile[24:], lower[8:])
			}
		default:
			for x, column := range columns {
				copy(dst[base+int(column):][:across*unit], rows[x*across*unit:])
			}
		}
	})
}

var le = binary.LittleEndian

func move8(dst, src []byte) { le.PutUint64(dst, le.Uint64(src)) }

// swapMiddle exchanges the second and third pair of bytes.
func swapMiddle(v uint64) uint64 {
	differ := (v ^ v>>16) & 0xFFFF0000
	return v ^ differ ^ differ<<16
}

// A patch is stored in a few runs that stay in the cache. A whole row would touch every page of the level.
const (
	patchWidth = 128
	patchRows  = 32
)

// walkMorton visits plain in pieces, on all cores. A piece is a row of tiles of across × down texels, which are stored together:
// 4 × 2 in a flat picture of one or four bytes for each, and otherwise 2 × 1. Its tile i is stored at byte base + columns[i].
func walkMorton(plain []byte, unit, width, height, depth int, visit func(rows []byte, across, down, base int, columns []uint32)) {
	offsets := mortonOffsets(unit, [3]int{width, height, depth})
	across, together, down := min(width, patchWidth), min(width, 2), 1
	if width >= 4 && height >= 2 && depth == 1 && (unit == 1 || unit == 4) {
		together, down = 4, 2
	}
	columns := make([]uint32, width/together)
	for i := range columns {
		columns[i] = offsets[0][i*together]
	}
	bands := (height + patchRows - 1) / patchRows
	_ = parallel.For(context.Background(), depth*bands, func(band int) error { // no job fails
		z, top := band/bands, band%bands*patchRows
		for x := 0; x < width; x += across {
			for y := top; y < min(top+patchRows, height); y += down {
				visit(plain[((z*height+y)*width+x)*unit:], together, down, int(offsets[2][z]+offsets[1][y]), columns[x/together:(x+across)/together])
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
