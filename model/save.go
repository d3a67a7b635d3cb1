package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
)

// Plan is what a save would do.
type Plan struct {
	Edits []PlannedEdit
	Files []PlannedFile
	// Tables are files such as FileTable.bin, which change too if another's size does.
	Tables []string
	// BackupBytes is the room that the files without a backup will take.
	BackupBytes int64
}

// PlannedEdit is one texture's change.
type PlannedEdit struct {
	ID            string
	Before, After surface.Desc
	Copies        int
	Restore       bool
}

// PlannedFile is a file that will be written.
type PlannedFile struct {
	Name     string
	Size     int64
	Textures []string
	BackedUp bool
}

// Plan returns what Save would do now.
func (w *Workspace) Plan() (Plan, error) {
	c := w.textures.Current()
	var plan Plan
	byFile := map[string][]string{}
	for _, id := range w.Unsaved() {
		t, e := c.ByID(id), w.stagedEdit(id)
		if t == nil || e == nil {
			continue // Save names it
		}
		plan.Edits = append(plan.Edits, PlannedEdit{id, t.Desc, e.desc, len(t.Copies), e.restore})
		for _, name := range t.Files() {
			byFile[name] = append(byFile[name], id)
		}
	}
	grown := map[string]int64{}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		file := PlannedFile{name, c.Listing().Stamps[name].Size, byFile[name], c.Saved().BackedUp(name)}
		if plan.Files = append(plan.Files, file); !file.BackedUp {
			plan.BackupBytes += file.Size
		}
		grown[name] = file.Size + 1
	}
	tables, err := c.Listing().ResizedTables(grown)
	plan.Tables = slices.Sorted(maps.Keys(tables))
	return plan, err
}

// Receipt says what a save did.
type Receipt struct {
	// Textures are the ids of those that changed.
	Textures []string
	Files    []WrittenFile
	Warnings []string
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

// Save writes the staged edits to every copy, as one transaction. After an error the
// game is as it was and the edits are still staged. With none it touches nothing.
func (w *Workspace) Save(ctx context.Context) (*Receipt, error) {
	if len(w.Unsaved()) == 0 {
		return &Receipt{}, nil
	}
	return w.transact(ctx, func(s *saving) error {
		w.mu.Lock()
		staged := maps.Clone(w.history.staged)
		w.mu.Unlock()
		if err := w.noticeOthers(staged); err != nil {
			return err
		}
		for id, e := range staged {
			if err := s.replace(ctx, id, e); err != nil {
				return err
			}
			if err := s.coverMods(ctx, id, staged); err != nil {
				return err
			}
		}
		return nil
	})
}

// noticeOthers refuses, once, to save into files that have changed since the edits were made.
func (w *Workspace) noticeOthers(staged edits) error {
	c := w.textures.Current()
	changed := map[string]disk.Stamp{}
	for id, e := range staged {
		t := c.ByID(id)
		if t == nil {
			return fmt.Errorf("%s is no longer in the game, so its edit cannot be saved; export the picture, then undo the edit", id)
		}
		for name, stamp := range c.Stamps(t) {
			if stamp != e.seen[name] && stamp != w.accepted[name] {
				changed[name] = stamp
			}
		}
	}
	if len(changed) == 0 {
		return nil
	}
	maps.Copy(w.accepted, changed)
	return fmt.Errorf("%s: %w. Nothing was written. Try again, and your edits go into the file as it is now",
		strings.Join(slices.Sorted(maps.Keys(changed)), ", "), ErrChanged)
}

// errUnsaved is returned by calls that write the game at once, while edits are staged.
var errUnsaved = errors.New("there are unsaved edits; save or discard them first")

// transactAlone is transact for a change that would leave staged edits without their ground.
func (w *Workspace) transactAlone(ctx context.Context, plan func(*saving) error) (*Receipt, error) {
	return w.transact(ctx, func(s *saving) error {
		if len(w.Unsaved()) > 0 {
			return errUnsaved
		}
		return plan(s)
	})
}
