package pixel

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// builder carries one Job through Build.
type builder struct {
	Job
	blend  resample.Blending
	result Result
	// reworked says that the source's pixels were framed or given alpha, so that none of its bytes go in as stored.
	reworked bool
}

// Build encodes an import. Whatever it can, it keeps: the source's own blocks and mips where
// they have the target's format and size, and the previous texture's blocks, in every mip,
// where the pixels behind them have not changed. It changes neither surface.
func Build(ctx context.Context, job Job) (*Result, error) {
	if err := job.check(); err != nil {
		return nil, err
	}
	if job.Target.Format.Indexed() {
		if job.KeepAlpha && job.Source.SameSize(job.Previous.Desc) {
			var err error
			if job.Source, err = withAlphaOf(ctx, job.Source, job.Previous, Look{Palette: job.Palette}); err != nil {
				return nil, err
			}
		}
		return buildIndexed(ctx, job)
	}
	b := &builder{Job: job, blend: resample.Plain(), result: Result{Verbatim: true}}
	if b.Content == 0 {
		b.Content = GuessContent("", job.Source)
	}
	if b.Content == Color && !IsLookupTable(b.Target) {
		b.blend = resample.Colour(b.Target.Format.HasAlpha())
	}
	var err error
	if b.result.Surface, err = surface.New(b.Target); err != nil {
		return nil, err
	}
	b.result.Surface.SRGB = cmp.Or(b.Previous, b.Source).SRGB
	var wanted []*surface.Surface
	for face := range surface.Face(b.Target.Faces()) {
		top, err := b.buildFace(ctx, face)
		if err != nil {
			return nil, err
		}
		wanted = append(wanted, top)
	}
	if b.result.Wanted, err = stack(ctx, wanted, b.Target.Kind); err != nil {
		return nil, err
	}
	if b.result.PSNR, err = b.fidelity(ctx); err != nil {
		return nil, err
	}
	b.warnOfLosses()
	b.warnOfFilling(ctx)
	b.warnOfShape()
	return &b.result, nil
}

func (j Job) check() error {
	if j.Source == nil {
		return errors.New("there is no picture to import")
	}
	if _, err := surface.Wrap(j.Source.Desc, j.Source.Data); err != nil {
		return err
	}
	if err := j.Target.Validate(); err != nil {
		return err
	}
	if err := j.Part.check(j.Target); err != nil {
		return err
	}
	kind, format, channel := j.Target.Kind, j.Target.Format, j.Part.Channel
	if j.Part.onePlane() {
		kind = surface.Flat
	}
	switch {
	case j.Source.Kind != kind:
		return fmt.Errorf("a %s picture cannot fill a %s texture", j.Source.Kind, kind)
	case j.Previous == nil && (j.Part.onePlane() && j.Target.Kind != surface.Flat || channel != AllChannels):
		return errors.New("a face, slice or channel can only be replaced in a texture that exists")
	case j.KeepAlpha && (j.Previous == nil || channel != AllChannels):
		return errors.New("alpha can only be kept where all the colour of a texture is replaced, and not one channel")
	case j.Previous != nil && j.Previous.Kind != j.Target.Kind:
		return fmt.Errorf("a %s texture cannot become a %s one", j.Previous.Kind, j.Target.Kind)
	case channel != AllChannels && !channel.isIn(format):
		return fmt.Errorf("%s has no %s channel of its own", format, channel)
	}
	return nil
}
