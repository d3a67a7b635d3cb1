package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"

	"texsmith/internal/parallel"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/txn"
)

// standing is how a file relates to the ledger's record of it.
type standing uint8

const (
	unrecorded standing = iota
	ours                // as Texsmith left it
	reverted            // put back to its original by another program
	replaced            // replaced or removed by another program, such as a game update
)

func standingOf(record *ledger.File, hash string) standing {
	switch {
	case hash == record.Written:
		return ours
	case hash == record.Original && hash != "":
		return reverted
	}
	return replaced
}

// examined is a game file that a save is about to replace, judged by its content.
type examined struct {
	name     string
	present  disk.File
	hash     string // only of a file that has a record
	standing standing
	// record is a copy to change, with the places that still hold.
	record ledger.File
	// backup is the file's sound original, if it has one.
	backup *disk.File
}

func (s *saving) examine(ctx context.Context, name string) (*examined, error) {
	f := &examined{name: name, present: disk.File{Path: s.w.abs(name), Stamp: s.w.Catalog().files[name].Stamp}}
	f.record.Places = map[string]ledger.Place{}
	s.mu.Lock()
	record := s.ledger.Files[name]
	s.mu.Unlock()
	if record == nil {
		return f, nil
	}
	backup, hash, err := s.hashBoth(ctx, f, record)
	if err != nil {
		return nil, err
	}
	if f.standing = standingOf(record, f.hash); record.Table {
		f.record.Table, f.record.Outdated = true, record.Outdated || f.standing == replaced
	}
	if f.standing == ours {
		maps.Copy(f.record.Places, record.Places)
	}
	if f.standing == replaced || record.Original == "" {
		return f, nil
	}
	switch {
	case hash == record.Original:
		f.backup, f.record.Original = &backup, hash
	case f.standing == ours && record.Table:
		f.record.Outdated = true // its sizes can be worked out again
	case f.standing == ours:
		return nil, lostBackup(name)
	}
	return f, nil
}

// hashBoth sets f's hash, and returns its backup's, which is empty where there is none.
func (s *saving) hashBoth(ctx context.Context, f *examined, record *ledger.File) (backup disk.File, hash string, err error) {
	// A file without a backup is about to get one, so nothing is lost if its stamp deceives.
	if record.Original == "" && !record.Table && s.w.Catalog().standings[f.name] == ours {
		f.hash = record.Written
		return backup, "", nil
	}
	err = parallel.Do(ctx, func() (err error) {
		if f.hash, err = f.present.Hash(ctx); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		return nil
	}, func() (err error) {
		if record.Original != "" {
			backup, hash, err = s.w.hashed(ctx, ledger.OriginalName(f.name))
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
	return backup, hash, err
}

// lostBackup stops a save, which would otherwise take the edited file for the original.
func lostBackup(name string) error {
	return fmt.Errorf("the backup of %s is missing or damaged; get that file from the game's store or disc again, "+
		"or drop the backups to go on from the game as it is", name)
}

func (w *Workspace) hashed(ctx context.Context, name string) (disk.File, string, error) {
	file, err := disk.Stat(w.abs(name))
	if err != nil {
		return file, "", err
	}
	hash, err := file.Hash(ctx)
	return file, hash, err
}

// replaceFile backs a file up unless it has a backup, writes its new version, and records both.
func (s *saving) replaceFile(ctx context.Context, f *examined, write func(io.Writer) error) (txn.Version, WrittenFile, error) {
	// Each is hashed on one core and then waits for the disk, so a large file gains by doing both at once.
	var version txn.Version
	err := parallel.Do(ctx, func() error {
		if f.backup != nil {
			return nil
		}
		return s.backUp(ctx, f)
	}, func() (err error) {
		version, err = s.tx.Write(ctx, f.name, write)
		return err
	})
	if err != nil {
		return version, WrittenFile{}, err
	}
	written := WrittenFile{Name: f.name, OldSize: f.present.Stamp.Size, NewSize: version.Stamp.Size}
	if written.Original = f.backup != nil && version.Hash == f.record.Original; written.Original {
		forgetBackup(&f.record) // the game holds the original again
		err = s.tx.Remove(ledger.OriginalName(f.name))
	}
	s.setRecord(f, version.File, version.Hash)
	return version, written, err
}

func (s *saving) backUp(ctx context.Context, f *examined) error {
	if err := s.supersede(ctx, f.name); err != nil {
		return err
	}
	backup, err := s.tx.Write(ctx, ledger.OriginalName(f.name), f.present.Copy)
	f.record.Original = backup.Hash
	return err
}

// supersede copies aside whatever lies in a file's backup place, since only the user drops an original.
func (s *saving) supersede(ctx context.Context, name string) error {
	old, hash, err := s.w.hashed(ctx, ledger.OriginalName(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.superseding = true
	s.mu.Unlock()
	_, err = s.tx.Write(ctx, ledger.SupersededName(name, hash), old.Copy)
	return err
}

// keepRecord notes the places of a file that did not have to change, if it has a record.
func (s *saving) keepRecord(f *examined) {
	if f.standing == ours {
		s.setRecord(f, f.present, f.hash)
	}
}

func (s *saving) setRecord(f *examined, file disk.File, hash string) {
	f.record.Written, f.record.Size, f.record.Modified = hash, file.Stamp.Size, file.Stamp.Modified
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ledger.Files[f.name] = &f.record
}

// forgetBackup makes the file's present state its original. Its keys stay, to keep ids stable.
func forgetBackup(record *ledger.File) {
	record.Original, record.Outdated = "", false
	for path, at := range record.Places {
		record.Places[path] = ledger.Place{Key: at.Key}
	}
}

func (s *saving) replaceWhole(ctx context.Context, f *examined, write func(io.Writer) error) error {
	_, written, err := s.replaceFile(ctx, f, write)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Files = append(s.receipt.Files, written)
	return err
}
