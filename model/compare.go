package model

import (
	"context"
	"fmt"
	"slices"

	"texsmith/internal/human"
	"texsmith/model/internal/stage"
	"texsmith/model/mods"
)

// What differs between the game and another copy or a mod.
type (
	// Comparison lists the textures that differ.
	Comparison = mods.Comparison
	// Difference is one of them.
	Difference = mods.Difference
	// DiffStatus says how it differs.
	DiffStatus = mods.DiffStatus
)

// The ways to differ.
const (
	DiffChanged   = mods.DiffChanged
	DiffOnlyHere  = mods.DiffOnlyHere
	DiffOnlyThere = mods.DiffOnlyThere
)

// Compare holds the game, as it is saved, against another copy or anything that ReadMod takes. It keeps the
// rows in what was opened that match a filter's query, and writes to neither.
func (w *Workspace) Compare(ctx context.Context, other, query string) (*Comparison, error) {
	if _, err := w.SearchKnown(w.Catalog(), query); err != nil {
		return nil, err
	}
	result, err := w.mods.Compare(ctx, other)
	if err != nil {
		return nil, err
	}
	c := w.textures.Current()
	result.Rows = slices.DeleteFunc(result.Rows, func(row Difference) bool {
		return row.Texture.Copies[0].File != "" && !slices.ContainsFunc(row.Texture.Files(), c.Shows)
	})
	textures := make([]*Texture, len(result.Rows))
	for i, row := range result.Rows {
		textures[i] = row.Texture
	}
	found, err := w.Search(ctx, c.Among(textures), query)
	if err != nil {
		return nil, err
	}
	all := result.Rows
	result.Rows = nil
	for i, row := range all {
		if found.Matches[i] {
			result.Rows = append(result.Rows, row)
		}
	}
	return result, nil
}

// Take stages the other's pictures for some of a comparison's changed rows, as one step. If one breaks a rule of an import, none is staged.
func (w *Workspace) Take(ctx context.Context, from *Comparison, rows ...Difference) error {
	var edits []*stage.Edit
	textures := make([]*Texture, len(rows))
	for i, row := range rows {
		textures[i] = row.Texture
	}
	for i := range w.textures.Current().ByFile(textures) {
		more, err := w.mods.Take(ctx, from, rows[i])
		if err != nil {
			return fmt.Errorf("%s: %w", rows[i].ID, err)
		}
		edits = append(edits, more...)
	}
	label := "Take " + human.Count(len(rows), "texture")
	if len(rows) == 1 {
		label = "Take " + rows[0].Texture.Name
	}
	w.apply(label, edits)
	return nil
}
