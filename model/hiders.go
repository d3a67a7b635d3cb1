package model

import (
	"context"
	"errors"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/internal/progress"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
)

// Repeat is a change of one texture that can be made again for the textures that hide it in the game.
type Repeat struct {
	Hiders []catalog.Hider
	// Request is what the user asked for. Its Sources are read from Path if that is set. With neither, it is an adjustment.
	Request importer.Request
	Path    string
	// On, unless zero, describes the texture in whose pixels the request's retouching is given.
	On surface.Desc
}

// prepare starts from the user's picture, since the hidden texture may be smaller or lossy. The hider keeps its format and mips.
func (r Repeat) prepare(ctx context.Context, v edit.View, t *catalog.Texture) (_ *importer.Import, err error) {
	request := r.Request
	request.Format, request.SRGB, request.Mips = 0, 0, 0
	if r.Path != "" {
		if request.Sources, err = importer.ReadSourcesFor(ctx, v, t, request, r.Path); err != nil {
			return nil, err
		}
	}
	if r.On != (surface.Desc{}) {
		request.Retouch = request.Retouch.Scaled(r.On, v.Describe(t))
	}
	return importer.Prepare(ctx, v, t, request)
}

// Repeated is the result of StageRepeats.
type Repeated struct {
	// IDs are the hiders that have changed.
	IDs []string
	// Warnings each start with the id of their hider.
	Warnings []string
	// Refused has an error for each hider that could not take the change.
	Refused error
}

// StageRepeats makes changes again for the hiders, and stages them as one step together with own, which may be nil.
// A hider that refuses its change does not stop the others.
func (w *Workspace) StageRepeats(ctx context.Context, own *importer.Import, repeats ...Repeat) (done Repeated, err error) {
	v := w.View()
	var edits []*edit.Edit
	if own != nil {
		if edits, err = own.Edits(ctx, v); err != nil {
			return done, err
		}
	}
	tried := map[string]bool{}
	advance := progress.Step(ctx, "Encoding", len(repeats))
	for _, r := range repeats {
		for _, hider := range r.Hiders {
			if tried[hider.ID] {
				continue
			}
			tried[hider.ID] = true
			more, err := done.add(ctx, v, r, hider.Texture)
			if ctx.Err() != nil {
				return Repeated{}, ctx.Err()
			}
			edits, done.Refused = append(edits, more...), errors.Join(done.Refused, err)
		}
		advance()
	}
	label := "Change " + human.Count(len(done.IDs), "texture")
	if own != nil {
		label = own.Label()
	}
	w.apply(label, edits)
	return done, nil
}

func (done *Repeated) add(ctx context.Context, v edit.View, r Repeat, hider *catalog.Texture) ([]*edit.Edit, error) {
	i, err := r.prepare(ctx, v, hider)
	if err != nil || !i.Changed {
		return nil, err
	}
	edits, err := i.Edits(ctx, v)
	if err != nil {
		return nil, err
	}
	done.IDs = append(done.IDs, hider.ID)
	for _, note := range i.Notes {
		if note.Kind == importer.Warning {
			done.Warnings = append(done.Warnings, hider.ID+": "+note.Text)
		}
	}
	return edits, nil
}
