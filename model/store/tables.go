package store

import (
	"context"
	"io"
	"maps"
	"slices"

	"texsmith/codec/game"
)

// writeTables makes the game's tables list every file's size, whoever has changed it. They are patched as
// they are now, never put back from a backup, which would undo another tool's changes to them.
func (s *Save) writeTables(ctx context.Context) error {
	sizes := map[string]int64{}
	for name, stamp := range s.files.Stamps {
		// The table is all that tells a file which a crash has emptied.
		if stamp.Size >= game.HeadSize {
			sizes[name] = stamp.Size
		}
	}
	wrong, unreadable := s.files.ResizedTables(sizes)
	for name := range wrong {
		s.Warn("%s listed another size than a file had, as after an update or a mod copied by hand. It is now right.", name)
	}
	resized := false
	for _, file := range s.receipt.Files {
		for _, name := range append(slices.Clone(s.files.LinksTo(file.Name)), file.Name) {
			sizes[name], resized = file.NewSize, resized || file.NewSize != file.OldSize
		}
	}
	if unreadable != nil && !resized {
		s.Warn("%v. No file's size changes, so it was left as it is.", unreadable)
		return nil
	}
	tables, err := s.files.ResizedTables(sizes)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		f, err := s.examine(ctx, name)
		if err != nil {
			return err
		}
		f.record.Table = true
		err = s.replaceWhole(ctx, f, func(w io.Writer) error {
			_, err := w.Write(tables[name])
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
