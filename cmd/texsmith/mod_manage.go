package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/mods"
	"texsmith/model/store/ledger"
)

type installedMod struct {
	gamePath
	Name string `arg:"" help:"A name from mod list."`
}

func (cmd installedMod) arrange(ctx context.Context, c *console, action ledger.ModAction, to int, done string) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if err := c.printReceipt(w.ArrangeMods(ctx, ledger.ModChange{Name: cmd.Name, Action: action, To: to})); err != nil {
		return err
	}
	c.printf("%s is %s.", cmd.Name, done)
	return nil
}

type modDisableCommand struct{ installedMod }

func (modDisableCommand) Help() string {
	return "Example:\n\n  texsmith mod disable GAME new-bricks"
}

func (cmd *modDisableCommand) Run(ctx context.Context, c *console) error {
	return cmd.arrange(ctx, c, ledger.DisableMod, 0, "off")
}

type modEnableCommand struct{ installedMod }

func (modEnableCommand) Help() string {
	return "Example:\n\n  texsmith mod enable GAME new-bricks"
}

func (cmd *modEnableCommand) Run(ctx context.Context, c *console) error {
	return cmd.arrange(ctx, c, ledger.EnableMod, 0, "on")
}

type modMoveCommand struct {
	installedMod
	To int `required:"" placeholder:"N" help:"Its new place, from 1 for the bottom. A higher mod covers a lower one."`
}

func (modMoveCommand) Help() string {
	return "Example:\n\n  texsmith mod move GAME new-bricks --to 1"
}

func (cmd *modMoveCommand) Run(ctx context.Context, c *console) error {
	return cmd.arrange(ctx, c, ledger.MoveMod, cmd.To, fmt.Sprint("in place ", cmd.To))
}

type modRemoveCommand struct{ installedMod }

func (modRemoveCommand) Help() string {
	return "Example:\n\n  texsmith mod remove GAME new-bricks"
}

func (cmd *modRemoveCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if err := c.printReceipt(w.RemoveMod(ctx, cmd.Name)); err != nil {
		return err
	}
	if slices.ContainsFunc(mods.Installed(w.Catalog()), func(mod mods.Mod) bool { return mod.Removing && strings.EqualFold(mod.Name, cmd.Name) }) {
		c.printf("Removed %s from the files that are there.", cmd.Name)
	} else {
		c.printf("Removed %s.", cmd.Name)
	}
	return nil
}

type modReapplyCommand struct{ gamePath }

func (modReapplyCommand) Help() string {
	return "Example:\n\n  texsmith mod reapply GAME"
}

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

type modJSON struct {
	mods.Mod
	Enabled bool `json:"enabled"`
}

func (modListCommand) Help() string {
	return "Example:\n\n  texsmith mod list GAME --json"
}

func (cmd *modListCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	installed := mods.Installed(w.Catalog())
	c.warnOfLostEdits(w)
	if cmd.JSON {
		return printJSON(c, collect.Map(installed, func(mod mods.Mod) modJSON { return modJSON{mod, !mod.Disabled} }))
	}
	var rows [][]string
	for _, mod := range installed {
		count := human.Count(mod.Textures, "texture")
		if mod.Covered > 0 {
			count += fmt.Sprintf(" (%d covered)", mod.Covered)
		}
		switch {
		case mod.WaitsFor != "":
			count += " (to be removed from " + mod.WaitsFor + " once that is back)"
		case mod.Removing:
			count += " (to be removed by the next save, or by mod reapply)"
		case mod.Disabled:
			count += " (off)"
		}
		if mod.Lost > 0 {
			c.warn(fmt.Sprintf("%s has lost %s, probably to a game update; run texsmith mod reapply", mod.Name, human.Count(mod.Lost, "texture")))
		}
		rows = append(rows, []string{strings.TrimSpace(mod.Name + " " + mod.Version), count, mod.Author, strings.Join(strings.Fields(mod.Description), " ")})
	}
	if c.table(rows); len(installed) == 0 {
		c.note("No mod is installed.")
	}
	return nil
}
