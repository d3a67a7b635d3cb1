// Package importer makes edits, of pictures, mods, drafts and originals, and hands them to a save.
// It has no state of its own.
package importer

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/stage"
)

// Importer reads a game's catalogue and its staged edits.
type Importer struct {
	Textures *catalog.Scanner
	Stage    *stage.Stage
	// Versions yields the pictures that saves have given a texture.
	Versions func(*catalog.Texture) iter.Seq[*surface.Surface]
}

// Load returns a texture as the user sees it: its unsaved edit, or else what is on disk.
func (im Importer) Load(ctx context.Context, t *catalog.Texture) (s *surface.Surface, err error) {
	if e := im.Stage.Of(t); e != nil {
		s, err = im.stagedPicture(ctx, t, e)
	} else {
		s, err = im.Textures.Saved(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	return im.withStagedPalettes(t, s)
}

// subject is all that an import needs to know of its texture. It is read once, before the first step.
type subject struct {
	*catalog.Texture
	present *surface.Surface
	// earlier is what it was before its unsaved and its saved edit, as far as that can be read.
	earlier []*surface.Surface
	// original is nil where it cannot be read.
	original *surface.Surface
	staged   bool
	seen     map[string]disk.Stamp
	// limits reads every copy, which an unchanged picture in a batch does not need.
	limits func() (game.Limits, error)
}

func (im Importer) read(ctx context.Context, t *catalog.Texture) (s subject, err error) {
	if err := im.Textures.Ready(); err != nil {
		return s, err
	}
	if t.Palette != nil {
		return s, fmt.Errorf("%s is a palette, and takes colours rather than a picture", t.ID)
	}
	if t, err = im.Textures.Settle(ctx, t); err != nil {
		return s, err
	}
	s = subject{Texture: t, staged: im.Stage.Of(t) != nil, seen: im.Textures.Current().Stamps(t)}
	s.limits = sync.OnceValues(func() (game.Limits, error) { return im.Textures.Limits(ctx, t) })
	if s.staged {
		if saved, err := im.Textures.Saved(ctx, t); err == nil {
			s.earlier = append(s.earlier, saved)
		}
	}
	s.present, err = im.Load(ctx, t)
	switch {
	case t.Modified:
		if s.original, _ = im.Textures.Original(ctx, t); s.original != nil {
			s.earlier = append(s.earlier, s.original)
		}
	case s.staged:
		s.original = cmp.Or(s.earlier...)
	default:
		s.original = s.present
	}
	return s, err
}

// Prepare takes a request through each step once: read, turn, arrange, shape, mips and encoding, then the game's caps.
func (im Importer) Prepare(ctx context.Context, t *catalog.Texture, request Request) (*Import, error) {
	s, err := im.read(ctx, t)
	if err != nil {
		return nil, err
	}
	if indexed := im.inEarlierColours(ctx, s, request); indexed != nil {
		request.Sources = []pixel.Source{{Name: request.Sources[0].Name, Surface: indexed}}
	}
	i, err := im.prepare(ctx, s, request)
	if err == nil && !i.Changed {
		i.PaletteOffer = im.offerPalette(s, request)
	}
	return i, err
}

// Adjust is Prepare with the texture itself for the picture. Unless asked, it takes the size that a turn gives it.
func (im Importer) Adjust(ctx context.Context, t *catalog.Texture, request Request) (*Import, error) {
	s, err := im.read(ctx, t)
	if err != nil {
		return nil, err
	}
	if request.Part == (pixel.Part{}) {
		request.Size = cmp.Or(request.size(), ImageSize)
	}
	request.Sources = []pixel.Source{{Name: s.Name, Surface: s.present}}
	i, err := im.prepare(ctx, s, request)
	if err == nil {
		i.verb, i.Arranged = "Adjust", ""
	}
	return i, err
}

// Label names the step that stages an import.
func Label(i *Import) string { return cmp.Or(i.verb, "Replace") + " " + i.Texture.Name }

func (im Importer) prepare(ctx context.Context, s subject, request Request) (*Import, error) {
	i, err := s.encode(ctx, request)
	if err != nil || i.After.Equal(i.Before) && (s.staged || !catalog.Uneven(s.Texture)) {
		return i, err
	}
	limits, err := s.limits()
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(limits.Check(i.After.Desc), im.Textures.Current().Unwritable(s.Texture)); err != nil {
		return nil, err
	}
	if err := i.fit(ctx, limits.Budget); err != nil {
		return nil, err
	}
	if err := im.round(ctx, i, append(s.earlier, s.present)); err != nil {
		return nil, err
	}
	i.Changed = catalog.Uneven(s.Texture) || !i.After.Equal(i.Before)
	i.Warnings = slices.Concat(i.Warnings, limits.Warnings(i.After.Desc), im.Textures.Current().OverrideWarnings(s.Texture))
	i.offerFixes(limits)
	return i, im.follow(ctx, i)
}

// Edits spools an import: its followers' edits, and last its own. One that changes nothing has none.
func (im Importer) Edits(ctx context.Context, i *Import) (edits []*stage.Edit, err error) {
	if !i.Changed {
		return nil, nil
	}
	for t, s := range i.followers {
		e, err := im.editUnlessSaved(ctx, t, s, im.Textures.Current().Stamps(t))
		if err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	own, err := im.editUnlessSaved(ctx, i.Texture, i.After, i.seen)
	if err == nil && i.original != nil && !own.AsSaved {
		own.Original = stage.PictureOf(i.original)
	}
	return append(edits, own), err
}

func (im Importer) editUnlessSaved(ctx context.Context, t *catalog.Texture, s *surface.Surface, seen map[string]disk.Stamp) (*stage.Edit, error) {
	if im.Stage.Of(t) != nil && !catalog.Uneven(t) {
		if saved, err := im.Textures.Saved(ctx, t); err != nil || saved.Equal(s) {
			return &stage.Edit{Texture: t, AsSaved: true}, err
		}
	}
	return im.Stage.NewEdit(t, s, seen)
}
