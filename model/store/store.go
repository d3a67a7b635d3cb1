// Package store makes every write to a game: it owns the lock, the transaction, the ledger, the originals
// and the history's files. It deals in copies, not textures. docs/formats/save.md describes the protocol.
package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// Store writes to one source. One goroutine at a time may use it.
type Store struct {
	Source   *source.Source
	SpoolDir string
	Notice   func(text string)
	Hook     txn.Hook
	// Hashes caches the file hashes that a save computes.
	Hashes cache.Hashes
	Scans  source.Scans

	accepted map[string]disk.Stamp // files changed by other programs that the user has been told about
}

// Recover finishes or undoes interrupted saves that affect the source, or tells the user why it cannot. It fails only if ctx ends.
func (s *Store) Recover(ctx context.Context) error {
	for home := range ledger.Above(s.Source) {
		if !txn.Interrupted(home.Dir, ledger.Journal) || home.Way != "" && disk.Writable(home.Dir) != nil {
			continue
		}
		unlock, err := s.lock(ctx, home.Dir)
		if err != nil {
			s.Notice("A save is under way or was interrupted, so files may be half old and half new: " + err.Error())
			return ctx.Err()
		}
		unlock()
	}
	return nil
}

// Lock takes the lock of the source's ledger, and recovers any save that another program left unfinished.
func (s *Store) Lock(ctx context.Context) (home string, unlock func(), err error) {
	home = ledger.HomeOf(s.Source).Dir
	unlock, err = s.lock(ctx, home)
	return home, unlock, err
}

func (s *Store) lock(ctx context.Context, dir string) (unlock func(), err error) {
	if err := s.Source.Writable(); err != nil {
		return nil, err
	}
	if unlock, err = ledger.Lock(ctx, dir); err != nil || !txn.Interrupted(dir, ledger.Journal) {
		return unlock, err
	}
	finished, err := txn.Recover(dir, ledger.Journal, s.Hook)
	switch {
	case err != nil:
		unlock()
		return nil, fmt.Errorf("ending an interrupted save: %w", err)
	case finished:
		s.Notice("The last save was interrupted after all its files were in place. It is now finished.")
	default:
		s.Notice("The last save was interrupted, and has been undone: every file is as it was before it.")
	}
	return unlock, nil
}

// Confirm returns an error the first time that it sees a file changed by another program. changed has the files' current stamps.
func (s *Store) Confirm(changed map[string]disk.Stamp) error {
	maps.DeleteFunc(changed, func(name string, stamp disk.Stamp) bool { return stamp == s.accepted[name] })
	if len(changed) == 0 {
		return nil
	}
	s.accept(changed)
	return fmt.Errorf("%s: %w. Nothing was written. Try again, and your edits go into the file as it is now",
		strings.Join(slices.Sorted(maps.Keys(changed)), ", "), disk.ErrChanged)
}

// Accept makes Confirm accept the files that a save has written, so that edits made before that save can still be saved.
func (s *Store) Accept(files *source.Listing, receipt *Receipt) {
	for _, file := range receipt.Files {
		s.accept(map[string]disk.Stamp{file.Name: files.Stamps[file.Name]})
	}
}

func (s *Store) accept(stamps map[string]disk.Stamp) {
	if s.accepted == nil {
		s.accepted = map[string]disk.Stamp{}
	}
	maps.Copy(s.accepted, stamps)
}

// Receipt says what a save did.
type Receipt struct {
	// Number is the history's number for the save, or for the save that was undone or redone. It is 0 if nothing changed.
	Number int
	// Textures has the ids of the textures that changed.
	Textures []string
	Files    []WrittenFile
	Warnings []string
	// Incomplete is set if a restore had to skip a file. The warnings name it.
	Incomplete bool
}

// WrittenFile is a file that was replaced, after its new version had been read back.
type WrittenFile struct {
	Name             string
	OldSize, NewSize int64
	// Changed counts the replaced entries, and Unchanged the entries that were read back and verified
	// to be the same. Both are 0 for a file table, and for a file restored from its backup.
	Changed, Unchanged int
	// Original is set if the file is now byte for byte what it was before any edit.
	Original bool
}

// FileError is a save's error that concerns one of the game's files.
type FileError struct {
	Name  string
	Cause error
}

func (e *FileError) Error() string { return e.Cause.Error() }
func (e *FileError) Unwrap() error { return e.Cause }

func about(name string, err error) error {
	if err == nil {
		return nil
	}
	return &FileError{name, err}
}

// ErrChanged is wrapped by errors about a file that another program has changed. A new scan reads the file again.
var ErrChanged = disk.ErrChanged

// Locked reports whether an error may just mean that another program has locked a file or the game, so that a retry can succeed.
func Locked(err error) bool { return disk.Locked(err) || errors.Is(err, ledger.ErrBusy) }
