package pixel

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"texsmith/codec/bcn"
	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// chain is one face of a job, on its way down the mips.
type chain struct {
	*builder
	face surface.Face
	out  *surface.Surface

	previous *surface.Surface // nil where its blocks are of no use: another size or format
	changes  *changeMap       // in the level last visited; nil where everything is new
	// kept are the channels that stay the previous texture's in every mip.
	kept     surface.Channels
	rebuilds bool // RebuildMips applies to this face
}

// buildFace encodes all of one face's mips, and returns its mip 0 as it was wanted.
func (b *builder) buildFace(ctx context.Context, face surface.Face) (top *surface.Surface, err error) {
	source, err := b.compose(ctx, face)
	if err != nil {
		return nil, err
	}
	switch out := b.result.Surface; {
	case source.Desc == out.Desc && b.takesPixelsAsTheyAre():
		out.Data, b.result.Verbatim = source.Data, !b.result.Resampled && !b.reworked
		return source, nil
	case out.Data == nil:
		room, err := surface.New(out.Desc)
		if err != nil {
			return nil, err
		}
		out.Data = room.Data
	}
	c := &chain{
		builder: b, face: face, out: b.result.Surface.Chain(face, 0),
		kept: b.Keep&^b.inverted() | surface.EveryChannel&^b.Part.Channel.set(), rebuilds: b.RebuildMips && b.replaces(face),
	}
	if b.sharesBlocksWith(b.Previous) && (!b.unencoded || c.out.Mips > 1) {
		c.previous = b.Previous.Chain(face, 0)
	}
	given := min(source.Mips, c.out.Mips)
	if c.rebuilds {
		given = 1
	}
	var level *surface.Surface
	for mip := range given {
		if level, err = c.takeLevel(ctx, levelOf(source, mip), mip, mip == given-1 && given < c.out.Mips); err != nil {
			return nil, err
		}
		if mip == 0 {
			top = level
		}
	}
	var changed *changeMap
	if slices.ContainsFunc(b.Earlier, b.sharesBlocksWith) { // otherwise its memory can go to the mips
		changed = c.changes
	}
	if err := c.makeLevels(ctx, level, given); err != nil {
		return nil, err
	}
	// Mips and blocks that the source brings are the artist's, and one channel leaves the others' mips alone.
	if given > 1 || source.Format.Compressed() || b.Part.Channel != AllChannels || c.rebuilds {
		return top, nil
	}
	for _, earlier := range b.Earlier {
		if b.sharesBlocksWith(earlier) {
			if err := c.revert(ctx, earlier.Chain(face, 0), top, changed); err != nil {
				return nil, err
			}
		}
	}
	return top, nil
}

// takesPixelsAsTheyAre reports whether a picture in the target's size and format is the result already, and need not be copied.
func (b *builder) takesPixelsAsTheyAre() bool {
	d := b.stored()
	return (d.Format == surface.RGB || d.Format == surface.RGBA) && d == surface.FlatDesc(d.Format, d.Width, d.Height) &&
		b.Part.Channel == AllChannels && b.Derived == 0
}

// meant returns the previous texture's pixels, from before their encoding if those are known.
func (j Job) meant() *surface.Surface { return cmp.Or(j.Master, j.Previous) }

// sharesBlocksWith reports whether a texture's blocks can stand in the target.
func (b *builder) sharesBlocksWith(s *surface.Surface) bool {
	return s != nil && s.Format == b.stored().Format && s.Kind == b.Target.Kind && s.SameSize(b.Target)
}

// takeLevel stores a mip that the source has, and returns it in the working format.
func (c *chain) takeLevel(ctx context.Context, stored *surface.Surface, mip int, moreToMake bool) (*surface.Surface, error) {
	level, err := c.expand(ctx, stored)
	if err != nil {
		return nil, err
	}
	// A channel is put into decoded pixels, which are not the source's own bytes.
	verbatim := stored.Format == c.out.Format && c.Part.Channel == AllChannels && c.Derived == 0
	c.changes = nil
	if c.hasPrevious(mip) && (!verbatim || moreToMake) {
		before := levelOf(c.meant().Chain(c.face, 0), mip)
		mayKeep, err := c.mayKeepBlocks(ctx, level, before)
		if err == nil && (mayKeep || c.kept != 0) {
			c.changes, err = c.compareLevels(ctx, level, before)
		}
		if err != nil {
			return nil, err
		}
	}
	if mip == 0 && !c.unchanged() && (!verbatim || c.result.Resampled || c.reworked) {
		c.result.Verbatim = false
	}
	if verbatim {
		copy(c.out.LevelData(0, mip), stored.Data)
		return level, nil
	}
	return level, c.encodeLevel(ctx, level, mip)
}

