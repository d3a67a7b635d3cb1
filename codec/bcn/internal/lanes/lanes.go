// Package lanes does the encoders' arithmetic on eight blocks at once, in AVX2 or in plain Go, with the same results.
// The kernels are generated from, and explained in, ../gen/kernel.
package lanes

//go:generate go run -C ../gen .

import "encoding/binary"

// Count is the number of lanes.
const Count = 8

// Floats is a float32 in each lane.
type Floats [Count]float32

// Ints is an int32 in each lane.
type Ints [Count]int32

// Pairs is two int16 in each lane.
type Pairs [Count][2]int16

// Block is sixteen pixels, row by row, as red, green, blue and alpha.
type Block [64]byte

// Pixel returns a pixel with red in the lowest byte.
func (b *Block) Pixel(i int) uint32 { return binary.LittleEndian.Uint32(b[4*i:]) }

func transposeGo(tile *Tile, blocks *[Count]Block) {
	for i := range tile.Pixels {
		for lane := range blocks {
			tile.Pixels[i][lane] = int32(blocks[lane].Pixel(i))
		}
	}
}

// Portable runs on any CPU.
var Portable = portableKernels()

// Fastest is the best that this CPU can run.
var Fastest = fastestKernels()

// Every returns the same value in every lane.
func Every[T int32 | float32](v T) [Count]T { return [Count]T{v, v, v, v, v, v, v, v} }

// lesser and greater treat zeros of either sign as x86 does, which min and max do not.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func choose(mask int32, set, unset float32) float32 {
	if mask < 0 {
		return set
	}
	return unset
}

func mask(condition bool) int32 {
	if condition {
		return -1
	}
	return 0
}

func shuffle(value, order int32) (shuffled int32) {
	for shift := 0; shift < 32; shift += 8 {
		if from := order >> shift & 0xff; from < 0x80 {
			shuffled |= value >> (8 * from) & 0xff << shift
		}
	}
	return shuffled
}
