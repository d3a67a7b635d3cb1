package model

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"texsmith/model/internal/catalog"
	"texsmith/model/internal/ledger"
	"texsmith/model/internal/payload"
	"texsmith/model/internal/progress"
)

// A texture that a mod covers is a stack of layers in the ledger, of which the top one is in the game.

// stackOf returns the layers that a mod's texture goes onto. The user's own edit becomes one.
func (s *saving) stackOf(ctx context.Context, row ModRow, uncovered map[string]*ledger.Layer) ([]ledger.Layer, error) {
	if stack := s.ledger.Layers[row.ID]; len(stack) > 0 {
		return stack, nil
	}
	if under, upgraded := uncovered[row.ID]; upgraded {
		if under == nil {
			return nil, nil
		}
		return []ledger.Layer{*under}, nil
	}
	t, err := s.w.textures.Exactly(ctx, row.ID)
	if err != nil {
		return nil, err
	}
	if !t.Modified && !slices.ContainsFunc(s.w.textures.Current().Leaders(t), func(leader *Texture) bool { return leader.Modified }) {
		return nil, nil
	}
	own, err := s.ownLayer(ctx, t)
	return []ledger.Layer{own}, err
}

// ownLayer makes a layer of a texture as it is on disk.
func (s *saving) ownLayer(ctx context.Context, t *Texture) (ledger.Layer, error) {
	own, err := s.w.textures.Saved(ctx, t)
	if err != nil {
		return ledger.Layer{}, err
	}
	e, err := s.w.newEdit(own, nil)
	return s.keepLayer("", e), err
}

// coverMods lays the user's staged edit of a texture over the mods that have it, or with a
// restore takes the texture from them. A follower that needed no edit goes the same way.
func (s *saving) coverMods(ctx context.Context, id string, staged edits) error {
	c, restore := s.w.textures.Current(), staged[id].restore
	for _, t := range append(c.Followers(c.ByID(id)), c.ByID(id)) {
		switch _, covered := s.ledger.Top(t.ID); {
		case !covered || t.ID != id && staged[t.ID] != nil:
		case restore:
			delete(s.ledger.Layers, t.ID)
		case t.ID == id:
			s.ledger.Cover(id, s.keepLayer("", staged[id]))
		default:
			own, err := s.ownLayer(ctx, t)
			if err != nil {
				return err
			}
			s.ledger.Cover(t.ID, own)
		}
	}
	return nil
}

// show plans for each texture to become a layer or, with nil, its original. One that an
// update has removed, or changed so that its layer no longer fits, is passed over with a warning.
func (s *saving) show(ctx context.Context, layers map[string]*ledger.Layer) error {
	advance := progress.Step(ctx, "Checking", len(layers))
	for _, id := range slices.Sorted(maps.Keys(layers)) {
		advance()
		t, err := s.w.textures.Exactly(ctx, id)
		if errors.Is(err, catalog.ErrNoSuchTexture) {
			s.warn("%s is no longer in the game, and was passed over.", id)
			continue
		}
		if err != nil {
			return err
		}
		e, err := s.layerEdit(ctx, t, layers[id])
		if err == nil && e != nil {
			err = s.replace(ctx, id, e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *saving) layerEdit(ctx context.Context, t *Texture, layer *ledger.Layer) (*edit, error) {
	if layer == nil {
		return s.w.restoreEdit(ctx, t)
	}
	data, err := os.ReadFile(s.w.abs(layer.Name()))
	if err != nil {
		return nil, fmt.Errorf("the stored picture for %s: %w", t.ID, err)
	}
	stored, err := payload.Surface(layer.Desc, data, layer.JPEG)
	if err != nil || payload.Hash(stored) != layer.Hash {
		return nil, fmt.Errorf("the stored picture for %s, %s, is damaged; install its mod again, or restore the texture", t.ID, layer.Name())
	}
	if layer.Original != "" {
		if original, err := s.w.Original(ctx, t); err == nil && payload.Hash(original) != layer.Original {
			s.warn("%s differs from the original that the author of %s replaced; the mod may be for another version of the game.", t.ID, layer.Mod)
		}
	}
	e, err := s.w.admit(ctx, t, stored)
	if err != nil && ctx.Err() == nil {
		s.warn("%s was left original, since its picture no longer fits the game: %v.", t.ID, err)
		return s.w.restoreEdit(ctx, t)
	}
	return e, err
}

// keepLayer plans to store an edit's bytes, for when what covers it is removed.
func (s *saving) keepLayer(mod string, e *edit) ledger.Layer {
	layer := ledger.Layer{Mod: mod, Desc: e.desc, JPEG: e.isJPEG, Hash: e.hash}
	s.layers[layer.Name()] = e.data
	return layer
}

// writeLayers stores the layers that are new, and removes those that nothing needs any more.
func (s *saving) writeLayers(ctx context.Context) error {
	had, needed := s.w.textures.Current().Saved().LayerNames(), s.ledger.LayerNames()
	for name, data := range s.layers {
		if !needed[name] {
			continue
		}
		_, err := s.tx.Write(ctx, name, func(w io.Writer) error {
			_, err := data.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		}
	}
	maps.DeleteFunc(had, func(name string, _ bool) bool { return needed[name] })
	s.removals = slices.AppendSeq(s.removals, maps.Keys(had))
	return s.tx.Prepare(s.removals...)
}
