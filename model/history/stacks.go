package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Edit plans one of the user's staged edits. It goes on top of the texture's stack; a restore instead removes the enabled layers.
// The stack of a follower that has no edit of its own is updated to match.
func (s *Save) Edit(ctx context.Context, t *catalog.Texture, e *edit.Edit) error {
	if err := s.Write(ctx, t, e); err != nil {
		return err
	}
	if e.Restore {
		s.Release(t.ID)
	} else {
		s.Cover(t.ID, ledger.Layer{Picture: s.Keep(e), Original: s.touched[t.ID].original.Hash})
	}
	for _, follower := range s.view.Followers(t) {
		switch {
		case len(s.Layers[follower.ID]) == 0 || s.view.Of(follower) != nil:
		case e.Restore:
			s.Release(follower.ID)
		default:
			own, err := s.AsItIs(ctx, follower)
			if err != nil {
				return err
			}
			s.Cover(follower.ID, own)
		}
	}
	return nil
}

// AsItIs keeps a texture as it is on disk, and returns it as a layer of the user's own.
func (s *Save) AsItIs(ctx context.Context, t *catalog.Texture) (ledger.Layer, error) {
	pixels, savedErr := s.view.Saved(ctx, t)
	original, originalErr := s.originalOf(ctx, t)
	if err := cmp.Or(savedErr, originalErr); err != nil {
		return ledger.Layer{}, err
	}
	e, err := s.view.NewEdit(t, pixels)
	s.touched[t.ID] = touch{t, original}
	return ledger.Layer{Picture: s.Keep(e), Original: original.Hash}, err
}

// Rearranging calls change, which alters the stacks, and returns the ids of the textures that need to be rewritten as a result.
func (s *Save) Rearranging(change func()) map[string]bool {
	before := s.Clone()
	change()
	stale := map[string]bool{}
	for id, stack := range s.Layers {
		was, showed := before.Top(id)
		now, shows := s.Top(id)
		// A file that was missing, or was edited on its own, may hold a lower layer's picture.
		t := s.view.ByID(id)
		astray := t != nil && t.Modified && !slices.Equal(stack, before.Layers[id]) && (!shows || s.view.Lacks(t, now))
		if was != now || showed != shows || astray {
			stale[id] = true
		}
	}
	return stale
}

// Show plans to write each stale texture's top layer, or its original if it has none. A texture that a game update has
// removed is skipped, and one that its picture no longer fits is left original, each with a warning.
func (s *Save) Show(ctx context.Context, stale map[string]bool) error {
	ids := slices.Sorted(maps.Keys(stale))
	return s.view.EachByFile(ctx, "Checking", s.view.WithIDs(ids), func(i int) error {
		t := s.view.ByID(ids[i])
		if t == nil {
			if len(s.view.FilesAway(ids[i])) == 0 {
				s.Warn("%s is no longer in the game, and was passed over.", ids[i])
			} else if _, shows := s.Top(ids[i]); shows {
				s.Warn("%s is not there, so %s was passed over.", s.view.FilesAway(ids[i])[0], ids[i])
			}
			return nil
		}
		t, err := s.view.Settle(ctx, t)
		if err != nil {
			return err
		}
		e, err := s.topEdit(ctx, t)
		if e == nil {
			return err
		}
		return s.Write(ctx, t, e)
	})
}

// topEdit returns the edit that gives t its top layer or its original. It returns nil if t should be original and already is.
func (s *Save) topEdit(ctx context.Context, t *catalog.Texture) (*edit.Edit, error) {
	if top, shows := s.Top(t.ID); shows {
		pixels, top, err := s.readLayer(ctx, t, top)
		if err != nil {
			return nil, err
		}
		if original := s.recordedOriginal(t); original != nil && original.Hash == top.Original && pixels.PinnedSlots() == nil {
			e, err := s.view.NewEdit(t, pixels) // it has passed the checks over that very original
			e.Original, e.From = original, top.From
			return e, err
		}
		// A modified texture's files are as a save left them, so the user's picture still fits and needs no check.
		e, err := editOf(ctx, s.view, t, pixels, top, top.Mod == "" && t.Modified)
		switch {
		case err == nil:
			s.warnOfOtherOriginal(t, top, e.Original)
			return e, nil
		case ctx.Err() != nil || disk.Passing(err):
			return nil, err
		}
		s.Warn("%s was left original, since its picture no longer fits the game: %v.", t.ID, err)
	}
	if !t.Modified {
		return nil, nil
	}
	if original := s.recordedOriginal(t); original != nil {
		return &edit.Edit{Texture: t, Spooled: payload.Spooled{Desc: original.Desc}, Original: original, Restore: true, Seen: s.view.Stamps(t)}, nil
	}
	return s.view.Restore(ctx, t)
}

// recordedOriginal returns t's original as its stack has it, which spares decoding the backup. It returns nil unless all
// copies are as a save with history has left them, since only such a save records the game's own picture.
func (s *Save) recordedOriginal(t *catalog.Texture) *ledger.Picture {
	sources := s.found.Sources[t.ID]
	if len(sources) != 1 || t.Uneven || slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		place, _ := s.saved.Place(stored)
		return !place.Kept
	}) {
		return nil
	}
	if ref := s.saved.Stacks[sources[0]].Texture; ref.Key == t.Key && ref.Original != "" {
		return &ledger.Picture{Desc: ref.Desc, Hash: ref.Original}
	}
	return nil
}

