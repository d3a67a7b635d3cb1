package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"texsmith/internal/plain"
	"texsmith/model"
)

type modCommand struct {
	Create  modCreateCommand  `cmd:"" help:"Pack the textures that differ from the originals."`
	Install modInstallCommand `cmd:"" help:"Write a mod's textures into the game."`
	Remove  modRemoveCommand  `cmd:"" help:"Take a mod out, and bring back what was under it."`
	List    modListCommand    `cmd:"" help:"List the installed mods."`
	Reapply modReapplyCommand `cmd:"" help:"Write the installed mods again, after a game update."`
}

type modCreateCommand struct {
	gamePath
	Output      string `short:"o" required:"" placeholder:"FILE.texmod" help:"The mod's file."`
	Name        string `help:"The mod's name; by default its file's, without the extension."`
	Author      string `help:"Who made it."`
	Description string `help:"What it changes."`
	Filter      string `placeholder:"QUERY" help:"Only the edited textures that match, as in list."`
	Mine        bool   `help:"Only your own edits, and no installed mod's pictures."`
}

func (cmd *modCreateCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if found, err := w.SearchKnown(w.Catalog(), cmd.Filter); err == nil { // an error comes again below
		c.warn(found.Warnings...)
	}
	packing, err := w.ChooseForMod(cmd.Filter, cmd.Mine)
	if err != nil {
		return err
	}
	for _, warning := range packing.Warnings() {
		c.warn(warning + " --mine packs only your own edits.")
	}
	ids, err := w.PackMod(ctx, cmd.Output, packing, model.ModInfo{Name: cmd.Name, Author: cmd.Author, Description: cmd.Description})
	if err != nil {
		return err
	}
	for _, id := range ids {
		c.printf("%s", id)
	}
	c.printf("Packed %s into %s.", plain.Count(len(ids), "texture"), cmd.Output)
	return nil
}

type modInstallCommand struct {
	gamePath
	File    string `arg:"" help:"A .texmod file."`
	Clash   string `enum:"stop,replace,keep" default:"stop" help:"Where another mod has the same texture: stop, replace its picture, or keep it on top."`
	Partial bool   `help:"Install the rest where some textures are refused."`
}

func (modInstallCommand) Help() string {
	return "Example:\n\n  texsmith mod install GAME new-bricks.texmod --clash replace"
}

func (cmd *modInstallCommand) Run(ctx context.Context, c *console) error {
	w, err := c.openToEdit(ctx, cmd.Path)
	if err != nil {
		return err
	}
	for err = model.ErrNewClash; errors.Is(err, model.ErrNewClash); {
		err = cmd.install(ctx, c, w)
	}
	return err
}

func (cmd *modInstallCommand) install(ctx context.Context, c *console, w *model.Workspace) error {
	plan, err := w.ReadMod(ctx, cmd.File)
	if err != nil {
		return err
	}
	var clashes, refused int
	for i := range plan.Rows {
		row := &plan.Rows[i]
		switch {
		case row.Refused != "":
			refused++
			c.warn(row.ID + " is refused: " + row.Refused)
			continue
		case row.Clash != "":
			clashes++
			row.KeepPresent = cmd.Clash == "keep"
			c.warn(fmt.Sprintf("%s clashes with the mod %s, which replaces it too", row.ID, row.Clash))
		case row.OverOwnEdit:
			c.warn(row.ID + " has an edit of your own, which comes back when the mod is removed")
		}
		if row.OtherOriginal {
			c.warn(row.ID + " differs from the original that the author replaced; the mod may be for another version of the game")
		}
	}
	switch {
	case refused > 0 && !cmd.Partial:
		return fmt.Errorf("nothing was installed: %s of %d refused; --partial installs any others", plain.Count(refused, "texture"), len(plan.Rows))
	case clashes > 0 && cmd.Clash == "stop":
		return fmt.Errorf("nothing was installed: there is a clash on %s; choose --clash replace to show this mod's, or --clash keep to show the present ones",
			plain.Count(clashes, "texture"))
	}
	c.warnOfDamage(w)
	if err := c.printReceipt(w.InstallMod(ctx, plan)); err != nil {
		return err
	}
	c.printf("Installed %s.", plan.Name)
	return nil
}

type modRemoveCommand struct {
	gamePath
	Name string `arg:"" help:"A name from mod list."`
}

func (cmd *modRemoveCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if err := c.printReceipt(w.RemoveMod(ctx, cmd.Name)); err != nil {
		return err
	}
	c.printf("Removed %s.", cmd.Name)
	return nil
}

type modReapplyCommand struct{ gamePath }

func (cmd *modReapplyCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	return c.printReceipt(w.ReapplyMods(ctx))
}

type modListCommand struct {
	gamePath
	JSON bool `help:"Print JSON."`
}

func (cmd *modListCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	mods := w.Catalog().Mods()
	if cmd.JSON {
		return printJSON(c, mods)
	}
	var rows [][]string
	for _, mod := range mods {
		count := plain.Count(mod.Textures, "texture")
		if mod.Covered > 0 {
			count += fmt.Sprintf(" (%d covered)", mod.Covered)
		}
		if mod.Lost > 0 {
			c.warn(fmt.Sprintf("%s has lost %s, probably to a game update; run texsmith mod reapply", mod.Name, plain.Count(mod.Lost, "texture")))
		}
		rows = append(rows, []string{mod.Name, count, mod.Author, strings.Join(strings.Fields(mod.Description), " ")})
	}
	if c.table(rows); len(mods) == 0 {
		c.note("No mod is installed.")
	}
	return nil
}
