package importer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/internal/draft"
	"texsmith/model/internal/stage"
)

// Admit makes an edit of a surface that was encoded elsewhere, in a mod or before a crash,
// if it keeps to the rules that an import into the settled texture would.
func (im Importer) Admit(ctx context.Context, t *catalog.Texture, s *surface.Surface) (*stage.Edit, error) {
	limits, err := im.Textures.Limits(ctx, t)
	if err != nil {
		return nil, err
	}
	original, err := im.Textures.Original(ctx, t)
	if err != nil {
		return nil, err
	}
	if err := Allows(limits, s.Desc, original.Desc); err != nil {
		return nil, err
	}
	return im.AdmitWithin(ctx, t, s, original, limits)
}

// Allows is Limits.Check, but that the shape which the game shipped is always a way back.
func Allows(limits game.Limits, wanted, original surface.Desc) error {
	if wanted == original && limits.ReadOnly == "" {
		return nil
	}
	return limits.Check(wanted)
}

// AdmitWithin checks the pixels of a surface whose shape the limits allow.
func (im Importer) AdmitWithin(ctx context.Context, t *catalog.Texture, s, original *surface.Surface, limits game.Limits) (*stage.Edit, error) {
	if err := im.Textures.Current().Unwritable(t); err != nil {
		return nil, err
	}
	if s.Format == surface.P4 && slices.Max(s.Data) > 15 {
		return nil, fmt.Errorf("it uses palette slot %d, and p4 has 16", slices.Max(s.Data))
	}
	if t.Palette != nil {
		s = withSlotZeroOf(original, s)
	}
	s, _, err := im.Textures.Round(ctx, t, s)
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
	return im.Readmit(t, s, original)
}

// Readmit is Admit without its checks, for a surface that has been saved over this very original before.
func (im Importer) Readmit(t *catalog.Texture, s, original *surface.Surface) (*stage.Edit, error) {
	s = &surface.Surface{Desc: s.Desc, Data: s.Data, Palettes: original.Palettes, SRGB: original.SRGB, JPEG: s.JPEG}
	e, err := im.Stage.NewEdit(t, s, im.Textures.Current().Stamps(t))
	e.Original = stage.PictureOf(original)
	return e, err
}

// Resume admits a draft's edits. The error names those that no longer fit the game.
func (im Importer) Resume(ctx context.Context, folder *draft.Folder) (edits []*stage.Edit, err error) {
	manifest, err := folder.Manifest()
	if err != nil {
		return nil, err
	}
	var failures []error
	advance := progress.Step(ctx, "Recovering", len(manifest.Edits))
	c, ids := im.Textures.Current(), make([]string, len(manifest.Edits))
	for i, stored := range manifest.Edits {
		ids[i] = stored.ID
	}
	for i := range c.ByFile(c.WithIDs(ids)) {
		stored := manifest.Edits[i]
		switch e, err := im.resume(ctx, folder, stored); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			failures = append(failures, fmt.Errorf("%s: %w", stored.ID, err))
		default:
			edits = append(edits, e)
		}
		advance()
	}
	return edits, errors.Join(failures...)
}

func (im Importer) resume(ctx context.Context, folder *draft.Folder, stored draft.Edit) (*stage.Edit, error) {
	t, err := im.Textures.Resolve(ctx, stored.Ref)
	if err != nil {
		return nil, err
	}
	if stored.Restore {
		return im.Restore(ctx, t)
	}
	s, err := folder.Surface(stored)
	if err != nil {
		return nil, err
	}
	e, err := im.Admit(ctx, t, s)
	if err == nil {
		e.From = stored.From
	}
	return e, err
}

// Restore returns the edit that makes a texture its original. An edit that the game has lost is given up by it.
func (im Importer) Restore(ctx context.Context, t *catalog.Texture) (*stage.Edit, error) {
	if !t.Modified && !im.Textures.Current().IsLost(t) {
		return &stage.Edit{Texture: t, AsSaved: true}, nil
	}
	original, err := im.Textures.Original(ctx, t)
	if err != nil {
		return nil, fmt.Errorf("restoring %s: %w", t.ID, err)
	}
	e, err := im.Stage.NewEdit(t, original, im.Textures.Current().Stamps(t))
	e.Restore, e.Original = true, new(e.Picture())
	return e, err
}
