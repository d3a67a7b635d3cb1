package importer

import (
	"cmp"
	"errors"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Fix is a change of the choices that would avoid a refusal or a warning. It sets only the choices that change.
type Fix Encoding

// Apply returns the choices with the fix among them.
func (f Fix) Apply(e Encoding) Encoding {
	e.Size, e.Format, e.Mips, e.Fit = cmp.Or(f.Size, e.Size), cmp.Or(f.Format, e.Format), cmp.Or(f.Mips, e.Mips), cmp.Or(f.Fit, e.Fit)
	e.KeepAlpha, e.FixSeams = e.KeepAlpha || f.KeepAlpha, e.FixSeams || f.FixSeams
	return e
}

// FixesFor returns those for an import's error.
func FixesFor(err error) []Fix {
	if _, ok := errors.AsType[*SizeError](err); ok {
		return []Fix{{Size: KeepSize}, {Size: NearestSize}}
	}
	broken, ok := errors.AsType[*game.LimitError](err)
	if !ok {
		return nil
	}
	var fix Fix
	wanted, nearest := broken.Wanted, broken.Nearest
	if nearest.Format != wanted.Format {
		fix.Format = nearest.Format
	}
	// At another size the mips follow by themselves.
	if !sameSize(nearest, wanted) {
		fix.Size = SizeOf(nearest)
	} else if nearest.Mips != wanted.Mips {
		fix.Mips = nearest.Mips
	}
	if fix == (Fix{}) {
		return nil
	}
	return []Fix{fix}
}

// The formats to propose for what was lost, the most economical first.
var (
	withSoftAlpha = []surface.Format{surface.BC7, surface.BC3, surface.ARGB, surface.RGBA, surface.BGRA}
	withColour    = slices.Concat(withSoftAlpha[:1], []surface.Format{surface.BC1}, withSoftAlpha[1:])
)

// offerFixes proposes only what the limits allow.
func (i *Import) offerFixes(limits game.Limits) {
	firstAllowed := func(formats []surface.Format) []Fix {
		for _, format := range formats {
			other := i.After.Desc
			other.Format = format
			if limits.Check(other) == nil && format != i.After.Format {
				return []Fix{{Format: format}}
			}
		}
		return nil
	}
	i.Fixes = map[string][]Fix{}
	for warning, loss := range i.losses {
		switch loss {
		case pixel.LostProportions:
			i.Fixes[warning] = []Fix{{Fit: pixel.Fill}, {Fit: pixel.Pad}}
		case pixel.LostOldAlpha:
			i.Fixes[warning] = []Fix{{KeepAlpha: true}}
		case pixel.LostAlpha:
			i.Fixes[warning] = firstAllowed(withSoftAlpha)
		case pixel.LostColour:
			i.Fixes[warning] = firstAllowed(withColour)
		}
	}
}
