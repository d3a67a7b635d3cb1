package importer

import (
	"cmp"
	"context"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
)

// adoptNormals lets a picture that is clearly a normal map decide the role of a texture that shows none, or that is BC5.
// On a texture that is known as colour, it has probably been dropped by mistake.
func (a *adapter) adoptNormals(s *surface.Surface) {
	open := a.usage.Assumed && a.format.HasColor() && !a.format.Indexed() || a.usage.Role == usage.Data && a.format.OwnChannels() == 2
	if !open && a.usage.Role != usage.Color || s.Kind != surface.Flat {
		return
	}
	switch look, err := infer.Look(s); {
	case err != nil || !look.LooksNormal():
	case open:
		a.usage.Role, a.usage.Packing, a.usage.Mips = usage.Normal, usage.RGB, usage.Mips{Plain: true}
		a.usage = a.usage.In(a.format)
	default:
		a.note(Note{Text: "The picture looks like a normal map, and the texture is colour.", Fixes: []Fix{{Content: usage.Normal}}})
	}
}

// normals packs a picture as the texture is packed, with green the texture's way, and turns its vectors as its pixels will be turned.
func (a *adapter) normals(ctx context.Context, s *surface.Surface) (*surface.Surface, error) {
	look, err := infer.Look(s)
	if err != nil {
		return nil, err
	}
	to := a.usage.Packing
	r := pixel.Repacking{From: to, To: a.usage}
	isNormalMap := true
	switch {
	case a.Retouch.Over.On: // its alpha says where it shows, so it is only packed as it is laid down
		to, r = usage.RGB, pixel.Repacking{From: usage.RGB, To: usage.Usage{Packing: usage.RGB}}
		isNormalMap = look.Packing(r.To) == usage.RGB
	case !a.does(PackNormals):
	case a.ownPicture:
		r.From = a.own
	default:
		found := look.Packing(a.usage)
		r.From, isNormalMap = cmp.Or(found, usage.RGB), found != 0
	}
	if !isNormalMap {
		a.note(Note{Text: "The texture is a normal map, and the picture does not look like one.", Fixes: []Fix{MakeNormals, {Content: usage.Data}}})
	}
	a.asStored = a.asStored && r.From == to
	if a.does(TurnGreen) && a.Retouch.Invert&surface.G == 0 && a.usage.GreenShown && !a.ownPicture && a.opposesGreen(look, r.From) {
		if r.InvertGreen = !a.asStored; r.InvertGreen {
			a.decided(Fix{Skip: TurnGreen}, "Green was turned to point %s, as it does in the game.", a.usage.Green)
		} else {
			a.note(Warn("Green points %s in the game, and the other way in this DDS, which goes in as it is.", a.usage.Green))
		}
	}
	if a.Pose != 0 && a.does(TurnVectors) {
		var sure bool
		if r.Green, sure = look.Green(r.From); r.InvertGreen || !sure && a.usage.Green > usage.GreenUnknown {
			r.Green = a.usage.Green
		}
		r.Pose = a.Pose
		a.decided(Fix{Skip: TurnVectors}, "The normals were turned along with the picture.")
	}
	// BC5 drops blue by itself.
	a.repacked = r.From != to && (r.From != usage.RGB || a.format.OwnChannels() != 2)
	switch {
	case !a.repacked:
	case to == usage.AG:
		a.decided(Fix{Skip: PackNormals}, "The normals were packed as the texture's are, with X in alpha.")
	case r.From == usage.AG:
		a.alphaWasX = true
		a.decided(Fix{Skip: PackNormals}, "The picture has X in alpha, and was unpacked.")
	case to == usage.RGB:
		a.decided(Fix{Skip: PackNormals}, "The picture has only X and Y, so Z was computed.")
	default:
		a.decided(Fix{Skip: PackNormals}, "The normals were packed as the texture's are, without Z.")
	}
	if !a.repacked && !r.InvertGreen && r.Pose == 0 {
		return s, nil
	}
	a.altered = a.altered || a.repacked || r.InvertGreen
	return pixel.Repack(ctx, s, r)
}

// opposesGreen reports whether a picture's green clearly points the other way from the game's.
// A picture that is the texture's own does not count, since its user has inverted green on purpose.
func (a *adapter) opposesGreen(look *infer.Picture, packing usage.Packing) bool {
	if green, sure := look.Green(packing); !sure || green == a.usage.Green {
		return false
	}
	return !slices.ContainsFunc(slices.Compact([]*surface.Surface{a.present, a.original}), func(s *surface.Surface) bool {
		if s == nil {
			return false
		}
		own, err := infer.Look(s)
		return err == nil && look.SameRelief(packing, own, a.usage.In(s.Format).Packing)
	})
}
