package flow

import (
	"context"
	"path"

	"texsmith/codec/game"
	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/internal/filetype"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/inspect"
)

var mapUses = map[game.Use]inspect.MapUse{game.AsColour: inspect.ColourMap, game.AsNormals: inspect.NormalMap, game.AsSpecular: inspect.SpecularMap}

// LoadSubject reads a texture as the user sees it, for a viewer.
func LoadSubject(ctx context.Context, w *model.Workspace, t *catalog.Texture) (inspect.Subject, error) {
	present, err := w.View().Load(ctx, t)
	if err != nil {
		return inspect.Subject{}, err
	}
	return subjectOf(ctx, w, t, present), nil
}

// subjectOf describes a texture for a viewer, given what the view's Load has returned for it, or nil.
// If its usage cannot be worked out, it is shown as it is stored.
func subjectOf(ctx context.Context, w *model.Workspace, t *catalog.Texture, present *surface.Surface) inspect.Subject {
	subject := inspect.Subject{ID: t.ID, Current: present, Company: companyOf(w, t), Endings: endingsOf(t)}
	if present != nil {
		subject.Usage, _ = w.View().UsageOf(ctx, t, present)
	} else {
		subject.Usage, _ = w.View().Usage(ctx, t)
	}
	return subject
}

func endingsOf(sky *catalog.Texture) (endings [6]string) {
	for face, member := range sky.Faces {
		endings[face] = member.Ending()
	}
	return endings
}

// inVersion returns a subject with another version of its texture.
func inVersion(subject inspect.Subject, version *surface.Surface) inspect.Subject {
	subject.Current = version
	return subject
}

func companyOf(w *model.Workspace, t *catalog.Texture) *inspect.Company {
	return &inspect.Company{
		Maps: func(ctx context.Context) (inspect.Maps, error) {
			own, others, err := w.View().Maps(ctx, t)
			maps := inspect.Maps{Own: mapUses[own]}
			for use, other := range others {
				maps.Others[mapUses[use]] = inspect.Map{Name: path.Base(filetype.Bare(other.Name)), Surface: other.Surface, Usage: other.Usage}
			}
			return maps, err
		},
		Sprites: func(ctx context.Context) (*sprite.Set, error) {
			v := w.View()
			return v.Sprites(ctx, t, v.Load)
		},
	}
}
