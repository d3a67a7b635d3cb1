package importer

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/catalog"
	"texsmith/model/edit"
)

// Remarks are what the user should know about a picture that was adopted.
type Remarks struct {
	Warnings, Decisions []string
}

// Adopt encodes a mod's picture that its texture cannot hold as it is. The texture takes the allowed size nearest to the
// picture's, and keeps its format unless that would lose the picture's alpha or colour. The import starts from the game's
// original, so that the result does not depend on other mods or edits.
func Adopt(ctx context.Context, v edit.View, t *catalog.Texture, source pixel.Source) (_ *surface.Surface, remarks Remarks, err error) {
	if v, err = v.WithOriginal(ctx, t); err != nil {
		return nil, remarks, err
	}
	limits, err := v.Limits(ctx, t)
	if err != nil {
		return nil, remarks, err
	}
	request := Request{Sources: []pixel.Source{source}, Encoding: Encoding{Size: NearestSize}}
	i, err := Prepare(ctx, v, t, request)
	if err != nil {
		return nil, remarks, CauseOf(err)
	}
	for _, note := range i.Notes {
		fixes := note.Fixes
		if slices.Contains(fixes, Fix{Alpha: usage.Cutout}) { // the picture's alpha was ignored
			fixes = fixesForLoss(pixel.LostAlpha, i.After.Desc, limits)
		}
		if len(fixes) > 0 && fixes[0].Format != 0 {
			request.Format = fixes[0].Format
		}
	}
	if request.Format != 0 {
		if i, err = Prepare(ctx, v, t, request); err != nil {
			return nil, remarks, CauseOf(err)
		}
	}
	if !i.After.SameSize(i.Image) {
		remarks.Warnings = []string{fmt.Sprintf("The mod's picture is scaled from %s to %s, the nearest size that works.",
			i.Image.Dimensions(), i.After.Dimensions())}
	}
	// A mod's author has tried its sizes in the game. Whether a texture is Hidden depends on the rest of the mod.
	needless := limits.Warnings(i.After.Desc)
	for _, note := range i.Notes {
		if note.Kind == Decision {
			remarks.Decisions = append(remarks.Decisions, note.Text)
		} else if note.Kind == Warning && note.Unless == "" && !slices.Contains(needless, note.Text) {
			remarks.Warnings = append(remarks.Warnings, note.Text)
		}
	}
	return i.After, remarks, nil
}
