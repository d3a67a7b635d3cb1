package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"

	"texsmith/internal/parallel"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/store/ledger"
)

// examined is a game file that a save is about to replace, with its standing as determined by hashing it.
type examined struct {
	name     string
	present  disk.File
	hash     string // set only if the file has a record
	standing ledger.Standing
	// record is a working copy of the ledger's record, with the places that are still valid.
	record ledger.File
	// backup is the file's verified original, if it has one.
	backup *disk.File
}

func (s *Save) examine(ctx context.Context, name string) (*examined, error) {
	f := &examined{name: name, present: s.files.File(name)}
	f.record.Places = map[string]ledger.Place{}
	s.mu.Lock()
	record := s.record(name)
	s.mu.Unlock()
	if record == nil {
		return f, nil
	}
	backup, hash, err := s.hashBoth(ctx, f, record)
	if err != nil {
		return nil, err
	}
	f.standing = record.Standing(f.hash)
	s.store.Hashes.Note(f.present, f.hash)
	if f.standing == ledger.Ours {
		maps.Copy(f.record.Places, record.Places)
	}
	if f.standing == ledger.Replaced || record.Original == "" {
		return f, nil
	}
	switch {
	case hash == record.Original:
		f.backup, f.record.Original, f.record.Link = &backup, hash, record.Link
	case f.standing == ledger.Ours && !record.Table: // a file table needs no backup, since its sizes can be recomputed
		return nil, ledger.LostBackup(name)
	}
	return f, nil
}

// hashBoth sets f.hash, and returns f's backup and its hash. The hash is empty if there is no backup.
func (s *Save) hashBoth(ctx context.Context, f *examined, record *ledger.File) (backup disk.File, hash string, err error) {
	err = parallel.Do(ctx, func() (err error) {
		if f.hash, err = f.present.Hash(ctx); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		return nil
	}, func() (err error) {
		if record.Original != "" {
			backup, hash, err = disk.HashIn(ctx, s.before.Home.FS, s.before.OriginalName(f.name))
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return backup, hash, err
}

// replaceFile backs a file up unless it has a backup, writes its new version, and records both.
func (s *Save) replaceFile(ctx context.Context, f *examined, write func(io.Writer) error) (txn.Version, WrittenFile, error) {
	for _, warning := range s.files.LinkWarnings(f.name) {
		s.Warn("%s", warning)
	}
	// Each write hashes on one core and then waits for the disk, so doing both at once is faster for a large file.
	var version txn.Version
	err := parallel.Do(ctx, func() error {
		if f.backup != nil {
			return nil
		}
		return s.backUp(ctx, f)
	}, func() (err error) {
		version, err = s.tx.Write(ctx, s.before.FromHome(f.name), write)
		return err
	})
	if err != nil {
		return version, WrittenFile{}, err
	}
	if target := disk.LinkTarget(s.files.PathOf(f.name)); target != "" {
		f.record.Link = target
	}
	written := WrittenFile{Name: f.name, OldSize: f.present.Stamp.Size, NewSize: version.Stamp.Size}
	if written.Original = f.backup != nil && version.Hash == f.record.Original; written.Original {
		if f.record.Link != "" {
			s.mu.Lock()
			s.unlinked[f.name] = f.record.Link
			s.mu.Unlock()
		}
		forgetBackup(&f.record) // the game holds the original again
		err = s.tx.Remove(s.before.OriginalName(f.name))
	}
	s.setRecord(f, version.File, version.Hash)
	return version, written, err
}

func (s *Save) backUp(ctx context.Context, f *examined) error {
	if err := s.supersede(ctx, f.name); err != nil {
		return err
	}
	backup, err := s.tx.Write(ctx, s.before.OriginalName(f.name), f.present.Copy)
	f.record.Original = backup.Hash
	return err
}

// supersede copies any existing backup of a file to the superseded folder, since only the user may delete an original.
func (s *Save) supersede(ctx context.Context, name string) error {
	old, hash, err := disk.HashIn(ctx, s.before.Home.FS, s.before.OriginalName(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = s.tx.Write(ctx, ledger.SupersededName(s.before.FromHome(name), hash), old.Copy)
	return err
}

// keepRecord updates the ledger's record of a file whose bytes did not have to change.
func (s *Save) keepRecord(ctx context.Context, f *examined) (err error) {
	switch f.standing {
	case ledger.Unrecorded:
		f.hash, err = s.store.Hashes.Of(ctx, f.present)
	case ledger.Replaced, ledger.Reverted:
		err = s.retireBackup(ctx, f)
	}
	s.setRecord(f, f.present, f.hash)
	return err
}

// retireBackup removes the backup of a file that another program has replaced or reverted. A replaced file's is kept as superseded.
func (s *Save) retireBackup(ctx context.Context, f *examined) error {
	forgetBackup(&f.record)
	if f.standing == ledger.Replaced {
		if err := s.supersede(ctx, f.name); err != nil {
			return err
		}
	}
	return s.tx.Remove(s.before.OriginalName(f.name))
}

func (s *Save) setRecord(f *examined, file disk.File, hash string) {
	f.record.Written, f.record.Size, f.record.Modified = hash, file.Stamp.Size, file.Stamp.Modified
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Ledger.Files[s.before.StoredName(f.name)] = &f.record
}

// forgetBackup makes the file's current content count as its original. The keys stay, so that ids don't change.
func forgetBackup(record *ledger.File) {
	record.Original, record.Link = "", ""
	for path, at := range record.Places {
		at.Edited = false
		record.Places[path] = at
	}
}

func (s *Save) replaceWhole(ctx context.Context, f *examined, write func(io.Writer) error) error {
	_, written, err := s.replaceFile(ctx, f, write)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Files = append(s.receipt.Files, written)
	return err
}
