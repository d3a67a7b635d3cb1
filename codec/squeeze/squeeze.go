// Package squeeze makes a block-compressed texture fit a cap on its compressed size.
//
// The compressor in view is ashg: byte-wise LZ with no entropy coding, where n literals cost
// n + 1 bytes and a match costs 2. Ordinary BC7 hardly ever repeats three bytes, so squeeze
// writes blocks that do, and picks each by the lowest error + lambda × bytes.
//
// The candidates for a block are:
//   - the block as it was encoded, which wins a tie;
//   - fresh blocks in BC7's modes 4, 5 and 6, whose unused alpha bytes are constant;
//   - each of the eight blocks before it (and in a wider window the eight most like it): whole,
//     with new indices, or with endpoints refitted to its indices by least squares;
//   - the best three so far with an earlier block's indices, or with a match lengthened by a
//     byte and the unmatched bytes fitted around it.
//
// Bytes are priced by the cheapest parse so far, so open literal runs and matches that cross from
// one block to the next count. Endpoints that several blocks have come to share are then refitted
// to all of them, which leaves their matches whole. BC2 and BC3 take the same moves, and whole halves.
//
// Error is the sum of squared differences. Colour under alpha 0 counts a sixteenth, and a changed
// alpha of 0 or 255 outweighs everything else, so those stay exact.
//
// Blocks are taken in the order in which the file stores them: rows, or the Switch's tiles.
//
// Lambda is estimated on a sample. After one pass, stripes spread over the picture move to another
// lambda until the budget's own measure crosses the cap, and the last move is bisected block by block.
// Stripes are independent and all arithmetic is in integers, so the bytes are the same on every
// CPU and any number of cores.
package squeeze

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/bcn"
	"texsmith/codec/game"
	"texsmith/codec/squeeze/internal/refit"
	"texsmith/codec/surface"
)

// Fit returns encoded where it is within the budget, and otherwise the closest surface to wanted (mip 0's pixels) that is.
//
// The smaller mips aim at the pixels that they have in encoded. So does every plane of a cube or
// a volume, and mip 0 where wanted is nil. Only BC2, BC3 and BC7 can be made smaller.
func Fit(ctx context.Context, encoded *surface.Surface, wanted *image.NRGBA, budget game.Budget) (*surface.Surface, error) {
	size, err := budget.Measure(encoded)
	if err != nil {
		return nil, err
	}
	if size <= budget.Bytes {
		return encoded, nil
	}
	j := &job{encoded: encoded, budget: budget, format: refit.For(encoded.Format)}
	if j.format == nil {
		return nil, j.tooLarge(size, otherFormats(encoded.Format))
	}
	if j.pictures, err = pictures(encoded, wanted); err != nil {
		return nil, err
	}
	if err := j.findOrder(); err != nil {
		return nil, err
	}
	best, err := j.search(ctx)
	if err != nil {
		return nil, err
	}
	switch {
	case j.fits(best):
		return surface.Wrap(encoded.Desc, j.surfaceData(best.data))
	case j.reach() == 0:
		return nil, j.tooLarge(best.size, fmt.Sprintf("its compressor looks back only %d bytes, less than a block, so use bc1", budget.Window))
	}
	return nil, j.tooLarge(best.size, "that is with all detail given up, so use bc1, a smaller size or fewer mips")
}

func otherFormats(format surface.Format) string {
	if format == surface.BC1 {
		return "bc7 can be made to fit"
	}
	return "bc7 or bc1 will fit"
}

// job is one call of Fit.
type job struct {
	encoded  *surface.Surface
	pictures []*image.NRGBA // what each plane should show
	order    []place        // the blocks as the compressor meets them
	format   *refit.Format
	budget   game.Budget
}

func pictures(encoded *surface.Surface, wanted *image.NRGBA) ([]*image.NRGBA, error) {
	var all []*image.NRGBA
	for plane := range encoded.Planes() {
		width, height, _ := encoded.Level(plane.Mip)
		picture := wanted
		if wanted == nil || plane.Mip > 0 || encoded.Kind != surface.Flat {
			picture = image.NewNRGBA(image.Rect(0, 0, width, height))
			if err := bcn.Decode(picture, encoded.Format, encoded.PlaneData(plane)); err != nil {
				return nil, err
			}
		} else if size := wanted.Rect.Size(); size != image.Pt(width, height) {
			return nil, fmt.Errorf("the picture is %d×%d, but the texture is %s", size.X, size.Y, encoded.Dimensions())
		}
		all = append(all, picture)
	}
	return all, nil
}

func (j *job) blocks() int { return len(j.encoded.Data) / refit.Size }

func (j *job) targets(s stripe) []refit.Target {
	targets := make([]refit.Target, 0, s.end-s.start)
	for _, p := range j.order[s.start:s.end] {
		targets = append(targets, refit.NewTarget(j.pictures[p.plane], p.left, p.top))
	}
	return targets
}

func (j *job) measure(data []byte) (draft, error) {
	size, err := j.budget.Measure(&surface.Surface{Desc: j.encoded.Desc, Data: j.surfaceData(data)})
	return draft{data, size}, err
}

func (j *job) fits(d draft) bool { return d.size <= j.budget.Bytes }

func (j *job) tooLarge(size int, advice string) error {
	return fmt.Errorf("as %s the texture compresses to %d bytes, over the cap of %d; %s", j.encoded.Format, size, j.budget.Bytes, advice)
}
