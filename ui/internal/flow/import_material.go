package flow

import (
	"cmp"
	"context"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
)

// material is what an import starts from.
type material struct {
	texture *catalog.Texture
	before  *surface.Surface
	subject inspect.Subject // with before
	limits  game.Limits
	// sources are nil if the texture itself is the picture.
	sources    []pixel.Source
	sourceName string
	// resumed says that the dialog revises an unsaved edit. series and reread are then that one's.
	resumed bool
	series  importer.Series
	reread  importer.Reread
	// grey says that the picture could stand for one channel, and translucent that the texture has alpha to keep.
	grey, translucent bool
	// edited says that before is not the game's original.
	edited bool
	// heights names what normals would be made from, or is empty if there is nothing.
	heights string
}

func (m *material) adjusts() bool { return m.sources == nil }

// pictures returns the sources, or else the texture as one.
func (m *material) pictures() []pixel.Source {
	if m.adjusts() {
		return []pixel.Source{{Name: m.texture.Name, Surface: m.before}}
	}
	return m.sources
}

func (m *material) firstSize() importer.Size {
	if m.adjusts() {
		return importer.KeepSize
	}
	return importer.LargerSize
}

// start is what the dialog opens with.
type start struct {
	material
	arrangement
	options importOptions
}

func readStart(ctx context.Context, w *model.Workspace, t *catalog.Texture, selection inspect.Selection, from origin) (s start, err error) {
	if s.sourceName, s.series = from.name, importer.NewSeries(); from.read != nil {
		if s.sources, err = from.read(ctx, w, t); err != nil {
			return s, err
		}
	}
	details, err := scanned(w, func(ctx context.Context) (*catalog.Details, error) { return w.Catalog().Inspect(ctx, t) })(ctx)
	if err != nil {
		return s, err
	}
	s.texture, s.limits = details.Texture, details.Limits
	v := w.View()
	if from.read == nil && !from.fresh {
		v = s.resume(ctx, v, selection)
	}
	if s.before, err = v.Load(ctx, s.texture); err != nil {
		return s, err
	}
	s.subject, s.grey = subjectOf(ctx, w, s.texture, s.before), isGrey(s.pictures()[0].Surface)
	s.edited = v.IsEdited(s.texture)
	if s.translucent, err = pixel.HasTransparency(ctx, s.before); err != nil {
		return s, err
	}
	if s.heights = "the picture"; s.adjusts() && s.subject.Usage.Role == usage.Normal && importer.HoldsNormals(s.before, s.subject.Usage) {
		s.heights = ""
		if colours, _ := importer.ColourMapOf(ctx, v, s.texture); colours != nil {
			s.heights = "the colour map"
		}
	}
	if !s.resumed {
		s.propose(ctx, selection, from)
	}
	s.options.Format, s.options.Size = cmp.Or(s.options.Format, s.before.Format), cmp.Or(s.options.Size, importer.KeepSize)
	if wanted := s.options.reading(); s.surface == nil && s.err == nil || s.reading != wanted {
		s.arrangement = arrange(ctx, s.pictures(), s.before.Desc, wanted)
	}
	return s, nil
}

// resume takes up the texture's unsaved edit, unless the user is looking at another part. It returns the view to start from.
func (s *start) resume(ctx context.Context, v edit.View, selection inspect.Selection) edit.View {
	request, found := importer.Reopen(ctx, v, s.texture)
	edited := partOf(request.Part)
	looked, selected := selectedPart(s.texture.Desc, selection, "")
	if !found || selected && looked != edited || selection.Channel != pixel.AllChannels && selection.Channel != request.Part.Channel {
		return v
	}
	s.resumed, s.sources, s.series, s.reread = true, request.Sources, request.Series, request.Reread
	s.options = importOptions{Encoding: request.Encoding, part: edited, channel: request.Part.Channel, palette: request.Palette, crop: request.Crop}
	if !s.adjusts() {
		s.sourceName = nameOfFiles(collect.Map(s.sources, func(source pixel.Source) string { return source.Name }))
	}
	return request.Base(v, s.texture)
}

// propose chooses what the user most likely means by a picture.
func (s *start) propose(ctx context.Context, selection inspect.Selection, from origin) {
	o, u := &s.options, s.subject.Usage
	o.Size, o.palette = s.firstSize(), min(selection.Look.Palette, max(len(s.before.Palettes)-1, 0))
	if s.grey || s.adjusts() {
		o.channel = selection.Channel
	}
	if one, selected := selectedPart(s.before.Desc, selection, ""); s.adjusts() {
		if selected {
			o.part = one
		}
		return
	}
	s.arrangement = arrangeAsMeant(ctx, s.sources, s.before.Desc, selection)
	o.part = s.part
	picture, shape := s.sources[0].Surface, o.part.shape(s.before.Desc)
	if from.heights || u.Role == usage.Normal && s.grey && o.channel == pixel.AllChannels && !importer.HoldsNormals(picture, u) {
		o.Retouch.Relief = 1
	}
	if from.heights {
		o.Size = importer.KeepSize
	} else if len(s.sources) == 1 && shape.Kind == surface.Flat && shape.Array == 0 && !s.translucent && importer.IsDecal(ctx, picture) {
		o.Retouch.Over, o.Size = firstPlacement(picture.Desc, shape), importer.KeepSize
	}
}

// isGrey reports whether a picture could stand for one channel.
func isGrey(s *surface.Surface) bool {
	img, err := pixel.Decode(s, surface.Plane{}, pixel.Look{})
	return err == nil && !pixel.HasColour(img.Pix)
}

// describeSource says what a file is, such as "1024×1024 RGB".
func describeSource(file pixel.Source, grey bool) string {
	kind := "RGBA"
	switch format := file.Format; {
	case filetype.ByName(file.Name) == filetype.DDS:
		return file.String()
	case format.Indexed():
		kind = "indexed"
	case format.Float():
		kind = "floats"
	case grey && file.NoAlpha:
		kind = "grey"
	case file.NoAlpha:
		kind = "RGB"
	}
	return file.Dimensions() + " " + kind + phraseIf(file.Format.Deep() && !file.Format.Float(), ", 16 bits")
}
