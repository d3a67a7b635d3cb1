package importer

import (
	"cmp"
	"context"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
)

// alpha decides where a job's alpha comes from, and what it means. noAlpha says that the picture's files have none.
func (a *adapter) alpha(ctx context.Context, job *pixel.Job, look *infer.Picture, noAlpha bool) error {
	format, texture := job.Target.Format, a.usage
	if texture.Packing == usage.AG && a.repacked {
		return nil // it is X
	}
	picture, err := look.Alpha(ctx, format)
	if err != nil {
		return err
	}
	if a.present != nil && !a.ownPicture && picture == usage.Opaque && a.Alpha != usage.Opaque {
		if picture, err = a.oldAlpha(ctx, job, noAlpha || a.alphaWasX); err != nil {
			return err
		}
	}
	switch job.Opaque = a.Alpha == usage.Opaque || a.Alpha == usage.AlphaData && format == surface.BC1; {
	case a.Alpha != 0 || a.asStored || job.Keep&surface.A != 0 || a.present == nil || format != surface.BC1:
	case texture.Alpha != usage.Opaque && texture.Alpha != usage.AlphaData || a.ownPicture && a.present.Format == format:
	case picture == usage.Cutout && (texture.Role != usage.Normal || texture.Alpha == usage.AlphaData && a.present.Format == format):
		a.getsHoles = texture.Alpha == usage.Opaque && !a.ownPicture
	case picture != usage.Opaque:
		job.Opaque, a.altered = true, true
		a.decided(Fix{Alpha: usage.Cutout}, "The picture's alpha is no cut-out, so it was ignored: bc1 can only make black holes of it.")
	}

	meaning := picture
	switch {
	case a.Alpha != 0:
		meaning = a.Alpha
	case texture.Alpha == usage.AlphaData || texture.Role == usage.Normal:
		meaning = usage.AlphaData
	case picture == usage.AlphaData && texture.Alpha != usage.Opaque:
		meaning = usage.Blend
	}
	job.Usage.Alpha = meaning
	job.Usage.Mips.KeepCoverage = a.Alpha == usage.Cutout ||
		meaning == usage.Cutout && keepsCoverage(texture)
	job.Spread = texture.HiddenColour && a.does(SpreadColour) && !a.ownPicture && !a.asStored &&
		(meaning == usage.Cutout || meaning == usage.Blend) && format.HasAlpha() && format != surface.BC1
	return nil
}

// oldAlpha lets the texture keep its alpha under a picture without any, and warns if an opaque one replaces it.
// It returns the meaning of the alpha that the texture will have.
func (a *adapter) oldAlpha(ctx context.Context, job *pixel.Job, noAlpha bool) (usage.Alpha, error) {
	old, format := a.usage.Alpha, job.Target.Format
	if a.present != a.original {
		look, err := infer.Look(a.present)
		if err == nil {
			old, err = look.Alpha(ctx, a.present.Format)
		}
		if err != nil {
			return 0, err
		}
	}
	canKeep := format.HasAlpha() && format != surface.A8 // a picture would change nothing in A8
	switch {
	case old == usage.Opaque || a.alphaWasX && a.present.Format != format:
	case job.Keep&surface.A != 0:
		return old, nil
	case canKeep && noAlpha && !a.asStored:
		job.Keep, a.altered = job.Keep|surface.A, true
		a.decided(Fix{Alpha: usage.Opaque}, "The picture has no alpha channel, so the texture keeps its own.")
		return old, nil
	case job.Part == (pixel.Part{Layer: job.Part.Layer}) && a.usage.Packing != usage.AG && !a.alphaWasX:
		note := Warn("The texture's transparency is lost: the picture is opaque everywhere.")
		if canKeep {
			note.Fixes = []Fix{{KeepAlpha: true}}
		}
		a.note(note)
	}
	return usage.Opaque, nil
}

// ownAlpha is alpha for a picture whose own is not to become the texture's: one that is laid over it, or that is heights.
func (a *adapter) ownAlpha(job *pixel.Job) {
	u := a.usage
	u.Alpha = cmp.Or(a.Alpha, u.Alpha)
	job.Usage.Alpha = u.Alpha
	job.Usage.Mips.KeepCoverage = u.Alpha == usage.Cutout && keepsCoverage(u)
	switch {
	case u.Packing == usage.AG:
	case a.Alpha == usage.Opaque:
		job.Opaque = true
	case a.present != nil && (u.Role == usage.Normal || u.Alpha == usage.AlphaData):
		job.Keep |= surface.A
	}
}

// keepsCoverage reports whether a cut-out in such a texture should have the same share of solid pixels in every mip.
func keepsCoverage(u usage.Usage) bool {
	return u.Mips.KeepCoverage || u.Role == usage.Color && !u.Mips.ThinOut
}
