package bptc

import (
	"strconv"
	"strings"
)

// HDRMode is the layout of a BC6H block. After the mode's number come the fields, then any partition, and then the indices.
type HDRMode struct {
	Subsets   int
	Precision int    // bits in a whole endpoint
	DeltaBits [3]int // stored bits of the later endpoints; fewer than Precision means offsets from the first
	Fields    []HDRField
}

// HDRField is a run of stored bits, and its place in one channel of one endpoint.
type HDRField struct{ End, Channel, Shift, Size int }

// HDRModes is tables MF and F of ARB_texture_compression_bptc, by mode number. Reserved modes have no subsets.
var HDRModes = [32]HDRMode{
	0:  {2, 10, [3]int{5, 5, 5}, layout("g2:4 b2:4 b3:4 r0:0-9 g0:0-9 b0:0-9 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3")},
	1:  {2, 7, [3]int{6, 6, 6}, layout("g2:5 g3:4-5 r0:0-6 b3:0-1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5")},
	2:  {2, 11, [3]int{5, 4, 4}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3")},
	6:  {2, 11, [3]int{4, 5, 4}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3")},
	10: {2, 11, [3]int{4, 4, 5}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-4 b0:10 b2:0-3 r2:0-3 b3:1-2 r3:0-3 b3:4-3")},
	14: {2, 9, [3]int{5, 5, 5}, layout("r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3")},
	18: {2, 8, [3]int{6, 5, 5}, layout("r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3-4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5")},
	22: {2, 8, [3]int{5, 6, 5}, layout("r0:0-7 b3:0 b2:4 g0:0-7 g2:5-4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3")},
	26: {2, 8, [3]int{5, 5, 6}, layout("r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5-4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3")},
	30: {2, 6, [3]int{6, 6, 6}, layout("r0:0-5 g3:4 b3:0-1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5")},
	3:  {1, 10, [3]int{10, 10, 10}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-9 g1:0-9 b1:0-9")},
	7:  {1, 11, [3]int{9, 9, 9}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10")},
	11: {1, 12, [3]int{8, 8, 8}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-7 r0:11-10 g1:0-7 g0:11-10 b1:0-7 b0:11-10")},
	15: {1, 16, [3]int{4, 4, 4}, layout("r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:15-10 g1:0-3 g0:15-10 b1:0-3 b0:15-10")},
}

// layout reads words such as "g2:0-3": bits 0 to 3 of the green of endpoint 2, in the order in which they are stored.
func layout(words string) (fields []HDRField) {
	for word := range strings.FieldsSeq(words) {
		bits := strings.Split(word[3:], "-")
		first, _ := strconv.Atoi(bits[0])
		last, _ := strconv.Atoi(bits[len(bits)-1])
		end, channel := int(word[1]-'0'), strings.IndexByte("rgb", word[0])
		for ; first > last; first-- {
			fields = append(fields, HDRField{end, channel, first, 1})
		}
		fields = append(fields, HDRField{end, channel, first, last - first + 1})
	}
	return fields
}
