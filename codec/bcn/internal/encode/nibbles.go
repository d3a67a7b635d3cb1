package encode

import "texsmith/codec/bcn/internal/lanes"

const eachNibble = 0x1111111111111111

// indices returns a lane's sixteen indices, four bits each.
func indices(line *lanes.Line, lane int) uint64 {
	return uint64(uint32(line.Indices[0][lane])) | uint64(line.Indices[1][lane])<<32
}

// squeeze packs sixteen nibbles, each under 2^size, into size bits each.
func squeeze(nibbles uint64, size uint) uint64 {
	size &= 7
	x := nibbles&0x0f0f0f0f0f0f0f0f | nibbles>>4&0x0f0f0f0f0f0f0f0f<<size
	x = x&0x00ff00ff00ff00ff | x>>8&0x00ff00ff00ff00ff<<(2*size)
	x = x&0x0000ffff0000ffff | x>>16&0x0000ffff0000ffff<<(4*size)
	return x&0xffffffff | x>>32<<(8*size)
}

// spread turns a bit for each pixel into a nibble of 0 or 1.
func spread(pixels uint16) uint64 {
	x := uint64(pixels)
	x = (x | x<<24) & 0x000000ff000000ff
	x = (x | x<<12) & 0x000f000f000f000f
	x = (x | x<<6) & 0x0303030303030303
	return (x | x<<3) & eachNibble
}