// makeLevels fills the mips from first down, below the last one that the source has.
func (c *chain) makeLevels(ctx context.Context, above *surface.Surface, first int) error {
	if first == c.out.Mips {
		return nil
	}
	if c.unchanged() && c.hasPrevious(c.out.Mips-1) {
		copy(c.out.Chain(0, first).Data, c.previous.Chain(0, first).Data)
		return nil
	}
	if first == 1 {
		if err := c.keepUnchangedChannels(ctx, above); err != nil {
			return err
		}
	}
	c.result.MadeMips = true
	maker := resample.NewMipMaker(above, c.blend, c.SharpMips)
	cutOut, err := c.measureCoverage(ctx, above)
	if err != nil {
		return err
	}

	for mip := first; mip < c.out.Mips; mip++ {
		// This comes first, so that the larger map's memory can go to the level.
		if c.changes != nil && c.hasPrevious(mip) {
			c.changes = c.changes.halve(changeIn(^c.kept, c.out.Format))
		} else {
			c.changes = nil
		}
		level, err := maker.Next(ctx)
		if err == nil {
			level, err = c.correct(ctx, level, cutOut)
		}
		if err != nil {
			return err
		}
		if before := c.previousLike(level); before != nil && c.kept != 0 {
			if level, err = c.withChannelsOf(ctx, level, before, c.kept); err != nil {
				return err
			}
		}
		if err := c.encodeLevel(ctx, level, mip); err != nil {
			return err
		}
	}
	return nil
}

// hasPrevious reports whether the previous texture's blocks may stand in a mip.
func (c *chain) hasPrevious(mip int) bool {
	return c.previous != nil && mip < c.previous.Mips && (mip == 0 || !c.rebuilds)
}

func (c *chain) unchanged() bool { return c.changes != nil && !c.changes.edited() }

// previousLike returns the previous texture's mip of a level's size, if it has one that the target can take channels from.
func (c *chain) previousLike(level *surface.Surface) *surface.Surface {
	if c.Previous == nil || c.rebuilds || c.out.Format.OneBitAlpha() && !c.Previous.Format.OneBitAlpha() {
		return nil
	}
	chain := c.meant().Chain(c.face, 0)
	for mip := range chain.Mips {
		if chain.From(mip).SameSize(level.Desc) {
			return levelOf(chain, mip)
		}
	}
	return nil
}

// keepUnchangedChannels lets a channel keep its painted mips if top has it as the previous texture does.
func (c *chain) keepUnchangedChannels(ctx context.Context, top *surface.Surface) error {
	painted := c.Usage.Mips.Painted
	if painted == 0 || c.Previous == nil || c.rebuilds || c.Opaque && painted == surface.A {
		return nil
	}
	resampled := c.result.Resampled
	before, err := c.previousTop(ctx, c.face)
	if c.result.Resampled = resampled; err != nil {
		return err
	}
	changed, err := changedChannels(ctx, top, before)
	if c.Opaque {
		changed |= surface.A
	}
	c.kept |= painted &^ changed
	c.result.KeptMips |= painted & c.kept
	return err
}

// encodeLevel stores a level, keeping the previous bytes wherever nothing has changed.
func (c *chain) encodeLevel(ctx context.Context, level *surface.Surface, mip int) error {
	format := c.out.Format
	if c.unchanged() {
		copy(c.out.LevelData(0, mip), c.previous.LevelData(0, mip))
		return nil
	}
	if !CanEncode(format) {
		return fmt.Errorf("%s can be read but not encoded: import a %s DDS of the same size with all its mips, or choose another format where the texture allows one", format, format)
	}
	for slice := range level.Depth {
		plane := surface.Plane{Mip: mip, Slice: slice}
		var blocks []change
		if c.changes != nil {
			blocks = c.changes.blocks(slice, format)
		}
		out := c.out.PlaneData(plane)
		err := c.encodePlane(ctx, out, level.Picture(surface.Plane{Slice: slice}), blocks)
		if err != nil {
			return err
		}
		if blocks != nil {
			restoreBlocks(out, c.previous.PlaneData(plane), blocks, format)
		}
	}
	return nil
}

func (c *chain) encodePlane(ctx context.Context, out []byte, picture *surface.Surface, blocks []change) error {
	format := c.out.Format
	if format.Compressed() {
		options := bcn.Options{Quality: c.Quality, Keep: untouched(blocks)}
		if format.Float() {
			return bcn.EncodeHDR(ctx, out, picture, format, options)
		}
		return bcn.Encode(ctx, out, resample.ImageOf(picture, surface.Plane{}), format, options)
	}
	encode, err := newDecoder(picture, format, Look{})
	if err != nil {
		return err
	}
	return decodeInto(ctx, out, format.RowBytes(picture.Width), encode, picture, nil)
}

func untouched(blocks []change) []bool {
	if blocks == nil {
		return nil
	}
	keep := make([]bool, len(blocks))
	for i, c := range blocks {
		keep[i] = c == 0
	}
	return keep
}

// restoreBlocks copies back the blocks that have not changed. Where a block is in halves,
// each is kept by itself.
func restoreBlocks(out, previous []byte, blocks []change, format surface.Format) {
	size, halves := format.BlockBytes(), inHalves(format)
	for i, c := range blocks {
		start, end := i*size, (i+1)*size
		switch {
		case c == 0:
		case halves && c == colourChanged:
			end -= size / 2
		case halves && c == alphaChanged:
			start += size / 2
		default:
			continue
		}
		copy(out[start:end], previous[start:end])
	}
}
