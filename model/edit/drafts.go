package edit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"texsmith/internal/collect"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/edit/internal/draft"
)

// Draft is unsaved edits that a window left behind when it crashed.
type Draft struct {
	Path     string // what the window had open
	Time     time.Time
	Textures []string

	dir string
}

// Drafts lists the drafts in draftDir, newest first. It leaves out the drafts of running windows.
func Drafts(draftDir string) []Draft {
	entries, _ := os.ReadDir(draftDir) // a missing folder means no drafts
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

// Resume passes a draft's edits to apply, and deletes the draft. If some edits no longer fit the game,
// apply gets the rest, the draft is kept, and the error names the edits that failed.
func (v View) Resume(ctx context.Context, d Draft, apply func([]*Edit)) error {
	folder, err := draft.Take(d.dir)
	if err != nil {
		return err
	}
	defer folder.Release()
	edits, err := v.admitAll(ctx, folder)
	apply(edits)
	if err != nil {
		return err
	}
	return folder.Remove()
}

func (s *Stage) writeDraft(v View) (err error) {
	if len(v.Edits) == 0 || s.config.DraftDir == "" {
		return s.removeDraft()
	}
	if s.draft == nil {
		if s.draft, err = draft.Create(s.config.DraftDir); err != nil {
			return err
		}
	}
	var list []draft.Edit
	for _, id := range v.Edits.IDs() {
		e := v.Edits[id]
		if err := s.draft.Put(e.Hash, e.Data); err != nil {
			return err
		}
		ref := catalog.StoredRefOf(e.Texture)
		if e.Original != nil {
			ref.Original, ref.Desc = e.Original.Hash, e.Original.Desc
		}
		list = append(list, draft.Edit{Ref: ref, Picture: e.Picture(), Restore: e.Restore})
	}
	return s.draft.Record(v.Listing().Opened, list)
}

func (s *Stage) removeDraft() error {
	folder := s.draft
	if folder == nil {
		return nil
	}
	s.draft = nil
	return folder.Remove()
}

// admitAll checks a draft's edits and returns the ones that still fit the game. The error names the others.
func (v View) admitAll(ctx context.Context, folder *draft.Folder) (edits []*Edit, err error) {
	manifest, err := folder.Manifest()
	if err != nil {
		return nil, err
	}
	var failures []error
	advance := progress.Step(ctx, "Recovering", len(manifest.Edits))
	ids := collect.Map(manifest.Edits, func(stored draft.Edit) string { return stored.ID })
	for i := range v.ByFile(v.WithIDs(ids)) {
		stored := manifest.Edits[i]
		switch e, err := v.resume(ctx, folder, stored); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			failures = append(failures, fmt.Errorf("%s: %w", stored.ID, err))
		default:
			edits = append(edits, e)
		}
		advance()
	}
	return edits, errors.Join(failures...)
}

func (v View) resume(ctx context.Context, folder *draft.Folder, stored draft.Edit) (*Edit, error) {
	t, err := v.ResolveSettled(ctx, stored.Ref)
	if err != nil {
		return nil, err
	}
	if stored.Restore {
		return v.Restore(ctx, t)
	}
	s, err := folder.Surface(stored)
	if err == nil {
		s, _, err = v.Upgraded(ctx, t, s, stored.Original)
	}
	if err != nil {
		return nil, err
	}
	e, err := v.Admit(ctx, t, s)
	if err == nil {
		e.From = stored.From
	}
	return e, err
}
