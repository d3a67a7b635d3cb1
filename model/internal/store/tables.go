package store

import (
	"context"
	"io"
	"maps"
	"slices"

	"texsmith/model/internal/ledger"
)

// writeTables lets the game's tables follow the new sizes. Once no archive is edited any
// more a table gets its backup, which is exact even where the game shipped a wrong size.
func (s *Save) writeTables(ctx context.Context) error {
	sizes := map[string]int64{}
	// An update may have brought a stock table, and left files that were edited before.
	for name, record := range s.Ledger.Files {
		if s.before.BackedUp(name) && !record.Table {
			sizes[name] = record.Size
		}
	}
	for _, file := range s.receipt.Files {
		if file.NewSize != file.OldSize {
			sizes[file.Name] = file.NewSize
		}
	}
	tables, err := s.files.ResizedTables(sizes)
	if err != nil {
		return err
	}
	for _, record := range s.Ledger.Files {
		record.Outdated = record.Outdated || s.superseding && record.Table && record.Original != ""
	}
	records := slices.Collect(maps.Values(s.Ledger.Files))
	edited := slices.ContainsFunc(records, func(r *ledger.File) bool { return !r.Table && r.Original != "" })
	for _, name := range slices.Sorted(maps.Keys(s.Ledger.Files)) {
		if record := s.Ledger.Files[name]; edited || len(s.receipt.Files) == 0 || !record.Table || record.Outdated || !s.before.BackedUp(name) {
			continue
		}
		f, err := s.examine(ctx, name)
		if err == nil && f.backup != nil {
			delete(tables, name)
			err = s.replaceWhole(ctx, f, f.backup.Copy)
		}
		if err != nil {
			return err
		}
	}
	for name, content := range tables {
		f, err := s.examine(ctx, name)
		if err != nil {
			return err
		}
		f.record.Table = true
		err = s.replaceWhole(ctx, f, func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
