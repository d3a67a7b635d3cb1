// Package store makes every write to a game: it owns the lock, the transaction, the ledger, the originals
// and the stack of mods. It knows copies and their bytes, and nothing of pictures. docs/safety.md has its rules.
package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/source"
	"texsmith/model/internal/txn"
)

// Store writes to one source. One goroutine at a time may use it.
type Store struct {
	Source   *source.Source
	SpoolDir string
	Notice   func(text string)
	Hook     txn.Hook
	// Hashes hears those that a save works out.
	Hashes *index.Hashes

	accepted map[string]disk.Stamp // changes by others that the user has been told of
}

// Recover ends a save that was interrupted, or tells the user why it cannot. It fails only when ctx ends.
func (s *Store) Recover(ctx context.Context) error {
	if !txn.Interrupted(s.Source.Root, ledger.Journal) {
		return nil
	}
	unlock, err := s.Lock(ctx)
	if err != nil {
		s.Notice("A save is under way or was interrupted, so files may be half old and half new: " + err.Error())
		return ctx.Err()
	}
	unlock()
	return nil
}

// Lock keeps other programs from writing, and ends a save that one of them left unfinished.
func (s *Store) Lock(ctx context.Context) (unlock func(), err error) {
	if err := s.Source.Writable(); err != nil {
		return nil, err
	}
	if unlock, err = ledger.Lock(ctx, s.Source.Root); err != nil || !txn.Interrupted(s.Source.Root, ledger.Journal) {
		return unlock, err
	}
	finished, err := txn.Recover(s.Source.Root, ledger.Journal, s.Hook)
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

// Confirm refuses, once, to write into files that others have changed. It takes their present stamps.
func (s *Store) Confirm(changed map[string]disk.Stamp) error {
	maps.DeleteFunc(changed, func(name string, stamp disk.Stamp) bool { return stamp == s.accepted[name] })
	if len(changed) == 0 {
		return nil
	}
	s.accept(changed)
	return fmt.Errorf("%s: %w. Nothing was written. Try again, and your edits go into the file as it is now",
		strings.Join(slices.Sorted(maps.Keys(changed)), ", "), disk.ErrChanged)
}

func (s *Store) accept(stamps map[string]disk.Stamp) {
	if s.accepted == nil {
		s.accepted = map[string]disk.Stamp{}
	}
	maps.Copy(s.accepted, stamps)
}

// Receipt says what a save did.
type Receipt struct {
	// Textures are the ids of those that changed.
	Textures []string
	Files    []WrittenFile
	Warnings []string
	// Incomplete says that a restore had to leave a file, which the warnings name.
	Incomplete bool
}

// WrittenFile is a file that was replaced, after its new version had been read back.
type WrittenFile struct {
	Name             string
	OldSize, NewSize int64
	// Changed counts the entries that were replaced, and Unchanged those that were read
	// back and found to have kept their bytes. Both are 0 for a table or a whole backup.
	Changed, Unchanged int
	// Original says that the file is now, byte for byte, what it was before any edit.
	Original bool
}
