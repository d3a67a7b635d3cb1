package refit

import "math/bits"

// Endpoints are worked out in sixteenths.
const (
	fraction = 16
	white    = 255 * fraction
)

// moments are the normal equations of a line's least-squares endpoints.
type moments struct {
	// products sums the products of the two endpoints' shares: first with first, first with
	// second, second with second. Colour and alpha weigh their pixels differently.
	products   [2][3]int64
	pull       [2][4]int64 // by endpoint and channel, the sum of share times wanted value
	seeThrough bool
}

// add counts the pixels of a target, at the indices that they have in b.
func (m *moments) add(l *line, b Block, t *Target) {
	// A pinned alpha only has to win here, and its full weight would overflow.
	const heaviest = 16 * unitWeight
	indices := b.from(l.indexAt)
	m.seeThrough = m.seeThrough || !t.opaque
	var weights, shares, squares int64
	var plain, shared [3]int64
	for _, p := range l.members {
		share := l.shares[uint8(indices>>(p.shift&63))&p.mask]
		r, g, b, a := t.pixels[p.pixel%pixels].split()
		weight := t.colourWeight[p.pixel%pixels]
		second := weight * share
		weights, shares, squares = weights+weight, shares+second, squares+second*share
		plain[0], plain[1], plain[2] = plain[0]+weight*r, plain[1]+weight*g, plain[2]+weight*b
		shared[0], shared[1], shared[2] = shared[0]+second*r, shared[1]+second*g, shared[2]+second*b
		if !t.opaque {
			weight = min(t.alphaWeight[p.pixel%pixels], heaviest)
			first, second := weight*(64-share), weight*share
			m.products[1][0] += first * (64 - share)
			m.products[1][1] += first * share
			m.products[1][2] += second * share
			m.pull[0][alpha] += first * a * 64
			m.pull[1][alpha] += second * a * 64
		}
	}
	m.products[0][0] += 64*64*weights - 128*shares + squares
	m.products[0][1] += 64*shares - squares
	m.products[0][2] += squares
	for c := range plain {
		m.pull[0][c] += (64*plain[c] - shared[c]) * 64
		m.pull[1][c] += shared[c] * 64
	}
}

// place sets the free bits of the line's endpoints to suit the moments. Each endpoint makes up
// for the rounding, and the fixed bits, of the other.
func (l *line) place(b *Block, free Block, m *moments) {
	// A slight pull towards the present endpoints decides what the pixels leave open.
	const inertia = 16 * unitWeight
	present := [2]colour{l.endpoint(*b, 0), l.endpoint(*b, 1)}
	var own, pull [2][4]int64
	var cross, ideal [4]int64
	for c, f := range l.ends[0] {
		if f.size == 0 {
			continue
		}
		products := &m.products[c/alpha]
		own[0][c], cross[c], own[1][c] = products[0]+inertia, products[1], products[2]+inertia
		for end, point := range present {
			if c == alpha && !m.seeThrough {
				point = alphaOnly
			}
			pull[end][c] = m.pull[end][c] + inertia*point.channel(c)
		}
		determinant := own[0][c]*own[1][c] - cross[c]*cross[c]
		ideal[c] = (pull[0][c]*own[1][c] - pull[1][c]*cross[c]) / max(determinant/fraction, 1)
	}
	rounded := l.round(b, free, 0, &ideal)
	for _, end := range [2]int{1, 0} {
		for c, f := range l.ends[0] {
			if f.size > 0 {
				ideal[c] = (pull[end][c] - cross[c]*rounded.channel(c)) * fraction / own[end][c]
			}
		}
		rounded = l.round(b, free, end, &ideal)
	}
}

