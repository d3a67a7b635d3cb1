// Package folder moves textures between a game and a folder of pictures: it exports them, watches the folder,
// and imports its files as a batch. It stages nothing and never writes to the game.
package folder

import (
	"context"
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

// The statuses.
const (
	Changed   Status = "changed"
	Same      Status = "same"
	Unmatched Status = "unmatched"
	Refused   Status = "refused"
	LeftOut   Status = "left out"
)

// Row is one file of a batch.
type Row struct {
	// File is named from the folder that was imported, and Path is where it is.
	File   string          `json:"file"`
	Path   string          `json:"-"`
	ID     string          `json:"id,omitempty"`
	Status Status          `json:"status"`
	Reason string          `json:"reason,omitempty"`
	Notes  []importer.Note `json:"warnings,omitempty"`
	// Outdated says that the file is Same only because it is unchanged since its export: it differs from the texture.
	Outdated bool `json:"outdated,omitempty"`
	// Cause is the error behind the Reason of a file that was refused, such as a SizeError.
	Cause error `json:"-"`
	// PaletteOffer is as an Import's.
	PaletteOffer *importer.PaletteOffer `json:"-"`
	// Before is the texture now, where there is one, and After what the file makes of it.
	Before, After surface.Desc `json:"-"`

	texture   *catalog.Texture
	own       *edit.Edit
	followers []*edit.Edit
	itself    bool           // there is no file: the texture is its own picture
	unread    bool           // the file is no picture that can be read
	exported  bool           // the file is unchanged since its export
	painted   *exports.Found // its entry, if it has been painted since
}

// Picture returns what the file makes of its texture. It is nil where that is no new picture.
func (row *Row) Picture() (*surface.Surface, error) {
	if row.own == nil || row.own.AsSaved {
		return nil, nil
	}
	return row.own.Surface()
}

// Revision is a text that changes with what Picture returns.
func (row *Row) Revision() string {
	if row.own == nil {
		return ""
	}
	return row.own.Hash
}

// Batch is many imports, encoded but not staged. A revision is another batch.
type Batch struct {
	Rows []Row

	// listed has each row as its name was matched, and prepared as it came out by itself, before any rival had its say.
	listed   []Row
	prepared []preparedRow
}

// Count returns the number of rows with a status.
func (b *Batch) Count(status Status) int {
	return collect.Count(b.Rows, func(row Row) bool { return row.Status == status })
}

// Refuse takes out the changes to the textures in a file that a save has failed on, and reports whether there were any.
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

// RowChoice is what the user wants for one file of a batch, apart from the others.
type RowChoice struct {
	LeaveOut bool
	// Texture, unless nil, takes the file in place of the one that it is named after.
	Texture *catalog.Texture
	// Fix changes the batch's choices.
	importer.Fix
}

// preparedRow is a row, and what it was made with.
type preparedRow struct {
	Row
	recipe recipe
}

type recipe struct {
	texture  *catalog.Texture
	encoding importer.Encoding
	ownSize  bool // the size was chosen for this very row
	chosen   bool // and so was the texture
}

// Revise returns the batch that other choices give. It encodes only the rows that they affect. The choices
// for single rows are keyed by Row.Path.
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
	v = v.Regrouped()
	preferNewerWorkingFiles(b.Rows)
	passOverLeftovers(ctx, v, b.Rows)
	keepPresentEdits(ctx, v, b.Rows)
	refuseRivals(b.Rows)
	return b, ctx.Err()
}

func texturesOf(rows []Row) []*catalog.Texture {
	return collect.Map(rows, func(row Row) *catalog.Texture { return row.texture })
}

// Edits returns the edits of the changed rows. A follower that the user has painted comes last,
// and so wins over one made from its leader.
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

// PrepareSaved is Prepare for the files that the Watcher of a folder has reported.
func PrepareSaved(ctx context.Context, v edit.View, watched string, paths []string, encoding importer.Encoding) (*Batch, error) {
	listed, err := listSaved(ctx, v, watched, paths)
	if err != nil {
		return nil, err
	}
	return listed.Revise(ctx, v, encoding, nil)
}
