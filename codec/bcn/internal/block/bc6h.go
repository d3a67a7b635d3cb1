package block

import (
	"texsmith/codec/internal/bptc"
	"texsmith/codec/internal/deep"
)

// BC6H decodes sixteen bytes to red, green and blue. A reserved mode gives black.
func BC6H(out *[16][3]float32, data []byte, signed bool) {
	r := newBitReader(data)
	number := r.take(2)
	if number > 1 {
		number |= r.take(3) << 2
	}
	mode := &bptc.HDRModes[number]
	if mode.Subsets == 0 {
		clear(out[:])
		return
	}
	ends := hdrEndpoints(&r, mode, signed)
	partition, indexBits := &bptc.Partitions[1][0], 4
	if mode.Subsets == 2 {
		partition, indexBits = &bptc.Partitions[2][r.take(5)], 3
	}
	for i, index := range r.indices(indexBits, &partition.Anchor) {
		from, to := &ends[2*partition.Subset[i]], &ends[2*partition.Subset[i]+1]
		weight := int32(bptc.Weights[indexBits][index])
		for c := range 3 {
			value := (from[c]*(64-weight) + to[c]*weight + 32) >> 6
			switch {
			case !signed:
				out[i][c] = deep.FromHalf(uint16(value * 31 >> 6))
			case value < 0:
				out[i][c] = -deep.FromHalf(uint16(-value * 31 >> 5))
			default:
				out[i][c] = deep.FromHalf(uint16(value * 31 >> 5))
			}
		}
	}
}

func hdrEndpoints(r *bitReader, mode *bptc.HDRMode, signed bool) (ends [4][3]int32) {
	for _, field := range mode.Fields {
		ends[field.End][field.Channel] |= int32(r.take(field.Size)) << field.Shift
	}
	for c, deltaBits := range mode.DeltaBits {
		base := ends[0][c]
		for end := range 2 * mode.Subsets {
			value := ends[end][c]
			if end > 0 && deltaBits < mode.Precision {
				value = (base + signExtend(value, deltaBits)) & (1<<mode.Precision - 1)
			}
			if signed {
				ends[end][c] = widenSigned(signExtend(value, mode.Precision), mode.Precision)
			} else {
				ends[end][c] = widenUnsigned(value, mode.Precision)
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
