package pixel

import (
	"context"
	"slices"

	"texsmith/codec/surface"
)

// SolidAlpha is the least alpha that passes a game's alpha test, and that BC1 stores as opaque.
const SolidAlpha = 128

// alphaCounts is a histogram of alpha.
type alphaCounts [256]int

func countAlpha(rgba []byte) *alphaCounts {
	var counts alphaCounts
	// Most pictures are mostly opaque; eight such pixels are counted in one step.
	const bothOpaque = opaque<<32 | opaque
	for len(rgba) >= 4 {
		before := len(rgba)
		for len(rgba) >= 32 && le.Uint64(rgba)&le.Uint64(rgba[8:])&le.Uint64(rgba[16:])&le.Uint64(rgba[24:])&bothOpaque == bothOpaque {
			rgba = rgba[32:]
		}
		counts[255] += (before - len(rgba)) / 4
		for end := max(len(rgba)-32, 3); len(rgba) > end; rgba = rgba[4:] {
			counts[rgba[3]]++
		}
	}
	return &counts
}

func isOpaque(rgba []byte) bool { return countAlpha(rgba)[255] == len(rgba)/4 }

// between counts the pixels with an alpha from low to high, both included.
func (c *alphaCounts) between(low, high int) (count int) {
	for _, n := range c[low : high+1] {
		count += n
	}
	return count
}

// coverage is the share of a cut-out that passes the alpha test. Averaging alone would thin
// leaves and fences away with distance. The zero value changes nothing.
type coverage struct {
	solid, total int
	oneBit       bool
	// margin keeps alpha that far from the test, so that a block encoder's error does not cross it.
	margin int
}

// measureCoverage returns the coverage to keep: that of a cut-out, or of any picture where the format leaves no choice.
func (b *builder) measureCoverage(ctx context.Context, level *surface.Surface) (coverage, error) {
	format := b.Target.Format
	oneBit := format.OneBitAlpha()
	if !oneBit && (!b.Usage.Mips.KeepCoverage || !format.HasAlpha()) {
		return coverage{}, nil
	}
	rgba, err := toRGBA(ctx, level, Look{})
	if err != nil {
		return coverage{}, err
	}
	solid, total := countAlpha(rgba.Data).between(SolidAlpha, 255), rgba.Pixels()
	switch {
	case solid == total:
		return coverage{}, nil
	case format.Compressed():
		return coverage{solid, total, oneBit, 8}, nil
	}
	return coverage{solid, total, oneBit, 0}, nil
}

// correct gives a filtered level its coverage back, and its normals their length. It may change the level in place.
func (b *builder) correct(ctx context.Context, level *surface.Surface, cutOut coverage) (_ *surface.Surface, err error) {
	switch {
	case cutOut.total == 0:
	case level.Format == surface.RGBA:
		cutOut.restore(level.Data)
	default:
		level, err = b.inBytes(ctx, level, func(rgba *surface.Surface) (*surface.Surface, error) {
			moved := slices.Clone(rgba.Data)
			cutOut.restore(moved)
			return surface.Wrap(rgba.Desc, moved)
		})
		if err != nil {
			return nil, err
		}
	}
	return level, b.restoreLength(ctx, level)
}

// restore moves the alpha of a smaller copy so that the same share passes. Alpha 0 and 255 stay.
func (c coverage) restore(rgba []byte) {
	counts := countAlpha(rgba)
	want := (len(rgba)/4*c.solid + c.total/2) / c.total
	if c.oneBit {
		cutExactly(rgba, counts, want)
		return
	}
	miss := func(threshold int) int { d := counts.between(threshold, 255) - want; return max(d, -d) }
	threshold := SolidAlpha
	for step := 1; step < SolidAlpha; step++ {
		for _, t := range [2]int{SolidAlpha - step, SolidAlpha + step} {
			if miss(t) < miss(threshold) {
				threshold = t
			}
		}
	}
	var moved [256]byte
	for a := range 255 {
		if a < threshold {
			moved[a] = byte(min(a*SolidAlpha/threshold, SolidAlpha-1-c.margin))
		} else {
			moved[a] = byte(SolidAlpha + max((a-threshold)*(255-SolidAlpha)/(255-threshold), c.margin))
		}
	}
	moved[255] = 255
	for i := 3; i < len(rgba); i += 4 {
		rgba[i] = moved[rgba[i]]
	}
}

// cutExactly makes the most opaque pixels solid and the rest holes. Among equals it picks evenly.
func cutExactly(rgba []byte, counts *alphaCounts, want int) {
	edge, above := 254, counts[255]
	for edge > 1 && above+counts[edge] < want {
		above += counts[edge]
		edge--
	}
	owed := counts[edge] / 2
	for i := 3; i < len(rgba); i += 4 {
		solid := int(rgba[i]) > edge
		if int(rgba[i]) == edge {
			owed += want - above
			if solid = owed >= counts[edge]; solid {
				owed -= counts[edge]
			}
		}
		rgba[i] = 0
		if solid {
			rgba[i] = 255
		}
	}
}
