package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/store/ledger"
)

// examined is a game file that a save is about to replace.
type examined struct {
	name     string
	present  disk.File
	hash     string // empty until the file has been read through
	standing ledger.Standing
	// record is a working copy of the ledger's record, with the places that are still valid.
	record ledger.File
	// backup is the file's verified original, if it has one.
	backup *disk.File
}

// examine hashes a file that has a record, and goes by the standing that this shows.
func (s *Save) examine(ctx context.Context, name string) (*examined, error) {
	f := &examined{name: name, present: s.files.File(name)}
	if record := s.before.Record(name); record != nil {
		if err := s.readThrough(ctx, f); err != nil {
			return nil, err
		}
		f.standing = record.Standing(f.hash)
	}
	return f, s.findBackup(ctx, f)
}

// readThrough sets f.hash, unless writing the new version has.
func (s *Save) readThrough(ctx context.Context, f *examined) error {
	if f.hash == "" {
		hash, err := f.present.Hash(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		f.hash = hash
	}
	s.store.Hashes.Note(f.present, f.hash)
	return nil
}

// findBackup sets f's record and backup, as its standing has them. It hashes the backup.
func (s *Save) findBackup(ctx context.Context, f *examined) error {
	f.record.Places = map[string]ledger.Place{}
	record := s.before.Record(f.name)
	if f.standing == ledger.Ours {
		maps.Copy(f.record.Places, record.Places)
	}
	if record == nil || f.standing == ledger.Replaced || record.Original == "" {
		return nil
	}
	switch backup, hash, err := disk.HashIn(ctx, s.before.Home.FS, s.before.OriginalName(f.name)); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case hash == record.Original:
		f.backup, f.record.Original, f.record.Link = &backup, hash, record.Link
	case f.standing == ledger.Ours && !record.Table: // a file table needs no backup, since its sizes can be recomputed
		return ledger.LostBackup(f.name)
	}
	return nil
}

// writer writes a file's new version to w, and all its present bytes to old.
type writer func(w, old io.Writer) error

// replaceFile writes a file's new version, backs the file up unless it has a backup, and records both.
func (s *Save) replaceFile(ctx context.Context, f *examined, write writer) (txn.Version, WrittenFile, error) {
	old := sha256.New()
	version, err := s.tx.Write(ctx, s.before.FromHome(f.name), func(w io.Writer) error { return write(w, disk.Cancellable(ctx, old)) })
	if err != nil {
		return version, WrittenFile{}, err
	}
	f.hash = cmp.Or(f.hash, hex.EncodeToString(old.Sum(nil)))
	isOriginal := f.backup != nil && version.Hash == f.record.Original
	switch {
	case isOriginal:
		err = s.tx.Remove(s.before.OriginalName(f.name))
	case f.backup == nil:
		err = s.backUp(ctx, f)
	}
	return version, s.noteReplaced(f, version, isOriginal), err
}

// noteReplaced records a file's new version.
func (s *Save) noteReplaced(f *examined, version txn.Version, isOriginal bool) WrittenFile {
	for _, warning := range s.files.LinkWarnings(f.name) {
		s.Warn("%s", warning)
	}
	if target := disk.LinkTarget(s.files.PathOf(f.name)); target != "" {
		f.record.Link = target
	}
	if isOriginal {
		if f.record.Link != "" {
			s.mu.Lock()
			s.unlinked[f.name] = f.record.Link
			s.mu.Unlock()
		}
		forgetBackup(&f.record) // the game holds the original again
	}
	s.setRecord(f, version.File, version.Hash)
	return WrittenFile{Name: f.name, OldSize: f.present.Stamp.Size, NewSize: version.Stamp.Size, Original: isOriginal}
}

// backUp keeps a file whose new version has been written. It is renamed where that is possible, and otherwise copied.
func (s *Save) backUp(ctx context.Context, f *examined) error {
	if err := s.supersede(ctx, f.name); err != nil {
		return err
	}
	file, backup := s.before.FromHome(f.name), s.before.OriginalName(f.name)
	if f.record.Original = f.hash; s.tx.CanMove(file, backup) {
		return s.tx.Move(file, backup, f.hash)
	}
	copied, err := s.tx.Write(ctx, backup, f.present.Copy)
	if err == nil && copied.Hash != f.hash {
		err = fmt.Errorf("%s: %w", f.name, disk.ErrChanged)
	}
	return err
}

// restoreFile puts a file's backup in its place. That is renamed where possible too.
func (s *Save) restoreFile(ctx context.Context, f *examined) (written WrittenFile, err error) {
	file, backup := s.before.FromHome(f.name), s.before.OriginalName(f.name)
	if err := s.readThrough(ctx, f); err != nil {
		return written, err
	}
	// A link may take the file's place, and then nothing would take the backup.
	if f.record.Link == "" && disk.LinkTarget(s.files.PathOf(f.name)) == "" && s.tx.CanMove(backup, file) {
		if adopted, err := s.tx.Adopt(backup, file); err == nil { // it fails for another user's file
			if err = s.tx.Remove(backup); err == nil {
				err = s.tx.Move(backup, file, f.record.Original)
			}
			return s.noteReplaced(f, txn.Version{File: adopted, Hash: f.record.Original}, true), err
		}
	}
	_, written, err = s.replaceFile(ctx, f, func(w, _ io.Writer) error { return f.backup.Copy(w) })
	return written, err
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
	if err = s.readThrough(ctx, f); err == nil && (f.standing == ledger.Replaced || f.standing == ledger.Reverted) {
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

// addToReceipt adds a file that has been replaced, unless there was an error. It returns that.
func (s *Save) addToReceipt(written WrittenFile, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.receipt.Files = append(s.receipt.Files, written)
	}
	return err
}
