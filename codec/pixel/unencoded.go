package pixel

import (
	"context"
	"math"

	"texsmith/codec/retouch"
	"texsmith/codec/surface"
)

// Unencoded returns all that Build would encode. In place of a compressed format, it has the working format.
func Unencoded(ctx context.Context, job Job) (_ *surface.Surface, err error) {
	job.unencoded, job.Previous, job.Master, job.Earlier = true, job.meant(), nil, nil
	if job.Previous != nil && job.Target.Format.Compressed() {
		if job.Previous, err = convert(ctx, job.Previous, job.stored().Format, Look{}); err != nil {
			return nil, err
		}
	}
	built, err := Build(ctx, job)
	if err != nil {
		return nil, err
	}
	return built.Surface, nil
}

// stored describes the surface that a job makes.
func (j Job) stored() surface.Desc {
	if j.unencoded && j.Target.Format.Compressed() {
		return j.Target.As(j.workingFormat())
	}
	return j.Target
}

// Sketch shows what a job would give with other retouching, quickly enough to follow a slider: small, unencoded and without mips.
type Sketch struct {
	job  Job
	full surface.Desc
}

// NewSketch scales a job's pictures down to at most that many pixels.
func NewSketch(ctx context.Context, job Job, pixels int) (_ *Sketch, err error) {
	reduced := func(d surface.Desc) surface.Desc {
		for d.Mips = 1; d.Pixels() > pixels && max(d.Width, d.Height) > 1 && !IsLookupTable(d) && !d.Format.Indexed(); {
			d.Width, d.Height = (d.Width+1)/2, (d.Height+1)/2
		}
		return d
	}
	sketch := &Sketch{job, job.Target}
	small := &sketch.job
	small.Target, small.Master, small.Fit, small.Spread = reduced(job.Target), nil, 0, false
	frame := Job{Source: job.Source, Usage: job.Usage, Tone: job.Tone, Fit: job.Fit, Crop: job.Crop}
	if frame.Target = job.Part.Shape(small.Target); job.Retouch.Over.On {
		frame.Target, frame.Usage.Alpha, frame.Usage.Tiles = reduced(job.Source.Desc), 0, 0
	}
	frame.Target.Format = job.workingFormat()
	if small.Source, err = Unencoded(ctx, frame); err != nil {
		return nil, err
	}
	if job.Previous != nil && !job.Target.Format.Indexed() {
		small.Previous, err = Unencoded(ctx, Job{Source: job.meant(), Target: small.Target, Usage: job.Usage, Tone: job.Tone})
	}
	return sketch, err
}

// Draw returns the texture with some settings, whose Placement has its Size.
func (s *Sketch) Draw(ctx context.Context, settings retouch.Settings) (*surface.Surface, error) {
	job := s.job
	job.Retouch = settings.Scaled(s.full, job.Target)
	job.Retouch.Relief *= math.Sqrt(float64(job.Target.Width) / float64(s.full.Width)) // the slopes stay those of the full size
	return Unencoded(ctx, job)
}

// BeforeLevels returns the picture as the levels get it.
func (s *Sketch) BeforeLevels(ctx context.Context) (*surface.Surface, error) {
	job := s.job
	return Unencoded(ctx, Job{
		Source: job.Source, Target: job.Source.Desc, Original: job.Original, Match: job.Match, Tone: job.Tone, Usage: job.Usage,
		Retouch: retouch.Settings{Colours: retouch.Colours{MatchTone: job.Retouch.MatchTone}},
	})
}
