// Package history keeps every version that a save gives a texture. It plans each save so that the pictures it overwrites are
// kept and its changes are recorded. It also plans undo, redo and returning to a version. It has no state of its own.
package history

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"texsmith/codec/game"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/store"
	"texsmith/model/store/ledger"
)

// DefaultLimit is the disk space, in bytes, allowed for versions that are neither in the game nor in a mod.
const DefaultLimit = 2 << 30

// Save plans one transaction. Its Arrangement is the mods and stacks after the save, and may be changed until Finish.
type Save struct {
	*store.Save
	*ledger.Arrangement

	view  edit.View
	limit int64 // on the total size of spare versions
	saved *ledger.State
	found *catalog.Stacks
	// known has each texture's layers at the start of the save, including the edits that earlier releases saved.
	known map[string][]ledger.Layer
	// before has the ledger's mods and stacks at the same point.
	before ledger.Side

	mu      sync.Mutex // guards the fields below, and the store's plan
	touched map[string]touch
	written map[string]bool
	kept    map[string]*edit.Edit // by hash
	changes []ledger.Change
}

// touch is a texture whose stack must be recorded again. original is nil if it was not read.
type touch struct {
	texture  *catalog.Texture
	original *ledger.Picture
}

func newSave(v edit.View, save *store.Save, limit int64) *Save {
	stacks := v.Stacks()
	return &Save{
		Save: save, Arrangement: stacks.Clone(), view: v, limit: limit, saved: v.Ledger(), found: stacks, known: stacks.Layers,
		touched: map[string]touch{}, written: map[string]bool{}, kept: map[string]*edit.Edit{},
	}
}

// View returns the view that the save is planned for, with every texture split off so far.
func (s *Save) View() edit.View { return s.view.Regrouped() }

// Begin starts planning a save that will be recorded in the history.
func Begin(ctx context.Context, v edit.View, save *store.Save, limit int64) (*Save, error) {
	for id, sources := range v.Stacks().Sources {
		if v.ByID(id) == nil { // the texture may be a copy that Settle has yet to split off
			ref, _ := v.Ledger().LocalRef(v.Ledger().Stacks[sources[0]].Texture)
			if _, err := v.ResolveSettled(ctx, ref); err != nil && !errors.Is(err, catalog.ErrGone) {
				return nil, err
			}
		}
	}
	s := newSave(v.Regrouped(), save, limit)
	if err := cmp.Or(s.found.Err, s.adoptOlderEdits(ctx)); err != nil {
		return nil, err
	}
	s.known, s.before = s.Clone().Layers, ledger.Side{Mods: slices.Clone(s.Mods), Stacks: s.stacks()}
	return s, nil
}

// Keep stores an edit's bytes with the save, and returns it as a version.
func (s *Save) Keep(e *edit.Edit) ledger.Picture {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.KeepPicture(e.Hash, e.Data)
	s.kept[e.Hash] = e
	return e.Picture()
}

// Write plans to write an edit to every copy of t, which must be settled, and keeps the pictures that it overwrites.
// The caller must Keep the edit itself and update the texture's stack.
func (s *Save) Write(ctx context.Context, t *catalog.Texture, e *edit.Edit) error {
	if err := s.replace(ctx, t, t.Copies, e); err != nil {
		return err
	}
	original := e.Original
	if original == nil || !maps.Equal(e.Seen, s.view.Stamps(t)) {
		var err error
		if original, err = s.originalOf(ctx, t); err != nil {
			return err
		}
	}
	if e.Restore {
		return s.record(ctx, t, original, nil)
	}
	return s.record(ctx, t, original, new(e.Picture()))
}

func (s *Save) originalOf(ctx context.Context, t *catalog.Texture) (*ledger.Picture, error) {
	original, err := s.view.Original(ctx, t)
	if err != nil {
		return nil, &store.FileError{Name: t.Copies[0].File, Cause: err}
	}
	return edit.PictureOf(original), nil
}

func (s *Save) replace(ctx context.Context, t *catalog.Texture, copies []game.Copy, e *edit.Edit) error {
	if err := s.view.AllCopiesKnown(); err != nil {
		return err
	}
	r, err := s.view.Replacement(ctx, t, e)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if owner := s.view.Owner(t); owner != nil {
		s.KeepKey(owner.Key, owner.Copies)
	}
	r.Copies = copies
	s.Replace(r)
	return nil
}

