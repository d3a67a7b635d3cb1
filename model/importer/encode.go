package importer

import (
	"context"
	"fmt"
	"slices"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Arrange turns each of a request's sources, and reads them as its part of a texture shaped like `like`.
func (r Request) Arrange(ctx context.Context, like surface.Desc) (arranged *surface.Surface, how string, err error) {
	sources := slices.Clone(r.Sources)
	for i := 0; i < len(sources) && r.Pose != 0 && sources[i].Surface != nil; i++ {
		if sources[i].Surface, err = pixel.Posed(ctx, sources[i].Surface, r.Pose); err != nil {
			return nil, "", err
		}
	}
	return pixel.Arrange(ctx, sources, like, r.Part)
}

func (s subject) encode(ctx context.Context, request Request) (*Import, error) {
	if count := len(s.present.Palettes); request.Palette < 0 || request.Palette >= max(count, 1) {
		return nil, fmt.Errorf("there is no palette %d: the texture has %d", request.Palette, count)
	}
	image, arranged, err := request.Arrange(ctx, s.present.Desc)
	if err != nil {
		return nil, err
	}
	target, err := s.shape(image, request.Encoding, request.Part)
	if err != nil {
		return nil, err
	}
	if request.Content == 0 && slices.ContainsFunc(s.Copies, func(c game.Copy) bool { return c.HoldsData }) {
		request.Content = pixel.Data
	}
	job := pixel.Job{
		Source: image, Previous: s.present, Earlier: s.earlier, Target: target, Part: request.Part,
		Content: request.content(s.Name, image, target.Format), Quality: request.Quality, Palette: request.Palette,
		Fit: request.Fit, Crop: request.Crop, KeepAlpha: request.KeepAlpha,
	}
	built, err := pixel.Build(ctx, job)
	if err != nil {
		return nil, err
	}
	i := &Import{
		Texture: s.Texture, Before: s.present, Wanted: built.Wanted, After: built.Surface, Image: image.Desc, Arranged: arranged,
		Resampled: built.Resampled, Verbatim: built.Verbatim, Content: job.Content, PSNR: built.PSNR,
		Notes: readingNotes(request.Sources), seen: s.view.Stamps(s.Texture), original: s.original,
	}
	if request.FixSeams {
		if err := i.mend(ctx, job); err != nil {
			return nil, err
		}
	}
	for _, warning := range built.Warnings {
		note := Note{Text: warning.Text}
		if warning.Loss != 0 && !s.keeps(i.After) {
			limits, _ := s.limits() // prepare reports the error
			note.Fixes = fixesForLoss(warning.Loss, i.After.Desc, limits)
		}
		i.Notes = append(i.Notes, note)
	}
	return i, nil
}

// mend builds the import again where the seam check knows a cure. Only the encoded cube shows
// the seams that the user is told of, since it has the other faces and the final size.
func (i *Import) mend(ctx context.Context, job pixel.Job) error {
	seams, err := pixel.Seams(i.After)
	if seams == nil || seams.Cure == nil {
		return err
	}
	cube := i.Wanted
	if i.Verbatim {
		cube = i.After
	}
	if job.Source, err = pixel.Mend(ctx, cube, *seams.Cure); err != nil {
		return err
	}
	job.Part, job.Fit, job.KeepAlpha = pixel.Part{}, 0, false // the first build has seen to these
	built, err := pixel.Build(ctx, job)
	if err != nil {
		return err
	}
	i.Wanted, i.After, i.PSNR, i.Verbatim = built.Wanted, built.Surface, built.PSNR, i.Verbatim && built.Verbatim
	i.Mended = seams.Advice
	return nil
}
