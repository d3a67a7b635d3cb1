package model

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/plain"
)

// admit makes an edit of a surface that was encoded elsewhere, in a mod or before a crash,
// if it keeps to the rules that an import into the settled texture would.
func (w *Workspace) admit(ctx context.Context, t *Texture, s *surface.Surface) (*edit, error) {
	limits, err := w.textures.Limits(ctx, t)
	if err != nil {
		return nil, err
	}
	original, err := w.Original(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := allows(limits, s.Desc, original.Desc); err != nil {
		return nil, err
	}
	return w.admitWithin(ctx, t, s, original, limits)
}

// allows is Limits.Check, but that the shape which the game shipped is always a way back.
func allows(limits game.Limits, wanted, original surface.Desc) error {
	if wanted == original && limits.ReadOnly == "" {
		return nil
	}
	return limits.Check(wanted)
}

// admitWithin checks the pixels of a surface whose shape the limits allow.
func (w *Workspace) admitWithin(ctx context.Context, t *Texture, s, original *surface.Surface, limits game.Limits) (*edit, error) {
	if s.Format == surface.P4 && slices.Max(s.Data) > 15 {
		return nil, fmt.Errorf("it uses palette slot %d, and p4 has 16", slices.Max(s.Data))
	}
	s, _, err := w.textures.Round(ctx, t, s)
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
				plain.Count(size, "byte"), plain.Count(budget.Bytes, "byte"), budget.Reason)
		}
	}
	return w.newEdit(&surface.Surface{Desc: s.Desc, Data: s.Data, Palettes: original.Palettes, JPEG: s.JPEG}, w.textures.Current().Stamps(t))
}
