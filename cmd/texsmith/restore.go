package main

import (
	"context"
	"errors"

	"texsmith/model"
	"texsmith/model/catalog"
)

type restoreCommand struct {
	gamePath
	Texture string `arg:"" optional:"" help:"One texture or palette; without it the whole game is restored, and all mods are removed."`
	To      *int   `placeholder:"N" help:"What the texture held after save N of the history, in place of its original; with 0, before the first."`
	dryRunFlag
}

func (restoreCommand) Help() string {
	return "A restore is a save like any other, and can be undone.\n\nExamples:\n\n  texsmith restore GAME\n  texsmith restore GAME levels/textures/brick --to 3"
}

func (cmd *restoreCommand) Validate() error {
	if cmd.To != nil && cmd.Texture == "" {
		return errors.New("--to is for one texture")
	}
	return nil
}

func (cmd *restoreCommand) Run(ctx context.Context, c *console) error {
	if cmd.Texture == "" {
		return cmd.restoreAll(ctx, c)
	}
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if cmd.To != nil {
		return cmd.restoreTo(ctx, c, w, t)
	}
	switch err = w.StageRestore(ctx, t); {
	case errors.Is(err, model.ErrNotEdited):
		c.printf("%s has no edit that a backup could take back; nothing was written.", t.ID)
	case err != nil:
		return err
	default:
		if err := c.saveOrPlan(ctx, w, w.Save, cmd.DryRun); err != nil {
			return err
		}
	}
	c.offerPaletteRestores(w, cmd.Path, t)
	return nil
}

func (cmd *restoreCommand) restoreTo(ctx context.Context, c *console, w *model.Workspace, t *catalog.Texture) error {
	if err := w.StageAsAfter(ctx, t, *cmd.To); err != nil {
		return err
	}
	if len(w.View().Edits) == 0 {
		c.printf("%s has that picture already; nothing was written.", t.ID)
		return nil
	}
	return c.saveOrPlan(ctx, w, w.Save, cmd.DryRun)
}

func (cmd *restoreCommand) restoreAll(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if cmd.DryRun {
		return c.printPlan(w.PlanRestoreAll(ctx))
	}
	receipt, err := w.RestoreAll(ctx)
	if err := c.printReceipt(receipt, err); err != nil {
		return err
	}
	if receipt.Incomplete {
		return errors.New("not every file was restored")
	}
	return nil
}
