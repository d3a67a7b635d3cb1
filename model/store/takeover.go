package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/heldfile"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/disk/txn"
	"texsmith/model/source"
	"texsmith/model/store/ledger"
)

// TakeOver merges the nested ledgers and their files into the home's, in one transaction that changes no game file.
// The caller must hold the home's lock, and have listed the files under it.
func (s *Store) TakeOver(ctx context.Context, files *source.Listing, seen *ledger.State) error {
	home := disk.Folder(seen.Home.Dir)
	err := s.withLocks(ctx, seen, func() error {
		state, err := ledger.Read(ctx, files, s.Hashes) // reread, since taking a lock may have recovered a save
		switch {
		case err != nil || len(state.Nested()) == 0:
			return err
		case state.Fault != "" || slices.ContainsFunc(state.Nested(), func(dir string) bool { return !slices.Contains(seen.Nested(), dir) }):
			return fmt.Errorf("%s: %w", ledger.Name, disk.ErrChanged)
		}
		return s.takeOver(ctx, state)
	})
	if err != nil {
		return fmt.Errorf("taking over the backups in %s: %w", path.Join(seen.Nested()[0], ledger.Folder), err)
	}
	for _, dir := range seen.Nested() {
		_ = heldfile.Remove(home.Path(path.Join(dir, ledger.LockName))) // harmless if it stays: the folder has no ledger now
		removeEmptyFolders(home.Path(path.Join(dir, ledger.Folder)))
	}
	return nil
}

func (s *Store) withLocks(ctx context.Context, state *ledger.State, do func() error) error {
	var unlocks []func()
	defer func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}()
	for _, dir := range state.Nested() {
		unlock, err := s.lock(ctx, state.Home.Path(dir))
		if err != nil {
			return err
		}
		unlocks = append(unlocks, unlock)
	}
	return do()
}

func (s *Store) takeOver(ctx context.Context, state *ledger.State) error {
	moves, saves := state.Takeover()
	writes, need := map[string]func(io.Writer) error{ledger.Name: state.Write}, int64(0)
	gone := map[string]bool{}
	for name, from := range moves {
		file, err := disk.StatIn(state.Home.FS, from)
		if err != nil {
			return err
		}
		writes[name], need = file.Copy, need+file.Stamp.Size
		if !strings.HasPrefix(from, ledger.Folder+"/") {
			gone[from] = true
		}
	}
	for _, entry := range saves {
		save, err := state.ReadSave(entry.Number)
		if err != nil {
			return err
		}
		writes[ledger.SaveName(entry.Number)] = save.Write
	}
	for _, name := range state.Redundant() {
		gone[name] = true
	}
	tx, err := txn.Begin(state.Home.Dir, ledger.Journal, need, s.Hook)
	if err != nil {
		return err
	}
	if err = writeAndRemove(ctx, tx, "Moving backups", writes, slices.Sorted(maps.Keys(gone))); err == nil {
		err = tx.Commit()
	}
	return errors.Join(err, tx.Abort())
}

func removeEmptyFolders(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() {
			removeEmptyFolders(filepath.Join(dir, entry.Name()))
		}
	}
	if disk.LinkTarget(dir) == "" {
		_ = os.Remove(dir) // fails, as intended, if the folder is not empty
	}
}
