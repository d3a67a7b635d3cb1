package pixel

import (
	"context"
	"fmt"
	"math"
	"slices"

	"texsmith/codec/internal/layout"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
)

// An array is its layers, and each is arranged and built as a texture of its own.

// arrangeArray is Arrange for a texture that is an array.
func arrangeArray(ctx context.Context, sources []Source, like surface.Desc, part Part) (_ *surface.Surface, how string, err error) {
	first, count := sources[0], like.Array
	switch {
	case part.Layer != nil:
		number := *part.Layer
		if part.Layer = nil; len(sources) > 1 || first.Array == 0 {
			return Arrange(ctx, sources, like.Single(), part)
		}
		if err := first.Check(surface.Plane{Layer: number}); err != nil {
			return nil, "", fmt.Errorf("%q: %w", first.Name, err)
		}
		first.Surface = first.Layer(number)
		arranged, _, err := Arrange(ctx, []Source{first}, like.Single(), part)
		return arranged, fmt.Sprintf("layer %d of an array", number), err
	case len(sources) == count:
		sources, err = inOrder(sources, func(names []string) ([]string, error) { return layout.NumberOrder(names, "layer") })
		how = fmt.Sprintf("%d numbered layers", count)
	case len(sources) > 1:
		err = fmt.Errorf("an array of %d layers takes one file or %d, not %d", count, count, len(sources))
	case first.Array == count && first.Kind == like.Kind:
		return first.Surface, "", nil
	case first.Array > 0:
		err = fmt.Errorf("%q is %s, and the texture is %s: a game relies on its layers, so choose one", first.Name, phrase(first.Desc), phrase(like))
	default:
		sources, err = cutLayers(ctx, first, like)
		how = fmt.Sprintf("%d layers, top to bottom", count)
	}
	if err != nil {
		return nil, "", err
	}
	layers := make([]*surface.Surface, count)
	for i, file := range sources {
		if layers[i], _, err = Arrange(ctx, sources[i:i+1], like.Single(), part); err != nil {
			return nil, "", err
		}
		if !layers[i].SameSize(layers[0].Desc) {
			return nil, "", differInSize(sources[0], file)
		}
	}
	arranged, err := stackLayers(ctx, layers)
	return arranged, how, err
}

// cutLayers takes a picture apart that has the proportions of LayFlat's.
func cutLayers(ctx context.Context, file Source, like surface.Desc) (layers []Source, err error) {
	width, height := FlatSize(like)
	if file.Kind != surface.Flat || file.Height%like.Array != 0 || stretched(file.Desc, surface.FlatDesc(0, width, height)) {
		return nil, fmt.Errorf("a %s picture is not the whole of %s: use %d×%d with the layers from top to bottom, "+
			"numbered files or an array DDS, or choose one layer", file.Dimensions(), phrase(like), width, height)
	}
	tall, err := toPlain(ctx, levelOf(file.Surface, 0))
	if err != nil {
		return nil, err
	}
	array := *tall
	array.Height, array.Array = tall.Height/like.Array, like.Array
	for i := range like.Array {
		layers = append(layers, Source{Name: file.Name, Surface: array.Layer(i)})
	}
	return layers, nil
}

// stackLayers is stack for the layers of an array. One layer stays as it is.
func stackLayers(ctx context.Context, layers []*surface.Surface) (*surface.Surface, error) {
	if len(layers) == 1 {
		return layers[0], nil
	}
	desc := layers[0].Desc
	desc.Array = len(layers)
	return join(ctx, layers, desc)
}

// buildArray is Build for a target that is an array.
func buildArray(ctx context.Context, job Job) (*Result, error) {
	array, err := surface.New(job.stored())
	if err != nil {
		return nil, err
	}
	total := &Result{Verbatim: true}
	var wanted []*surface.Surface
	var meanSquares float64
	for number := range job.Target.Array {
		replaced := job.Part.Layer == nil || *job.Part.Layer == number
		if !replaced && job.Previous.Desc == job.stored() {
			copy(array.Layer(number).Data, job.Previous.Layer(number).Data)
			continue
		}
		built, err := Build(ctx, job.ofLayer(number, replaced))
		if err != nil {
			return nil, err
		}
		copy(array.Layer(number).Data, built.Surface.Data)
		if total.add(built, replaced); replaced {
			total.Surface = array.Tagged(built.Surface).Toned(built.Surface.Tone)
			wanted, meanSquares = append(wanted, built.Wanted), meanSquares+math.Pow(10, -built.PSNR/10)
		}
	}
	if job.unencoded {
		return total, nil
	}
	total.PSNR = -10 * math.Log10(meanSquares/float64(len(wanted)))
	total.Wanted, err = stackLayers(ctx, wanted)
	return total, err
}

// ofLayer returns the job for one layer. One that is not replaced only takes the target's format, size and mips.
func (j Job) ofLayer(number int, replaced bool) Job {
	j.Target, j.Part.Layer, j.Source = j.Target.Single(), nil, j.Source.Layer(number)
	layer := func(s *surface.Surface) *surface.Surface {
		if s == nil {
			return nil
		}
		return s.Layer(min(number, s.Layers()-1))
	}
	j.Earlier, j.Previous, j.Master, j.Original = collect.Map(j.Earlier, layer), layer(j.Previous), layer(j.Master), layer(j.Original)
	if !replaced {
		return Job{
			Source: j.meant(), Previous: j.Previous, Master: j.Master, Target: j.Target,
			Usage: j.Usage, Tone: j.Tone, Quality: j.Quality, unencoded: j.unencoded,
		}
	}
	return j
}

// add takes in what was done to a layer.
func (r *Result) add(layer *Result, replaced bool) {
	for _, warning := range layer.Warnings {
		if !slices.ContainsFunc(r.Warnings, func(w Warning) bool { return w == warning || w.Loss != 0 && w.Loss == warning.Loss }) {
			r.Warnings = append(r.Warnings, warning)
		}
	}
	if replaced {
		r.Resampled, r.Verbatim, r.Rounded = r.Resampled || layer.Resampled, r.Verbatim && layer.Verbatim, r.Rounded || layer.Rounded
		r.MadeMips, r.Spread, r.KeptMips = r.MadeMips || layer.MadeMips, r.Spread || layer.Spread, r.KeptMips|layer.KeptMips
	}
}
