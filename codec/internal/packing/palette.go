package packing

import (
	"cmp"
	"encoding/binary"
	"image/color"
	"maps"
	"slices"

	"texsmith/codec/surface"
)

// Indexed is a picture as slots in a palette.
type Indexed struct {
	Palette surface.Palette
	Slots   []byte
}

// IndexedOf returns what a file's reader found, with the first count colours of its palette.
func IndexedOf(s *surface.Surface, count int) Indexed {
	palette := s.Palettes[0]
	return Indexed{palette[:min(count, len(palette))], s.Data}
}

// Or returns the slots that s brings, and x if it has none.
func (x Indexed) Or(s *surface.Surface) Indexed {
	if s.Slots == nil {
		return x
	}
	return Indexed{s.Slots.Palette, s.Slots.Data}
}

func colourAt(rgba []byte, i int) color.NRGBA {
	p := rgba[4*i:][:4]
	return color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}
}

// Repaint returns RGBA pixels in a palette of at most limit colours, unless they have more.
// A game may go by slots, so colours stay where they are, and unchanged pixels keep theirs.
func (x Indexed) Repaint(rgba []byte, limit int) (Indexed, bool) {
	result := Indexed{slices.Clone(x.Palette[:min(len(x.Palette), limit)]), make([]byte, len(rgba)/4)}
	slotOf, used := map[color.NRGBA]int{}, make([]bool, limit)
	for slot, c := range slices.Backward(result.Palette) {
		slotOf[c] = slot
	}
	keeps := func(i int) bool {
		return len(x.Slots) == len(result.Slots) && int(x.Slots[i]) < min(len(x.Palette), limit) && x.Palette[x.Slots[i]] == colourAt(rgba, i)
	}
	var fresh []color.NRGBA
	for i := range result.Slots {
		if keeps(i) {
			used[x.Slots[i]] = true
			continue
		}
		switch slot, known := slotOf[colourAt(rgba, i)]; {
		case !known && len(fresh) == limit:
			return Indexed{}, false
		case !known:
			slotOf[colourAt(rgba, i)], fresh = -1, append(fresh, colourAt(rgba, i))
		case slot >= 0:
			used[slot] = true
		}
	}
	for _, c := range fresh {
		slot := len(result.Palette)
		if slot < limit {
			result.Palette = append(result.Palette, c)
		} else if slot = slices.Index(used, false); slot < 0 && x.Slots != nil {
			return Indexed{Palette: x.Palette}.Repaint(rgba, limit) // slots of one colour may take the room
		} else if slot < 0 {
			return Indexed{}, false
		}
		result.Palette[slot], slotOf[c], used[slot] = c, slot, true
	}
	for i := range result.Slots {
		if keeps(i) {
			result.Slots[i] = x.Slots[i]
		} else {
			result.Slots[i] = byte(slotOf[colourAt(rgba, i)])
		}
	}
	return result, true
}

// RepaintNearly is Repaint that first reduces the colours where there are too many.
func (x Indexed) RepaintNearly(rgba []byte, limit int) Indexed {
	result, fits := x.Repaint(rgba, limit)
	if !fits {
		result, _ = x.Repaint(reduce(rgba, limit), limit)
	}
	return result
}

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
