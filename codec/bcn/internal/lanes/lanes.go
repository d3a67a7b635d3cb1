// Package lanes does the encoders' arithmetic on eight blocks at once, in AVX2, NEON or plain Go, with the same results.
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

// transposeGo deals the blocks that start at those places in RGBA pixels. All must lie within pix.
func transposeGo(tile *Tile, pix []byte, stride int, starts *[Count]int) {
	for i := range tile.Pixels {
		for lane, start := range starts {
			tile.Pixels[i][lane] = int32(binary.LittleEndian.Uint32(pix[start+i/4*stride+i%4*4:]))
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
