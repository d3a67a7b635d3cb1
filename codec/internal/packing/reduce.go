package packing

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
)

// cluster is some of a picture's colours, as little-endian RGBA words, that will share a slot.
type cluster struct {
	colours []uint32
	mean    [4]byte
	widest  int     // the channel with the most scatter
	scatter float64 // in that channel, summed over the pixels
}

func channelOf(colour uint32, c int) byte { return byte(colour >> (8 * c)) }

func newCluster(colours []uint32, pixels map[uint32]int) cluster {
	var count float64
	var sums, squares [4]float64
	for _, colour := range colours {
		weight := float64(pixels[colour])
		count += weight
		for c := range sums {
			value := float64(channelOf(colour, c))
			sums[c] += float64(weight * value) // the conversions keep every CPU from fusing these differently
			squares[c] += float64(weight * value * value)
		}
	}
	k := cluster{colours: colours}
	for c := range sums {
		k.mean[c] = byte(sums[c]/count + 0.5)
		if scatter := squares[c] - sums[c]*sums[c]/count; scatter > k.scatter && len(colours) > 1 {
			k.widest, k.scatter = c, scatter
		}
	}
	return k
}

// reduce returns the pixels in at most limit colours. It splits the cluster with the most scatter at its mean, again and again.
func reduce(rgba []byte, limit int) []byte {
	pixels := map[uint32]int{}
	for p := range slices.Chunk(rgba, 4) {
		pixels[binary.LittleEndian.Uint32(p)]++
	}
	clusters := []cluster{newCluster(slices.Sorted(maps.Keys(pixels)), pixels)}
	for len(clusters) < min(limit, len(pixels)) {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.scatter, a.scatter) })
		k := clusters[0]
		if k.scatter == 0 {
			break
		}
		byChannel := func(colour uint32, value byte) int { return cmp.Compare(channelOf(colour, k.widest), value) }
		slices.SortFunc(k.colours, func(a, b uint32) int { return cmp.Or(byChannel(a, channelOf(b, k.widest)), cmp.Compare(a, b)) })
		middle, _ := slices.BinarySearchFunc(k.colours, k.mean[k.widest], byChannel)
		middle = min(max(middle, 1), len(k.colours)-1)
		clusters[0] = newCluster(k.colours[:middle], pixels)
		clusters = append(clusters, newCluster(k.colours[middle:], pixels))
	}
	means := make(map[uint32][4]byte, len(pixels))
	for _, k := range clusters {
		for _, colour := range k.colours {
			means[colour] = k.mean
		}
	}
	reduced := make([]byte, 0, len(rgba))
	for p := range slices.Chunk(rgba, 4) {
		mean := means[binary.LittleEndian.Uint32(p)]
		reduced = append(reduced, mean[:]...)
	}
	return reduced
}
