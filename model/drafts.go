package model

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"texsmith/model/internal/draft"
	"texsmith/model/internal/progress"
)

// Draft is unsaved edits that a window left behind when it crashed.
type Draft struct {
	Path     string // what the window had open
	Time     time.Time
	Textures []string

	dir string
}

// Drafts returns what was left in a DraftDir, latest first. Those of running windows are left out.
func Drafts(draftDir string) []Draft {
	entries, _ := os.ReadDir(draftDir) // no folder, no drafts
	var drafts []Draft
	for _, entry := range entries {
		folder, err := draft.Take(filepath.Join(draftDir, entry.Name()))
		if err != nil {
			continue
		}
		manifest, err := folder.Manifest()
		folder.Release()
		if errors.Is(err, fs.ErrNotExist) {
			_ = folder.Remove() // the crash came before the first edit was stored
		}
		if err != nil {
			continue
		}
		found := Draft{Path: manifest.Path, Time: manifest.Time, dir: folder.Dir}
		for _, e := range manifest.Edits {
			found.Textures = append(found.Textures, e.ID)
		}
		drafts = append(drafts, found)
	}
	slices.SortFunc(drafts, func(a, b Draft) int { return b.Time.Compare(a.Time) })
	return drafts
}

// Discard deletes the draft.
func (d Draft) Discard() error {
	folder, err := draft.Take(d.dir)
	if err != nil {
		return err
	}
	return folder.Remove()
}

// Resume stages a draft's edits as one step, and deletes it. Where some no longer fit
// the game, the others are staged, the draft stays, and the error names them.
func (w *Workspace) Resume(ctx context.Context, d Draft) error {
	folder, err := draft.Take(d.dir)
	if err != nil {
		return err
	}
	defer folder.Release()
	manifest, err := folder.Manifest()
	if err != nil {
		return err
	}
	changes := edits{}
	var failures []error
	advance := progress.Step(ctx, "Recovering", len(manifest.Edits))
	for _, stored := range manifest.Edits {
		if e, err := w.resumeEdit(ctx, folder, stored); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", stored.ID, err))
		} else {
			changes[stored.ID] = e
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		advance()
	}
	w.stage("Recover unsaved edits", changes)
	if len(failures) > 0 {
		return errors.Join(failures...)
	}
	return folder.Remove()
}

func (w *Workspace) resumeEdit(ctx context.Context, folder *draft.Folder, stored draft.Edit) (*edit, error) {
	t, err := w.textures.Exactly(ctx, stored.ID)
	if err != nil {
		return nil, err
	}
	if stored.Restore {
		return w.restoreEdit(ctx, t)
	}
	s, err := folder.Surface(stored)
	if err != nil {
		return nil, err
	}
	return w.admit(ctx, t, s)
}

// keepDraft mirrors the staged edits in DraftDir. A failure does not stop the editing.
func (w *Workspace) keepDraft(staged edits) {
	if w.options.DraftDir == "" {
		return
	}
	if err := w.writeDraft(staged); err != nil {
		w.notice("Your unsaved edits would not survive a crash, so save soon: " + err.Error())
	}
}

func (w *Workspace) writeDraft(staged edits) (err error) {
	if len(staged) == 0 {
		return w.removeDraft()
	}
	if w.draft == nil {
		if w.draft, err = draft.Create(w.options.DraftDir); err != nil {
			return err
		}
	}
	var list []draft.Edit
	for _, id := range slices.Sorted(maps.Keys(staged)) {
		e := staged[id]
		if err := w.draft.Put(e.hash, e.data); err != nil {
			return err
		}
		list = append(list, draft.Edit{ID: id, Desc: e.desc, JPEG: e.isJPEG, Hash: e.hash, Restore: e.restore})
	}
	return w.draft.Record(w.site.Opened, list)
}

func (w *Workspace) removeDraft() error {
	folder := w.draft
	if w.draft = nil; folder == nil {
		return nil
	}
	return folder.Remove()
}
