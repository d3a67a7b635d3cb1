// Package folder moves textures between a game and a folder of pictures: it exports them, watches the folder,
// and imports its files as a batch. It stages nothing and never writes to the game.
package folder

import (
	"context"
	"encoding/json"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
	"texsmith/model/output/exports"
)

// Status is what a batch does with one file.
type Status string

// The statuses of a row.
const (
	Changed   Status = "changed"
	Same      Status = "same"
	Unmatched Status = "unmatched"
	Refused   Status = "refused"
	LeftOut   Status = "left out"
)

// Row is one file of a batch.
type Row struct {
	// File is the name relative to the imported folder, and Path is the path on disk.
	File   string          `json:"file"`
	Path   string          `json:"-"`
	ID     string          `json:"id,omitempty"`
	Status Status          `json:"status"`
	Reason string          `json:"reason,omitempty"`
	Notes  []importer.Note `json:"-"`
	// Outdated is set if the file differs from the texture, and is Same only because it has not changed since its export.
	Outdated bool `json:"outdated,omitempty"`
	// Cause is the error behind a refused row's Reason, such as an importer.SizeError.
	Cause error `json:"-"`
	// PaletteOffer is copied from the file's importer.Import.
	PaletteOffer *importer.PaletteOffer `json:"-"`
	// Before describes the matched texture now, and After describes it after the import.
	Before, After surface.Desc `json:"-"`

	texture   *catalog.Texture
	own       *edit.Edit
	followers []*edit.Edit
	itself    bool           // there is no file: the texture's own picture is adjusted
	unread    bool           // the file could not be read as a picture
	exported  bool           // the file is unchanged since its export
	painted   *exports.Found // the file's export record, if the file has changed since its export
}

// MarshalJSON lists the decisions among the notes apart from the warnings.
func (row Row) MarshalJSON() ([]byte, error) {
	type fields Row
	decisions, warnings := importer.SplitDecisions(row.Notes)
	return json.Marshal(struct {
		fields
		Warnings  []importer.Note `json:"warnings,omitempty"`
		Decisions []importer.Note `json:"decisions,omitempty"`
	}{fields(row), warnings, decisions})
}

// Picture returns the texture as the import would leave it, or nil if the row has no new picture.
func (row *Row) Picture() (*surface.Surface, error) {
	if row.own == nil || row.own.AsSaved {
		return nil, nil
	}
	return row.own.Surface()
}

// Revision returns a string that changes whenever Picture's result does.
func (row *Row) Revision() string {
	if row.own == nil {
		return ""
	}
	return row.own.Hash
}

// Batch is a set of imports that are encoded but not staged.
type Batch struct {
	Rows []Row

	// listed has the rows after name matching. prepared has them after encoding, before conflicts between files are resolved.
	listed   []Row
	prepared []preparedRow
}

// Count returns the number of rows with a status.
func (b *Batch) Count(status Status) int {
	return collect.Count(b.Rows, func(row Row) bool { return row.Status == status })
}

// Refuse marks as refused the changed rows whose textures are in a game file that failed to save. It reports whether there were any.
func (b *Batch) Refuse(file string, cause error) (found bool) {
	for i := range b.Rows {
		if row := &b.Rows[i]; row.Status == Changed && slices.Contains(row.texture.Files(), file) {
			row.Status, row.Reason, row.Cause, row.Notes, found = Refused, cause.Error(), cause, nil, true
		}
	}
	return found
}

// Outdated returns the number of files that were skipped as old exports, although their textures have changed since.
func (b *Batch) Outdated() int {
	return collect.Count(b.Rows, func(row Row) bool { return row.Outdated && row.Status == Same })
}

// Memory returns the bytes that the matched textures take now, and would take after the import.
func (b *Batch) Memory() (before, after int64) {
	counted := map[string]bool{}
	for _, row := range b.Rows {
		if row.ID != "" && !counted[row.ID] {
			counted[row.ID] = true
			before += int64(row.Before.Bytes())
		}
		if row.Status == Changed {
			after += int64(row.After.Bytes() - row.Before.Bytes())
		}
	}
	return before, before + after
}