// record adds the changes that give t the picture after. A nil picture means the original.
func (s *Save) record(ctx context.Context, t *catalog.Texture, original, after *ledger.Picture) error {
	holdings, err := s.holdingsOf(ctx, t)
	if err != nil {
		return err
	}
	unlessOriginal := func(p *ledger.Picture) *ledger.Picture {
		if p.Is(original) {
			return nil
		}
		return p
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.touched[t.ID], s.written[t.ID] = touch{t, original}, true
	for _, held := range holdings {
		if before, after := unlessOriginal(held.picture), unlessOriginal(after); !before.Is(after) {
			s.changes = append(s.changes, ledger.Change{Texture: s.refOf(touch{t, original}, held.files), Before: before, After: after})
		}
	}
	return nil
}

func (s *Save) refOf(of touch, files []string) ledger.Ref {
	ref := catalog.StoredRefOf(of.texture)
	if ref.Root, ref.Files = s.saved.Home.Way, nil; of.original != nil {
		ref.Original, ref.Desc = of.original.Hash, of.original.Desc
	}
	for _, name := range files {
		ref.Files = append(ref.Files, s.saved.StoredName(name))
	}
	return ref
}

// Changes returns what the save does to the textures' pictures.
func (s *Save) Changes() []ledger.Change { return s.changes }

// Finish completes the plan, and adds the save to the history unless it changes nothing.
func (s *Save) Finish(ctx context.Context, summary string) error {
	if err := s.finishRemovals(ctx); err != nil {
		return err
	}
	slices.SortStableFunc(s.changes, func(a, b ledger.Change) int { return strings.Compare(a.Texture.ID, b.Texture.ID) })
	book, record := s.Ledger, &ledger.Save{Changes: s.changes}
	book.Stacks = s.stacks()
	record.Before.Stacks, record.After.Stacks = without(s.before.Stacks, book.Stacks), without(book.Stacks, s.before.Stacks)
	if !slices.Equal(s.Mods, s.before.Mods) {
		record.Before.Mods, record.After.Mods = s.before.Mods, s.Mods
		s.swapMods(record)
	}
	if !record.IsEmpty() {
		book.LastSave++
		book.Saves = append(book.Saves, ledger.Entry{Number: book.LastSave, Time: time.Now().UTC().Truncate(time.Second), Summary: summary})
		s.Record, s.Number = record, book.LastSave
	}
	return s.trim()
}

// stacks returns the ledger's stacks, updated from the Arrangement. Records of files outside the source are preserved.
func (s *Save) stacks() (stacks []ledger.Stack) {
	c, replaced := s.view.Catalog.Regrouped(), map[int]bool{}
	var fresh []ledger.Stack
	for _, id := range slices.Sorted(maps.Keys(s.Layers)) {
		of, touched := s.touched[id]
		if !touched && slices.Equal(s.Layers[id], s.found.Layers[id]) {
			continue
		}
		stack := ledger.Stack{Layers: slices.Clone(s.Layers[id])}
		for _, i := range s.found.Sources[id] {
			replaced[i], stack.Texture = true, s.saved.Stacks[i].Texture
		}
		if of.texture = cmp.Or(of.texture, c.ByID(id)); of.texture == nil {
			stack.Texture.Files = s.filesOf(stack.Texture, true)
		} else {
			was := stack.Texture
			stack.Texture = s.refOf(of, slices.Compact(slices.Sorted(slices.Values(append(of.texture.Files(), c.FilesAway(id)...)))))
			if of.original == nil {
				stack.Texture.Original, stack.Texture.Desc = was.Original, was.Desc
			}
		}
		if !slices.ContainsFunc(stack.Layers, func(layer ledger.Layer) bool { return layer.Mod != "" || !layer.Is(of.original) }) {
			continue // the stack is empty, or holds only the original
		}
		fresh = append(fresh, stack)
	}
	for i, stack := range s.saved.Stacks {
		if replaced[i] {
			stack.Texture.Files = s.filesOf(stack.Texture, false)
		}
		if !replaced[i] || len(stack.Texture.Files) > 0 {
			stacks = append(stacks, stack)
		}
	}
	return append(stacks, fresh...)
}

// filesOf returns ref's files that are inside the source, or outside it if included is false.
func (s *Save) filesOf(ref ledger.Ref, included bool) []string {
	return slices.DeleteFunc(slices.Clone(ref.Files), func(stored string) bool {
		_, is := s.saved.Local(stored)
		return is != included
	})
}

// without returns the stacks that are not in others.
func without(stacks, others []ledger.Stack) []ledger.Stack {
	byID := map[string][]ledger.Stack{}
	for _, other := range others {
		byID[other.Texture.ID] = append(byID[other.Texture.ID], other)
	}
	return slices.DeleteFunc(slices.Clone(stacks), func(stack ledger.Stack) bool { return slices.ContainsFunc(byID[stack.Texture.ID], stack.Equal) })
}

// swapMods replaces record's Before mods with its After mods in the ledger. A mod that a stack still uses is not removed.
func (s *Save) swapMods(record *ledger.Save) {
	book := s.Ledger
	among := func(mods []ledger.Mod, name string) bool {
		return slices.ContainsFunc(mods, func(mod ledger.Mod) bool { return mod.Name == name })
	}
	book.Mods = append(slices.DeleteFunc(book.Mods, func(mod ledger.Mod) bool {
		if !among(record.Before.Mods, mod.Name) || among(record.After.Mods, mod.Name) {
			return among(record.After.Mods, mod.Name)
		}
		used := slices.ContainsFunc(book.Stacks, func(stack ledger.Stack) bool { return stack.Has(mod.Name) })
		if used {
			s.Warn("%s stays in the files that are outside what was opened. Open %s to take it out of those.", mod.Name, s.saved.Home.Dir)
		}
		return !used
	}), record.After.Mods...)
}
