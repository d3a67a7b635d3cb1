package importer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/dds"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/squeeze"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/catalog"
)

// Arrange turns and flips the request's sources, and assembles them for a texture described by like. how names the layout found.
func (r Request) Arrange(ctx context.Context, like surface.Desc) (arranged *surface.Surface, how string, err error) {
	sources := slices.Clone(r.Sources)
	for i := 0; i < len(sources) && r.Pose != 0 && sources[i].Surface != nil; i++ {
		if sources[i].Surface, err = pixel.Posed(ctx, sources[i].Surface, r.Pose); err != nil {
			return nil, "", err
		}
	}
	if r.Retouch.Over.On {
		return pixel.Arrange(ctx, sources, surface.FlatDesc(like.Format, like.Width, like.Height), pixel.Part{})
	}
	return pixel.Arrange(ctx, sources, like, r.Part)
}

func (s subject) encode(ctx context.Context, request Request) (*Import, error) {
	p, err := s.plan(ctx, request, false)
	if err != nil {
		return nil, err
	}
	built, err := pixel.Build(ctx, p.job)
	if err != nil {
		return nil, err
	}
	p.report(p.job, built)
	var mended []string
	if request.FixSeams {
		if mended, err = mend(ctx, p.job, built); err != nil {
			return nil, err
		}
	}
	altered := p.altered || slices.ContainsFunc(p.files, func(file pixel.Source) bool { return file.Rounded })
	i := &Import{
		Texture: s.Texture, Before: s.present, Wanted: built.Wanted, After: built.Surface, Image: p.job.Source.Desc,
		Resampled: built.Resampled, Verbatim: built.Verbatim && !altered, Usage: p.usage, PSNR: built.PSNR, LeftOut: p.leftOut, Mended: mended,
		request: request, job: p.job, altered: altered || built.Resampled, seen: s.view.Stamps(s.Texture), original: s.original,
	}
	if i.request.Retouch = p.Retouch; request.Sources != nil {
		i.Arranged = p.arranged
	}
	if p.job.Target.Array == 0 && p.Retouch.MatchTone {
		i.job.Match = new(built.Match) // a sketch has too little detail to measure contrast
	}
	i.final = p.fromColours || i.Mended != nil || i.Verbatim && !p.fromMaster && request.Part == pixel.Part{} && built.Surface.Format.Compressed()
	if s.present.Format.Float() && i.After.Format.Float() { // no choice for one import changes how the texture is shown
		i.Wanted, i.After = i.Wanted.Toned(s.present.Tone), i.After.Toned(s.present.Tone)
	}
	if err := s.markSRGB(i); err != nil {
		return nil, err
	}
	i.Notes = readingNotes(p.files)
	if !s.keeps(i.After) {
		i.Notes = append(i.Notes, p.notes...)
	}
	s.warnOfLosses(i, built.Warnings, p.getsHoles)
	return i, nil
}

// markSRGB gives the result the sRGB flag that the request wants, if the texture can have it.
func (s subject) markSRGB(i *Import) error {
	wanted := i.request.WantsSRGB(s.present, i.After.Format)
	if i.After = i.After.Tagged(s.present).WithSRGB(wanted); wanted == s.present.SRGB {
		return nil
	}
	switch limits, err := s.limits(); {
	case err != nil:
		return err
	case !limits.SRGBChoice:
		return errors.New("only a DDS with a DX10 header can say whether it is sRGB")
	case wanted && !dds.HoldsSRGB(i.After.Format):
		return fmt.Errorf("%s has no sRGB form", i.After.Format)
	}
	return nil
}

// warnOfLosses adds the build's warnings, each with the fixes that the texture's limits allow.
func (s subject) warnOfLosses(i *Import, warnings []pixel.Warning, getsHoles bool) {
	limits := func() game.Limits {
		limits, _ := s.limits() // prepare reports the error
		return limits
	}
	if getsHoles = getsHoles && !s.keeps(i.After); getsHoles {
		note := Warn("The picture is a cut-out, so the texture gets holes. In bc1 their edges are hard, and a game that expects none shows them black.")
		note.Fixes = append(firstAllowed([]surface.Format{surface.BC3}, i.After.Desc, limits()), Fix{Alpha: usage.Opaque})
		i.Notes = append(i.Notes, note)
	}
	for _, warning := range warnings {
		note := Note{Text: warning.Text, loss: warning.Loss}
		if i.altered = i.altered || warning.Loss != 0; warning.Loss != 0 && !s.keeps(i.After) {
			note.Fixes = fixesForLoss(warning.Loss, i.After.Desc, limits())
		}
		if !getsHoles || warning.Loss != pixel.LostAlpha {
			i.Notes = append(i.Notes, note)
		}
	}
}

