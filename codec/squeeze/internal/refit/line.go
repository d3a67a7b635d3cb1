package refit

// ramp says how a line's indices turn into colours.
type ramp struct {
	shares  []int64   // by index, the second endpoint's share in 64ths
	nearest [65]uint8 // by share, the closest index
	// exact replaces BC7's interpolation, in the formats that round in another way.
	exact func(from, to colour) palette
}

type palette [16]colour

func newRamp(exact func(from, to colour) palette, shares ...int64) *ramp {
	r := &ramp{shares: shares, exact: exact}
	for share := range r.nearest {
		for index, own := range shares {
			gap, least := own-int64(share), shares[r.nearest[share]]-int64(share)
			if gap*gap < least*least {
				r.nearest[share] = uint8(index)
			}
		}
	}
	return r
}

// line is two endpoints and the indices that pick colours between them, for some channels
// of some pixels. Every block is one to three lines.
type line struct {
	*ramp
	channels colour      // 0xff in each channel that the line gives
	ends     [2][4]field // a channel that the line gives without a field is 255
	parity   [2]field    // a lowest bit for all of an endpoint's channels
	indexAt  uint8       // the bit from which the members' fields count
	members  []member
	anchor   uint8 // the pixel that must lie in the first half, if its index is a bit short
	// irregular is set where the colours do not lie along the line, so the endpoints are not fitted.
	irregular            bool
	endBytes, indexBytes Bytes
}

type member struct{ pixel, shift, mask uint8 }

const alphaOnly colour = 0xff << 48

// widen repeats a value's top bits to make up eight.
func widen(value int, size uint8) int {
	value <<= (8 - size) & 7
	return value | value>>(size&15)
}

func (l *line) endpoint(b Block, end int) colour {
	extra, parity := l.parity[end].size&1, b.get(l.parity[end])
	point := l.channels
	for channel, f := range l.ends[end] {
		if f.size > 0 {
			point ^= colour(0xff^widen(b.get(f)<<extra|parity, f.size+extra)) << (16 * channel & 63)
		}
	}
	return point
}

// reindex gives each pixel the best index that the free bits allow, and returns the line's error.
// An index stays where no other is better. It gives up once the error reaches limit.
func (l *line) reindex(b *Block, free Block, t *Target, limit int64) int64 {
	from, to := l.endpoint(*b, 0), l.endpoint(*b, 1)
	var colours palette
	switch {
	case l.exact != nil:
		colours = l.exact(from, to)
	case t.opaque && l.channels == alphaOnly && from&to == alphaOnly:
		return 0
	default:
		for index, share := range l.shares {
			colours[index&15] = (from*colour(64-share) + to*colour(share) + 32*eachChannel) >> 6 & (0xff * eachChannel)
		}
	}
	indices, loose := b.from(l.indexAt), free.from(l.indexAt)
	r0, g0, b0, a0 := from.split()
	r1, g1, b1, a1 := to.split()
	dr, dg, db, da := r1-r0, g1-g0, b1-b0, a1-a0
	origin := r0*dr + g0*dg + b0*db + a0*da
	length := dr*dr + dg*dg + db*db + da*da
	const precision = 24
	scale := int64(uint32(64<<precision) / uint32(max(length, 1)))

	var total int64
	var changes uint64
	for _, m := range l.members {
		wanted := t.pixels[m.pixel%pixels] & l.channels
		old, open := uint8(indices>>(m.shift&63))&m.mask, uint8(loose>>(m.shift&63))&m.mask
		index := old
		if open == m.mask && length > 0 {
			r, g, b, a := wanted.split()
			share := ((r*dr+g*dg+b*db+a*da-origin)*scale + 1<<(precision-1)) >> precision
			index = min(l.nearest[min(max(share, 0), 64)], m.mask)
		}
		miss := t.miss(m.pixel, wanted, colours[index&15])
		if open != 0 && (open != m.mask || l.irregular || miss >= pinnedWeight) {
			index, miss = old, t.miss(m.pixel, wanted, colours[old&15])
			for change := open; change != 0; change = (change - 1) & open {
				if other := t.miss(m.pixel, wanted, colours[(old^change)&15]); other < miss {
					index, miss = old^change, other
				}
			}
		}
		changes |= uint64(old^index) << (m.shift & 63)
		if total += miss; total >= limit {
			return Unusable
		}
	}
	b.flip(l.indexAt, changes)
	return total
}
