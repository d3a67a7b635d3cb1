package picture

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"texsmith/internal/fault"
)

// wholeRanges are the values of full brightness at 8, 10, 12 and 16 bits.
var wholeRanges = []float32{255, 1023, 4095, 65535}

// normalise scales a table of RGBA32F whose colours evidently run to one of wholeRanges, and says so.
func normalise(table []byte) (note string, err error) {
	const overshoot = 1.25 // a grade may pass full brightness by this much
	value := func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	colours := func(yield func([]byte) bool) {
		for at := 0; at < len(table); at += 4 {
			if at%16 != 12 && !yield(table[at:]) {
				return
			}
		}
	}
	var largest float32
	var lit, high int
	for b := range colours {
		v := value(b)
		largest = max(largest, v)
		if v > 0 {
			lit++
		}
		if v > 2 {
			high++
		}
	}
	switch {
	case high == 0:
		return "", nil
	case 2*high <= lit:
		return fmt.Sprintf("The table's values reach %g, and those above 1 are clipped.", largest), nil
	}
	at := slices.IndexFunc(wholeRanges, func(full float32) bool { return largest > full/2 && largest <= full*overshoot })
	if at < 0 {
		return "", fault.Unsupported("the .cube's values reach %g, which fits none of the ranges 0 to 1, 255, 1023, 4095 "+
			"and 65535: export it with values from 0 to 1", largest)
	}
	for b := range colours {
		binary.LittleEndian.PutUint32(b, math.Float32bits(value(b)/wholeRanges[at]))
	}
	return fmt.Sprintf("The table's values were taken to run from 0 to %g, and scaled to 0 to 1.", wholeRanges[at]), nil
}