// mend rebuilds a cube if the seam check knows how to fix its seams, and returns the advice that it has followed. The check
// runs on the encoded cube, as it does for the user's warning, because only that has all the faces at their final size.
func mend(ctx context.Context, job pixel.Job, built *pixel.Result) (advice []string, err error) {
	cube, encoded := built.Wanted, built.Surface
	if layer := job.Part.Layer; layer != nil {
		encoded = encoded.Layer(*layer)
	}
	if built.Verbatim {
		cube = encoded
	}
	mended, advice, err := pixel.Mend(ctx, cube, encoded)
	if advice == nil || err != nil {
		return nil, err
	}
	// The first build has applied these.
	job.Source, job.Part, job.Fit, job.Keep, job.Retouch = mended, pixel.Part{Layer: job.Part.Layer}, 0, 0, retouch.Settings{}
	again, err := pixel.Build(ctx, job)
	if err != nil {
		return nil, err
	}
	built.Wanted, built.Surface, built.PSNR, built.Verbatim = again.Wanted, again.Surface, again.PSNR, built.Verbatim && again.Verbatim
	return advice, nil
}

// fit brings the import under the game's cap on compressed size, losing as little detail as possible.
func (i *Import) fit(ctx context.Context, budget *game.Budget) error {
	if budget == nil {
		return nil
	}
	wanted, err := pixel.Decode(i.Wanted, surface.Plane{}, pixel.Look{})
	if err != nil {
		return err
	}
	fitted, err := squeeze.Fit(ctx, i.After, wanted, *budget)
	if err != nil {
		return err
	}
	i.Budget = &BudgetUse{Cap: budget.Bytes, Squeezed: !fitted.Equal(i.After), PlainPSNR: i.PSNR}
	if i.Budget.Bytes, err = budget.Measure(fitted); err != nil || !i.Budget.Squeezed {
		return err
	}
	got, err := pixel.Decode(fitted, surface.Plane{}, pixel.Look{})
	if err == nil {
		i.After, i.PSNR, i.Verbatim = fitted, pixel.PSNR(wanted, got), false
	}
	return err
}

// round replaces After with what the file will really hold. known are earlier versions of the texture:
// if the pixels equal a JPEG among them, its bytes are reused, which avoids another lossy encoding.
func (s subject) round(ctx context.Context, i *Import, known []*surface.Surface) error {
	encoded := i.After
	if at := slices.IndexFunc(known, func(s *surface.Surface) bool { return s.JPEG != nil && s.Equal(encoded) }); at >= 0 {
		encoded = known[at]
	}
	held, warnings, err := s.view.Round(ctx, i.Texture, encoded)
	if err != nil {
		return err
	}
	i.After = held.Toned(encoded.Tone)
	i.warn(warnings...)
	if held.Equal(encoded) {
		return nil
	}
	i.Verbatim = false
	i.PSNR, err = pixel.Fidelity(ctx, i.Wanted, held)
	return err
}

// follow computes new pixels for the imported texture's followers.
func (s subject) follow(ctx context.Context, i *Import) error {
	i.followers = map[*catalog.Texture]*surface.Surface{}
	for _, follower := range s.view.Followers(i.Texture) {
		present, err := s.view.Load(ctx, follower)
		if err != nil {
			return err
		}
		renewed, err := i.Texture.Game.Follow(ctx, i.Before, i.After, present)
		if err != nil {
			return fmt.Errorf("renewing %s: %w", follower.ID, err)
		}
		if renewed == nil || renewed.Equal(present) {
			continue
		}
		i.followers[follower] = renewed
		i.Followers = append(i.Followers, follower.ID)
		var others []string
		for _, leader := range s.view.Leaders(follower) {
			if leader.ID != i.Texture.ID {
				others = append(others, leader.ID)
			}
		}
		if len(others) > 0 {
			i.Notes = append(i.Notes, Warn("The game also clips %s to %s, which changes. Give them the same outline.",
				strings.Join(others, ", "), follower.ID))
		}
	}
	return nil
}
