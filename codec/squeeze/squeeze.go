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
