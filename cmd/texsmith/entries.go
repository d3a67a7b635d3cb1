package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"texsmith/codec/archive"
	"texsmith/internal/human"
	"texsmith/model"
)

type entriesCommand struct {
	File   string `arg:"" path:"" help:"One archive."`
	Place  string `arg:"" optional:"" help:"An entry, by the place that this command lists."`
	Output string `short:"o" placeholder:"FILE" help:"Extract the entry to this file, instead of listing what it holds."`
	forceFlag
}

func (entriesCommand) Help() string {
	return "Examples:\n\n  texsmith entries GAME/levels/park.pak\n  texsmith entries GAME/levels/park.pak 12/0 -o entry.bin"
}

func (cmd *entriesCommand) Run(ctx context.Context, c *console) error {
	c.willWrite(cmd.Output, cmd.forceFlag)
	var at archive.Path
	for _, step := range strings.FieldsFunc(cmd.Place, func(r rune) bool { return r == '/' }) {
		index, err := strconv.Atoi(step)
		if err != nil {
			return wrongCallf("%q is not a place, such as 12/0", cmd.Place)
		}
		at = append(at, index)
	}
	w, err := c.open(ctx, cmd.File)
	if err != nil {
		return err
	}
	files := w.Catalog().Files
	if len(files) != 1 {
		return fmt.Errorf("%s is not one archive", cmd.File)
	}
	if cmd.Output != "" {
		return w.Exporter.Entry(ctx, files[0].Name, at, cmd.Output)
	}
	entries, err := w.Catalog().Entries(ctx, files[0].Name, at)
	if err != nil {
		return err
	}
	var rows [][]string
	for _, entry := range entries {
		if !entry.Marker {
			rows = append(rows, []string{
				entry.Content.String(), entry.Section, entry.Name, strconv.FormatInt(entry.Size, 10), strings.Join(entry.Layers, " > "), entry.Problem,
			})
		}
	}
	c.table(rows)
	return nil
}

type extractCommand struct {
	Disc   string `arg:"" path:"" help:"A decrypted disc image."`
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
