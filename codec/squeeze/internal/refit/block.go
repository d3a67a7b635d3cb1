// Package refit fits BC2, BC3 and BC7 blocks to pixels while some of their bytes are held fixed.
// It uses integers alone, so its results are the same on every CPU.
package refit

import "encoding/binary"

// Size is the number of bytes in a block.
const Size = 16

// Block is a block's 128 bits, from the lowest bit of its first byte.
type Block struct{ Low, High uint64 }

// Bytes is a set of a block's bytes, with the first byte in the lowest bit.
type Bytes uint16

// All is every byte of a block.
const All Bytes = 1<<Size - 1

// byteRange returns the bytes from start up to end.
func byteRange(start, end int) Bytes { return Bytes(1<<end - 1<<start) }

// Load reads the block at the start of data.
func Load(data []byte) Block {
	return Block{binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])}
}

// Store writes b at the start of data.
func (b Block) Store(data []byte) {
	binary.LittleEndian.PutUint64(data, b.Low)
	binary.LittleEndian.PutUint64(data[8:], b.High)
}

// With returns b with some bytes taken from other.
func (b Block) With(other Block, taken Bytes) Block { return b.merge(other, taken.bits()) }

// Same returns the bytes in which the two blocks agree.
func (b Block) Same(other Block) Bytes {
	return zeroBytes(b.Low^other.Low) | zeroBytes(b.High^other.High)<<8
}

const lowSevens = 0x7f7f7f7f7f7f7f7f

func zeroBytes(word uint64) Bytes {
	tops := ^(word&lowSevens + lowSevens | word | lowSevens)
	return Bytes(tops * 0x0002040810204081 >> 56)
}

func (s Bytes) bits() Block {
	spread := func(set Bytes) uint64 {
		ownBits := uint64(set) * 0x0101010101010101 & 0x8040201008040201
		return (ownBits + lowSevens) &^ lowSevens >> 7 * 0xff
	}
	return Block{spread(s & 0xff), spread(s >> 8)}
}

func (b Block) merge(other, mask Block) Block {
	return Block{b.Low ^ (b.Low^other.Low)&mask.Low, b.High ^ (b.High^other.High)&mask.High}
}

// from returns the 64 bits that start at a bit.
func (b Block) from(at uint8) uint64 {
	if at >= 64 {
		return b.High >> (at & 63)
	}
	return b.Low>>at | b.High<<1<<(63-at)
}

// flip inverts the bits of a pattern that starts at a bit.
func (b *Block) flip(at uint8, pattern uint64) {
	if at >= 64 {
		b.High ^= pattern << (at & 63)
		return
	}
	b.Low ^= pattern << at
	b.High ^= pattern >> 1 >> (63 - at)
}

// field is a run of up to eight bits. One of size zero is absent.
type field struct{ at, size uint8 }

func (f field) bytes() Bytes {
	if f.size == 0 {
		return 0
	}
	return byteRange(int(f.at)/8, int(f.at+f.size+7)/8)
}

func (b Block) get(f field) int { return int(b.from(f.at)) & (1<<(f.size&15) - 1) }
