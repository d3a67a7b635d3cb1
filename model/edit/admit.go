package edit

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
)

// Admit makes an edit of a surface that was encoded elsewhere, in a mod or before a crash,
// if it keeps to the rules that an import into the settled texture would.
func (v View) Admit(ctx context.Context, t *catalog.Texture, s *surface.Surface) (*Edit, error) {
	limits, err := v.Limits(ctx, t)
	if err != nil {
		return nil, err
	}
	original, err := v.Original(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := Allows(limits, s.Desc, original.Desc); err != nil {
		return nil, err
	}
	return v.AdmitWithin(ctx, t, s, original, limits)
}

// Allows is Limits.Check, but that the shape which the game shipped is always a way back.
func Allows(limits game.Limits, wanted, original surface.Desc) error {
	if wanted == original && limits.ReadOnly == "" {
		return nil
	}
	return limits.Check(wanted)
}

// AdmitWithin checks the pixels of a surface whose shape the limits allow.
func (v View) AdmitWithin(ctx context.Context, t *catalog.Texture, s, original *surface.Surface, limits game.Limits) (*Edit, error) {
	if err := v.Unwritable(t); err != nil {
		return nil, err
	}
	if s.Format == surface.P4 && slices.Max(s.Data) > 15 {
		return nil, fmt.Errorf("it uses palette slot %d, and p4 has 16", slices.Max(s.Data))
	}
	if t.Palette != nil {
		s = withSlotZeroOf(original, s)
	}
	s, _, err := v.Round(ctx, t, s)
	if err != nil {
		return nil, err
	}
	if budget := limits.Budget; budget != nil {
		size, err := budget.Measure(s)
		if err != nil {
			return nil, err
		}
		if size > budget.Bytes {
			return nil, fmt.Errorf("it compresses to %s, over the cap of %s: %s",
				human.Count(size, "byte"), human.Count(budget.Bytes, "byte"), budget.Reason)
		}
	}
	return v.Readmit(t, s, original)
}

// Readmit is Admit without its checks, for a surface that has been saved over this very original before.
func (v View) Readmit(t *catalog.Texture, s, original *surface.Surface) (*Edit, error) {
	s = &surface.Surface{Desc: s.Desc, Data: s.Data, Palettes: original.Palettes, SRGB: original.SRGB, JPEG: s.JPEG}
	e, err := v.NewEdit(t, s)
	e.Original = PictureOf(original)
	return e, err
}

// Restore returns the edit that makes a texture its original. An edit that the game has lost is given up by it.
func (v View) Restore(ctx context.Context, t *catalog.Texture) (*Edit, error) {
	if !t.Modified && !v.Regrouped().IsLost(t) {
		return &Edit{Texture: t, AsSaved: true}, nil
	}
	original, err := v.Original(ctx, t)
	if err != nil {
		return nil, fmt.Errorf("restoring %s: %w", t.ID, err)
	}
	e, err := v.NewEdit(t, original)
	e.Restore, e.Original = true, new(e.Picture())
	return e, err
}

// RestoreAll returns the edits that restore some settled textures and their followers.
func (v View) RestoreAll(ctx context.Context, textures []*catalog.Texture) (edits []*Edit, err error) {
	v = v.Regrouped()
	for i := range v.ByFile(textures) {
		for _, t := range append(v.Followers(textures[i]), textures[i]) {
			e, err := v.Restore(ctx, t)
			if err != nil {
				return nil, err
			}
			edits = append(edits, e)
		}
	}
	return edits, nil
}
