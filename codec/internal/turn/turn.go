// Package turn turns and flips stored pixels and blocks, without decoding them.
package turn

import (
	"encoding/binary"

	"texsmith/codec/surface"
)

// Surface lays down every face and slice in a pose, and loses nothing. It keeps the mips down to
// the first that only decoding could turn, and returns nil where that is the largest.
func Surface(s *surface.Surface, pose surface.Pose) *surface.Surface {
	if pose == 0 {
		return s
	}
	turned := *s
	turned.Width, turned.Height = pose.Size(s.Width, s.Height)
	turned.Mips, turned.JPEG = 0, nil
	for turned.Mips < s.Mips && turnable(s.Desc, turned.Mips) {
		turned.Mips++
	}
	if turned.Mips == 0 {
		return nil
	}
	turned.Data = make([]byte, turned.Bytes())
	for p := range turned.Planes() {
		width, height, _ := s.Level(p.Mip)
		plane(turned.PlaneData(p), s.PlaneData(p), s.Format, width, height, pose)
	}
	if s.Slots != nil && len(s.Slots.Data) == s.Pixels() {
		turned.Slots = &surface.Slots{Palette: s.Slots.Palette, Data: make([]byte, s.Pixels())}
		plane(turned.Slots.Data, s.Slots.Data, surface.P8, s.Width, s.Height, pose)
	}
	return &turned
}

// turnable needs blocks whose indexes are all alike, and which stay whole.
func turnable(d surface.Desc, mip int) bool {
	width, height, _ := d.Level(mip)
	whole := func(side int) bool { return side < 4 || side%4 == 0 }
	return !d.Format.Compressed() || indexFields[d.Format] != nil && whole(width) && whole(height)
}

// steps returns where in a grid the posed picture's top left cell is, and how far away its neighbours are.
func steps(pose surface.Pose, width, height, stride int) (start, across, down int) {
	across, down = 1, stride
	if pose.Mirrors() {
		start, across = width-1, -1
	}
	for range pose % 4 {
		start, across, down = start+(height-1)*down, -down, across
		width, height = height, width
	}
	return start, across, down
}

func plane(dst, src []byte, format surface.Format, width, height int, pose surface.Pose) {
	columns, rows, size := format.Blocks(width), format.Blocks(height), format.BlockBytes()
	start, across, down := steps(pose, columns, rows, columns)
	columns, rows = pose.Size(columns, rows)
	// A quarter turn reads down the columns, and a narrow band of those stays in the cache.
	const band = 32
	for left := 0; left < columns; left += band {
		for y := range rows {
			for x := left; x < min(left+band, columns); x++ {
				copy(dst[(y*columns+x)*size:][:size], src[(start+y*down+x*across)*size:])
			}
		}
	}
	if format.Compressed() {
		order := blockOrder(pose, min(width, 4), min(height, 4))
		for at := 0; at < len(dst); at += size {
			for _, field := range indexFields[format] {
				field.reorder(dst[at:], &order)
			}
		}
	}
}

// blockOrder returns the pixel that each of a block's takes its index from. Those past a small mip's edge repeat the last.
func blockOrder(pose surface.Pose, width, height int) (order [16]int) {
	start, across, down := steps(pose, width, height, 4)
	width, height = pose.Size(width, height)
	for i := range order {
		order[i] = start + min(i/4, height-1)*down + min(i%4, width-1)*across
	}
	return order
}

// indexField is sixteen indexes of some bits each, which end the eight bytes of a block at offset.
type indexField struct{ offset, bits int }

var indexFields = map[surface.Format][]indexField{
	surface.BC1: {{0, 2}}, surface.BC2: {{0, 4}, {8, 2}}, surface.BC3: {{0, 3}, {8, 2}},
	surface.BC4: {{0, 3}}, surface.BC4S: {{0, 3}}, surface.BC5: {{0, 3}, {8, 3}}, surface.BC5S: {{0, 3}, {8, 3}},
}

func (f indexField) reorder(block []byte, order *[16]int) {
	word, first := binary.LittleEndian.Uint64(block[f.offset:]), 64-16*f.bits
	moved := word & (1<<first - 1)
	for to, from := range order {
		moved |= word >> (first + from*f.bits) & (1<<f.bits - 1) << (first + to*f.bits)
	}
	binary.LittleEndian.PutUint64(block[f.offset:], moved)
}
