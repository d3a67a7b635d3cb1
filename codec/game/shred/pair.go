package shred

import (
	"cmp"
	"slices"
	"strings"
)

const (
	headerExt       = ".thp"
	pixelsExt       = ".txp"
	tailSuffix      = "_m1"
	streamedSection = "TEXTURES_STREAMED"
)

func isPrefetch(section string) bool {
	return section == "TEXTURES_PREFETCH" || section == "ACTORS_PREFETCH"
}

// cutExt removes ext from the end of name, ignoring letter case.
func cutExt(name, ext string) (stem string, found bool) {
	at := len(name) - len(ext)
	if at < 0 || !strings.EqualFold(name[at:], ext) {
		return name, false
	}
	return name[:at], true
}

// pair is a THP and its TXP, by their indexes in a PAK.
type pair struct {
	stem     string
	thp, txp int
	tails    []int // _m1 entries
}

// group holds the texture entries of one name in one section, in stored order.
type group struct {
	groupKey
	thps, txps []int // not yet paired
	pairs      []*pair
}

// groupKey has the stem in lower case.
type groupKey struct{ section, stem string }

// take pairs g's headers with the pixel entries of from, in order.
func (g *group) take(from *group) {
	for from != nil && len(g.thps) > 0 && len(from.txps) > 0 {
		g.pairs = append(g.pairs, &pair{thp: g.thps[0], txp: from.txps[0]})
		g.thps, from.txps = g.thps[1:], from.txps[1:]
	}
}

// pixelSections lists the other sections in which a section's headers may have their pixels, likeliest first.
var pixelSections = map[string][]string{"MAIN": {"LOCAL", "CACHE_LOCAL"}, "CACHE_MAIN": {"CACHE_LOCAL", "LOCAL"}}

// pairs matches THPs with TXPs, using only the table. It also returns the entries left unmatched.
func (p *pak) pairs() (pairs []*pair, unpaired []int) {
	groups, byKey := p.groups()
	tails := map[*group][]int{}
	for _, g := range groups {
		if stem, ok := strings.CutSuffix(g.stem, tailSuffix); ok {
			if owner := byKey[groupKey{g.section, stem}]; owner != nil {
				tails[owner] = g.takeTails(owner)
			}
		}
	}
	for _, g := range groups {
		g.take(g)
	}
	for choice := range 2 {
		for _, g := range groups {
			if sections := pixelSections[g.section]; len(g.thps) > 0 && sections != nil {
				g.take(byKey[groupKey{sections[choice], g.stem}])
			}
		}
	}
	for _, g := range groups {
		for i, tail := range tails[g] {
			if i < len(g.pairs) {
				g.pairs[i].tails = append(g.pairs[i].tails, tail)
			} else {
				unpaired = append(unpaired, tail)
			}
		}
		pairs = append(pairs, g.pairs...)
		unpaired = append(append(unpaired, g.thps...), g.txps...)
	}
	for _, found := range pairs {
		found.stem, _ = cutExt(p.entries[found.thp].Name, headerExt)
	}
	slices.SortFunc(pairs, func(a, b *pair) int { return cmp.Compare(a.thp, b.thp) })
	slices.Sort(unpaired)
	return pairs, unpaired
}

// takeTails removes and returns the TXPs of an _m1 group that have no header, since they are tails of owner. If only
// some of its TXPs are tails, it prefers those that directly follow one of owner's.
func (g *group) takeTails(owner *group) (tails []int) {
	if len(owner.thps) == 0 {
		return nil
	}
	spare := len(g.txps) - len(g.thps)
	g.txps = slices.DeleteFunc(g.txps, func(index int) bool {
		_, follows := slices.BinarySearch(owner.txps, index-1)
		if follows && len(tails) < spare {
			tails = append(tails, index)
			return true
		}
		return false
	})
	own := min(len(g.thps), len(g.txps))
	tails, g.txps = append(tails, g.txps[own:]...), g.txps[:own]
	slices.Sort(tails)
	return tails
}

func (p *pak) groups() (groups []*group, byKey map[groupKey]*group) {
	byKey = make(map[groupKey]*group, len(p.entries)/2)
	for index, entry := range p.entries {
		stem, isHeader := cutExt(entry.Name, headerExt)
		isPixels := false
		if !isHeader {
			stem, isPixels = cutExt(entry.Name, pixelsExt)
		}
		if entry.Marker || !isHeader && !isPixels {
			continue
		}
		key := groupKey{entry.Section, strings.ToLower(stem)}
		g := byKey[key]
		if g == nil {
			g = &group{groupKey: key}
			byKey[key], groups = g, append(groups, g)
		}
		if isHeader {
			g.thps = append(g.thps, index)
		} else {
			g.txps = append(g.txps, index)
		}
	}
	return groups, byKey
}
