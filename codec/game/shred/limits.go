package shred

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
)

const (
	maxSide       = 4096 // the GPU's limit
	maxVolumeSide = 512
	maxChainSide  = tailSide << len(tailEndFields)
)

// Limits checks that each copy can be rewritten, and returns the limits that hold for all of them.
//
// A texture with only prefetch copies is read-only, even if they contain all its levels. The game streams the full
// texture from an archive that was not opened, which would override the edit.
func (Game) Limits(files game.Files, copies []game.Copy) (game.Limits, error) {
	if len(copies) == 0 {
		return game.Limits{}, errors.New("a texture has at least one copy")
	}
	var all game.Limits
	var first *texture
	hasWhole := false
	for _, c := range copies {
		t, err := findTexture(files, c)
		if err != nil {
			return game.Limits{}, err
		}
		proof, err := t.prove()
		if err != nil {
			return game.Limits{}, err
		}
		hasWhole = hasWhole || !t.prefetch
		one := proof.limits
		if first == nil {
			all, first = one, t
			continue
		}
		if differences := t.header.differences(&first.header, first.file.File+" has"); len(differences) > 0 {
			one.ReadOnly = t.fault(t.thps[0], errors.New(differences[0])).Error()
		}
		all.ReadOnly, all.SameShape = cmp.Or(all.ReadOnly, one.ReadOnly), cmp.Or(all.SameShape, one.SameShape)
		all.TailSide = max(all.TailSide, one.TailSide)
		all.Cautions = append(all.Cautions, one.Cautions...)
	}
	if !hasWhole {
		all.ReadOnly = "only its prefetch copy is here, and the streamed texture that the game loads over it is in none of these archives"
	}
	return all, nil
}

// offered lists the formats that the disc uses for this layout, and two more for cubes.
func (l layout) offered() []surface.Format {
	if l.linear || l.Kind != surface.Flat {
		return []surface.Format{surface.BC1, surface.BC3, surface.ARGB}
	}
	return slices.Clone(allFormats)
}

func (l layout) maxSide() int {
	if l.Kind == surface.Volume {
		return maxVolumeSide
	}
	return maxSide
}

// limits returns the limits for a texture that the writer can reproduce.
func (l layout) limits(hasTail bool) game.Limits {
	limits := game.Limits{
		Present:      l.Desc,
		Formats:      l.offered(),
		SizeCaution:  "A new size changes how much of the console's 256 MB of video memory it takes, and a level may already fill that.",
		MaxSide:      l.maxSide(),
		PowerOfTwo:   !l.linear,
		MaxChainSide: maxChainSide,
	}
	if !slices.Contains(limits.Formats, l.Format) {
		limits.Formats = append(limits.Formats, l.Format)
	}
	if hasTail {
		limits.TailSide = tailSide
	}
	switch {
	case l.Kind == surface.Cube:
		limits.SizeCaution = "Every cube map on the disc is 256 × 256, so what its _m1 entry should hold at another size is a guess. " + limits.SizeCaution
		limits.FormatCautions = map[surface.Format]string{}
		for _, format := range [...]surface.Format{surface.BC3, surface.ARGB} {
			limits.FormatCautions[format] = fmt.Sprintf("Every cube map on the disc is bc1, so the game may not load one in %s.", format)
		}
	case l.Kind == surface.Volume:
		limits.SizeCaution = "The game's shaders may count on a volume's size, above all a colour lookup table's."
	case l.linear:
		limits.SizeCaution = "The menus may place this picture by its pixels, and their layouts are not rescaled."
	}
	return limits
}
