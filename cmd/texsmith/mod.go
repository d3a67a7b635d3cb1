package main

import (
	"context"
	"path/filepath"

	"texsmith/internal/human"
	"texsmith/model/mods"
)

type modCommand struct {
	Create  modCreateCommand  `cmd:"" help:"Pack your own edits as a .texmod."`
	Export  modExportCommand  `cmd:"" help:"Write the files with your own edits, for players who copy them over their game."`
	Install modInstallCommand `cmd:"" help:"Write a mod's textures into the game."`
	Disable modDisableCommand `cmd:"" help:"Switch a mod off, and keep it."`
	Enable  modEnableCommand  `cmd:"" help:"Switch a mod on again."`
	Move    modMoveCommand    `cmd:"" help:"Give a mod another place in the order."`
	Remove  modRemoveCommand  `cmd:"" help:"Take a mod out, and bring back what was under it."`
	List    modListCommand    `cmd:"" help:"List the installed mods."`
	Reapply modReapplyCommand `cmd:"" help:"Write the installed mods and your own edits again, after a game update."`
}

func (modCommand) Help() string {
	return "Examples:\n\n  texsmith mod create GAME -o new-bricks.texmod\n" +
		"  texsmith mod install GAME hd-pack.zip\n" +
		"  texsmith mod list GAME"
}

// whoseFlags choose whose work goes into a new mod.
type whoseFlags struct {
	Mine     bool `xor:"whose" help:"Only your own edits, as is the default."`
	WithMods bool `xor:"whose" help:"The installed mods' pictures too, which may be other people's work."`
}

type modCreateCommand struct {
	gamePath
	Output      string `short:"o" required:"" placeholder:"FILE.texmod" help:"The mod's file."`
	Name        string `help:"The mod's name; by default its file's, without the extension."`
	Author      string `help:"Who made it."`
	Description string `help:"What it changes."`
	ModVersion  string `placeholder:"V" help:"The mod's own version, such as 1.2."`
	Filter      string `placeholder:"QUERY" help:"Only the edited textures that match, as in list."`
	whoseFlags
	forceFlag
}

func (modCreateCommand) Help() string {
	return "Example:\n\n  texsmith mod create GAME -o new-bricks.texmod --name \"New bricks\" --mod-version 1.0 --filter brick"
}

func (cmd *modCreateCommand) Run(ctx context.Context, c *console) error {
	c.willWrite(cmd.Output, cmd.forceFlag)
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if found, err := w.Filters.FindKnown(w.Catalog(), cmd.Filter); err == nil { // an error comes again below
		c.warn(found.Warnings...)
	}
	packing, err := w.Mods().Choose(ctx, cmd.Filter, cmd.WithMods)
	if err != nil {
		return err
	}
	c.warn(packing.Warnings()...)
	ids, err := w.Mods().Pack(ctx, cmd.Output, packing, mods.ModInfo{Name: cmd.Name, Author: cmd.Author, Description: cmd.Description, Version: cmd.ModVersion})
	if err != nil {
		return err
	}
	for _, id := range ids {
		c.printf("%s", id)
	}
	c.printf("Packed %s into %s.", w.Catalog().Count(ids), cmd.Output)
	return nil
}

type modExportCommand struct {
	gamePath
	Output string `short:"o" required:"" placeholder:"DIR|FILE.zip" help:"A new folder, or a .zip or .pk3."`
	Layout string `enum:",pc,switch" default:"" placeholder:"pc|switch" help:"The folders to lay the files out in; by default those of this install's platform."`
	whoseFlags
	forceFlag
}

func (modExportCommand) Help() string {
	return "The result is for players who have no Texsmith, and copy it over their game. " +
		"For a game of zips it is one override zip, which needs a name that loads after the game's own.\n\n" +
		"Example:\n\n  texsmith mod export GAME -o new-bricks.zip"
}

func (cmd *modExportCommand) Run(ctx context.Context, c *console) error {
	c.willWrite(cmd.Output, cmd.forceFlag)
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	mod, err := w.Mods().ChooseFiles(ctx, cmd.Layout, cmd.WithMods)
	if err != nil {
		return err
	}
	c.warn(mod.Warnings...)
	if doubt := mod.DoubtName(cmd.Output); doubt != nil {
		c.warn(doubt.Text + " Name it " + filepath.Base(doubt.Better) + ".")
	}
	size, err := w.Mods().Export(ctx, cmd.Output, mod)
	if err != nil {
		return err
	}
	for _, file := range mod.Files {
		c.printf("%s", file.Name)
	}
	c.printf("Wrote %s (%s), which changes %s in %s.", cmd.Output, human.Bytes(size), w.Catalog().Count(mod.Textures), human.Count(len(mod.Files), "file"))
	c.printf("%s texsmith mod create makes a .texmod.", mod.Note)
	if mod.Overrides {
		c.printf("%s", mod.Advice)
	}
	return nil
}
