// Package edit owns the edits that are not saved yet: their bytes, their undo list, and the draft that survives a crash.
// It also checks that a picture from a mod or a draft may go into its texture. It never writes to the game.
package edit

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/model/catalog"
	"texsmith/model/edit/internal/draft"
)

// Edits maps texture ids to their edits. A map is never changed once it has been handed out.
type Edits map[string]*Edit

// step is one entry of the undo list. If it has two edits of one texture, the later wins.
type step struct {
	label string
	edits []*Edit
	// savesAfter counts the saves that were undone after this step was undone. They must be redone before it.
	savesAfter int
}

// Config configures a Stage. Either folder may be empty.
type Config struct {
	SpoolDir, DraftDir string
	// Catalog returns the current catalogue, which gives the textures' ids.
	Catalog func() *catalog.Catalog
	Notice  func(text string)
}

// Stage holds the staged edits. Any goroutine may read it, but only one at a time may change it.
type Stage struct {
	config Config
	spool  archive.Spool
	draft  *draft.Folder

	mu           sync.Mutex // guards the fields below, and is never held during I/O
	done, undone []step
	// staged is the combined result of done, keyed by the ids in namedBy. A game update can change ids.
	staged  Edits
	namedBy *catalog.Catalog
}

// NewStage returns an empty stage.
func NewStage(config Config) *Stage {
	return &Stage{config: config, spool: archive.Spool{Dir: config.SpoolDir}}
}

// Close drops the edits and their draft.
func (s *Stage) Close() error { return errors.Join(s.removeDraft(), s.spool.Close()) }

// View returns the current catalogue with the edits that are staged now.
func (s *Stage) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view()
}

func (s *Stage) view() View {
	staged := s.sum()
	return View{s.namedBy, staged, s}
}

// IDs returns the sorted ids of the edited textures.
func (staged Edits) IDs() []string { return slices.Sorted(maps.Keys(staged)) }

func (s *Stage) sum() Edits {
	if c := s.config.Catalog(); c != s.namedBy {
		s.staged, s.namedBy = Edits{}, c
		for _, step := range s.done {
			s.staged.add(c, step.edits)
		}
	}
	return s.staged
}

func (staged Edits) add(c *catalog.Catalog, edits []*Edit) {
	for _, e := range edits {
		id := c.IDOf(e.Texture)
		if e.AsSaved {
			delete(staged, id)
		} else {
			staged[id] = e
		}
	}
}

// Apply stages edits as one undo step. It adds no step if they change nothing.
func (s *Stage) Apply(label string, edits []*Edit) {
	s.change(func() {
		after := maps.Clone(s.sum())
		after.add(s.namedBy, edits)
		if !maps.Equal(after, s.staged) {
			s.staged, s.done, s.undone = after, append(s.done, step{label: label, edits: edits}), nil
		}
	})
}

// Undo takes back the last step, and returns the ids of the textures that it touched.
func (s *Stage) Undo() []string { return s.move(&s.done, &s.undone) }

// Redo is the reverse of Undo.
func (s *Stage) Redo() []string { return s.move(&s.undone, &s.done) }

func (s *Stage) move(from, to *[]step) (ids []string) {
	s.change(func() {
		last := len(*from) - 1
		if last < 0 {
			return
		}
		for _, e := range (*from)[last].edits {
			ids = append(ids, s.config.Catalog().IDOf(e.Texture))
		}
		(*from)[last].savesAfter = 0
		*to = append(*to, (*from)[last])
		*from, s.namedBy = slices.Delete(*from, last, last+1), nil // Delete clears the slot, so the step can be freed
	})
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Clear forgets every step. It is called after a save.
func (s *Stage) Clear() { s.change(func() { s.done, s.undone, s.namedBy = nil, nil, nil }) }

// change runs alter under the lock, and then updates the draft. A failure to write the draft is only a notice.
func (s *Stage) change(alter func()) {
	s.mu.Lock()
	alter()
	v := s.view()
	s.mu.Unlock()
	if err := s.writeDraft(v); err != nil {
		s.config.Notice("Your unsaved edits would not survive a crash, so save soon: " + err.Error())
	}
}

// Labels returns the labels of the steps that Undo and Redo would take, or "" if there is none.
func (s *Stage) Labels() (undo, redo string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := func(steps []step) string {
		if len(steps) == 0 {
			return ""
		}
		return steps[len(steps)-1].label
	}
	return last(s.done), last(s.undone)
}

// SaveTurned records that a save was undone or redone, for RedoesNext. Undone steps can still be redone afterwards.
func (s *Stage) SaveTurned(redone bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.undone) - 1; last >= 0 && redone {
		s.undone[last].savesAfter = max(s.undone[last].savesAfter-1, 0)
	} else if last >= 0 {
		s.undone[last].savesAfter++
	}
}

// RedoesNext reports whether the next thing to redo is a staged step rather than a save.
func (s *Stage) RedoesNext() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.undone) > 0 && s.undone[len(s.undone)-1].savesAfter == 0
}

// Summary describes the steps whose edits are still staged, for the history of saves.
func (s *Stage) Summary() string {
	const mostNamed = 3
	s.mu.Lock()
	defer s.mu.Unlock()
	staged := s.sum()
	var labels []string
	for _, step := range s.done {
		if slices.ContainsFunc(step.edits, func(e *Edit) bool { return staged[s.namedBy.IDOf(e.Texture)] == e }) {
			labels = append(labels, step.label)
		}
	}
	if len(labels) > mostNamed {
		return "Edit " + s.namedBy.Count(slices.Collect(maps.Keys(staged)))
	}
	return strings.Join(labels, "; ")
}
