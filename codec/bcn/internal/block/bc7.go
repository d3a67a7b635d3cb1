package block

import (
	"math/bits"

	"texsmith/codec/internal/bptc"
)

// BC7 decodes sixteen bytes. The reserved mode gives transparent black.
func BC7(out *Pixels, data []byte) {
	number := bits.TrailingZeros8(data[0])
	if number == len(bptc.Modes) {
		fill(out, 0)
		return
	}
	mode := &bptc.Modes[number]
	r := newBitReader(data)
	r.take(number + 1)
	partition := &bptc.Partitions[mode.Subsets][r.take(mode.PartitionBits)]
	rotation, selector := r.take(mode.RotationBits), r.take(mode.SelectorBits)
	ends := bc7Endpoints(&r, mode)

	colourBits, alphaBits := mode.IndexBits, mode.IndexBits
	colour := r.indices(colourBits, &partition.Anchor)
	alpha := colour
	if mode.SecondBits > 0 {
		alphaBits = mode.SecondBits
		alpha = r.indices(alphaBits, &partition.Anchor)
	}
	if selector == 1 {
		colour, alpha, colourBits, alphaBits = alpha, colour, alphaBits, colourBits
	}
	for i, subset := range partition.Subset {
		from, to := ends[2*subset], ends[2*subset+1]
		pixel := blend(from, to, bptc.Weights[colourBits][colour[i]])&^opaque | blend(from, to, bptc.Weights[alphaBits][alpha[i]])&opaque
		if rotation > 0 {
			shift := 8 * (rotation - 1)
			difference := (pixel>>24 ^ pixel>>shift) & 0xff
			pixel ^= difference<<24 | difference<<shift
		}
		out[i] = pixel
	}
}

// bc7Endpoints returns two endpoints for each subset, with a channel in every 16 bits.
func bc7Endpoints(r *bitReader, mode *bptc.Mode) (ends [6]uint64) {
	var stored [6][4]uint32
	count := 2 * mode.Subsets
	for channel := range 4 {
		for end := range count {
			stored[end][channel] = r.take(mode.ChannelBits(channel))
		}
	}
	var parity uint32
	for end := range count {
		if end%2 < mode.ParityBits {
			parity = r.take(1)
		}
		for channel, value := range stored[end] {
			size := mode.ChannelBits(channel)
			if size == 0 {
				value, size = 255, 8
			} else if mode.ParityBits > 0 {
				value, size = value<<1|parity, size+1
			}
			value <<= 8 - size
			ends[end] |= uint64(value|value>>size) << (16 * channel)
		}
	}
	return ends
}

// blend interpolates all four channels at once, and packs them as a pixel.
func blend(from, to uint64, weight uint8) uint32 {
	const each = 0x0001_0001_0001_0001
	mixed := (from*uint64(64-weight) + to*uint64(weight) + 32*each) >> 6 & (0xff * each)
	mixed |= mixed >> 8
	return uint32(mixed&0xffff | mixed>>16&0xffff0000)
}
