package encode

import "texsmith/codec/bcn/internal/lanes"

// gridSpec describes a lanes.Grid for one lane.
type gridSpec struct {
	steps      int
	truncates  bool   // S3TC truncates exact fractions, where BC7 rounds 64ths
	bits       [4]int // stored for each channel
	parityBits int    // as in bptc.Mode
	odd        bool   // both parity bits are set
}

// forbidden is a penalty that no real cost reaches.
const forbidden = 1e20

// newGrid returns the same grid for every lane.
func newGrid(spec gridSpec) *lanes.Grid {
	both := func(value int) (pairs lanes.Pairs) {
		for lane := range pairs {
			pairs[lane] = [2]int16{int16(value), int16(value)}
		}
		return pairs
	}
	parity := min(spec.parityBits, 1)
	grid := &lanes.Grid{
		Steps: lanes.Every(float32(spec.steps)), Last: both(spec.steps), Stride: both((16384 + spec.steps/2) / spec.steps),
		Half: both(128), Keep: both(^255), Rounding: lanes.Every[float32](32), Spacing: lanes.Every(float32(1 + parity)),
	}
	if spec.truncates {
		// Stride is a little off, by less than this rounding makes up for.
		grid.Half, grid.Keep, grid.Rounding = both(0), both(^0), lanes.Every[float32](4)
		grid.Lift = lanes.Every(float32(spec.steps-1) / float32(2*(spec.steps+1)))
	}
	for first := range 2 {
		for second := range 2 {
			if spec.parityBits == 1 && first != second || spec.odd && first&second == 0 {
				grid.Penalty[first][second] = lanes.Every[float32](forbidden)
			}
		}
	}
	for c, bits := range spec.bits {
		if bits == 0 {
			continue
		}
		size := bits + parity
		grid.Top[c] = lanes.Every(float32(int(1)<<bits - 1))
		grid.Narrow[c] = lanes.Every(float32(int(1)<<size-1) / float32(int(255)<<parity))
		// Multiplying by this repeats a code's top bits below it.
		grid.Widen[c] = lanes.Every(float32((int(1)<<size+1)<<8) / float32(int(1)<<(2*size)))
	}
	return grid
}

// copyLane gives one lane of dst the grid that all lanes of src have.
func copyLane(dst, src *lanes.Grid, lane int) {
	dst.Steps[lane], dst.Last[lane], dst.Stride[lane] = src.Steps[0], src.Last[0], src.Stride[0]
	dst.Half[lane], dst.Keep[lane], dst.Rounding[lane] = src.Half[0], src.Keep[0], src.Rounding[0]
	dst.Lift[lane], dst.Spacing[lane] = src.Lift[0], src.Spacing[0]
	for c := range dst.Top {
		dst.Narrow[c][lane], dst.Widen[c][lane], dst.Top[c][lane] = src.Narrow[c][0], src.Widen[c][0], src.Top[c][0]
		dst.Penalty[c/2][c%2][lane] = src.Penalty[c/2][c%2][0]
	}
}

// widen repeats the top bits of a code below it, to fill a byte.
func widen(code, bits int) int { return code<<(8-bits) | code>>(2*bits-8) }

// The orders in which lines take the channels: see lanes.Planes.
const (
	orderRGB   = 0x80020100 - 1<<32
	orderARGB  = 0x02010003
	orderAlpha = 0x80808003 - 1<<32
)
