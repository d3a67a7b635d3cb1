package infer

import (
	"cmp"
	"math"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/usage"
)

// standard is how much evidence a judgement needs.
type standard uint8

const (
	certain standard = iota // the pixels alone must show it
	likely                  // something else speaks for it, and the pixels must only fit
)

// normalStats describes sampled pixels as directions.
type normalStats struct {
	picture *Picture
	// all has every pixel, and used those that are not an atlas's black or transparent filling.
	all, used moments
	// unit and outward count used pixels that have unit length as RGB, and that point away from the surface.
	unit, outward int
	// inside counts the pixels whose X and Y fit in a unit vector, by the channel of X.
	inside [4]int
}

func (p *Picture) measureNormals() *normalStats {
	n := &normalStats{picture: p}
	const shortest, longest = 0.85 * 0.85 * 255 * 255, 1.12 * 1.12 * 255 * 255
	for rgba := range pixelsOf(p.few...) {
		n.all.add(rgba)
		x, y, z, a := 2*int(rgba[0])-255, 2*int(rgba[1])-255, 2*int(rgba[2])-255, 2*int(rgba[3])-255
		if float64(x*x+y*y) < longest {
			n.inside[0]++
		}
		if float64(a*a+y*y) < longest {
			n.inside[3]++
		}
		if max(rgba[0], rgba[1], rgba[2]) < 12 || rgba[3] == 0 && min(rgba[0], rgba[1], rgba[2]) > 243 {
			continue
		}
		n.used.add(rgba)
		if z > -8 {
			n.outward++
			if squared := float64(x*x + y*y + z*z); shortest < squared && squared < longest {
				n.unit++
			}
		}
	}
	return n
}

// packing returns the packing in which the pixels are normals, or zero.
func (n *normalStats) packing(by standard) usage.Packing {
	switch {
	case n.xInAlpha(by):
		return usage.AG
	case n.blue(by):
		return usage.RGB
	case n.all.mean(2) < 4 && n.centred(0, by) && (by == likely || n.slopes(usage.RG)):
		return usage.RG
	}
	return 0
}

// centred reports whether green, and the channel x, lie in the unit circle and about its middle.
func (n *normalStats) centred(x int, by standard) bool {
	leeway := [...]float64{certain: 12, likely: 32}[by]
	return max(abs(n.all.mean(x)-127.5), abs(n.all.mean(1)-127.5)) < leeway && 10*n.inside[x] >= 9*n.all.count
}

// slopes reports whether X and Y are clearly the slopes of one surface.
func (n *normalStats) slopes(packing usage.Packing) bool {
	_, sure := n.picture.Green(packing)
	return sure
}

func (n *normalStats) blue(by standard) bool {
	m := &n.used
	share := func(count int) float64 { return float64(count) / float64(m.count) }
	tilt := max(abs(m.mean(0)-127.5), abs(m.mean(1)-127.5))
	switch {
	case 8*m.count < n.all.count || share(n.outward) < 0.85 || m.mean(2) < 170 || tilt > 48:
		return false
	case by == likely, share(n.unit) > 0.85 && tilt < 10:
		return true
	}
	// Many maps are not normalised, or lean to one side. In a blue picture, red and green rise and fall together.
	return tilt < 10 && m.mean(2) > 200 && m.alike(0) < 0.8 || share(n.unit) > 0.85 && tilt < 24 && m.alike(0) < 0.6 ||
		m.alike(0) < 0.95 && n.slopes(usage.RGB)
}

func (n *normalStats) xInAlpha(by standard) bool {
	m := &n.all
	if !n.centred(3, by) {
		return false
	}
	atAnEnd := func(c int) bool { return m.mean(c) < 4 || m.mean(c) > 251 }
	// Half-transparent olive or pink has such channels too, but is not this close to the middle.
	if atAnEnd(0) && atAnEnd(2) && (by == likely || max(abs(m.mean(3)-127.5), abs(m.mean(1)-127.5)) < 6) {
		return true
	}
	redIsX := m.spread(0) > 3 && n.blue(likely) && m.alike(0) < 0.95
	if redIsX || m.spread(3) < 1 {
		return false
	}
	return n.slopes(usage.AG) || by == likely && !n.blue(likely)
}

// Packing returns how a picture is packed that is to replace a normal map of the given usage, or zero if it is no normal map.
func (p *Picture) Packing(texture usage.Usage) usage.Packing {
	n := p.normals()
	if packing := cmp.Or(p.declaredPacking(), n.packing(certain)); packing != 0 {
		return packing
	}
	if spares, _ := texture.Spares(); spares != 0 {
		// It may be the texture's own channels, painted over or without their alpha.
		spare, fill := p.spares(texture.Packing)
		alike := func(c int) bool {
			return spares>>c&1 == 0 || spare[c] == texture.Spare[c] && abs(int(fill[c])-int(texture.Fill[c])) <= 4
		}
		if !n.blue(likely) && (alike(0) && alike(2) && spare[2] != usage.Other || texture.Packing == usage.AG && n.all.mean(3) < 240) {
			return texture.Packing
		}
	}
	return n.packing(likely)
}

// spares returns what the channels hold that a packing leaves over, and their mean values.
func (p *Picture) spares(packing usage.Packing) (spare [3]usage.Spare, fill [3]byte) {
	m := &p.normals().all
	for c := 2; c >= 0 && c != packing.X(); c -= 2 {
		var misses [usage.SpareZ + 1]int
		fill[c] = byte(m.mean(c) + 0.5)
		for rgba := range pixelsOf(p.few...) {
			value, x, y := int(rgba[c]), rgba[packing.X()], rgba[1]
			misses[usage.Constant] += abs(value - int(fill[c]))
			misses[usage.SpareX] += abs(value - int(x))
			misses[usage.SpareY] += abs(value - int(y))
			misses[usage.SpareZ] += abs(value - int(pixel.Height(x, y)))
		}
		// A block format is off by a few levels. Where a flat map fits several, the constant wins.
		misses[usage.Other] = 6 * m.count
		misses[usage.Constant] -= m.count / 4
		if c != 2 {
			misses[usage.SpareZ] = math.MaxInt
		}
		spare[c] = usage.Spare(slices.Index(misses[:], slices.Min(misses[:])))
	}
	return spare, fill
}

// LooksNormal reports whether the pixels alone show an ordinary blue normal map.
func (p *Picture) LooksNormal() bool {
	return !p.Format.Indexed() && p.normals().packing(certain) == usage.RGB
}
