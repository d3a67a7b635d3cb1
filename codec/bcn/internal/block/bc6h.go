package block

import (
	"math"
	"strconv"
	"strings"

	"texsmith/codec/internal/bptc"
)

// BC6H decodes sixteen bytes to red, green and blue. A reserved mode gives black.
func BC6H(out *[16][3]float32, data []byte, signed bool) {
	r := newBitReader(data)
	number := r.take(2)
	if number > 1 {
		number |= r.take(3) << 2
	}
	mode := &hdrModes[number]
	if mode.subsets == 0 {
		clear(out[:])
		return
	}
	ends := hdrEndpoints(&r, mode, signed)
	partition, indexBits := &bptc.Partitions[1][0], 4
	if mode.subsets == 2 {
		partition, indexBits = &bptc.Partitions[2][r.take(5)], 3
	}
	for i, index := range r.indices(indexBits, &partition.Anchor) {
		from, to := &ends[2*partition.Subset[i]], &ends[2*partition.Subset[i]+1]
		weight := int32(bptc.Weights[indexBits][index])
		for c := range 3 {
			value := (from[c]*(64-weight) + to[c]*weight + 32) >> 6
			switch {
			case !signed:
				out[i][c] = halfMagnitude(value * 31 >> 6)
			case value < 0:
				out[i][c] = -halfMagnitude(-value * 31 >> 5)
			default:
				out[i][c] = halfMagnitude(value * 31 >> 5)
			}
		}
	}
}

func hdrEndpoints(r *bitReader, mode *hdrMode, signed bool) (ends [4][3]int32) {
	for _, field := range mode.fields {
		ends[field.end][field.channel] |= int32(r.take(field.size)) << field.shift
	}
	for c, deltaBits := range mode.deltaBits {
		base := ends[0][c]
		for end := range 2 * mode.subsets {
			value := ends[end][c]
			if end > 0 && deltaBits < mode.precision {
				value = (base + signExtend(value, deltaBits)) & (1<<mode.precision - 1)
			}
			if signed {
				ends[end][c] = widenSigned(signExtend(value, mode.precision), mode.precision)
			} else {
				ends[end][c] = widenUnsigned(value, mode.precision)
			}
		}
	}
	return ends
}

func signExtend(value int32, bits int) int32 { return value << (32 - bits) >> (32 - bits) }

func widenUnsigned(value int32, bits int) int32 {
	switch {
	case bits == 16 || value == 0:
		return value
	case value == 1<<bits-1:
		return 0xffff
	}
	return (value<<15 + 0x4000) >> (bits - 1)
}

func widenSigned(value int32, bits int) int32 {
	switch {
	case bits == 16 || value == 0:
		return value
	case value < 0:
		return -widenSigned(-value, bits)
	case value >= 1<<(bits-1)-1:
		return 0x7fff
	}
	return (value<<15 + 0x4000) >> (bits - 1)
}

// halfMagnitude converts the bits of a half float without a sign. BC6H can give an infinity, but never a NaN.
func halfMagnitude(half int32) float32 {
	switch {
	case half < 0x400:
		return float32(half) / (1 << 24)
	case half >= 0x7c00:
		return float32(math.Inf(1))
	}
	return math.Float32frombits(uint32(half)<<13 + (127-15)<<23)
}

type hdrMode struct {
	subsets   int
	precision int    // bits in a whole endpoint
	deltaBits [3]int // stored bits of the later endpoints; fewer than precision means offsets from the first
	fields    []hdrField
}

// hdrField is a run of stored bits, and its place in one channel of one endpoint.
type hdrField struct{ end, channel, shift, size int }

// hdrModes is tables MF and F of ARB_texture_compression_bptc, by mode number. Reserved modes have no subsets.
var hdrModes = [32]hdrMode{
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
func layout(words string) (fields []hdrField) {
	for word := range strings.FieldsSeq(words) {
		bits := strings.Split(word[3:], "-")
		first, _ := strconv.Atoi(bits[0])
		last, _ := strconv.Atoi(bits[len(bits)-1])
		end, channel := int(word[1]-'0'), strings.IndexByte("rgb", word[0])
		for ; first > last; first-- {
			fields = append(fields, hdrField{end, channel, first, 1})
		}
		fields = append(fields, hdrField{end, channel, first, last - first + 1})
	}
	return fields
}
