package stage

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"texsmith/model/catalog"
	"texsmith/model/internal/draft"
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

// Take locks a draft, so that it can be resumed.
func Take(d Draft) (*draft.Folder, error) { return draft.Take(d.dir) }

func (s *Stage) writeDraft(staged Edits) (err error) {
	if len(staged) == 0 || s.config.DraftDir == "" {
		return s.removeDraft()
	}
	if s.draft == nil {
		if s.draft, err = draft.Create(s.config.DraftDir); err != nil {
			return err
		}
	}
	var list []draft.Edit
	for _, id := range slices.Sorted(maps.Keys(staged)) {
		e := staged[id]
		if err := s.draft.Put(e.Hash, e.Data); err != nil {
			return err
		}
		ref := catalog.StoredRefOf(e.Texture)
		if e.Original != nil {
			ref.Original, ref.Desc = e.Original.Hash, e.Original.Desc
		}
		list = append(list, draft.Edit{Ref: ref, Picture: e.Picture(), Restore: e.Restore})
	}
	return s.draft.Record(s.config.Catalog().Listing().Opened, list)
}

func (s *Stage) removeDraft() error {
	folder := s.draft
	if folder == nil {
		return nil
	}
	s.draft = nil
	return folder.Remove()
}
