package main

import (
	"context"
	"errors"

	"texsmith/internal/human"
	"texsmith/model/history"
)

type backupsCommand struct {
	gamePath
	Drop        bool `help:"Delete the originals. The game can then never be restored to them."`
	DropHistory bool `help:"Delete the history, and the versions that are neither in the game nor in a mod. The originals stay."`
	Yes         bool `help:"Confirm --drop or --drop-history."`
	JSON        bool `help:"Print JSON."`
}

func (backupsCommand) Help() string {
	return "Examples:\n\n  texsmith backups GAME\n  texsmith backups GAME --drop-history --yes"
}

func (cmd *backupsCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	backups, err := history.Backups(w.Catalog())
	if err != nil {
		return err
	}
	originals := human.Count(backups.Files, "original") + " (" + human.Bytes(backups.Bytes) + ")"
	saves := "a history of " + human.Count(backups.Saves, "save") + " (" + human.Bytes(backups.HistoryBytes) + " of earlier versions)"
	dropsOriginals := cmd.Drop && backups.Files+len(backups.Missing) > 0
	dropsHistory := cmd.DropHistory && (backups.Saves > 0 || backups.HistoryBytes > 0)
	switch {
	case dropsOriginals && !cmd.Yes:
		return errors.New("without its " + originals + " the game can only be restored from its store or disc; add --yes to drop them")
	case dropsHistory && !cmd.Yes:
		return errors.New("this deletes " + saves + " for good; add --yes to drop it")
	case dropsOriginals:
		err = w.DropBackups(ctx)
	}
	if err == nil && dropsHistory {
		err = w.DropHistory(ctx)
	}
	if err == nil && (dropsOriginals || dropsHistory) {
		backups, err = history.Backups(w.Catalog())
	}
	if err != nil {
		return err
	}
	if c.warnOfLostEdits(w); cmd.JSON {
		return printJSON(c, backups)
	}
	verbs := map[bool]string{false: "Keeping", true: "Dropped"}
	c.printf("%s %s.", verbs[dropsOriginals], originals)
	c.printf("%s %s.", verbs[dropsHistory], saves)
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
