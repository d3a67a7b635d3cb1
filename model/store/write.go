package store

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"texsmith/codec/game"
	"texsmith/internal/progress"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/store/ledger"
)

// neededSpace estimates the disk space needed. Old and new files coexist until the commit, but one that is renamed takes no more.
func (s *Save) neededSpace() int64 {
	const forRecords = 1 << 20
	need := int64(forRecords)
	for name, jobs := range s.jobs {
		if len(jobs) == 0 {
			continue
		}
		size := s.files.Stamps[name].Size
		need += size
		if !s.before.BackedUp(name) && !disk.HasOneName(s.files.PathOf(name)) {
			need += size
		}
		for _, j := range jobs {
			need += int64(max(j.Bytes-j.copy.Desc.Bytes(), 0))
		}
	}
	for _, name := range s.reverts {
		if backup, err := s.before.Backup(name); err == nil && !disk.HasOneName(s.before.Home.Path(backup.Path)) {
			need += backup.Stamp.Size
		}
	}
	for _, size := range s.NewPictures() {
		need += size
	}
	return need
}

func (s *Save) write(ctx context.Context) error {
	rewritten := slices.Sorted(maps.Keys(s.jobs))
	names := slices.Concat(rewritten, s.reverts)
	announced := []string{ledger.Name}
	for _, name := range names {
		announced = append(announced, s.before.FromHome(name), s.before.OriginalName(name))
	}
	if err := s.tx.Prepare(announced...); err != nil {
		return err
	}
	stale := slices.Clone(rewritten)
	err := progress.Each(ctx, "Writing", len(names), func(i int) error {
		if i >= len(rewritten) {
			return s.revert(ctx, names[i])
		}
		err := s.rewriteIfFresh(ctx, names[i])
		if errors.Is(err, errStale) {
			return nil // go on, to find all such files at once
		}
		stale[i] = ""
		return about(names[i], err)
	})
	if stale = slices.DeleteFunc(stale, func(name string) bool { return name == "" }); err == nil && len(stale) > 0 {
		return &StaleError{stale}
	}
	for _, step := range []func(context.Context) error{s.writeTables, s.putLinksBack, s.writeHistory, s.writeLedger} {
		if err == nil {
			err = step(ctx)
		}
	}
	return err
}

// writeHistory stores the new pictures and the save's record, and removes the pictures that have expired.
func (s *Save) writeHistory(ctx context.Context) error {
	fresh, writes := s.NewPictures(), map[string]func(io.Writer) error{}
	var expired []string
	for _, hash := range s.Expired {
		delete(fresh, hash)
		expired = append(expired, ledger.Picture{Hash: hash}.Name())
	}
	for hash := range fresh {
		writes[ledger.Picture{Hash: hash}.Name()] = func(w io.Writer) error {
			_, err := s.pictures[hash].WriteTo(w)
			return err
		}
	}
	if s.Record != nil {
		writes[ledger.SaveName(s.Ledger.LastSave)] = s.Record.Write
	}
	return writeAndRemove(ctx, s.tx, "Keeping versions", writes, expired)
}

func writeAndRemove(ctx context.Context, tx *txn.Tx, step string, writes map[string]func(io.Writer) error, removals []string) error {
	names := slices.Sorted(maps.Keys(writes))
	if err := tx.Prepare(slices.Concat(names, removals)...); err != nil {
		return err
	}
	err := progress.Each(ctx, step, len(names), func(i int) error {
		_, err := tx.Write(ctx, names[i], writes[names[i]])
		return err
	})
	for _, name := range removals {
		if err == nil {
			err = tx.Remove(name)
		}
	}
	return err
}

func (s *Save) writeLedger(ctx context.Context) error {
	if s.Ledger.Equal(s.before.Ledger) {
		return nil
	}
	s.Ledger.Subfolders = s.Ledger.Subfolders || s.before.Whole()
	for name := range s.files.Stamps {
		if record := s.record(name); record != nil {
			record.Twins = nil
			for _, twin := range s.files.Twins(name) {
				record.Twins = append(record.Twins, s.before.FromHome(twin))
			}
		}
	}
	_, err := s.tx.Write(ctx, ledger.Name, s.Ledger.Write)
	return err
}

// writeTables updates the game's file tables with every file's size, whoever changed the file. It patches the current
// tables and never restores them from a backup, which would undo other tools' changes to them.
func (s *Save) writeTables(ctx context.Context) error {
	sizes := map[string]int64{}
	for name, stamp := range s.files.Stamps {
		// Leave a truncated file's entry alone, since the table is the only evidence of the damage.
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
		_, written, err := s.replaceFile(ctx, f, func(w, old io.Writer) error {
			_, err := w.Write(tables[name])
			return cmp.Or(err, f.present.Copy(old))
		})
		if err := s.addToReceipt(written, err); err != nil {
			return err
		}
	}
	return nil
}

// putLinksBack turns each restored file that used to be a symbolic link back into that link, if the target still has the same bytes.
func (s *Save) putLinksBack(ctx context.Context) error {
	for _, name := range slices.Sorted(maps.Keys(s.unlinked)) {
		target := s.unlinked[name]
		leadsTo := target
		if !filepath.IsAbs(target) {
			leadsTo = filepath.Join(disk.Resolved(filepath.Dir(s.files.PathOf(name))), target)
		}
		if _, hash, _ := disk.HashIn(ctx, disk.Folder(""), leadsTo); hash != s.record(name).Written {
			s.Warn("%s was a symbolic link to %s, which has changed or is gone. It is restored as a real file.", name, target)
			continue
		}
		if err := s.tx.Link(s.before.FromHome(name), target); err != nil {
			return err
		}
	}
	return ctx.Err()
}
