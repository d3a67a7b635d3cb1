package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/progress"
	"texsmith/model/internal/txn"
)

// saving is one transaction on the game: first what it is to do, then how far it has come.
type saving struct {
	w      *Workspace
	ledger *ledger.Ledger // as it will be afterwards

	jobs     map[string][]job        // by file
	reverts  []string                // files that get their whole backup
	removals []string                // files to take out of .texsmith
	layers   map[string]archive.Blob // new layers' bytes, by name

	tx      *txn.Tx
	spool   archive.Spool
	mu      sync.Mutex // guards ledger and the rest while files are written
	receipt Receipt
	// superseding says that a backup from before a game update has been put aside.
	superseding bool
}

// job is one copy's replacement.
type job struct {
	texture *Texture
	copy    game.Copy
	edit    *edit
}

// transact locks the game, reads what has changed in it, lets plan say what to do, and does it.
func (w *Workspace) transact(ctx context.Context, plan func(*saving) error) (*Receipt, error) {
	if err := w.busy.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer w.busy.Release(1)
	unlock, err := w.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := w.textures.Scan(ctx); err != nil {
		return nil, err
	}
	if reason := w.ReadOnly(); reason != "" {
		return nil, errors.New(reason)
	}
	s := &saving{w: w, jobs: map[string][]job{}, layers: map[string]archive.Blob{}, spool: archive.Spool{Dir: w.spool.Dir}}
	defer s.spool.Close()
	if s.ledger, err = ledger.Load(w.site.FS); err != nil {
		return nil, err
	}
	if err := plan(s); err != nil {
		return nil, err
	}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	w.mu.Lock()
	w.history = history{}
	w.mu.Unlock()
	w.keepDraft(nil)
	if err := w.textures.Scan(context.WithoutCancel(ctx)); err != nil {
		s.warn("The save is complete, but the game could not be read again: %v", err)
	}
	slices.Sort(s.receipt.Textures)
	s.receipt.Textures = slices.Compact(s.receipt.Textures)
	slices.SortFunc(s.receipt.Files, func(a, b WrittenFile) int { return strings.Compare(a.Name, b.Name) })
	return &s.receipt, nil
}

// replace plans an edit for every copy of a texture. One made for other files than are
// there now is checked again.
func (s *saving) replace(ctx context.Context, id string, e *edit) error {
	t, err := s.w.textures.Exactly(ctx, id)
	if err == nil && !e.restore && !maps.Equal(e.seen, s.w.textures.Current().Stamps(t)) {
		e, err = s.w.readmit(ctx, t, e)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", id, err)
	}
	for _, stored := range t.Copies {
		s.jobs[stored.File] = append(s.jobs[stored.File], job{t, stored, e})
	}
	return nil
}

func (w *Workspace) readmit(ctx context.Context, t *Texture, e *edit) (*edit, error) {
	s, err := e.surface()
	if err != nil {
		return nil, err
	}
	return w.admit(ctx, t, s)
}

func (s *saving) warn(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipt.Warnings = append(s.receipt.Warnings, fmt.Sprintf(format, args...))
}

func (s *saving) run(ctx context.Context) (err error) {
	if s.tx, err = txn.Begin(s.w.site.Root, ledger.Journal, s.neededSpace(), s.w.hook); err != nil {
		return err
	}
	committing := false
	if err = s.write(ctx); err == nil {
		committing, err = true, s.tx.Commit()
	}
	if err == nil {
		return nil
	}
	if failed := s.tx.Abort(); failed != nil {
		return fmt.Errorf("%w. Undoing the save failed too (%w); do not start the game until Texsmith has opened it again", err, failed)
	}
	if committing && !errors.Is(err, ErrChanged) {
		s.acceptOwnTouches()
	}
	return fmt.Errorf("%w. No file was changed", err)
}

// acceptOwnTouches keeps files that were put aside and back from passing for changed by others.
func (s *saving) acceptOwnTouches() {
	for name := range s.jobs {
		if file, err := disk.Stat(s.w.abs(name)); err == nil {
			s.w.accepted[name] = file.Stamp
		}
	}
	_ = s.w.textures.Scan(context.Background()) // the next save scans again
}

// neededSpace is an upper estimate: every new file stands beside its old one until the end.
func (s *saving) neededSpace() int64 {
	const forRecords = 1 << 20
	c, need := s.w.textures.Current(), int64(forRecords)
	for name, jobs := range s.jobs {
		size := c.Listing().Stamps[name].Size
		if need += size; !c.Saved().BackedUp(name) {
			need += size
		}
		for _, j := range jobs {
			need += int64(max(j.edit.desc.Bytes()-j.copy.Desc.Bytes(), 0))
		}
	}
	for _, name := range s.reverts {
		if backup, err := disk.Stat(s.w.abs(ledger.OriginalName(name))); err == nil {
			need += backup.Stamp.Size
		}
	}
	for _, data := range s.layers {
		need += data.Size()
	}
	return need
}

func (s *saving) write(ctx context.Context) error {
	rewritten := slices.Sorted(maps.Keys(s.jobs))
	names := slices.Concat(rewritten, s.reverts)
	announced := slices.Concat(names, s.removals, slices.Collect(maps.Keys(s.layers)), []string{ledger.Name})
	for _, name := range names {
		announced = append(announced, ledger.OriginalName(name))
	}
	if err := s.tx.Prepare(announced...); err != nil {
		return err
	}
	err := progress.Each(ctx, "Writing", len(names), func(i int) error {
		if i < len(rewritten) {
			return s.rewrite(ctx, names[i])
		}
		return s.revert(ctx, names[i])
	})
	if err != nil {
		return err
	}
	if err := s.writeTables(ctx); err != nil {
		return err
	}
	if err := s.writeLayers(ctx); err != nil {
		return err
	}
	for _, name := range s.removals {
		if err := s.tx.Remove(name); err != nil {
			return err
		}
	}
	if s.ledger.Equal(s.w.textures.Current().Saved().Ledger) {
		return nil
	}
	_, err = s.tx.Write(ctx, ledger.Name, s.ledger.Write)
	return err
}
