package refit

import (
	"iter"
	"math/bits"

	"texsmith/codec/surface"
)

// Format fits the blocks of one format.
type Format struct {
	layout    func(Block) *layout
	templates []Block // the starts of fresh blocks
}

// For returns nil for a format other than BC2, BC3 and BC7.
func For(format surface.Format) *Format {
	switch format {
	case surface.BC2:
		return bc2
	case surface.BC3:
		return bc3
	case surface.BC7:
		return bc7()
	}
	return nil
}

// layout is the meaning of a block's bits. The reserved mode of BC7 has no lines.
type layout struct {
	lines                []line
	endBits              Block // all but the indices
	endBytes, indexBytes Bytes
	parts                []Bytes
}

func newLayout(lines ...line) *layout {
	y := &layout{lines: lines, endBits: All.bits()}
	for i := range lines {
		l := &lines[i]
		for end := range l.ends {
			for _, f := range l.ends[end] {
				l.endBytes |= f.bytes()
			}
		}
		for _, m := range l.members {
			y.endBits.flip(l.indexAt+m.shift, uint64(m.mask))
			l.indexBytes |= field{l.indexAt + m.shift, uint8(bits.Len8(m.mask))}.bytes()
		}
		y.endBytes |= l.endBytes
		y.indexBytes |= l.indexBytes
	}
	y.parts = []Bytes{y.indexBytes, y.endBytes}
	if len(lines) == 2 && lines[0].channels != lines[1].channels {
		for _, l := range lines {
			y.parts = append(y.parts, l.indexBytes)
		}
	}
	return y
}

// Parts returns the sets of bytes that are worth fitting afresh in a copy of b.
func (f *Format) Parts(b Block) []Bytes { return f.layout(b).parts }

// IndexBytes returns the bytes of b that hold any bit of an index.
func (f *Format) IndexBytes(b Block) Bytes { return f.layout(b).indexBytes }

// SameEndpoints reports whether two blocks differ in their indices at most.
func (f *Format) SameEndpoints(a, b Block) bool { return a.merge(b, f.layout(a).endBits) == a }

// Fit changes the free bytes of b, but not its mode or partition, to suit the target, and returns
// the result with its error. An error that reaches limit may come back as Unusable.
func (f *Format) Fit(b Block, free Bytes, t *Target, limit int64) (Block, int64) {
	return f.layout(b).fit(b, free, t, limit, 1)
}

func (y *layout) fit(b Block, free Bytes, t *Target, limit int64, rounds int) (Block, int64) {
	if len(y.lines) == 0 {
		return b, Unusable
	}
	freeBits := free.bits()
	var total int64
	for i := range y.lines {
		l := &y.lines[i]
		var miss int64
		switch {
		case l.irregular || free&l.endBytes&^y.indexBytes == 0:
			miss = l.reindex(&b, freeBits, t, limit-total)
		case free&l.indexBytes&^y.endBytes == 0:
			var m moments
			m.add(l, b, t)
			l.place(&b, freeBits, &m)
			miss = l.reindex(&b, freeBits, t, limit-total)
		default:
			miss = l.alternate(&b, freeBits, t, rounds)
		}
		if total += miss; total >= limit {
			return b, Unusable
		}
	}
	return b, total
}

// alternate fits indices and endpoints in turn while that helps, and returns the line's error.
func (l *line) alternate(b *Block, free Block, t *Target, rounds int) int64 {
	miss := l.reindex(b, free, t, Unusable)
	for ; rounds > 0 && miss > 0; rounds-- {
		var m moments
		trial := *b
		m.add(l, trial, t)
		l.place(&trial, free, &m)
		if trial == *b {
			break
		}
		better := l.reindex(&trial, free, t, miss)
		if better >= miss {
			break
		}
		*b, miss = trial, better
	}
	return miss
}

// Fresh yields blocks made for the target alone, with their errors. They leave unused bytes
// at constant values, and at least one keeps every alpha of 0 and 255.
func (f *Format) Fresh(t *Target) iter.Seq2[Block, int64] {
	return func(yield func(Block, int64) bool) {
		for _, b := range f.templates {
			y := f.layout(b)
			for i := range y.lines {
				if l := &y.lines[i]; !l.irregular && (l.channels != alphaOnly || !t.opaque) {
					l.span(&b, t)
				}
			}
			if !yield(y.fit(b, All, t, Unusable, 2)) {
				return
			}
		}
	}
}

// Share fits the endpoints that the blocks have in common to all their targets at once, within
// the free bytes. Each block keeps its indices.
func (f *Format) Share(blocks []Block, targets []*Target, free Bytes) {
	// Beyond this many the sums could overflow.
	const most = 4
	b, y := blocks[0], f.layout(blocks[0])
	for i := range y.lines {
		if l := &y.lines[i]; !l.irregular {
			var m moments
			for n, t := range targets {
				m.add(l, blocks[n], t)
			}
			m.divide(int64(len(targets)+most-1) / most)
			l.place(&b, free.bits(), &m)
		}
	}
	for n := range blocks {
		blocks[n] = blocks[n].merge(b, y.endBits)
	}
}

// Reindex is Fit for the indices alone.
func (f *Format) Reindex(b Block, free Bytes, t *Target) (Block, int64) {
	y := f.layout(b)
	return y.fit(b, free&y.indexBytes, t, Unusable, 0)
}

// In BC2 and BC3 the first half of a block is alpha, and the second is colour.
var (
	bc2 = s3tc(line{ramp: newRamp(nibbles, 0), members: evenMembers(4)}, Block{})
	// With endpoints of 0 and 255, BC3's alpha suits any block fairly well.
	bc3 = s3tc(line{
		ramp: newRamp(alphaSteps, 0), members: evenMembers(3), indexAt: 16,
		ends: [2][4]field{{alpha: {0, 8}}, {alpha: {8, 8}}},
	}, Block{Low: 0xff00})
)

func s3tc(alphas line, start Block) *Format {
	alphas.channels, alphas.irregular = alphaOnly, true
	y := newLayout(alphas, line{
		ramp: newRamp(thirds, 0, 64, 21, 43), members: evenMembers(2), indexAt: 96,
		channels: 0xff*eachChannel ^ alphaOnly,
		ends:     [2][4]field{{{75, 5}, {69, 6}, {64, 5}}, {{91, 5}, {85, 6}, {80, 5}}},
	})
	y.parts = append(y.parts, byteRange(8, 12), byteRange(8, Size))
	return &Format{layout: func(Block) *layout { return y }, templates: []Block{start}}
}

func evenMembers(size uint8) []member {
	members := make([]member, pixels)
	for pixel := range uint8(pixels) {
		members[pixel] = member{pixel, pixel * size, 1<<size - 1}
	}
	return members
}

func thirds(from, to colour) palette {
	third := func(sum colour) colour {
		r, g, b, _ := sum.split()
		return colour(r/3 | g/3<<16 | b/3<<32)
	}
	return palette{from, to, third(2*from + to), third(from + 2*to)}
}

func nibbles(_, _ colour) (steps palette) {
	for i := range steps {
		steps[i] = colour(17*i) << 48
	}
	return steps
}

func alphaSteps(from, to colour) palette {
	steps, parts := palette{from, to, 7: alphaOnly}, colour(5)
	if from > to {
		parts = 7
	}
	for i := colour(1); i < parts; i++ {
		steps[i+1] = ((parts-i)*from + i*to) >> 48 / parts << 48
	}
	return steps
}
