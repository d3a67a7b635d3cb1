package pixel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/resample"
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

// mostOverhang is how many times as wide or as high as its texture a picture may be scaled, to be laid over it.
const mostOverhang = 4

func (j Job) checkPlacement() error {
	over, shape := j.Retouch.Over, j.Part.Shape(j.Target)
	switch area := over.Area(j.Source.Desc); {
	case !over.On:
	case j.Previous == nil || shape.Kind != surface.Flat || shape.Array > 0:
		return errors.New("a picture can only be laid over a flat part of a texture")
	case !area.Overlaps(boundsOf(shape)):
		return fmt.Errorf("at %d,%d the picture lies outside the %s texture", over.At.X, over.At.Y, shape.Dimensions())
	case area.Size() != boundsOf(j.Source.Desc).Max && (area.Dx() > mostOverhang*shape.Width || area.Dy() > mostOverhang*shape.Height):
		return fmt.Errorf("%d×%d is more than %d times the size of the texture, which is %s", area.Dx(), area.Dy(), mostOverhang, shape.Dimensions())
	}
	return nil
}

// scaledOverlay returns the source at the size at which it is laid over the texture.
func (b *builder) scaledOverlay(ctx context.Context) (*surface.Surface, error) {
	picture, err := convert(ctx, levelOf(b.Source, 0), b.pictureFormat(), Look{Palette: b.Palette})
	size := b.Retouch.Over.Area(b.Source.Desc).Size()
	if err != nil || size == boundsOf(picture.Desc).Max {
		return picture, err
	}
	blend := b.blend.ByAlpha(true)
	blend.Wrap = 0
	return resample.Scale(ctx, picture, size.X, size.Y, 1, blend)
}

// layOver returns the replaced face or slice of the previous texture, with a picture on it.
func (b *builder) layOver(ctx context.Context, picture *surface.Surface, face surface.Face) (*surface.Surface, error) {
	base, err := b.previousTop(ctx, face)
	if err != nil {
		return nil, err
	}
	base, err = mapPixels(ctx, base.Picture(surface.Plane{Slice: b.Part.Plane().Slice}), b.working, Look{Palette: b.Palette}, nil)
	if err != nil {
		return nil, err
	}
	o := retouch.Overlay{Picture: picture, Cover: picture, Placement: b.Retouch.Over, Channels: b.Part.Channel.set() &^ b.Keep}
	switch {
	case b.Part.Channel != AllChannels:
		if o.Picture, err = b.brightnessOf(ctx, picture); err == nil {
			o.Picture, err = mapPixels(ctx, o.Picture, b.working, Look{}, func(_ int, band []byte) { copyChannel(band, Alpha, band, Red, b.working) })
		}
	case b.Usage.Role == usage.Normal:
		o.Picture, err = b.packed(ctx, picture)
	case b.Target.Format.HasAlpha():
		o.Solid = b.Keep&surface.A == 0
	default:
		o.Channels &^= surface.A
	}
	if err == nil {
		err = o.LayOn(ctx, base)
	}
	if err == nil && b.Opaque {
		return b.withoutAlpha(ctx, base)
	}
	return base, err
}

// matchTone measures the replaced faces, and keeps them for compose. They share one match, so that a cube gets no seams.
func (b *builder) matchTone(ctx context.Context) error {
	if b.Match != nil {
		b.result.Match = *b.Match
	}
	if !b.Retouch.MatchTone || b.Match != nil {
		return nil
	}
	var pictures, originals []*surface.Surface
	for face := range surface.Face(b.Target.Faces()) {
		if !b.replaces(face) {
			continue
		}
		picture, err := b.pictureOf(ctx, face)
		if err != nil {
			return err
		}
		original := levelOf(b.Original.Chain(face, 0), 0)
		if slice := b.Part.Slice; slice != nil {
			original = original.Picture(surface.Plane{Slice: *slice * original.Depth / b.Target.Depth})
		}
		if b.Part.Channel != AllChannels {
			if original, err = ChannelOf(ctx, original, b.Part.Channel); err != nil {
				return err
			}
		}
		b.pictures[face], pictures, originals = picture, append(pictures, picture.fitted), append(originals, original)
	}
	var err error
	byAlpha := b.Usage.Alpha != usage.AlphaData && b.Usage.Role != usage.Normal
	b.result.Match, err = MatchTone(ctx, pictures, originals, byAlpha)
	return err
}

// MatchTone returns what gives some pictures together the tone of some others. With byAlpha, a pixel counts as far as it shows.
func MatchTone(ctx context.Context, pictures, originals []*surface.Surface, byAlpha bool) (retouch.Match, error) {
	var samples [2]retouch.Samples
	for i, levels := range [][]*surface.Surface{pictures, originals} {
		for _, level := range levels {
			some, err := Mosaic(ctx, level, 4, 256)
			if err != nil {
				return retouch.Match{}, err
			}
			samples[i].Add(some, byAlpha)
		}
	}
	return retouch.MatchOf(&samples[0], &samples[1]), nil
}

// Mosaic returns a flat picture of about side × side pixels in the working format of s. It is made of squares from all over
// the largest mip, whose side is a multiple of 4. A flat picture that is no larger is returned whole.
func Mosaic(ctx context.Context, s *surface.Surface, square, side int) (*surface.Surface, error) {
	planes := slices.DeleteFunc(slices.Collect(s.Planes()), func(p surface.Plane) bool { return p.Mip > 0 })
	format, across, down := deep.Working(s.Format), s.Width/square, s.Height/square
	if len(planes) == 1 && s.Width*s.Height <= side*side || across*down == 0 {
		return convert(ctx, s.Picture(planes[len(planes)/2]), format, Look{})
	}
	mosaic, err := surface.New(surface.FlatDesc(format, side, side))
	if err != nil {
		return nil, err
	}
	mosaic.Tone = s.Tone
	decode, err := newDecoder(s, format, Look{})
	columns, total := side/square, len(planes)*across*down
	for i, count := 0, columns*columns; i < count && err == nil; i++ {
		// Each comes from its own run of squares. The golden ratio keeps them out of step with any pattern.
		at := (i*total + int(uint64(uint32(i+1)*0x9E3779B9)*uint64(total)>>32)) / count
		area := image.Rect(0, 0, square, square).Add(image.Pt(at%across, at/across%down).Mul(square))
		part, _ := s.Crop(planes[at/across/down], area)
		err = decode(mosaic.Data[format.RowBytes((i/columns*side+i%columns)*square):], format.RowBytes(side), area.Size(), part.Data)
	}
	return mosaic, cmp.Or(err, ctx.Err())
}

// ChannelOf returns one stored channel of every plane as a grey texture, which is what an import into that channel takes.
func ChannelOf(ctx context.Context, s *surface.Surface, channel Channel) (*surface.Surface, error) {
	if !channel.IsIn(s.Format) {
		return nil, fmt.Errorf("%s has no %s channel of its own", s.Format, channel)
	}
	working := deep.Working(s.Format)
	grey, err := mapPixels(ctx, s, working, Look{}, func(_ int, band []byte) {
		for to := Red; to <= Blue; to++ {
			copyChannel(band, to, band, channel, working)
		}
	})
	if err != nil {
		return nil, err
	}
	if channel == Alpha {
		grey.Tone = surface.AsStored
	}
	return convert(ctx, grey, greyFormats[working], Look{})
}
