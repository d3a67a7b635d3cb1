package main

import (
	"context"

	"texsmith/internal/human"
	"texsmith/model"
)

type extractCommand struct {
	Disc   string `arg:"" help:"A decrypted disc image."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"The folder to make the game in. Nothing there is overwritten."`
}

func (extractCommand) Help() string {
	return "A disc image can be browsed and exported from, but only a folder can be edited.\n\nExample:\n\n  texsmith extract shred.iso -o shred"
}

func (cmd *extractCommand) Run(ctx context.Context, c *console) error {
	w, err := model.Open(ctx, cmd.Disc, model.Options{LookOnly: true})
	if err != nil {
		return err
	}
	c.workspace = w
	extracted, err := w.ExtractDisc(ctx, cmd.Output)
	if err != nil {
		return err
	}
	c.printf("Extracted %s (%s) to %s. Edit that folder, and start the game from it.", human.Count(extracted.Files, "file"), human.Bytes(extracted.Bytes), cmd.Output)
	return nil
}
