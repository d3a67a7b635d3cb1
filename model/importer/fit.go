package importer

import (
	"context"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/squeeze"
	"texsmith/codec/surface"
)

// fit gives up as little as will bring the texture under a cap.
func (i *Import) fit(ctx context.Context, budget *game.Budget) error {
	if budget == nil {
		return nil
	}
	wanted, err := pixel.Decode(i.Wanted, surface.Plane{}, pixel.Look{})
	if err != nil {
		return err
	}
	fitted, err := squeeze.Fit(ctx, i.After, wanted, *budget)
	if err != nil {
		return err
	}
	i.Budget = &BudgetUse{Cap: budget.Bytes, Squeezed: !fitted.Equal(i.After), PlainPSNR: i.PSNR}
	if i.Budget.Bytes, err = budget.Measure(fitted); err != nil || !i.Budget.Squeezed {
		return err
	}
	got, err := pixel.Decode(fitted, surface.Plane{}, pixel.Look{})
	if err == nil {
		i.After, i.PSNR, i.Verbatim = fitted, pixel.PSNR(wanted, got), false
	}
	return err
}

// round makes an import show what will be saved. known are versions that the file has held:
// pixels that return to one of those take its bytes, and lose nothing more.
func (s subject) round(ctx context.Context, i *Import, known []*surface.Surface) error {
	encoded := i.After
	if at := slices.IndexFunc(known, func(s *surface.Surface) bool { return s.JPEG != nil && s.Equal(encoded) }); at >= 0 {
		encoded = known[at]
	}
	held, warnings, err := s.view.Round(ctx, i.Texture, encoded)
	if err != nil {
		return err
	}
	i.After = held
	i.warn(warnings...)
	if held.Equal(encoded) {
		return nil
	}
	wanted, err := pixel.Flatten(i.Wanted, 0, pixel.Look{})
	if err != nil {
		return err
	}
	got, err := pixel.Flatten(held, 0, pixel.Look{})
	if err == nil {
		i.PSNR, i.Verbatim = pixel.PSNR(wanted, got), false
	}
	return err
}
