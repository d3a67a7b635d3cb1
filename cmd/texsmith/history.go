package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/history"
)

type historyCommand struct {
	gamePath
	Texture string `arg:"" optional:"" help:"Only the saves that changed this texture."`
	JSON    bool   `help:"Print JSON."`
}

func (historyCommand) Help() string {
	return "Examples:\n\n  texsmith history GAME levels/textures/brick\n  texsmith restore GAME levels/textures/brick --to 3"
}

func (cmd *historyCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	var only *catalog.Texture
	if err == nil && cmd.Texture != "" {
		only, err = w.Catalog().Find(ctx, cmd.Texture)
	}
	if err != nil {
		return err
	}
	saves, err := history.List(ctx, w.Catalog(), only)
	if err != nil {
		return err
	}
	if c.warnOfLostEdits(w); cmd.JSON {
		return printJSON(c, saves)
	}
	var rows [][]string
	for _, save := range saves {
		row := []string{fmt.Sprint(save.Number), save.Time.Local().Format(time.DateTime), save.Summary, w.Catalog().Count(save.Textures)}
		if save.Undone {
			row = append(row, "undone")
		}
		rows = append(rows, row)
	}
	if c.table(rows); len(rows) == 0 {
		c.note("The history has no save.")
	}
	return nil
}

func (c *console) warnOfLostEdits(w *model.Workspace) {
	if lost := w.Catalog().LostEdits(); len(lost) > 0 {
		c.warn(fmt.Sprintf("the game has lost your edit of %s, such as %s, probably to an update; run texsmith mod reapply", w.Catalog().Count(lost), lost[0]))
	}
}

// dryRunFlag belongs to the commands that change the game and take no picture.
type dryRunFlag struct {
	DryRun bool `help:"Say what would change, and write nothing."`
}

type undoCommand struct {
	gamePath
	dryRunFlag
}

func (undoCommand) Help() string {
	return "It works whatever command made the save, and never writes over another program's change.\n\nExample:\n\n  texsmith undo GAME --dry-run"
}

func (cmd *undoCommand) Run(ctx context.Context, c *console) error {
	return c.turn(ctx, *cmd, "undo", "Undid")
}

type redoCommand undoCommand

func (redoCommand) Help() string {
	return "A new save ends redoing; restore --to still reaches what was undone.\n\nExample:\n\n  texsmith redo GAME"
}

func (cmd *redoCommand) Run(ctx context.Context, c *console) error {
	return c.turn(ctx, undoCommand(*cmd), "redo", "Redid")
}

func (c *console) turn(ctx context.Context, cmd undoCommand, verb, done string) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	turn, redo := history.Turns(w.Catalog())
	if verb == "redo" {
		turn = redo
	}
	switch {
	case turn == nil:
		return errors.New(cmp.Or(w.ReadOnly(), "there is nothing to "+verb))
	case cmd.DryRun:
		plan, err := w.PlanTurn(ctx, *turn)
		if err == nil {
			c.printf("Would %s save %d: %s.", verb, turn.Number, turn.Summary)
		}
		return c.printPlan(plan, err)
	}
	if err := c.printReceipt(w.TurnSave(ctx, *turn)); err != nil {
		return err
	}
	c.printf("%s save %d: %s.", done, turn.Number, turn.Summary)
	return nil
}
