package pixel

import (
	"context"

	"texsmith/codec/surface"
)

// revert gives an earlier version's bytes to the changed blocks that have its pixels again, in every
// mip that was made from top. Without it, taking a stroke back would encode decoded pixels once more.
func (c *chain) revert(ctx context.Context, earlier, top *surface.Surface, changed *changeMap) error {
	if mayKeep, err := mayKeepBlocks(ctx, top, levelOf(earlier, 0)); !mayKeep {
		return err
	}
	since, err := compareLevels(ctx, top, levelOf(earlier, 0))
	if err != nil {
		return err
	}
	format, size := c.out.Format, c.out.Format.BlockBytes()
	for mip := range min(c.out.Mips, earlier.Mips) {
		if mip > 0 {
			since = since.halve(AllChannels.change(format))
			if changed != nil && c.hasPrevious(mip) {
				changed = changed.halve(AllChannels.change(format))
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
