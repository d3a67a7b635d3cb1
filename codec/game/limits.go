package game

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
)

// Limits says what may replace a texture. Its present size, format and mip count are always allowed, unless it is
// read-only. Each reason is a phrase that can follow a colon. A zero means no limit.
type Limits struct {
	Present surface.Desc `json:"present"`

	ReadOnly  string `json:"read_only,omitempty"`  // why nothing may change
	SameShape string `json:"same_shape,omitempty"` // why size, format and mip count must stay
	SameSize  string `json:"same_size,omitempty"`  // why the size must stay

	Formats []surface.Format `json:"formats"`
	// SRGBChoice is set if the file's header says whether its colours are sRGB, and may say the opposite.
	SRGBChoice bool `json:"srgb_choice,omitempty"`
	// FormatCautions has a warning for each of Formats that the game does not use for such a texture.
	FormatCautions map[surface.Format]string `json:"format_cautions,omitempty"`
	// SizeCaution warns of what a new size may break in the game.
	SizeCaution string `json:"size_caution,omitempty"`
	// Cautions apply to any replacement.
	Cautions []string `json:"cautions,omitempty"`

	MaxSide    int  `json:"max_side,omitempty"`
	MultipleOf int  `json:"multiple_of,omitempty"`
	PowerOfTwo bool `json:"power_of_two,omitempty"`
	// WholeBlocks requires sides that are multiples of 4 in a block format. A texture that has blocks already may keep its size.
	WholeBlocks bool `json:"whole_blocks,omitempty"`

	MaxMips int `json:"max_mips,omitempty"`
	// MipsEndAtSmallerSide is set if the mip chain ends when the smaller side reaches 1, rather than the larger.
	MipsEndAtSmallerSide bool `json:"mips_end_at_smaller_side,omitempty"`
	// MaxChainSide limits the smaller side of a texture with several mips.
	MaxChainSide int `json:"max_chain_side,omitempty"`
	// TailSide requires a chain of several mips to go down to a level whose smaller side is at most this.
	TailSide int `json:"tail_side,omitempty"`

	Budget *Budget `json:"budget,omitempty"`

	// FormatRule says why other formats are not offered, if the reason is not that the game cannot load them.
	FormatRule string `json:"format_rule,omitempty"`
	// ShapeCaution replaces the default warning about a new size, format or mip count.
	ShapeCaution string `json:"shape_caution,omitempty"`
}

// Budget limits the size of a texture after the game's container has compressed it.
type Budget struct {
	Bytes  int    `json:"bytes"`
	Reason string `json:"reason"`
	// Window is how far back, in bytes, the compressor can match.
	Window int `json:"window"`
	// Measure returns the size to compare with Bytes: the largest among the copies.
	Measure func(s *surface.Surface) (int, error) `json:"-"`
}

// LimitError rejects a size, a format or a mip count. Nearest is the closest allowed description.
type LimitError struct {
	Wanted, Nearest surface.Desc
	rule            string
}

func (e *LimitError) Error() string { return e.rule }

// Check returns an error if d breaks a rule. If there is an allowed alternative, it is a LimitError that names the nearest.
func (l Limits) Check(d surface.Desc) error {
	present := l.Present
	refuse := func(format string, args ...any) error {
		return &LimitError{d, l.Nearest(d), fmt.Sprintf(format, args...)}
	}
	switch {
	case l.ReadOnly != "":
		return errors.New("the texture is read-only: " + l.ReadOnly)
	case d == present:
		return nil
	case d.Kind != present.Kind:
		return fmt.Errorf("a %s texture cannot become a %s one", present.Kind, d.Kind)
	case d.Array != present.Array:
		return fmt.Errorf("the texture has %s, and cannot get %d: a game relies on them", human.Count(present.Layers(), "layer"), d.Layers())
	case l.SameShape != "":
		return refuse("it must stay %s: %s", present, l.SameShape)
	case d.Format != present.Format && !slices.Contains(l.Formats, d.Format):
		rule := fmt.Sprintf("the game cannot load this texture as %s", d.Format)
		if l.FormatRule != "" {
			rule = fmt.Sprintf("the texture cannot become %s: %s", d.Format, l.FormatRule)
		}
		return refuse("%s; the nearest format that works is %s (on offer: %s)", rule, l.Nearest(d).Format, listFormats(l.Formats))
	}
	if rule := l.brokenSizeRule(d); rule != "" {
		if l.SameSize != "" && d.SameSize(present) {
			return refuse("%s cannot become %s: %s, and %s; the nearest format that works is %s",
				d.Dimensions(), d.Format, rule, l.SameSize, present.Format)
		}
		return refuse("%s is not allowed: %s; the nearest size that works is %s", d.Dimensions(), rule, l.Nearest(d).Dimensions())
	}
	if d.Mips != l.NearestMips(d) {
		return refuse("%d mips are not allowed at %s: %s; the nearest count that works is %d",
			d.Mips, d.Dimensions(), l.mipRule(d), l.NearestMips(d))
	}
	return d.Validate()
}

