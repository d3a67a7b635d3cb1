package pixel

import (
	"bytes"
	"slices"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// change says what an edit did to a pixel or a block.
type change = byte

const (
	colourChanged change = 1 << iota
	alphaChanged
)

// changeMap holds a change for each pixel of a level.
type changeMap struct {
	width, height, depth int
	pixels               []change
}

// compareLevels compares two RGBA levels as far as the format can tell them apart.
func compareLevels(now, before *surface.Surface, format surface.Format) *changeMap {
	m := &changeMap{now.Width, now.Height, now.Depth, make([]change, len(now.Data)/4)}
	colourBits, alphaBits := trackedBits(format)
	for line := range now.Height * now.Depth {
		a, b := now.Data[4*line*m.width:][:4*m.width], before.Data[4*line*m.width:][:4*m.width]
		if bytes.Equal(a, b) {
			continue
		}
		row := m.pixels[line*m.width:][:m.width]
		for x := range row {
			p, q := le.Uint32(a[4*x:]), le.Uint32(b[4*x:])
			var c change
			// BC1 has no colour under a hole, so an editor may put any there.
			if (p^q)&colourBits != 0 && (format != surface.BC1 || (p|q)&alphaBits != 0) {
				c = colourChanged
			}
			if (p^q)&alphaBits != 0 {
				c |= alphaChanged
			}
			row[x] = c
		}
	}
	return m
}

// allNew reports whether no block could be kept, which spares a new picture its map of changes.
// One visible pixel in another colour settles a block, but for BC2 and BC3, which keep alpha apart.
func allNew(now, before *surface.Surface, format surface.Format) bool {
	if format != surface.BC1 && format != surface.BC7 || now.Depth > 1 {
		return false
	}
	differs := func(left, top int) bool {
		for y := top; y < min(top+4, now.Height); y++ {
			for x := left; x < min(left+4, now.Width); x++ {
				at := 4 * (y*now.Width + x)
				if p, q := le.Uint32(now.Data[at:]), le.Uint32(before.Data[at:]); (p^q)&^opaque != 0 && (p|q)>>24 >= solidAlpha {
					return true
				}
			}
		}
		return false
	}
	for top := 0; top < now.Height; top += 4 {
		for left := 0; left < now.Width; left += 4 {
			if !differs(left, top) {
				return false
			}
		}
	}
	return true
}

func (m *changeMap) edited() bool {
	return bytes.Count(m.pixels, []change{0}) != len(m.pixels)
}

// halve returns the map of the next mip. A pixel there that covers any change gets all of mark.
func (m *changeMap) halve(mark change) *changeMap {
	xs, ys, zs := resample.HalfSpans(m.width), resample.HalfSpans(m.height), resample.HalfSpans(m.depth)
	half := &changeMap{len(xs), len(ys), len(zs), make([]change, len(xs)*len(ys)*len(zs))}
	merged := make([]change, m.width)
	for line := range half.height * half.depth {
		y, z := ys[line%half.height], zs[line/half.height]
		clear(merged)
		for i := range y.Count * z.Count {
			mergeChanges(merged, m.pixels[((z.First+i/y.Count)*m.height+y.First+i%y.Count)*m.width:])
		}
		row := half.pixels[line*half.width:][:half.width]
		for i := range row {
			if x := &xs[i]; merged[x.First]|merged[x.First+x.Count/2]|merged[x.First+x.Count-1] != 0 {
				row[i] = mark
			}
		}
	}
	return half
}

// blocks returns the change in each of a slice's blocks.
func (m *changeMap) blocks(slice int, format surface.Format) []change {
	pixels := m.pixels[slice*m.width*m.height:][:m.width*m.height]
	if !format.Compressed() {
		return pixels
	}
	across := format.Blocks(m.width)
	blocks, merged := make([]change, 0, across*format.Blocks(m.height)), make([]change, 4*across)
	for top := 0; top < m.height; top += 4 {
		clear(merged)
		for y := top; y < min(top+4, m.height); y++ {
			mergeChanges(merged[:m.width], pixels[y*m.width:])
		}
		for four := range slices.Chunk(merged, 4) {
			blocks = append(blocks, four[0]|four[1]|four[2]|four[3])
		}
	}
	return blocks
}

func mergeChanges(dst, src []change) {
	for ; len(dst) >= 8; dst, src = dst[8:], src[8:] {
		le.PutUint64(dst, le.Uint64(dst)|le.Uint64(src))
	}
	for i := range dst {
		dst[i] |= src[i]
	}
}
