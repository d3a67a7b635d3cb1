package pixel

import (
	"bytes"
	"context"
	"slices"
	"sync/atomic"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
	"texsmith/internal/memory"
)

// change says what an edit did to a pixel or a block.
type change = byte

const (
	colourChanged change = 1 << iota
	alphaChanged
)

// changeMap holds a change for each pixel of a level.
type changeMap struct {
	width, height, depth int
	pixels               []change
}

// compareLevels compares a level with a stored one, as far as the target's format can tell them apart.
func (b *builder) compareLevels(ctx context.Context, now, stored *surface.Surface) (*changeMap, error) {
	m := &changeMap{now.Width, now.Height, now.Depth, memory.Make[change](now.Pixels())}
	return m, eachComparison(ctx, now, stored, func(line int, after, before []byte) {
		for row := range slices.Chunk(before, 4*m.width) {
			compareRows(m.pixels[line*m.width:][:m.width], after[:len(row)], row, b.stored().Format, b.Derived)
			line, after = line+1, after[len(row):]
		}
	})
}

func compareRows(changes []change, now, before []byte, format surface.Format, ignored surface.Channels) {
	if bytes.Equal(now, before) {
		return
	}
	colourBits, alphaBits := trackedBits(format)
	colourBits &^= ignored.Bits()
	for x := range changes {
		p, q := le.Uint32(now[4*x:]), le.Uint32(before[4*x:])
		var c change
		// BC1 has no colour under a hole, so an editor may put any there.
		if (p^q)&colourBits != 0 && (format != surface.BC1 || (p|q)&alphaBits != 0) {
			c = colourChanged
		}
		if (p^q)&alphaBits != 0 {
			c |= alphaChanged
		}
		changes[x] = c
	}
}

// mayKeepBlocks is false where no stored block could be kept, which spares a new picture its map of changes.
// One visible pixel in another colour rules a block out, except in BC2 and BC3, which store alpha separately.
func (b *builder) mayKeepBlocks(ctx context.Context, now, stored *surface.Surface) (bool, error) {
	if format := b.stored().Format; format != surface.BC1 && format != surface.BC7 || now.Depth > 1 {
		return true, nil
	}
	stride, colour := 4*now.Width, (surface.Colours &^ b.Derived).Bits()
	return anyStrip(ctx, stored, func(line int, before []byte) bool {
		after := now.Data[line*stride:]
		differs := func(left int) bool {
			for row := 0; row < len(before); row += stride {
				for at := row + left; at < row+min(left+16, stride); at += 4 {
					if p, q := le.Uint32(after[at:]), le.Uint32(before[at:]); (p^q)&colour != 0 && (p|q)>>24 >= SolidAlpha {
						return true
					}
				}
			}
			return false
		}
		for left := 0; left < stride; left += 16 {
			if !differs(left) {
				return true
			}
		}
		return false
	})
}

func (m *changeMap) edited() bool {
	return bytes.Count(m.pixels, []change{0}) != len(m.pixels)
}

// halve returns the map of the next mip. A pixel there that covers any change gets all of mark.
func (m *changeMap) halve(mark change) *changeMap {
	xs, ys, zs := resample.HalfSpans(m.width), resample.HalfSpans(m.height), resample.HalfSpans(m.depth)
	half := &changeMap{len(xs), len(ys), len(zs), make([]change, len(xs)*len(ys)*len(zs))}
	merged := make([]change, m.width)
	for line := range half.height * half.depth {
		y, z := ys[line%half.height], zs[line/half.height]
		clear(merged)
		for i := range y.Count * z.Count {
			mergeChanges(merged, m.pixels[((z.First+i/y.Count)*m.height+y.First+i%y.Count)*m.width:])
		}
		row := half.pixels[line*half.width:][:half.width]
		for i := range row {
			if x := &xs[i]; merged[x.First]|merged[x.First+x.Count/2]|merged[x.First+x.Count-1] != 0 {
				row[i] = mark
			}
		}
	}
	return half
}

