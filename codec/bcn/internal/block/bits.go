package block

import "encoding/binary"

// bitReader takes fields from a 16-byte block, lowest bit first.
type bitReader struct{ low, high uint64 }

func newBitReader(data []byte) bitReader {
	return bitReader{binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])}
}

// take returns the next count bits, at most 32.
func (r *bitReader) take(count int) uint32 {
	n := uint(count) & 63
	field := r.low & (1<<n - 1)
	r.low = r.low>>n | r.high<<1<<(63-n)
	r.high >>= n
	return uint32(field)
}

// indices returns sixteen indices. Those of the anchors are stored without their top bit.
func (r *bitReader) indices(size int, anchors *[3]uint8) (indices [16]uint8) {
	short := 1<<anchors[0] | 1<<anchors[1] | 1<<anchors[2]
	for i := range indices {
		indices[i] = uint8(r.take(size - short>>i&1))
	}
	return indices
}
