package main

import (
	"context"
	"errors"

	"texsmith/internal/plain"
	"texsmith/model"
)

type restoreCommand struct {
	gamePath
	Texture string `arg:"" optional:"" help:"One texture or palette; without it the whole game is restored, and all mods are removed."`
}

func (cmd *restoreCommand) Run(ctx context.Context, c *console) error {
	if cmd.Texture == "" {
		return restoreAll(ctx, c, cmd.Path)
	}
	w, t, err := c.openTexture(ctx, cmd.Path, cmd.Texture)
	if err != nil {
		return err
	}
	if err = w.StageRestore(ctx, t); errors.Is(err, model.ErrNotEdited) {
		c.printf("%s has no edit that a backup could take back; nothing was written.", t.ID)
		c.offerPaletteRestores(w, cmd.Path, t)
		return nil
	}
	if err != nil {
		return err
	}
	if err := c.printReceipt(w.Save(ctx)); err != nil {
		return err
	}
	c.offerPaletteRestores(w, cmd.Path, t)
	return nil
}

func restoreAll(ctx context.Context, c *console, path string) error {
	w, err := c.open(ctx, path)
	if err != nil {
		return err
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

type backupsCommand struct {
	gamePath
	Drop bool `help:"Delete the originals. The edits made so far can then never be restored."`
	Yes  bool `help:"Confirm --drop."`
	JSON bool `help:"Print JSON."`
}

func (cmd *backupsCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	backups, err := w.Backups(ctx)
	if err != nil {
		return err
	}
	room := plain.Count(backups.Files, "original") + " (" + plain.Bytes(backups.Bytes) + ")"
	verb := "Keeping"
	if cmd.Drop && backups.Files+len(backups.Missing) > 0 {
		if !cmd.Yes {
			return errors.New("without its " + room + " the game can only be restored from its store or disc; add --yes to drop them")
		}
		if err := w.DropBackups(ctx); err != nil {
			return err
		}
		verb, backups = "Dropped", model.Backups{Updated: []string{}, Missing: []string{}, Absent: []string{}}
	}
	if cmd.JSON {
		return printJSON(c, backups)
	}
	c.printf("%s %s.", verb, room)
	for _, file := range backups.Updated {
		c.printf("%s has been replaced since its backup was made, probably by a game update.", file)
	}
	for _, file := range backups.Absent {
		c.printf("%s is not there now; its backup waits for it.", file)
	}
	for _, file := range backups.Missing {
		c.printf("%s is edited, and its backup is missing.", file)
	}
	return nil
}
