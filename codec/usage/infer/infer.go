// Package infer works out a texture's usage from the game's hint, its format, its pixels and mips, and its name.
// It judges a picture that is to replace a texture in the same way.
//
// It looks at samples, so that its cost hardly grows with a texture's size. docs/usage.md says how well it does.
package infer

import (
	"cmp"
	"context"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// Usage returns how the game uses a texture. s should be the game's original.
func Usage(ctx context.Context, hint usage.Hint, name string, s *surface.Surface) (usage.Usage, error) {
	p, u, err := lookAtTexture(hint, name, s)
	if err != nil {
		return u, err
	}
	alpha, err := p.alpha(ctx)
	if err != nil {
		return u, err
	}
	u.Alpha, u.Tiles = alpha.meaning(p.Format), p.Tiles()
	mips := p.mips()
	if alpha.translucent && p.Format.OneBitAlpha() {
		mips.strays &^= surface.A // no filter gives such alpha either
	}
	if u.Role == 0 {
		u = p.colourOrData(u, name, mips)
	}
	if u.Role != usage.Color && u.Alpha != usage.Opaque && (u.Role != usage.Data || u.Alpha != usage.Cutout) || u.Packing == usage.AG {
		u.Alpha = usage.AlphaData
	}
	u.Mips = mips.style(u, p)
	u.HiddenColour = u.Role == usage.Color && u.Alpha != usage.AlphaData && alpha.hidesColour()
	if u.Role == usage.Normal {
		green, sure := p.Green(u.Packing)
		if u.Green, u.GreenShown = cmp.Or(hint.Green, usage.GreenUnknown), sure; sure {
			u.Green = green
		}
	}
	return u, nil
}

// Role is a quicker Usage, which finds only the role.
func Role(ctx context.Context, hint usage.Hint, name string, s *surface.Surface) (usage.Role, error) {
	p, u, err := lookAtTexture(hint, name, s)
	if err != nil || u.Role != 0 {
		return u.Role, err
	}
	mips := p.mips()
	if mips.filter == asNumbers { // only those are weighed against alpha
		if u.Alpha, err = p.Alpha(ctx, p.Format); err != nil {
			return 0, err
		}
	}
	return p.colourOrData(u, name, mips).Role, nil
}

// Packing is a quicker Usage, which only finds whether a texture is a normal map and how it is packed, and a float texture's tone.
func Packing(hint usage.Hint, name string, s *surface.Surface) (usage.Usage, error) {
	_, u, err := lookAtTexture(hint, name, s)
	return u, err
}

// lookAtTexture is Look and role. Floats are looked at in the tone that they turn out to have.
func lookAtTexture(hint usage.Hint, name string, s *surface.Surface) (p *Picture, u usage.Usage, err error) {
	if !s.Format.Float() {
		if p, err = Look(s); err != nil {
			return nil, u, err
		}
		return p, p.role(hint, name), nil
	}
	tones := []surface.Tone{surface.AsStored}
	if pixel.HasNegatives(s) {
		tones = []surface.Tone{surface.Signed}
	} else if named(name) == usage.Normal { // a flat one has no negative value
		tones = append(tones, surface.Signed)
	}
	for _, tone := range tones {
		if p, err = Look(s.Toned(tone)); err != nil {
			return nil, u, err
		}
		if u = p.role(hint, name); u.Role == usage.Normal {
			u.Signed = tone == surface.Signed
			return p, u, nil
		}
	}
	if u.Role == 0 {
		u.Role, u.Why = usage.Color, "Its format holds light as linear numbers."
	}
	p, err = Look(s.Toned(u.Tone(s.Format)))
	return p, u, err
}

// role weighs the evidence that needs no mips. It leaves the role zero if that is colour or data, and the mips must tell.
func (p *Picture) role(hint usage.Hint, name string) usage.Usage {
	role := func(role usage.Role, why string) usage.Usage { return usage.Usage{Role: role, Why: why} }
	format := p.Format

	switch {
	case pixel.IsLookupTable(p.Desc):
		return role(usage.Lookup, "It is an uncompressed volume with equal sides.")
	case hint.Role == usage.Normal:
		return p.normalMap(cmp.Or(p.declaredPacking(), p.normals().packing(certain), hint.Packing, p.normals().packing(likely), usage.RGB), hint.Why)
	case hint.Role != 0:
		return role(hint.Role, hint.Why)
	case p.XInAlpha:
		return p.normalMap(usage.AG, "Its file says that it is a normal map, with X in alpha.")
	case format.OwnChannels() == 2 && (p.normals().centred(0, likely) || named(name) == usage.Normal):
		return p.normalMap(usage.RG, "Its format holds only red and green, and those look like normals.")
	case format.OwnChannels() > 0, format == surface.A8, format.Deep() && format.Channels() == surface.R,
		format.Numeric() && (!format.HasColor() || format.Fields()[0].Number != surface.SignedFraction):
		return role(usage.Data, "Its format, "+format.String()+", is one for data.")
	case p.SRGB:
		return role(usage.Color, "Its file says that it is sRGB.")
	case format.Float() && slices.Contains(wordsOf(name), "lut"):
		return role(usage.Data, "Its name says that it is a lookup table.")
	case format.Indexed() || !format.HasColor() || p.Kind != surface.Flat:
		return usage.Usage{}
	}
	if packing := p.normals().packing(certain); packing != 0 {
		return p.normalMap(packing, "Its pixels are directions that point out of a surface.")
	}
	if named(name) == usage.Normal {
		if packing := p.normals().packing(likely); packing != 0 {
			return p.normalMap(packing, "Its name says that it is a normal map, and its pixels fit that.")
		}
	}
	return usage.Usage{}
}

// declaredPacking returns the packing that the format or the file leaves no doubt of, or zero.
func (p *Picture) declaredPacking() usage.Packing {
	switch {
	case p.Format.OwnChannels() == 2:
		return usage.RG
	case p.XInAlpha:
		return usage.AG
	}
	return 0
}

func (p *Picture) normalMap(packing usage.Packing, why string) usage.Usage {
	u := usage.Usage{Role: usage.Normal, Packing: packing, Why: why}
	if packing != usage.RGB {
		u.Spare, u.Fill = p.spares(packing)
	}
	return u.In(p.Format)
}

// colourOrData decides by the mips, and then by the name. Older tools average colour as plain numbers too,
// so such mips mean data only if the pixels do not look like a picture.
func (p *Picture) colourOrData(u usage.Usage, name string, mips mipStats) usage.Usage {
	byName := named(name)
	switch {
	case p.Format.Numeric():
		u.Role, u.Why = usage.Data, "Its format, "+p.Format.String()+", is one for data."
	case mips.filter == inLight:
		u.Role, u.Why = usage.Color, "Its mips were averaged in linear light, as colour is."
	case mips.filter == asNumbers && (byName > usage.Color || u.Alpha != usage.Cutout && p.looksLikeMasks(mips.starklyPlain())):
		u.Role, u.Why = usage.Data, "Its mips are plain averages, as those of data are."
	case byName == usage.Color:
		u.Role, u.Why = usage.Color, "Its name says that it is colour."
	case byName != 0:
		u.Role, u.Why = usage.Data, "Its name says that it is data."
	default:
		u.Role, u.Why, u.Assumed = usage.Color, "Nothing suggests that it is anything but colour.", true
	}
	return u
}
