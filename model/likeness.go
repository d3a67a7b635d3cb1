package model

import (
	"context"
	"image"

	"texsmith/model/internal/finder"
	"texsmith/model/internal/likeness"
)

// Match is a texture, and how much it looks like a picture: a Score from 0 to 1.
type Match = finder.Match

// ErrBlankPicture is matched by the error for a picture to look for that is empty or wholly transparent.
var ErrBlankPicture = likeness.ErrBlank

// IndexPictures brings the index of what the textures look like up to date, so that a later search need not.
// What it has read is kept when it is cancelled. Textures that cannot be read are told of once, in a notice.
func (w *Workspace) IndexPictures(ctx context.Context) error { return w.finder.Update(ctx) }

// FindByPicture returns all of among that can be read, with their unsaved edits, by their likeness to query and then
// by id. It indexes what it must. A query of one colour is matched by that alone, and leaves a notice.
func (w *Workspace) FindByPicture(ctx context.Context, query *image.NRGBA, among []*Texture) ([]Match, error) {
	return w.finder.ByPicture(ctx, query, among)
}

// FindSimilar is FindByPicture for a texture as the user sees it, which is itself left out.
func (w *Workspace) FindSimilar(ctx context.Context, t *Texture, among []*Texture) ([]Match, error) {
	s, err := w.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	return w.finder.Similar(ctx, t, s, among)
}

func (w *Workspace) awaitSave(ctx context.Context) error {
	err := w.busy.Acquire(ctx, 1)
	if err == nil {
		w.busy.Release(1)
	}
	return err
}
