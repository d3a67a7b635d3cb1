package game

import (
	"fmt"
	"math/bits"
	"slices"

	"texsmith/codec/surface"
)

// MipCounts lists the mip counts allowed at d's size and format, in ascending order.
func (l Limits) MipCounts(d surface.Desc) []int {
	if l.ReadOnly != "" || l.SameShape != "" {
		return []int{l.Present.Mips}
	}
	counts := []int{1}
	for d.Mips = 2; d.Mips <= d.FullChain(); d.Mips++ {
		if l.mipRule(d) == "" {
			counts = append(counts, d.Mips)
		}
	}
	return counts
}

// NearestMips rounds d's mip count up to an allowed one, or down to the largest.
func (l Limits) NearestMips(d surface.Desc) int {
	counts := l.MipCounts(d)
	at, _ := slices.BinarySearch(counts, d.Mips)
	return counts[min(at, len(counts)-1)]
}

// FullChain returns the most mips that the game's format can hold at d's size.
func (l Limits) FullChain(d surface.Desc) int {
	if l.MipsEndAtSmallerSide {
		return bits.Len(uint(min(d.Width, d.Height)))
	}
	return d.FullChain()
}

// mipRule returns the rule that d's mip count breaks, or "".
func (l Limits) mipRule(d surface.Desc) string {
	smaller := min(d.Width, d.Height)
	switch {
	case d.Mips == 1 || d == l.Present:
		return ""
	case d.Mips < 1 || d.Mips > l.FullChain(d):
		return fmt.Sprintf("that size has room for 1 to %d", l.FullChain(d))
	case l.MaxMips > 0 && d.Mips > l.MaxMips:
		return fmt.Sprintf("such a texture has at most %d", l.MaxMips)
	case l.MaxChainSide > 0 && smaller > l.MaxChainSide:
		return fmt.Sprintf("with several mips the smaller side is at most %d", l.MaxChainSide)
	case l.TailSide > 0 && smaller>>(d.Mips-1) > l.TailSide:
		return fmt.Sprintf("the chain must come down to a side of %d, where its prefetch copy starts", l.TailSide)
	}
	return ""
}
