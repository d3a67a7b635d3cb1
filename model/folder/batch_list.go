package folder

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/collect"
	"texsmith/internal/filename"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
	"texsmith/model/source"
)

// List matches files, and the files in folders, to textures by name. It does not read the files.
func List(ctx context.Context, v edit.View, paths []string) (*Batch, error) {
	rows, err := listRows(ctx, paths)
	if err != nil {
		return nil, err
	}
	return matchRows(ctx, v, rows)
}

func matchRows(ctx context.Context, v edit.View, rows []Row) (*Batch, error) {
	if err := v.Ready(); err != nil {
		return nil, err
	}
	files := collect.Map(rows, func(row Row) string { return row.File })
	names, err := matcherFor(ctx, v.Catalog, files)
	if err != nil {
		return nil, err
	}
	// Drop editors' backup and temporary files, unless a texture really has such a name, like icon_autosave.
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		return filename.IsLeftBehind(row.File) && (filetype.ByName(row.File) == "" || names.candidates(row.File, row.Path) == nil)
	})
	match(v, rows, names)
	return batchOf(rows), nil
}

// listSaved is List for files saved in a watched folder. It matches their sibling files too, since these affect the result.
func listSaved(ctx context.Context, v edit.View, watched string, paths []string) (*Batch, error) {
	saved, folders, all := map[string]bool{}, map[string]bool{}, slices.Clone(paths)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return List(ctx, v, paths)
		}
		saved[path], folders[filepath.Dir(path)] = true, true
	}
	for dir := range folders {
		entries, _ := os.ReadDir(dir) // the saved file's row will report the error
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); !saved[path] && !entry.IsDir() {
				all = append(all, path)
			}
		}
	}
	rows := make([]Row, len(all))
	for i, path := range all {
		name, err := filepath.Rel(watched, path)
		if err != nil {
			return nil, err
		}
		rows[i] = Row{File: filepath.ToSlash(name), Path: path}
	}
	b, err := matchRows(ctx, v, rows)
	if err != nil {
		return nil, err
	}
	return batchOf(slices.DeleteFunc(b.listed, func(row Row) bool { return !saved[row.Path] })), nil
}

func batchOf(listed []Row) *Batch {
	b := &Batch{Rows: slices.Clone(listed), listed: listed}
	for _, row := range listed {
		b.prepared = append(b.prepared, preparedRow{Row: row})
	}
	return b
}

func listRows(ctx context.Context, paths []string) ([]Row, error) {
	var rows []Row
	for _, given := range paths {
		info, err := os.Stat(given)
		if err != nil && len(paths) == 1 {
			return nil, disk.About(given, err)
		}
		if err != nil || !info.IsDir() {
			rows = append(rows, Row{File: filepath.Base(given), Path: given})
			continue
		}
		list, err := (&source.Source{FS: disk.Folder(given)}).List(ctx)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(list.Stamps)) {
			row := Row{File: name, Path: disk.Folder(given).Path(name)}
			if err := list.Failed[name]; err != nil {
				row.Status, row.Reason = Refused, err.Error()
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// match assigns textures to rows. A name with a suffix added by some program matches only if no other file has that texture.
func match(v edit.View, rows []Row, names matcher) {
	claims := map[string][]string{}
	var renamed []*Row
	for i := range rows {
		row := &rows[i]
		if row.Status != "" {
			continue
		}
		candidates := names.candidates(row.File, row.Path)
		if candidates == nil {
			candidates = names.beforeRenaming(row.File, row.Path)
			renamed = append(renamed, row)
		}
		choose(v, row, candidates)
		if folder := names.folderOf(row.File, row.Path); row.Status == Unmatched && folder != "" {
			row.Reason += " in the game's folder " + folder
		}
		if row.ID != "" && filetype.ByName(row.File) != "" {
			claims[row.ID] = append(claims[row.ID], row.File)
		}
	}
	for _, row := range renamed {
		if rivals := claims[row.ID]; len(rivals) > 1 {
			other := rivals[0]
			if other == row.File {
				other = rivals[1]
			}
			row.skip(fmt.Sprintf("no texture has this name, and %s also claims %s", other, row.ID))
		}
	}
}

func choose(v edit.View, row *Row, candidates []*catalog.Texture) {
	switch {
	case len(candidates) == 1:
		assign(v, row, candidates[0])
	case len(candidates) == 0 || filetype.ByName(row.File) == "":
		row.Status, row.Reason = Unmatched, "no texture has this name"
	default:
		stems := make([]string, min(len(candidates), 5))
		for i := range stems {
			stems[i] = v.Stem(candidates[i])
		}
		row.Status = Refused
		row.Reason = fmt.Sprintf("%d textures have this name; name the file after one, such as %s", len(candidates), strings.Join(stems, " or "))
	}
}

func assign(v edit.View, row *Row, t *catalog.Texture) {
	row.texture, row.ID, row.Before = t, t.ID, v.Describe(t)
}
