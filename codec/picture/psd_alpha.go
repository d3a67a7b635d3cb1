package picture

import (
	"bytes"
	"iter"
	"slices"

	"texsmith/codec/surface"
)

// alphaChannels returns the index of the merged picture's transparency, and that of the only other extra channel
// that is no spot colour. Each is 0 if there is none.
func (f psdFile) alphaChannels() (transparency, added int) {
	const furthest = 8 // all the channels before it are decoded too
	first, end := f.colours(), int(f.Channels)
	if first == end || f.Mode == modeBitmap || f.Mode == modeIndexed {
		return 0, 0
	}
	if f.hasTransparency() {
		transparency = first
		first++
	}
	for channel := first; channel < end; channel++ {
		if f.isSpot(channel) {
			continue
		}
		if added != 0 || channel > furthest {
			return transparency, 0
		}
		added = channel
	}
	return transparency, added
}

// hasTransparency reports whether the first extra channel is the merged picture's transparency.
func (f psdFile) hasTransparency() bool {
	switch ids := f.resources[resourceChannelIDs]; {
	case f.transparent:
		return true
	case len(ids) >= 4:
		return be.Uint32(ids) == 0
	case bytes.HasPrefix(f.resources[resourceChannelNames], []byte("\x0CTransparency")): // all that older versions of GIMP say
		return true
	}
	return !f.describesChannels()
}

// describesChannels is true for Photoshop and GIMP. Krita, ImageMagick and Paint.NET write RGBA and say nothing of it.
func (f psdFile) describesChannels() bool {
	described := []int{resourceChannelNames, resourceUnicodeNames, resourceChannelIDs, resourceOldDisplayInfo, resourceDisplayInfo}
	return slices.ContainsFunc(described, func(id int) bool { return len(f.resources[id]) > 0 })
}

// isSpot looks at the last field of a channel's display record. It counts from the end, as transparency may have none.
func (f psdFile) isSpot(channel int) bool {
	const kindAt, spot = 12, 2
	records, size := f.resources[resourceDisplayInfo], kindAt+1
	if records == nil {
		records, size = f.resources[resourceOldDisplayInfo], kindAt+2
	}
	at := len(records) - size*(int(f.Channels)-channel)
	return at >= 0 && records[at+kindAt] == spot
}

// matteSlack is how far rounding may move a 16-bit sample: two levels of eight bits.
const matteSlack = 2 * 257

func withWhite(colour, alpha uint16) int { return 0xFFFF - int(^colour)*int(alpha)/0xFFFF }

// isMatted reports whether translucent pixels were mixed with white, as Photoshop and GIMP do. No field says so.
// The evidence is, strongest first: a pixel that is too dark for that; the layers' own colours; the writer's habits.
func (f psdFile) isMatted(colours [][]byte, alpha []byte) bool {
	sample := f.sampler()
	var translucent, tooDark int
	darkness := make([]int, len(colours))
	for i := range f.size.Pixels() {
		a := sample(alpha, i)
		if a == 0 || a == 0xFFFF {
			continue
		}
		translucent++
		for c, plane := range colours {
			v := sample(plane, i)
			darkness[c] += int(^v)
			if int(v) < withWhite(0, a)-matteSlack {
				tooDark++
			}
		}
	}
	if translucent == 0 || tooDark > translucent/100 {
		return false
	}
	darkest := slices.Index(darkness, slices.Max(darkness))
	votes, layers := f.votesForMatte(darkest, colours[darkest], alpha)
	switch {
	case votes != 0:
		return votes > 0
	case f.describesChannels():
		return true
	case f.layered && !f.transparent: // Paint.NET
		return false
	}
	return layers == 0 || bytes.Contains(f.resources[resourceVersion], []byte("A\x00d\x00o\x00b\x00e"))
}

// votesForMatte counts the translucent pixels that have a layer's colour mixed with white, less those that have it as it is.
// It looks at one channel, and also returns how many layers it has read.
func (f psdFile) votesForMatte(channel int, merged, alpha []byte) (votes, layers int) {
	sample, budget := f.sampler(), 4*f.size.Pixels()+1<<20
	near := func(a, b int) bool { return max(a-b, b-a) <= matteSlack }
	for l := range f.layerChannels(channel) {
		if budget -= l.size.Pixels(); budget < 0 {
			break
		}
		planes, err := l.planes(1)
		if err != nil {
			continue
		}
		layers++
		for y := max(l.top, 0); y < min(l.top+l.size.Height, f.size.Height); y++ {
			for x := max(l.left, 0); x < min(l.left+l.size.Width, f.size.Width); x++ {
				a := sample(alpha, y*f.size.Width+x)
				if a == 0 || a == 0xFFFF {
					continue
				}
				own, shown := sample(planes[0], (y-l.top)*l.size.Width+x-l.left), int(sample(merged, y*f.size.Width+x))
				if near(shown, withWhite(own, a)) {
					votes++
				}
				if near(shown, int(own)) {
					votes--
				}
			}
		}
	}
	return votes, layers
}

// psdLayer is one channel of a layer, which is stored like a merged picture.
type psdLayer struct {
	psdFile
	left, top int
}

// layerChannels yields a colour channel of each layer that has pixels. It yields nothing if the records are damaged.
func (f psdFile) layerChannels(channel int) iter.Seq[psdLayer] {
	type record struct{ top, left, bottom, right, start, size int }
	var records []record
	c, stored := cursor{rest: f.layers}, 0
	signed := func() int { return int(int32(c.number(4))) }
	count := int(int16(c.number(2)))
	for range max(count, -count) {
		r := record{top: signed(), left: signed(), bottom: signed(), right: signed()}
		for range c.number(2) {
			id, size := c.number(2), c.number(f.wide(4))
			if c.short || size < 0 || size > len(f.layers) {
				return func(func(psdLayer) bool) {}
			}
			if id == channel {
				r.start, r.size = stored, size
			}
			stored += size
		}
		c.take(12)   // the blend mode, opacity and flags
		c.section(4) // the mask, name and more
		records = append(records, r)
	}
	return func(yield func(psdLayer) bool) {
		for _, r := range records {
			l := psdLayer{f, r.left, r.top}
			l.Channels, l.size = 1, surface.FlatDesc(surface.RGBA, r.right-r.left, r.bottom-r.top)
			if r.start+r.size > len(c.rest) || l.size.Validate() != nil {
				continue
			}
			if l.merged = c.rest[r.start:][:r.size]; !yield(l) {
				return
			}
		}
	}
}
