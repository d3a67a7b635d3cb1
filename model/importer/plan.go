package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
)

// plan is a request that is ready to be built.
type plan struct {
	*adapter
	job pixel.Job
	// files are the sources as they were read, and arranged names their layout.
	files    []pixel.Source
	arranged string
	leftOut  []Note
	// fromMaster says that the job draws on the texture's master, and fromColours on its colour map.
	fromMaster, fromColours bool
}

// plan looks for the texture's master if the request takes pixels from the texture, or if needsMaster says so.
func (s subject) plan(ctx context.Context, request Request, needsMaster bool) (p plan, err error) {
	if count := len(s.present.Palettes); request.Palette < 0 || request.Palette >= max(count, 1) {
		return p, fmt.Errorf("there is no palette %d: the texture has %d", request.Palette, count)
	}
	if p.adapter, err = s.adapter(ctx, request); err != nil {
		return p, err
	}
	if p.leftOut, err = request.suit(p.usage, s.present.As(p.format)); err != nil {
		return p, err
	}
	job := pixel.Job{Previous: s.present, Earlier: s.earlier, Original: s.original, Match: request.match, Part: request.Part, Palette: request.Palette, Crop: request.Crop}
	if needsMaster || p.ownPicture || request.Retouch.Over.On || request.Part.Channel != pixel.AllChannels {
		job.Master = s.master(ctx)
	}
	if err := s.chooseSources(ctx, &p, &request, cmp.Or(job.Master, s.present)); err != nil {
		return p, err
	}
	if p.fromMaster = job.Master != nil; p.fromMaster && s.present.JPEG != nil { // a JPEG has no blocks that could be kept
		job.Previous, job.Master = job.Master, nil
	}
	if p.files, p.Retouch = request.Sources, request.Retouch; request.Part.Channel == pixel.AllChannels { // one channel's picture is plain numbers
		if request.Sources, err = p.sources(ctx, p.files); err != nil {
			return p, err
		}
	}
	if job.Source, p.arranged, err = request.Arrange(ctx, s.present.Desc); err != nil {
		return p, err
	}
	if job.Target, err = s.shape(job.Source, request.Encoding, request.Part); err != nil {
		return p, err
	}
	if request.size() == LargerSize && job.Target.Pixels() > s.present.Pixels() {
		p.decided(Fix{Size: KeepSize}, "The picture is an enlargement, so the texture grows from %s to %s.", s.present.Dimensions(), job.Target.Dimensions())
	}
	p.job, err = p.complete(ctx, job, !slices.ContainsFunc(p.files, func(file pixel.Source) bool { return !file.NoAlpha }))
	return p, err
}

// chooseSources gives an adjustment its picture: the texture's own, or the heights for its normals.
func (s subject) chooseSources(ctx context.Context, p *plan, request *Request, own *surface.Surface) (err error) {
	source, channel, relief := pixel.Source{Name: s.Name, Surface: own}, request.Part.Channel, request.Retouch.Relief != 0
	switch {
	case !p.ownPicture:
		if relief && request.Mixed && HoldsNormals(request.Sources[0].Surface, p.usage) {
			request.Retouch.Relief, request.Retouch.Colours = 0, retouch.Colours{}
			p.leftOut = append(p.leftOut, Note{Kind: Reading, Text: "the picture is a normal map already"})
		}
		return nil
	case channel != pixel.AllChannels:
		source.Surface, err = pixel.ChannelOf(ctx, own, channel)
	case relief && HoldsNormals(own, p.usage):
		if source, err = s.heights(ctx); !request.Size.Imposed() {
			request.Size = KeepSize
		}
		p.ownPicture, p.fromColours = false, true
		p.note(Note{Kind: Reading, Text: "The normals are made from the colour map " + source.Name + "."})
	}
	request.Sources = []pixel.Source{source}
	return err
}

// adapter works out the texture's usage, with the user's corrections.
func (s subject) adapter(ctx context.Context, request Request) (*adapter, error) {
	hint, err := s.view.Hint(ctx, s.Texture)
	if err != nil {
		return nil, err
	}
	// Layers may have nothing in common, so one that is replaced by itself goes by its own usage.
	layer := func(version *surface.Surface) *surface.Surface {
		if number := request.Part.Layer; version != nil && number != nil && version.Check(surface.Plane{Layer: *number}) == nil {
			return version.Layer(*number)
		}
		return version
	}
	present, original := layer(s.present), layer(s.original)
	if s.original == s.present {
		original = present
	}
	u, err := infer.Usage(ctx, request.corrected(hint), s.Name, cmp.Or(original, present))
	a := newAdapter(request.Encoding, u, cmp.Or(request.Format, s.present.Format))
	a.present, a.original = present, original
	a.own, a.ownPicture = u.In(s.present.Format).Packing, request.Sources == nil
	if a.own == usage.AG && a.usage.Packing != usage.AG {
		a.note(Warn("The game reads X from this normal map's alpha, which %s cannot hold.", a.format))
	}
	return a, err
}
