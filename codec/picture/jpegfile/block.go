package jpegfile

import (
	"texsmith/codec/surface"
)

// block is 8 × 8 samples of one component around 0, in units of 1/16. All arithmetic is in integers, so every CPU gives the same file.
type block [64]int32

const sampleBits = 4

// cut fills the blocks with one place's luma and chroma, by JFIF's formula. Past the picture's edge it repeats the nearest pixel.
func cut(blocks *[3]block, s *surface.Surface, column, row int) {
	const shift, half = 16 - sampleBits, 1 << (15 - sampleBits)
	size := s.Format.BlockBytes()
	var padded [24]byte
	for y := range 8 {
		line := s.Data[size*(min(8*row+y, s.Height-1)*s.Width+8*column):][:size*min(8, s.Width-8*column)]
		pixels := &padded
		if len(line) == len(padded) {
			pixels = (*[24]byte)(line)
		} else {
			for at := copy(padded[:], line); at < 8*size; at += size {
				copy(padded[at:], line[len(line)-size:])
			}
		}
		for x := 0; x < 8 && size == 1; x++ {
			blocks[0][8*y+x] = (int32(pixels[x]) - 128) << sampleBits
		}
		for x := 0; x < 8 && size == 3; x++ {
			r, g, b, at := int32(pixels[3*x]), int32(pixels[3*x+1]), int32(pixels[3*x+2]), (8*y+x)&63
			blocks[0][at] = (19595*r + 38470*g + 7471*b - 128<<16 + half) >> shift
			blocks[1][at] = (32768*b - 11058*r - 21710*g + half) >> shift
			blocks[2][at] = (32768*r - 27439*g - 5329*b + half) >> shift
		}
	}
}

// transform writes the DCT of each row of from (section A.3.3) as a column of to.
func transform(to, from *block) {
	// cos(nπ/16) / 2, times 2¹⁴.
	const c1, c2, c3, c4, c5, c6, c7, shift = 8035, 7568, 6811, 5793, 4551, 3135, 1598, 14
	const half = 1 << (shift - 1)
	for y := range 8 {
		x := (*[8]int32)(from[8*y:])
		s0, s1, s2, s3 := x[0]+x[7], x[1]+x[6], x[2]+x[5], x[3]+x[4]
		d0, d1, d2, d3 := x[0]-x[7], x[1]-x[6], x[2]-x[5], x[3]-x[4]
		to[y] = ((s0+s3+s1+s2)*c4 + half) >> shift
		to[y+32] = ((s0+s3-s1-s2)*c4 + half) >> shift
		to[y+16] = ((s0-s3)*c2 + (s1-s2)*c6 + half) >> shift
		to[y+48] = ((s0-s3)*c6 - (s1-s2)*c2 + half) >> shift
		to[y+8] = (d0*c1 + d1*c3 + d2*c5 + d3*c7 + half) >> shift
		to[y+24] = (d0*c3 - d1*c7 - d2*c1 - d3*c5 + half) >> shift
		to[y+40] = (d0*c5 - d1*c1 + d2*c7 + d3*c3 + half) >> shift
		to[y+56] = (d0*c7 - d1*c5 + d2*c3 - d3*c1 + half) >> shift
	}
}

// zigzag is the order of figure A.6: diagonal by diagonal, up and down in turn.
var zigzag = func() [64]uint8 {
	var order []uint8
	for diagonal := range 15 {
		for i := max(diagonal-7, 0); i <= min(diagonal, 7); i++ {
			order = append(order, uint8([...]int{8*(diagonal-i) + i, 8*i + diagonal - i}[diagonal%2]))
		}
	}
	return [64]uint8(order)
}()

// quantise transforms the block, and leaves its levels in zigzag order. It returns a bit for each that is not 0.
func (b *block) quantise(levels *[64]int32, reciprocals *[64]int64) (nonzero uint64) {
	const shift = 16 + sampleBits
	var turned block
	transform(&turned, b)
	transform(b, &turned)
	for i, at := range &zigzag {
		level := (int64(b[at&63])*reciprocals[i] + 1<<(shift-1)) >> shift
		levels[i], nonzero = int32(level), nonzero>>1|uint64(level|-level)&(1<<63)
	}
	return nonzero
}
