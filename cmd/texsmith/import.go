package main

import (
	"context"
	"errors"
	"fmt"

	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/folder"
	"texsmith/model/store"
)

type importCommand struct {
	gamePath
	Dir string `arg:"" path:"" help:"A folder of pictures, named as export --all names them."`
	importFlags
	All   bool `help:"Also take the files that are unchanged since their export. Any flag that changes the picture implies it."`
	JSON  bool `help:"Print JSON."`
	Watch bool `help:"Go on to import each picture that is saved there, until Ctrl+C."`
}

func (importCommand) Help() string {
	return "A file that is unchanged since its export changes nothing. A refused file does not stop the others, but the exit status is then 1.\n\nExample:\n\n" +
		"  texsmith export GAME --all -o work\n  texsmith import GAME work --size image"
}

type importJSON struct {
	Files []folder.Row `json:"files"`
	// Written lists the game's files that changed, or with --dry-run would.
	Written []string `json:"written"`
	DryRun  bool     `json:"dry_run"`
}

func (cmd *importCommand) Run(ctx context.Context, c *console) error {
	w, err := c.openToEdit(ctx, cmd.Path)
	if err != nil {
		return err
	}
	if !cmd.Watch {
		return cmd.importOnce(ctx, c, w, nil, []string{cmd.Dir})
	}
	watcher, err := folder.Watch(ctx, cmd.Dir)
	if err != nil {
		return err
	}
	defer watcher.Close()
	for paths := []string{cmd.Dir}; err == nil; paths, err = watcher.Next(ctx) {
		if err := errors.Join(w.Scan(ctx), cmd.importOnce(ctx, c, w, watcher, paths), c.flush()); err != nil && ctx.Err() == nil {
			c.fail(err.Error())
		}
		c.note("Watching " + cmd.Dir + "; Ctrl+C stops.")
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// importOnce waits for what is locked if it has a watcher, and otherwise fails.
func (cmd *importCommand) importOnce(ctx context.Context, c *console, w *model.Workspace, watcher *folder.Watcher, paths []string) error {
	encoding := cmd.encoding()
	encoding.All = cmd.All
	var batch *folder.Batch
	var err error
	if watcher != nil {
		batch, err = folder.PrepareSaved(ctx, w.View(), cmd.Dir, paths, encoding)
	} else {
		batch, err = folder.Prepare(ctx, w.View(), paths, encoding)
	}
	if err != nil {
		return err
	}
	save := w.Save
	if watcher != nil {
		watcher.RetryLocked(batch)
		save = c.patiently(save)
	}
	return batchSave{cmd.gamePath, cmd.DryRun, cmd.JSON, "file"}.run(ctx, c, w, batch, save)
}

// batchSave saves a batch and reports it. rows says what its rows are.
type batchSave struct {
	gamePath
	DryRun, JSON bool
	rows         string
}

func (cmd batchSave) run(ctx context.Context, c *console, w *model.Workspace, batch *folder.Batch, save saver) (err error) {
	w.StageBatch(batch)
	defer w.Discard() // what could not be saved must not come back with the next file that is watched
	c.warnOfDamage(w)
	var plan model.Plan
	var receipt *store.Receipt
	if cmd.DryRun {
		plan, err = w.Plan()
	} else {
		for receipt, err = save(ctx); w.RefuseUnsavable(batch, err); {
			receipt, err = save(ctx)
		}
	}
	if err == nil && !cmd.DryRun {
		w.NoteImported(batch)
	}
	if err := cmd.report(c, batch, plan, receipt, err); err != nil {
		return err
	}
	if refused := batch.Count(folder.Refused); refused > 0 {
		return fmt.Errorf("%s refused", human.Count(refused, cmd.rows))
	}
	return nil
}

// report takes the outcome of the dry run or of the save.
func (cmd batchSave) report(c *console, batch *folder.Batch, plan model.Plan, receipt *store.Receipt, err error) error {
	for i, row := range batch.Rows {
		batch.Rows[i].Reason += cure(row.Cause)
		if row.PaletteOffer != nil {
			batch.Rows[i].Reason += "; run " + paletteImportLine(cmd.Path, row.ID, row.Path, row.PaletteOffer)
		}
	}
	if !cmd.JSON {
		c.printBatch(batch)
	}
	if count := batch.Outdated(); count > 0 {
		c.note(fmt.Sprintf("Skipped %s that you have not changed since the export, where the game now differs. --all imports such files too.", human.Count(count, "file")))
	}
	switch {
	case err != nil:
		return err
	case !cmd.JSON && cmd.DryRun:
		return c.printPlan(plan, nil)
	case !cmd.JSON:
		return c.printReceipt(receipt, nil)
	}
	result := importJSON{Files: append([]folder.Row{}, batch.Rows...), Written: []string{}, DryRun: cmd.DryRun}
	for _, file := range plan.Files {
		result.Written = append(result.Written, file.Name)
	}
	if receipt != nil {
		for _, file := range receipt.Files {
			result.Written = append(result.Written, file.Name)
		}
		c.warn(receipt.Warnings...)
	}
	return printJSON(c, result)
}

func (c *console) printBatch(batch *folder.Batch) {
	var rows [][]string
	for _, row := range batch.Rows {
		switch {
		case row.Status == folder.Changed && row.File == row.ID:
			rows = append(rows, []string{string(row.Status), row.ID})
		case row.Status == folder.Changed:
			rows = append(rows, []string{string(row.Status), row.File, row.ID})
		case row.Reason != "" && !row.Outdated:
			rows = append(rows, []string{string(row.Status), row.File, row.Reason})
		}
	}
	c.table(rows)
	for _, row := range batch.Rows {
		c.printNotes(row.File+": ", row.Notes)
		if row.Status == folder.Refused {
			c.warn(row.File + " is refused: " + row.Reason)
		}
	}
	c.printf("%d changed, %d same, %d unmatched, %d refused.",
		batch.Count(folder.Changed), batch.Count(folder.Same), batch.Count(folder.Unmatched), batch.Count(folder.Refused))
}