// RowChoice is the user's choices for a single file of a batch.
type RowChoice struct {
	LeaveOut bool
	// Texture, if set, overrides the texture that the file's name matched.
	Texture *catalog.Texture
	// Fix overrides the batch's encoding options.
	importer.Fix
}

// preparedRow is an encoded row and the settings it was encoded with.
type preparedRow struct {
	Row
	recipe recipe
}

type recipe struct {
	texture  *catalog.Texture
	encoding importer.Encoding
	ownSize  bool // the user chose the size for this row
	chosen   bool // the user chose the texture for this row
}

// Revise returns a new batch with different options, and encodes only the rows that they affect. choices is keyed by Row.Path.
func (b *Batch) Revise(ctx context.Context, v edit.View, encoding importer.Encoding, choices map[string]RowChoice) (*Batch, error) {

	b = &Batch{listed: b.listed, prepared: slices.Clone(b.prepared)}
	var stale []*preparedRow
	var textures []*catalog.Texture
	for i, row := range b.listed {
		choice := choices[row.Path]
		if choice.Texture != nil {
			row = Row{File: row.File, Path: row.Path}
			assign(v, &row, choice.Texture)
		}
		wanted := recipe{row.texture, choice.Apply(encoding), choice.Size != "", choice.Texture != nil}
		switch {
		case row.Status != "":
			b.prepared[i] = preparedRow{Row: row}
		case wanted != b.prepared[i].recipe && !choice.LeaveOut:
			b.prepared[i] = preparedRow{row, wanted}
			stale, textures = append(stale, &b.prepared[i]), append(textures, row.texture)
		}
	}
	var records exports.Records
	err := v.EachByFile(ctx, "Encoding", textures, func(i int) error {
		if err := prepareUnlessExported(ctx, v, &stale[i].Row, stale[i].recipe, &records); err != nil {
			stale[i].Status, stale[i].Reason, stale[i].Cause = Refused, err.Error(), err
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	for _, prepared := range b.prepared {
		row := prepared.Row
		if choices[row.Path].LeaveOut {
			row.Status, row.Reason, row.Cause, row.Notes = LeftOut, "", nil, nil
		}
		b.Rows = append(b.Rows, row)
	}

	preferNewerWorkingFiles(b.Rows)
	skipLeftovers(ctx, v, b.Rows)
	keepPresentEdits(ctx, v, b.Rows)
	refuseRivals(b.Rows)
	dropAnsweredNotes(b.Rows)
	return b, ctx.Err()
}

// dropAnsweredNotes drops each note that asks for a texture which the batch replaces too.
func dropAnsweredNotes(rows []Row) {
	changed := map[string]bool{}
	for _, row := range rows {
		if row.Status == Changed {
			changed[row.ID] = true
		}
	}
	for i := range rows {
		rows[i].Notes = slices.DeleteFunc(slices.Clone(rows[i].Notes), func(note importer.Note) bool { return changed[note.Unless] })
	}
}

func texturesOf(rows []Row) []*catalog.Texture {
	return collect.Map(rows, func(row Row) *catalog.Texture { return row.texture })
}

// Edits returns the edits of the changed rows. Regenerated followers come first, so that a follower which the user painted
// overrides the regenerated version.
func (b *Batch) Edits() []*edit.Edit {
	var followers, own []*edit.Edit
	for _, row := range b.Rows {
		if row.Status == Changed && row.own != nil {
			followers, own = append(followers, row.followers...), append(own, row.own)
		}
	}
	return append(followers, own...)
}

// Prepare matches files, and the files in folders, to textures by the names that an export gives, and
// encodes those that differ. A bad file becomes a refused row.
func Prepare(ctx context.Context, v edit.View, paths []string, encoding importer.Encoding) (*Batch, error) {
	listed, err := List(ctx, v, paths)
	if err != nil {
		return nil, err
	}
	return listed.Revise(ctx, v, encoding, nil)
}

// PrepareSaved is Prepare for files that a Watcher has reported.
func PrepareSaved(ctx context.Context, v edit.View, watched string, paths []string, encoding importer.Encoding) (*Batch, error) {
	listed, err := listSaved(ctx, v, watched, paths)
	if err != nil {
		return nil, err
	}
	return listed.Revise(ctx, v, encoding, nil)
}