// WhyNoOtherFormats says why only some formats are on offer.
func (l Limits) WhyNoOtherFormats() string {
	return cmp.Or(l.ReadOnly, l.SameShape, l.FormatRule, "the game cannot load this texture in them")
}

// SizeRule says why the texture cannot be resized, or returns "" if it can.
func (l Limits) SizeRule() string { return cmp.Or(l.ReadOnly, l.SameShape, l.SameSize) }

func (l Limits) brokenSizeRule(d surface.Desc) string {
	switch {
	case d.SameSize(l.Present) && d.Format == l.Present.Format:
		return "" // only the mips change
	case l.SameSize != "" && !d.SameSize(l.Present):
		return l.SameSize
	case min(d.Width, d.Height, d.Depth) < 1:
		return "each side must be at least 1"
	case d.Kind == surface.Cube && d.Width != d.Height:
		return "a cube's faces must be square"
	case l.MaxSide > 0 && max(d.Width, d.Height, d.Depth) > l.MaxSide:
		return fmt.Sprintf("no side may pass %d", l.MaxSide)
	case l.PowerOfTwo && !d.PowerOfTwo():
		return "each side must be a power of two"
	case l.MultipleOf > 0 && (d.Width%l.MultipleOf != 0 || d.Height%l.MultipleOf != 0):
		return fmt.Sprintf("each side must be a multiple of %d", l.MultipleOf)
	case l.WholeBlocks && !d.WholeBlocks() && (!d.SameSize(l.Present) || !l.Present.Format.Compressed()):
		return fmt.Sprintf("in %s each side must be a multiple of %d", d.Format, d.Format.BlockEdge())
	}
	return ""
}

// SideStep returns what a new width and height must be multiples of, in a format.
func (l Limits) SideStep(format surface.Format) int {
	if l.WholeBlocks {
		return max(l.MultipleOf, format.BlockEdge())
	}
	return max(l.MultipleOf, 1)
}

// Nearest returns the allowed description that is closest to d.
func (l Limits) Nearest(d surface.Desc) surface.Desc {
	if l.ReadOnly != "" || l.SameShape != "" {
		return l.Present
	}
	d.Kind, d.Array, d.Format = l.Present.Kind, l.Present.Array, l.nearestFormat(d.Format)
	if d.Kind != surface.Volume {
		d.Depth = 1
	}
	switch {
	case l.brokenSizeRule(d) == "":
	case l.SameSize != "":
		d.Width, d.Height, d.Depth = l.Present.Width, l.Present.Height, l.Present.Depth
		if l.brokenSizeRule(d) != "" {
			d.Format = l.Present.Format // no other format allows this size
		}
	default:
		if d.Kind == surface.Cube {
			d.Width, d.Height = max(d.Width, d.Height), max(d.Width, d.Height)
		}
		if longest := max(d.Width, d.Height); l.MaxSide > 0 && longest > l.MaxSide {
			d.Width, d.Height = d.Width*l.MaxSide/longest, d.Height*l.MaxSide/longest
		}
		step := l.SideStep(d.Format)
		d.Width, d.Height, d.Depth = l.nearestSide(d.Width, step), l.nearestSide(d.Height, step), l.nearestSide(d.Depth, 1)
	}
	d.Mips = l.NearestMips(d)
	return d
}

func (l Limits) nearestSide(side, step int) int {
	side = max((side+step/2)/step*step, step)
	if l.PowerOfTwo {
		below := 1 << (bits.Len(uint(side)) - 1)
		if side-below >= below/2 && side != below {
			below *= 2
		}
		side = below
	}
	if l.MaxSide > 0 {
		side = min(side, l.MaxSide)
	}
	return side
}

// nearestFormat prefers a format that is compressed and has floats as f does, and then one with the same block size.
func (l Limits) nearestFormat(f surface.Format) surface.Format {
	if f == l.Present.Format || slices.Contains(l.Formats, f) {
		return f
	}
	likeness := func(other surface.Format) int {
		switch {
		case other.Compressed() != f.Compressed() || other.Float() != f.Float():
			return 0
		case other.BlockBytes() != f.BlockBytes():
			return 1
		}
		return 2
	}
	best := l.Present.Format
	for _, other := range l.Formats {
		if likeness(other) > likeness(best) {
			best = other
		}
	}
	return best
}

func listFormats(formats []surface.Format) string {
	return strings.Join(collect.Map(formats, surface.Format.String), ", ")
}

// Warnings returns the warnings for changing the texture to d.
func (l Limits) Warnings(d surface.Desc) []string {
	warnings := slices.Clone(l.Cautions)
	if !d.SameSize(l.Present) && l.SizeCaution != "" {
		warnings = append(warnings, l.SizeCaution)
	}
	if caution := l.FormatCautions[d.Format]; caution != "" && d.Format != l.Present.Format {
		warnings = append(warnings, caution)
	}
	if d != l.Present {
		warnings = append(warnings, cmp.Or(l.ShapeCaution, "A new size, format or mip count has not been tried in the games."))
	}
	return warnings
}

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
