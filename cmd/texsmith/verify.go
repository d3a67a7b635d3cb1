package main

import (
	"context"
	"fmt"

	"texsmith/codec/game"
	"texsmith/internal/human"
)

type verifyCommand struct {
	gamePath
	JSON bool `help:"Print JSON."`
}

func (verifyCommand) Help() string {
	return "The exit status is 1 where something is damaged. The report holds no pixels, so it can be shared.\n\nExample:\n\n" +
		"  texsmith verify GAME > report.txt"
}

func (cmd *verifyCommand) Run(ctx context.Context, c *console) error {
	w, err := c.openUnscanned(ctx, cmd.Path)
	if err != nil {
		return err
	}
	report, err := w.Verify(ctx)
	if err != nil {
		return err
	}
	if report.Files == 0 {
		return fmt.Errorf("%s holds no archive or texture of a game that Texsmith knows", cmd.Path)
	}
	if c.clearProgress(); cmd.JSON {
		err = printJSON(c, report)
	} else {
		err = report.WriteText(c.results)
	}
	if damaged := report.Count(game.Damage); err == nil && damaged > 0 {
		return fmt.Errorf("found damage in %s", human.Count(damaged, "place"))
	}
	return err
}
