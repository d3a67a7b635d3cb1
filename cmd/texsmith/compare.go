package main

import (
	"context"

	"texsmith/codec/surface"
	"texsmith/model/mods"
)

type compareCommand struct {
	gamePath
	Other  string `arg:"" path:"" help:"Another copy of the game, or anything that mod install takes."`
	Filter string `placeholder:"QUERY" help:"Only the textures that match, as in list."`
	partFlag
	JSON bool `help:"Print JSON."`
}

type differenceJSON struct {
	ID      string          `json:"id"`
	Status  mods.DiffStatus `json:"status"`
	Here    surface.Desc    `json:"here,omitzero"`
	There   surface.Desc    `json:"there,omitzero"`
	Problem string          `json:"problem,omitempty"`
}

func (compareCommand) Help() string {
	return "Examples:\n\n  texsmith compare GAME old-copy\n" +
		"  texsmith compare GAME hd-pack.zip --filter levels/"
}

func (cmd *compareCommand) Run(ctx context.Context, c *console) error {
	w, err := c.open(ctx, cmd.Path)
	if err != nil {
		return err
	}
	found, err := w.Filters.FindKnown(w.Catalog(), cmd.Filter)
	if err != nil {
		return wrongCall{err}
	}
	c.warn(found.Warnings...)
	result, err := w.Mods().Compare(ctx, cmd.Other, cmd.Filter, cmd.Part...)
	if err == nil {
		err = c.printParts(result.Parts)
	}
	if err != nil {
		return err
	}
	c.warnOfUnread(w.Catalog())
	for _, change := range result.OtherChanges {
		c.note("not a texture: " + change)
	}
	differences, rows, ids := []differenceJSON{}, [][]string{}, []string{}
	for _, row := range result.Rows {
		d := differenceJSON{ID: row.ID, Status: row.Status, There: row.There, Problem: row.Problem}
		if row.Status != mods.DiffOnlyThere {
			d.Here = row.Texture.Desc
		}
		differences, rows = append(differences, d), append(rows, []string{d.ID, string(d.Status), d.describe()})
		ids = append(ids, d.ID)
	}
	if cmd.JSON {
		return printJSON(c, differences)
	}
	if c.table(rows); len(rows) == 0 {
		c.note("No texture differs.")
	} else {
		c.note("The differences are in " + w.Catalog().Count(ids) + ".")
	}
	return nil
}

func (d differenceJSON) describe() string {
	switch {
	case d.Problem != "":
		return "cannot be read there: " + d.Problem
	case d.Status == mods.DiffOnlyThere:
		return d.There.String()
	case d.Status == mods.DiffOnlyHere || d.Here == d.There:
		return d.Here.String()
	}
	return d.Here.String() + " here, " + d.There.String() + " there"
}