// blocks returns the change in each of a slice's blocks.
func (m *changeMap) blocks(slice int, format surface.Format) []change {
	pixels := m.pixels[slice*m.width*m.height:][:m.width*m.height]
	if !format.Compressed() {
		return pixels
	}
	across := format.Blocks(m.width)
	blocks, merged := make([]change, 0, across*format.Blocks(m.height)), make([]change, 4*across)
	for top := 0; top < m.height; top += 4 {
		clear(merged)
		for y := top; y < min(top+4, m.height); y++ {
			mergeChanges(merged[:m.width], pixels[y*m.width:])
		}
		for four := range slices.Chunk(merged, 4) {
			blocks = append(blocks, four[0]|four[1]|four[2]|four[3])
		}
	}
	return blocks
}

func mergeChanges(dst, src []change) {
	for ; len(dst) >= 8; dst, src = dst[8:], src[8:] {
		le.PutUint64(dst, le.Uint64(dst)|le.Uint64(src))
	}
	for i := range dst {
		dst[i] |= src[i]
	}
}

// revert gives an earlier version's bytes to the changed blocks that have its pixels again, in every
// mip that was made from top. Without it, taking a stroke back would encode decoded pixels once more.
func (c *chain) revert(ctx context.Context, earlier, top *surface.Surface, changed *changeMap) error {
	if mayKeep, err := c.mayKeepBlocks(ctx, top, levelOf(earlier, 0)); !mayKeep {
		return err
	}
	since, err := c.compareLevels(ctx, top, levelOf(earlier, 0))
	if err != nil {
		return err
	}
	format, size := c.out.Format, c.out.Format.BlockBytes()
	for mip := range min(c.out.Mips, earlier.Mips) {
		if mip > 0 {
			since = since.halve(colourChanged | alphaChanged)
			if changed != nil && c.hasPrevious(mip) {
				changed = changed.halve(colourChanged | alphaChanged)
			} else {
				changed = nil
			}
		}
		for slice := range since.depth {
			plane := surface.Plane{Mip: mip, Slice: slice}
			out, old := c.out.PlaneData(plane), earlier.PlaneData(plane)
			var edited []change
			if changed != nil {
				edited = changed.blocks(slice, format)
			}
			for i, differs := range since.blocks(slice, format) {
				if differs == 0 && (edited == nil || edited[i] != 0) {
					copy(out[i*size:][:size], old[i*size:])
				}
			}
		}
	}
	return nil
}

// The channels of a pixel that is read as a little-endian word.
const redBits, greenBits, blueBits = 0xFF, 0xFF << 8, 0xFF << 16

// inHalves reports whether each half of a block holds channels of its own.
func inHalves(format surface.Format) bool {
	return format == surface.BC2 || format == surface.BC3 || format.Compressed() && format.OwnChannels() == 2
}

// trackedBits returns the bits of a pixel that count as colourChanged and as alphaChanged.
// BC5 has red in the half where BC3 has alpha, so there red stands in for it.
func trackedBits(format surface.Format) (colour, alpha uint32) {
	switch {
	case format.OwnChannels() == 1:
		return redBits, 0
	case format.OwnChannels() == 2:
		return greenBits, redBits
	case format.OneBitAlpha():
		alpha = SolidAlpha << 24
	case format.HasAlpha():
		alpha = opaque
	}
	return redBits | greenBits | blueBits, alpha
}

// changeIn returns what replacing some channels does to a pixel.
func changeIn(channels surface.Channels, format surface.Format) (c change) {
	colour, alpha := trackedBits(format)
	if channels.Bits()&colour != 0 {
		c = colourChanged
	}
	if channels.Bits()&alpha != 0 {
		c |= alphaChanged
	}
	return c
}

// changedChannels returns the channels in which a level differs anywhere from a stored one of its size.
func changedChannels(ctx context.Context, now, stored *surface.Surface) (changed surface.Channels, err error) {
	var differing atomic.Uint32
	err = eachComparison(ctx, now, stored, func(_ int, after, before []byte) {
		var bits uint32
		for i := 0; i < len(before); i += 4 {
			bits |= le.Uint32(before[i:]) ^ le.Uint32(after[i:])
		}
		differing.Or(bits)
	})
	for c := surface.R; c <= surface.A; c <<= 1 {
		if differing.Load()&c.Bits() != 0 {
			changed |= c
		}
	}
	return changed, err
}

// IsIn reports whether a format stores the channel apart from the others.
func (c Channel) IsIn(format surface.Format) bool {
	switch {
	case format.Indexed(), c == Blue && format.OwnChannels() == 2:
		return false
	case c == Alpha:
		return format.HasAlpha()
	}
	return format.HasColor()
}
