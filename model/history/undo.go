package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Turn is an undo or a redo of one save.
type Turn struct {
	Number  int
	Time    time.Time
	Summary string
	Redo    bool
}

// Turns returns the next save to undo and the next to redo. Each is nil if there is none.
func Turns(c *catalog.Catalog) (undo, redo *Turn) {
	if !c.Complete {
		return nil, nil
	}
	turnOf := func(entry *ledger.Entry, redo bool) *Turn {
		if entry == nil {
			return nil
		}
		return &Turn{entry.Number, entry.Time, human.Text(entry.Summary), redo}
	}
	undoable, redoable := c.Ledger().Turnable()
	return turnOf(undoable, false), turnOf(redoable, true)
}

// Plan plans the undo or redo, which must still be the next one. It fails if another program has changed one of its textures.
func (turn Turn) Plan(ctx context.Context, v edit.View, save *store.Save, limit int64) (*Save, error) {
	s, number := newSave(v, save, limit), turn.Number
	next, redoable := s.saved.Turnable()
	if turn.Redo {
		next = redoable
	}
	if next == nil || next.Number != number {
		return nil, errors.New("another Texsmith has saved to the game meanwhile; look at the history again")
	}
	record, err := s.saved.ReadSave(number)
	if err != nil {
		return nil, err
	}
	verb := "redone"
	if !turn.Redo {
		verb, record = "undone", record.Reversed()
	}
	if _, all := s.saved.Reaches(number); !all {
		err = fmt.Errorf("it also changed files outside what was opened; open %s", s.saved.Home.Dir)
	} else {
		err = s.replay(ctx, record)
	}
	if err != nil {
		return nil, fmt.Errorf("save %d (%s) cannot be %s: %w", number, next.Summary, verb, err)
	}
	entry := &s.Ledger.Saves[slices.IndexFunc(s.Ledger.Saves, func(e ledger.Entry) bool { return e.Number == number })]
	entry.Turns, s.Number = append(slices.Clip(entry.Turns), s.Ledger.LastSave), number
	return s, s.trim()
}

func (s *Save) replay(ctx context.Context, record *ledger.Save) error {
	book := s.Ledger
	if missing := without(record.Before.Stacks, book.Stacks); len(missing) > 0 {
		return fmt.Errorf("a later save has changed %s", missing[0].Texture.ID)
	}
	inUse := ledger.PicturesIn(book.Stacks)
	for _, stack := range record.After.Stacks {
		if slices.ContainsFunc(stack.Layers, func(layer ledger.Layer) bool { return !inUse[layer.Hash] && !s.view.Keeps(layer.Picture) }) {
			return fmt.Errorf("that version of %s is no longer kept", stack.Texture.ID)
		}
	}
	book.Stacks = append(without(book.Stacks, record.Before.Stacks), record.After.Stacks...)
	s.swapMods(record)
	ids := collect.Map(record.Changes, func(change ledger.Change) string { return change.Texture.ID })
	return s.view.EachByFile(ctx, "Checking", s.view.WithIDs(ids), func(i int) error { return s.replayChange(ctx, record.Changes[i]) })
}

func (s *Save) replayChange(ctx context.Context, change ledger.Change) error {
	ref, _ := s.saved.LocalRef(change.Texture)
	if at := slices.IndexFunc(ref.Files, func(name string) bool { return !s.view.Listing().Has(name) }); at >= 0 {
		return fmt.Errorf("%s is not there", ref.Files[at])
	}
	t, err := s.view.ResolveSettled(ctx, ref)
	if err != nil {
		return err
	}
	original, err := s.view.Original(ctx, t)
	if err != nil {
		return err
	}
	r := replay{s, t, ref, edit.PictureOf(original).Is(&ledger.Picture{Desc: ref.Desc, Hash: ref.Original})}
	changed := fmt.Errorf("another program has changed %s since, and its change is not written over", t.ID)
	if slices.ContainsFunc(ref.Files, func(name string) bool { return !slices.Contains(t.Files(), name) }) {
		return changed
	}
	var copies []game.Copy
	for _, stored := range t.Copies {
		if !slices.Contains(ref.Files, stored.File) {
			continue
		}
		asLeft, err := r.holds(stored, change.Before)
		if asLeft {
			copies = append(copies, stored)
			continue
		}
		if already, otherErr := r.holds(stored, change.After); !already || err != nil {
			return cmp.Or(err, otherErr, changed)
		}
	}
	if len(copies) == 0 {
		return nil
	}
	e, err := r.editFor(ctx, change.After, original)
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.changes = append(s.changes, change)
	s.mu.Unlock()
	return s.replace(ctx, t, copies, e)
}

// replay is the state for undoing or redoing one texture's change.
type replay struct {
	*Save
	texture *catalog.Texture
	ref     ledger.Ref
	// sameOriginal is set if the game's own picture is still the one that the save recorded.
	sameOriginal bool
}

// holds reports whether a copy has the picture p. A nil p means the original that the save recorded.
func (r replay) holds(stored game.Copy, p *ledger.Picture) (bool, error) {
	place, _ := r.saved.Place(stored)
	switch {
	case p == nil && r.sameOriginal:
		return !place.Edited, nil
	case p == nil:
		p = &ledger.Picture{Desc: r.ref.Desc, Hash: r.ref.Original}
	case place.Picture == ledger.PictureOf(p.Hash) && stored.Desc == p.Desc:
		return true, nil
	}
	present, err := r.view.LoadCopy(r.texture, stored)
	if err != nil || stored.FirstMip == 0 {
		return err == nil && p.Is(edit.PictureOf(present)), err
	}
	whole, _ := r.view.Kept(r.texture, *p)
	return whole != nil && whole.EndsWith(present), nil
}

func (r replay) editFor(ctx context.Context, p *ledger.Picture, original *surface.Surface) (*edit.Edit, error) {
	t := r.texture
	if p == nil && !r.sameOriginal {
		return nil, fmt.Errorf("the original of %s is no longer kept, or another program has changed its file since", t.ID)
	}
	if p == nil {
		return &edit.Edit{Texture: t, Spooled: payload.Spooled{Desc: original.Desc}, Restore: true}, nil
	}
	pixels, err := r.read(t, *p)
	switch {
	case err != nil:
		return nil, err
	case r.sameOriginal:
		return r.view.Readmit(t, pixels, original)
	}
	return r.view.Admit(ctx, t, pixels)
}
