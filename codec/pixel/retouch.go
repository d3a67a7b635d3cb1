package pixel

import (
	"cmp"
	"context"

	"texsmith/codec/internal/deep"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// retouch edits a picture that has its final size. Colours change in each of its mips, so that painted ones stay so.
func (b *builder) retouch(ctx context.Context, s *surface.Surface) (_ *surface.Surface, err error) {
	r := b.Retouch
	if r == (retouch.Settings{}) {
		return s, nil
	}
	b.reworked = true
	if r.Seamless || r.Relief != 0 {
		s = levelOf(s, 0)
	}
	if s, err = b.grade(ctx, s, retouch.Grading{Colours: r.Colours, Match: b.result.Match, Invert: b.inverted() &^ b.Keep}); err != nil {
		return nil, err
	}
	s = retouch.Offset(s, r.Offset)
	if r.Seamless {
		axes := cmp.Or(b.SeamlessAxes, usage.X|usage.Y)
		if s, err = retouch.Seamless(ctx, s, axes, b.Usage.Alpha == usage.AlphaData); err != nil {
			return nil, err
		}
		b.blend.Wrap |= axes
	}
	switch {
	case r.Relief != 0:
		return b.normalsOf(ctx, s)
	case r.Seamless && !r.Over.On:
		return s, b.restoreLength(ctx, s)
	}
	return s, nil
}

// pictureFormat is the working format, except that heights keep their own depth until they are normals.
func (b *builder) pictureFormat() surface.Format {
	if b.Retouch.Relief != 0 {
		return deep.Working(b.Source.Format)
	}
	return b.working
}

func (b *builder) grade(ctx context.Context, s *surface.Surface, g retouch.Grading) (*surface.Surface, error) {
	format := b.pictureFormat()
	if !g.Changes() {
		return convert(ctx, s, format, Look{})
	}
	change := g.For(&surface.Surface{Desc: s.As(format), Tone: s.Tone})
	return mapPixels(ctx, s, format, Look{}, func(_ int, band []byte) { change(band) })
}

// inverted returns the stored channels that are to be inverted. In a normal map, red and green stand for X and Y.
func (b *builder) inverted() surface.Channels {
	wanted := b.Retouch.Invert
	if b.Opaque {
		wanted &^= surface.A
	}
	switch {
	case b.Part.Channel != AllChannels && wanted&b.Part.Channel.set() != 0, !b.Target.Format.HasColor() && wanted&surface.Colours != 0:
		return wanted&surface.A | surface.Colours
	case b.Part.Channel != AllChannels:
		return 0
	case b.Usage.Role != usage.Normal || b.Retouch.Relief != 0 || b.Retouch.Over.On:
		return wanted
	}
	layout, stored := layoutOf(b.Usage, b.Usage.Packing), wanted&^(surface.R|surface.G)
	for c := range 4 {
		if wanted&surface.R != 0 && layout.x>>(8*c)&1 != 0 || wanted&surface.G != 0 && layout.y>>(8*c)&1 != 0 {
			stored |= 1 << c
		}
	}
	return stored
}

// normalsOf returns the normals of some heights, packed as the texture's are unless they are still to be laid over it.
func (b *builder) normalsOf(ctx context.Context, heights *surface.Surface) (*surface.Surface, error) {
	format, over := surface.RGBA16, b.Retouch.Over.On
	if b.working == surface.RGBA {
		format = surface.RGBA
	}
	relief := retouch.Relief{Strength: b.Retouch.Relief, Green: b.Usage.Green, Wrap: b.blend.Wrap, ByAlpha: over}
	normals, err := relief.Normals(ctx, heights, format)
	if err == nil && !over {
		normals, err = b.packed(ctx, normals)
	}
	if err != nil {
		return nil, err
	}
	return b.expand(ctx, normals.Toned(b.Tone))
}

func (b *builder) packed(ctx context.Context, normals *surface.Surface) (*surface.Surface, error) {
	if b.Usage.Packing <= usage.RGB {
		return normals, nil
	}
	return Repack(ctx, normals, Repacking{From: usage.RGB, To: b.Usage})
}