// round stores the endpoint that is nearest to ideal among those the free bits allow, and returns it.
func (l *line) round(b *Block, free Block, end int, ideal *[4]int64) colour {
	parityField := l.parity[end]
	extra, parity := parityField.size&1, b.get(parityField)
	tries := 1 + free.get(parityField)
	if end == 1 && parityField == l.parity[0] {
		tries = 1 // the first endpoint chose the shared bit
	}
	before, least := *b, Unusable
	var nearest colour
	for try := range tries {
		trial, point, gaps := before, l.channels, int64(0)
		trial.flip(parityField.at, uint64(try))
		for c, f := range l.ends[end] {
			if f.size == 0 {
				continue
			}
			wanted, size := min(max(ideal[c], 0), white), f.size+extra
			old, open := before.get(f)<<extra|parity^try, free.get(f)<<extra
			value := old
			if open != 0 {
				// The free bits are one run, since a field lies in two bytes at most.
				step, base := bits.TrailingZeros(uint(open))&7, old&^open
				steps := (int(wanted)*(1<<(size&15)-1) - base*white + white/2<<step) >> step / white
				value = base | min(max(steps, 0)<<step, open)
				trial.flip(f.at, uint64(old^value)>>extra)
			}
			shown := widen(value, size)
			point ^= colour(0xff^shown) << (16 * c & 63)
			gap := int64(shown)*fraction - wanted
			if c == alpha && wanted%white == 0 {
				gap *= 256 // 0 and 255 decide the parity
			}
			gaps += gap * gap
		}
		if gaps < least {
			*b, least, nearest = trial, gaps, point
		}
	}
	return nearest
}

// span sets the line's endpoints to the extremes of its pixels along their main axis, with the anchor in the first half.
func (l *line) span(b *Block, t *Target) {
	var weights int64
	var mean [4]int64
	for _, m := range l.members {
		weights += l.weight(t, m.pixel)
		for c := range mean {
			mean[c] += l.weight(t, m.pixel) * (t.pixels[m.pixel] & l.channels).channel(c) * fraction
		}
	}
	for c := range mean {
		mean[c] /= max(weights, 1)
	}
	var offsets [pixels][4]int64
	var axis [4]int64
	for _, m := range l.members {
		if l.channels == alphaOnly || t.colourWeight[m.pixel]*pixels >= weights {
			for c := range mean {
				offsets[m.pixel][c] = (t.pixels[m.pixel]&l.channels).channel(c)*fraction - mean[c]
			}
		}
		if dot(&offsets[m.pixel], &offsets[m.pixel]) > dot(&axis, &axis) {
			axis = offsets[m.pixel]
		}
	}
	// One step of power iteration from the farthest pixel is enough: least squares follows.
	var turned [4]int64
	for i := range offsets {
		along := dot(&offsets[i], &axis)
		for c := range turned {
			turned[c] += along * offsets[i][c]
		}
	}
	excess := max(bits.Len64(uint64(max(turned[0], -turned[0], turned[1], -turned[1], turned[2], -turned[2], turned[3], -turned[3])))-12, 0)
	for c := range axis {
		axis[c] = turned[c] >> excess
	}
	var reach [2]int64
	for i := range offsets {
		along := dot(&offsets[i], &axis)
		reach = [2]int64{min(reach[0], along), max(reach[1], along)}
	}
	if 2*dot(&offsets[l.anchor], &axis) > reach[0]+reach[1] {
		reach[0], reach[1] = reach[1], reach[0]
	}
	for end, along := range reach {
		var ideal [4]int64
		for c := range ideal {
			ideal[c] = mean[c] + axis[c]*along/max(dot(&axis, &axis), 1)
		}
		l.round(b, All.bits(), end, &ideal)
	}
}

func (l *line) weight(t *Target, pixel uint8) int64 {
	if l.channels == alphaOnly {
		return 1
	}
	return t.colourWeight[pixel]
}

func dot(a, b *[4]int64) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

func (m *moments) divide(by int64) {
	for i := range 2 {
		for j := range m.products[i] {
			m.products[i][j] /= by
		}
		for c := range m.pull[i] {
			m.pull[i][c] /= by
		}
	}
}
