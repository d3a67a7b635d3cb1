package model

import (
	"maps"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/surface"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/payload"
)

// edit is what one texture is to become. Its bytes wait in the spool, encoded once.
type edit struct {
	desc     surface.Desc
	data     archive.Blob
	isJPEG   bool
	hash     string
	palettes []surface.Palette
	// restore takes the backup's entries as they are stored.
	restore bool
	// seen is the state of the texture's files when the edit was checked against them.
	seen map[string]disk.Stamp
}

func (w *Workspace) newEdit(s *surface.Surface, seen map[string]disk.Stamp) (*edit, error) {
	stored, isJPEG := payload.Of(s)
	data, err := w.spool.Keep(archive.Bytes(stored))
	return &edit{desc: s.Desc, data: data, isJPEG: isJPEG, hash: payload.Hash(s), palettes: s.Palettes, seen: seen}, err
}

func (e *edit) surface() (*surface.Surface, error) {
	data, err := e.data.Bytes()
	if err != nil {
		return nil, err
	}
	s, err := payload.Surface(e.desc, data, e.isJPEG)
	if err == nil {
		s.Palettes = e.palettes
	}
	return s, err
}

// edits maps ids to edits. In a step, nil stands for "as on disk".
type edits map[string]*edit

// step is one entry of the undo list.
type step struct {
	label         string
	before, after edits
}

type history struct {
	staged       edits
	done, undone []step
}

func (h *history) apply(changes edits) {
	if h.staged == nil {
		h.staged = edits{}
	}
	for id, e := range changes {
		if h.staged[id] = e; e == nil {
			delete(h.staged, id)
		}
	}
}

// reverse takes back the last step of one list, and makes doing so the last step of the other.
func (h *history) reverse(from, to *[]step) (ids []string) {
	if len(*from) == 0 {
		return nil
	}
	last := (*from)[len(*from)-1]
	h.apply(last.before)
	*from, *to = slices.Delete(*from, len(*from)-1, len(*from)), append(*to, step{last.label, last.after, last.before})
	return slices.Sorted(maps.Keys(last.before))
}

// stage makes changes as one undo step.
func (w *Workspace) stage(label string, changes edits) {
	w.changeHistory(func(h *history) {
		before := edits{}
		for id := range changes {
			before[id] = h.staged[id]
		}
		if !maps.Equal(before, changes) {
			h.apply(changes)
			h.done, h.undone = append(h.done, step{label, before, changes}), nil
		}
	})
}

func (w *Workspace) changeHistory(change func(*history)) {
	defer w.occupy()()
	w.mu.Lock()
	change(&w.history)
	staged := maps.Clone(w.history.staged)
	w.mu.Unlock()
	w.keepDraft(staged)
}

// Undo takes back the last step, and returns the ids of the textures that it touched.
// Like all changes to the staged edits, it waits for a scan or a save, and writes to DraftDir.
func (w *Workspace) Undo() (ids []string) {
	w.changeHistory(func(h *history) { ids = h.reverse(&h.done, &h.undone) })
	return ids
}

// Redo is the reverse of Undo.
func (w *Workspace) Redo() (ids []string) {
	w.changeHistory(func(h *history) { ids = h.reverse(&h.undone, &h.done) })
	return ids
}

// Discard drops every staged edit, as a step that can be undone.
func (w *Workspace) Discard() {
	changes := edits{}
	for _, id := range w.Unsaved() {
		changes[id] = nil
	}
	w.stage("Discard changes", changes)
}

// UndoLabels names the steps that Undo and Redo would take. Where there is none the label is empty.
func (w *Workspace) UndoLabels() (undo, redo string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	last := func(steps []step) string {
		if len(steps) == 0 {
			return ""
		}
		return steps[len(steps)-1].label
	}
	return last(w.history.done), last(w.history.undone)
}

// Unsaved returns the sorted ids of the textures with a staged edit.
func (w *Workspace) Unsaved() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.history.staged))
}

// Staged returns the description of a texture's unsaved edit, and a text that changes with its pixels.
func (w *Workspace) Staged(id string) (desc surface.Desc, revision string, ok bool) {
	if e := w.stagedEdit(id); e != nil {
		return e.desc, e.hash, true
	}
	return surface.Desc{}, "", false
}

func (w *Workspace) stagedEdit(id string) *edit {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.history.staged[id]
}
