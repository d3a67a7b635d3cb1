package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/mods"
)

type modInstallCommand struct {
	gamePath
	File    string `arg:"" path:"" help:"A .texmod; a folder, zip or 7z of replaced game files; or a project of tor-reborn-editor."`
	Name    string `help:"The name to install it under; by default its own, or that of its archive or folder."`
	Clash   string `enum:"stop,replace,keep" default:"stop" help:"Where another mod has the same texture: stop, replace its picture, or keep it on top."`
	Partial bool   `help:"Install the rest where some textures are refused, or the mod changes more than textures."`
	Replace bool   `help:"Replace an installed mod of the same name, even if this does not look like its new version."`
	partFlag
	dryRunFlag
}

type partFlag struct {
	Part []string `sep:"none" placeholder:"NAME" help:"Add an optional part of the mod, by its name. May be given several times."`
}

// printParts says which parts of a mod are used. It fails if they are all choices and none was made.
func (c *console) printParts(parts mods.Parts) error {
	for _, part := range parts {
		if part.Chosen {
			c.note("With the part: " + part.Name)
		} else {
			c.note("Optional, and not chosen: " + part.Name)
		}
	}
	unchosen := slices.IndexFunc(parts, func(part mods.Part) bool { return !part.Chosen })
	switch {
	case parts.NoneChosen():
		return fmt.Errorf("the mod's parts are all choices; give one or more, as in --part %q", parts[unchosen].Name)
	case unchosen >= 0:
		c.note(fmt.Sprintf("To add one, give its name, as in --part %q.", parts[unchosen].Name))
	}
	return nil
}

func (modInstallCommand) Help() string {
	return "Examples:\n\n  texsmith mod install GAME new-bricks.texmod --clash replace\n  texsmith mod install GAME hd-pack.zip --part \"01 Optional sky\""
}

func (cmd *modInstallCommand) Run(ctx context.Context, c *console) error {
	w, err := c.openToEdit(ctx, cmd.Path)
	if err != nil {
		return err
	}
	for err = mods.ErrNewClash; errors.Is(err, mods.ErrNewClash); {
		err = cmd.install(ctx, c, w)
	}
	return err
}

func (cmd *modInstallCommand) install(ctx context.Context, c *console, w *model.Workspace) error {
	plan, err := w.Mods().Read(ctx, cmd.File, cmd.Part...)
	if err == nil && cmd.Name != "" {
		err = w.Mods().Rename(ctx, plan, cmd.Name)
	}
	if err != nil {
		return err
	}
	if err := c.printParts(plan.Parts); err != nil {
		return fmt.Errorf("nothing was installed: %w", err)
	}
	c.warn(plan.Warnings...)
	for _, name := range plan.LeftOut {
		c.warn(name + " is not a file of the game, and is left out")
	}
	for _, change := range plan.OtherChanges {
		c.warn("not a texture, and never installed: " + change)
	}
	var clashes, refused, encoded int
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
		if row.Encoded {
			encoded++
		}
		for _, warning := range row.Warnings {
			c.warn(row.ID + ": " + warning)
		}
		for _, decision := range row.Decisions {
			c.note(row.ID + ": " + decision)
		}
		if row.OtherOriginal {
			c.warn(row.ID + " differs from the original that the author replaced; the mod may be for another version of the game")
		}
	}
	switch {
	case len(plan.Rows) == 0:
		return fmt.Errorf("nothing was installed: %s changes no texture", plan.Name)
	case len(plan.OtherChanges) > 0 && !cmd.Partial:
		return fmt.Errorf("nothing was installed: the mod has %s besides its textures, and may not work without; --partial installs the textures alone",
			human.Count(len(plan.OtherChanges), "change"))
	case refused > 0 && !cmd.Partial:
		return fmt.Errorf("nothing was installed: %s of %d refused; --partial installs any others", human.Count(refused, "texture"), len(plan.Rows))
	case clashes > 0 && cmd.Clash == "stop":
		return fmt.Errorf("nothing was installed: there is a clash on %s; choose --clash replace to show this mod's, or --clash keep to show the present ones",
			human.Count(clashes, "texture"))
	}
	if encoded > 0 {
		c.note("Converted to the game's own type or format: " + human.Count(encoded, "picture") + ".")
	}
	c.warnOfDamage(w)
	if plan.Replace = cmd.Replace; cmd.DryRun {
		planned, err := w.PlanInstall(ctx, plan)
		if err == nil && plan.Upgrade {
			c.note("It would take the place of the installed mod of that name.")
		}
		return c.printPlan(planned, err)
	}
	if err := c.printReceipt(w.InstallMod(ctx, plan)); err != nil {
		return err
	}
	if c.printf("Installed %s.", plan.Name); plan.Upgrade {
		c.note("It has taken the place of the earlier mod of that name; --name installs a mod beside its namesake.")
	}
	return nil
}
