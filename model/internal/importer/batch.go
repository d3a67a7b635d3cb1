package importer

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/filetype"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/source"
	"texsmith/model/internal/stage"
)

// Status is what a batch does with one file.
type Status string

// The statuses.
const (
	Changed   Status = "changed"
	Same      Status = "same"
	Unmatched Status = "unmatched"
	Refused   Status = "refused"
)

// BatchRow is one file of a batch.
type BatchRow struct {
	// File is named from the folder that was imported, and Path is where it is.
	File     string   `json:"file"`
	Path     string   `json:"-"`
	ID       string   `json:"id,omitempty"`
	Status   Status   `json:"status"`
	Reason   string   `json:"reason,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Cause is the error behind the Reason of a file that was refused, such as a SizeError.
	Cause error `json:"-"`

	texture   *catalog.Texture
	own       *stage.Edit
	followers []*stage.Edit
}

// Batch is many imports, encoded but not staged.
type Batch struct {
	Rows []BatchRow
}

// Count returns the number of rows with a status.
func (b *Batch) Count(status Status) int {
	count := 0
	for _, row := range b.Rows {
		if row.Status == status {
			count++
		}
	}
	return count
}

// PrepareBatch matches files to textures, and encodes those that differ.
func (im Importer) PrepareBatch(ctx context.Context, paths []string, encoding Encoding) (*Batch, error) {
	if err := im.Textures.Ready(); err != nil {
		return nil, err
	}
	rows, err := listRows(ctx, paths)
	if err != nil {
		return nil, err
	}
	files := make([]string, len(rows))
	for i, row := range rows {
		files[i] = row.File
	}
	names, err := im.Textures.Matcher(ctx, files)
	if err != nil {
		return nil, err
	}
	for i := range rows {
		if rows[i].Status == "" {
			rows[i].match(im.Textures.Current(), names)
		}
	}
	err = im.Textures.Current().EachByFile(ctx, "Encoding", texturesOf(rows), func(i int) error {
		if row := &rows[i]; row.Status == "" {
			if err := im.prepareRow(ctx, row, encoding); err != nil {
				row.Status, row.Reason, row.Cause = Refused, err.Error(), err
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	im.passOverLeftovers(ctx, rows)
	settleRivals(rows)
	return &Batch{rows}, nil
}

func texturesOf(rows []BatchRow) []*catalog.Texture {
	textures := make([]*catalog.Texture, len(rows))
	for i, row := range rows {
		textures[i] = row.texture
	}
	return textures
}

func listRows(ctx context.Context, paths []string) ([]BatchRow, error) {
	var rows []BatchRow
	for _, given := range paths {
		info, err := os.Stat(given)
		if err != nil && len(paths) == 1 {
			return nil, disk.About(given, err)
		}
		if err != nil || !info.IsDir() {
			rows = append(rows, BatchRow{File: filepath.Base(given), Path: given})
			continue
		}
		list, err := (&source.Source{FS: disk.Folder(given)}).List(ctx)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(list.Stamps)) {
			row := BatchRow{File: name, Path: disk.Folder(given).Path(name)}
			if err := list.Failed[name]; err != nil {
				row.Status, row.Reason = Refused, err.Error()
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (row *BatchRow) match(c *catalog.Snapshot, names catalog.Matcher) {
	switch candidates := names.Candidates(row.File, row.Path); {
	case len(candidates) == 1:
		row.texture, row.ID = candidates[0], candidates[0].ID
	case len(candidates) == 0 || filetype.ByName(row.File) == "":
		row.Status, row.Reason = Unmatched, "no texture has this name"
	default:
		stems := make([]string, min(len(candidates), 5))
		for i := range stems {
			stems[i] = c.Stem(candidates[i])
		}
		row.Status = Refused
		row.Reason = fmt.Sprintf("%d textures have this name; name the file after one, such as %s", len(candidates), strings.Join(stems, " or "))
	}
}

func (im Importer) prepareRow(ctx context.Context, row *BatchRow, encoding Encoding) error {
	sources, err := im.ReadSourcesFor(ctx, row.texture, Request{Encoding: encoding}, row.Path)
	if err != nil {
		return err
	}
	imported, err := im.Prepare(ctx, row.texture, Request{Sources: sources, Encoding: encoding})
	if err != nil {
		return err
	}
	edits, err := im.Edits(ctx, imported)
	if err != nil || !imported.Changed {
		row.Status = Same
		return err
	}
	row.Status, row.Warnings = Changed, imported.Warnings
	if imported.Resampled {
		row.Warnings = append(row.Warnings, "The image is resampled from "+imported.Image.Dimensions()+" to "+imported.After.Dimensions()+".")
	}
	row.followers, row.own = edits[:len(edits)-1], edits[len(edits)-1]
	return nil
}

// settleRivals deals with several files for one texture. An artist's working file beside
// the picture is no fault, but of two changed pictures neither can be chosen.
func settleRivals(rows []BatchRow) {
	byID := map[string][]*BatchRow{}
	for i := range rows {
		if row := &rows[i]; row.ID != "" {
			byID[row.ID] = append(byID[row.ID], row)
		}
	}
	for _, rivals := range byID {
		var changed []string
		for _, row := range rivals {
			if row.Status == Changed {
				changed = append(changed, row.File)
			}
		}
		for _, row := range rivals {
			switch {
			case row.Status == Changed && len(changed) > 1:
				row.Status, row.Reason = Refused, "several files change this texture: "+strings.Join(changed, ", ")
			case row.Status == Refused && len(rivals) > 1 && filetype.ByName(row.File) == "":
				row.Status, row.Reason, row.ID = Unmatched, "it is not a picture that Texsmith reads", ""
			}
		}
	}
}

// BatchEdits returns the edits of the changed rows. A follower that the user has painted comes last,
// and so wins over one made from its leader.
func BatchEdits(b *Batch) []*stage.Edit {
	var followers, own []*stage.Edit
	for _, row := range b.Rows {
		if row.Status == Changed && row.own != nil {
			followers, own = append(followers, row.followers...), append(own, row.own)
		}
	}
	return append(followers, own...)
}
