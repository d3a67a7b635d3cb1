package importer

import (
	"context"
	"errors"
	"maps"
	"os"
	"slices"
	"sync/atomic"

	"texsmith/codec/archive"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
)

// An unsaved edit remembers how it was made. So it can be revised from its source, and a change on top of it
// can start from its pixels before they were encoded.

// Series names the requests that are revisions of one change. An import takes the place of an unsaved edit of its own series.
type Series uint64

var lastSeries atomic.Uint64

// NewSeries starts one. The edits of a series keep their sources in the spool.
func NewSeries() Series { return Series(lastSeries.Add(1)) }

// Reread reads a request's sources again.
type Reread func(context.Context) ([]pixel.Source, error)

// FromFile rereads a file for as long as it stays as it is now.
func FromFile(path string) Reread {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	was := disk.StampOf(info)
	return func(ctx context.Context) ([]pixel.Source, error) {
		if now, err := os.Stat(path); err != nil || disk.StampOf(now) != was {
			return nil, errors.New("the file has changed")
		}
		return ReadSources(ctx, path)
	}
}

func spooled(v edit.View, sources []pixel.Source) (Reread, error) {
	bare, blobs := slices.Clone(sources), make([]archive.Blob, len(sources))
	for n, source := range sources {
		var err error
		if blobs[n], err = v.Keep(source.Data); err != nil {
			return nil, err
		}
		bare[n].Surface = new(*source.Surface)
		bare[n].Data = nil
	}
	return func(context.Context) (_ []pixel.Source, err error) {
		again := slices.Clone(bare)
		for n := 0; n < len(again) && err == nil; n++ {
			again[n].Surface = new(*bare[n].Surface)
			again[n].Data, err = blobs[n].Bytes()
		}
		return again, err
	}, nil
}

// recipe is how some edits were made.
type recipe struct {
	// request has no Sources. Without a Reread it is an adjustment.
	request Request
	// made are the edits, and under those that bring back what they were staged over.
	made, under []*edit.Edit
	// final is set if making it again would give no better pixels than its edit has, or other ones.
	final bool
	sky   *recipe // if it is a face's part of that
}

// newRecipe returns nil if the import's sources cannot be had again. v has what the edits are staged over.
func (i *Import) newRecipe(v edit.View, made []*edit.Edit) (_ *recipe, err error) {
	r := &recipe{request: i.request, made: made, final: i.final}
	switch r.request.Sources = nil; {
	case i.request.Sources == nil || r.request.Reread != nil:
	case r.request.Series == 0:
		return nil, nil
	default:
		r.request.Reread, err = spooled(v, i.request.Sources)
	}
	if r.request.Series == 0 {
		r.request.Series = NewSeries()
	}
	for _, e := range made {
		under := v.Of(e.Texture)
		if under == nil {
			under = &edit.Edit{Texture: e.Texture, AsSaved: true}
		}
		r.under = append(r.under, under)
	}
	return r, err
}

// recipeOf returns that of a texture's unsaved edit, unless any of its edits or their files have changed since.
func recipeOf(v edit.View, t *catalog.Texture) *recipe {
	for _, member := range t.Members() {
		e := v.Of(member)
		if e == nil {
			continue
		}
		r, _ := e.Recipe.(*recipe)
		if r != nil && t.Faces != nil {
			r = r.sky
		}
		isStale := func(made *edit.Edit) bool {
			now := v.Of(made.Texture)
			return now != made && (now != nil || !made.AsSaved)
		}
		if r != nil && !slices.ContainsFunc(r.made, isStale) && maps.Equal(e.Seen, v.Stamps(member)) {
			return r
		}
	}
	return nil
}

func (r *recipe) withSources(ctx context.Context) (request Request, err error) {
	if request = r.request; request.Reread != nil {
		request.Sources, err = request.Reread(ctx)
	}
	return request, err
}

// Reopen returns the request that made a texture's unsaved edit, if that is known. It has no Sources if it is an adjustment.
func Reopen(ctx context.Context, v edit.View, t *catalog.Texture) (_ Request, found bool) {
	r := recipeOf(v, t)
	if r == nil {
		return Request{}, false
	}
	request, err := r.withSources(ctx)
	request.Mixed = false
	return request, err == nil
}

// revised returns the edits that take back the one which a request revises.
func (r Request) revised(v edit.View, t *catalog.Texture) []*edit.Edit {
	if last := recipeOf(v, t); last != nil && last.request.Series == r.Series {
		return last.under
	}
	return nil
}

// Base returns the view that an import of t starts from: one without the edit that it revises.
func (r Request) Base(v edit.View, t *catalog.Texture) edit.View { return v.With(r.revised(v, t)...) }

// master returns the texture as its unsaved edit was before a lossy encoding. It is nil if there is none, or it cannot be made again.
func (s subject) master(ctx context.Context) *surface.Surface {
	r := recipeOf(s.view, s.Texture)
	if r == nil || r.final || !s.present.Format.Compressed() && s.present.JPEG == nil {
		return nil
	}
	request, err := r.withSources(ctx)
	if err != nil {
		return nil
	}
	before, err := read(ctx, s.view.With(r.under...), s.Texture)
	if err != nil {
		return nil
	}
	p, err := before.plan(ctx, request, request.Part != pixel.Part{})
	if err != nil {
		return nil
	}
	master, err := pixel.Unencoded(ctx, p.job)
	if err != nil || master.As(s.present.Format) != s.present.Desc {
		return nil
	}
	return master.Tagged(s.present)
}
