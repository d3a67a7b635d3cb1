// Package importer turns one picture into an edit of one texture: it arranges, resizes and encodes it within the game's limits.
// It has no state.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
)

// subject is what an import needs to know about its texture. It is read once, before the first step.
type subject struct {
	*catalog.Texture
	view    edit.View
	present *surface.Surface
	// earlier has the texture as it was before its staged edit and before its saved edit, where those can be read.
	earlier []*surface.Surface
	// original is the game's own picture, or nil if it cannot be read.
	original *surface.Surface
	staged   bool
	// limits is lazy because it reads every copy, which an unchanged picture in a batch does not need.
	limits func() (game.Limits, error)
}

func read(ctx context.Context, v edit.View, t *catalog.Texture) (s subject, err error) {
	if err := v.Ready(); err != nil {
		return s, err
	}
	if t.Palette != nil {
		return s, fmt.Errorf("%s is a palette, and takes colours rather than a picture", t.ID)
	}
	if t, err = v.Settle(ctx, t); err != nil {
		return s, err
	}
	v = v.Regrouped()
	s = subject{Texture: t, view: v, staged: slices.ContainsFunc(t.Members(), func(t *catalog.Texture) bool { return v.Of(t) != nil })}
	s.limits = sync.OnceValues(func() (game.Limits, error) { return v.Limits(ctx, t) })
	if s.staged {
		if saved, err := v.Saved(ctx, t); err == nil {
			s.earlier = append(s.earlier, saved)
		}
	}
	s.present, err = v.Load(ctx, t)
	switch {
	case t.Modified:
		if s.original, _ = v.Original(ctx, t); s.original != nil {
			s.earlier = append(s.earlier, s.original)
		}
	case s.staged:
		s.original = cmp.Or(s.earlier...)
	default:
		s.original = s.present
	}
	return s, err
}

// Prepare encodes a request for t: it turns, arranges, resizes and retouches the picture, builds its mips, and applies the game's limits.
// Without Sources, the texture itself is the picture. By default a quarter turn then swaps its width and height.
func Prepare(ctx context.Context, v edit.View, t *catalog.Texture, request Request) (i *Import, err error) {
	defer func() { err = about(ctx, t, err) }()
	revised := request.revised(v, t)
	s, err := read(ctx, v.With(revised...), t)
	if err != nil {
		return nil, err
	}
	if request.Sources == nil && request.Part == (pixel.Part{}) {
		request.Size = cmp.Or(request.size(), ImageSize)
	}
	if s.Faces != nil {
		i, err = s.prepareSky(ctx, request)
	} else {
		if indexed := s.inEarlierColours(ctx, request); indexed != nil {
			request.Sources = []pixel.Source{{Name: request.Sources[0].Name, Surface: indexed}}
		}
		i, err = s.prepare(ctx, request)
	}
	if err != nil {
		return nil, err
	}
	if i.revised = revised; !i.Changed && s.Faces == nil && request.Sources != nil {
		i.PaletteOffer = s.offerPalette(request)
	}
	return i, nil
}

// keeps reports whether every copy of the texture already has the picture, counting any staged edit.
func (s subject) keeps(picture *surface.Surface) bool {
	return picture.Equal(s.present) && (s.staged || !s.Uneven)
}

func (s subject) prepare(ctx context.Context, request Request) (*Import, error) {
	i, err := s.encode(ctx, request)
	if err != nil || s.keeps(i.After) {
		return i, err
	}
	limits, err := s.limits()
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(limits.Check(i.After.Desc), s.view.Unwritable(s.Texture)); err != nil {
		return nil, err
	}
	if err := i.fit(ctx, limits.Budget); err != nil {
		return nil, err
	}
	if err := s.round(ctx, i, append(s.earlier, s.present)); err != nil {
		return nil, err
	}
	i.Changed = s.Uneven || !i.After.Equal(i.Before)
	i.warn(limits.Warnings(i.After.Desc)...)
	for _, hider := range s.view.Hiders(s.Texture) {
		i.Notes = append(i.Notes, Note{Kind: Hidden, Text: hider.Warning()})
	}
	s.noteUnfitNormals(ctx, i)
	return i, s.follow(ctx, i)
}

// Error says why an import into the texture with ID was refused.
type Error struct {
	ID    string
	Cause error
}

func (e *Error) Error() string { return e.ID + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

func about(ctx context.Context, t *catalog.Texture, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	return &Error{t.ID, err}
}

// CauseOf returns an import's error without the texture's id.
func CauseOf(err error) error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Cause
	}
	return err
}

// Label returns the name of the undo step that stages the import.
func (i *Import) Label() string {
	switch {
	case i.request.Sources == nil:
		return "Adjust " + i.Texture.Name
	case i.request.Retouch.Over.On:
		return "Place a picture on " + i.Texture.Name
	}
	return "Replace " + i.Texture.Name
}

// Edits returns the followers' edits and then the texture's own, or none if nothing changes. v should be the current view.
// Before them come those that take back an edit which the import revises.
func (i *Import) Edits(ctx context.Context, v edit.View) ([]*edit.Edit, error) {
	if !i.Changed {
		return i.revised, nil
	}
	v, editsOf := v.With(i.revised...), i.ownEdits
	if i.faces != nil {
		editsOf = i.editsOfFaces
	}
	edits, err := editsOf(ctx, v)
	if err != nil {
		return nil, err
	}
	r, err := i.newRecipe(v, edits)
	for _, e := range edits {
		if face, _ := e.Recipe.(*recipe); face != nil {
			face.sky = r
		}
	}
	if i.faces == nil && r != nil {
		edits[len(edits)-1].Recipe = r
	}
	return slices.Concat(i.revised, edits), err
}

func (i *Import) ownEdits(ctx context.Context, v edit.View) (edits []*edit.Edit, err error) {
	for t, s := range i.followers {
		e, err := v.UnlessSaved(ctx, t, s)
		if err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	own, err := v.UnlessSaved(ctx, i.Texture, i.After)
	if err != nil {
		return nil, err
	}
	if !own.AsSaved {
		own.Seen = i.seen
		if i.original != nil {
			own.Original = edit.PictureOf(i.original)
		}
	}
	return append(edits, own), nil
}
