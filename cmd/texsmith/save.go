package main

import (
	"context"
	"time"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/store"
)

// saver is Workspace.Save, or a more patient one.
type saver func(context.Context) (*store.Receipt, error)

// patiently tries a save again for as long as another program holds the game or one of its files.
func (c *console) patiently(save saver) saver {
	const firstPause, longestPause = 250 * time.Millisecond, 4 * time.Second
	return func(ctx context.Context) (*store.Receipt, error) {
		for pause := firstPause; ; pause = min(2*pause, longestPause) {
			receipt, err := save(ctx)
			if !store.Locked(err) {
				return receipt, err
			}
			if pause == firstPause {
				c.warn(err.Error(), "The edits are saved as soon as that is possible; Ctrl+C gives them up.")
			}
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(pause):
			}
		}
	}
}

func (c *console) saveOrPlan(ctx context.Context, w *model.Workspace, save saver, dryRun bool) error {
	c.warnOfDamage(w)
	if !dryRun {
		return c.printReceipt(save(ctx))
	}
	return c.printPlan(w.Plan())
}

// printPlan takes the results of a call that plans a save.
func (c *console) printPlan(plan model.Plan, err error) error {
	if err != nil {
		return err
	}
	for _, file := range plan.Files {
		c.printf("Would write %s (%s).", file.Name, c.workspace.Catalog().Count(file.Textures))
	}
	for _, table := range plan.Tables {
		c.printf("Would update %s if a file's size changes.", table)
	}
	c.warn(plan.Warnings...)
	c.printf("Dry run: nothing was written. New backups would take %s.", human.Bytes(plan.BackupBytes))
	return nil
}

// warnOfDamage says that a save may have missed a copy.
func (c *console) warnOfDamage(w *model.Workspace) {
	if warning := w.Catalog().DamageWarning(); warning != "" {
		c.warn(warning)
	}
}

// printReceipt takes the results of a call that saves.
func (c *console) printReceipt(receipt *store.Receipt, err error) error {
	if err != nil {
		return err
	}
	for _, file := range receipt.Files {
		switch {
		case file.Original:
			c.printf("Wrote %s: it is the original again, byte for byte.", file.Name)
		case file.Changed == 0:
			c.printf("Wrote %s.", file.Name)
		default:
			c.printf("Wrote %s (%s): %s replaced, %s read back unchanged.", file.Name, human.Bytes(file.NewSize),
				human.Count(file.Changed, "entry"), human.Count(file.Unchanged, "other entry"))
		}
	}
	if len(receipt.Files) == 0 {
		c.printf("No file of the game had to change.")
	} else {
		c.printf("Changed %s in %s.", c.workspace.Catalog().Count(receipt.Textures), human.Count(len(receipt.Files), "file"))
	}
	c.warn(receipt.Warnings...)
	return nil
}