// readLayer returns the pixels of one of t's layers. If they have to be upgraded, so is the layer in the stack.
func (s *Save) readLayer(ctx context.Context, t *catalog.Texture, layer ledger.Layer) (*surface.Surface, ledger.Layer, error) {
	stored, err := s.read(t, layer.Picture)
	if err != nil {
		return nil, layer, err
	}
	pixels, original, err := s.view.Upgraded(ctx, t, stored, layer.Original)
	if err != nil || original == layer.Original {
		return pixels, layer, err
	}
	e, err := s.view.NewEdit(t, pixels)
	if err != nil {
		return nil, layer, err
	}
	e.From = layer.From
	upgraded, stack := ledger.Layer{Mod: layer.Mod, Picture: s.Keep(e), Original: original}, s.Layers[t.ID]
	stack[slices.Index(stack, layer)] = upgraded
	return pixels, upgraded, nil
}

func (s *Save) warnOfOtherOriginal(t *catalog.Texture, top ledger.Layer, original *ledger.Picture) {
	switch {
	case top.Original == "" || top.Original == original.Hash:
	case top.Mod != "":
		s.Warn("%s differs from the original that the author of %s replaced; the mod may be for another version of the game.", t.ID, top.Mod)
	case !top.Is(original):
		s.Warn("The game's own %s has changed since you edited it. Your edit now covers the new picture.", t.ID)
	}
}

// editOf makes an edit from a layer's pixels. If proven is set and the original is still the layer's, it skips the checks.
func editOf(ctx context.Context, v edit.View, t *catalog.Texture, pixels *surface.Surface, layer ledger.Layer, proven bool) (e *edit.Edit, err error) {
	if proven {
		original, loadErr := v.Original(ctx, t)
		if loadErr != nil {
			return nil, loadErr
		}
		e, err = v.Readmit(t, pixels, original)
	}
	if err == nil && (e == nil || e.Original.Hash != layer.Original) {
		e, err = v.Admit(ctx, t, pixels)
	}
	if err != nil {
		return nil, err
	}
	e.From = layer.From
	return e, nil
}

// Reapply plans to write the mods' pictures and the user's edits that the game has lost. The files that seem to have theirs are checked.
func (s *Save) Reapply(ctx context.Context) error {
	stale := map[string]bool{}
	for id := range s.Layers {
		top, shows := s.Top(id)
		t := s.view.ByID(id)
		switch {
		case shows && (t == nil || s.view.IsLost(t) || top.Mod != "" && !s.hasWritten(t, top)), !shows && t != nil && t.Modified:
			stale[id] = true
		case shows:
			for _, name := range t.Files() {
				s.Check(name)
			}
		}
	}
	return s.Show(ctx, stale)
}

// hasWritten reports whether the ledger names the layer's picture for every copy of t.
func (s *Save) hasWritten(t *catalog.Texture, layer ledger.Layer) bool {
	return !slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		place, _ := s.saved.Place(stored)
		return !place.Kept || place.Picture != ledger.PictureOf(layer.Hash)
	})
}

// ForgetLostEdits plans to drop the user's edits that the game has lost from their stacks. They stay in the history.
func (s *Save) ForgetLostEdits(ctx context.Context) error {
	stale := s.Rearranging(func() {
		for _, id := range s.view.LostEdits() {
			s.Layers[id] = slices.DeleteFunc(s.Layers[id], func(layer ledger.Layer) bool { return layer.Mod == "" })
		}
	})
	return s.Show(ctx, stale)
}

// RemoveMod plans to uninstall a mod. For files that are currently missing, a later save completes the removal.
func (s *Save) RemoveMod(ctx context.Context, name string) error {
	return s.Show(ctx, s.Rearranging(func() { s.takeOut(name) }))
}

func (s *Save) takeOut(mod string) {
	var away []string
	s.Arrangement.RemoveMod(mod, func(id string) bool {
		files := s.view.FilesAway(id)
		away = append(away, files...)
		return len(files) > 0
	})
	for _, name := range away {
		s.Warn("%s is not there, so %s stays listed. It is taken out of that file by the first save after that is back.", name, mod)
	}
}

// finishRemovals completes the removal of mods from files that were missing at the time and have since come back.
func (s *Save) finishRemovals(ctx context.Context) error {
	stale := map[string]bool{}
	for _, mod := range s.before.Mods {
		if at := s.ModIndex(mod.Name); !mod.Removing || at < 0 || !s.Mods[at].Removing {
			continue
		}
		s.Arrangement.RemoveMod(mod.Name, func(id string) bool {
			if !s.written[id] && len(s.view.FilesAway(id)) == 0 {
				stale[id] = true
			}
			return len(s.view.FilesAway(id)) > 0
		})
	}
	return s.Show(ctx, stale)
}

// RevertAll plans to restore every file from its backup. This also removes all mods, and forgets the edits that the game has lost.
func (s *Save) RevertAll(ctx context.Context) error {
	edited := slices.DeleteFunc(slices.Clone(s.view.All()), func(t *catalog.Texture) bool { return !t.Modified })
	err := s.view.EachByFile(ctx, "Keeping versions", edited, func(i int) error {
		original, err := s.originalOf(ctx, edited[i])
		if disk.Passing(err) {
			return err
		}
		return s.record(ctx, edited[i], original, nil) // the store reports a damaged backup later
	})
	for _, mod := range slices.Clone(s.Mods) {
		s.Arrangement.RemoveMod(mod.Name, func(id string) bool { return len(s.view.FilesAway(id)) > 0 })
	}
	for id, stack := range s.Layers {
		s.Layers[id] = slices.DeleteFunc(stack, func(layer ledger.Layer) bool { return layer.Mod == "" })
	}
	s.Save.RevertAll(collect.Map(edited, func(t *catalog.Texture) string { return t.ID }), s.view.HasTextures)
	return err
}
