package importer

import (
	"context"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
)

// sketchPixels is about what a pane of a dialog shows.
const sketchPixels = 1100 * 1100

// Sketch shows what an import would give with other retouching. See pixel.Sketch.
type Sketch struct {
	// parts has one, or one for each texture of a sky. A nil one is not retouched, and stays as in others.
	parts  []*pixel.Sketch
	others []*surface.Surface
}

// Sketch gets ready to draw sketches of an import.
func (i *Import) Sketch(ctx context.Context) (*Sketch, error) {
	imports := i.faces
	if imports == nil {
		imports = []*Import{i}
	}
	sketch := &Sketch{make([]*pixel.Sketch, len(imports)), make([]*surface.Surface, len(imports))}
	for n, one := range imports {
		pixels := sketchPixels / len(imports)
		if one.job.Retouch.Seamless || one.job.Target.Format.Float() { // these take several times as long
			pixels /= 3
		}
		part, err := pixel.NewSketch(ctx, one.job, pixels)
		if face := i.request.Part.Face; err == nil && i.faces != nil && face != nil && int(*face) != n {
			sketch.others[n], err = part.Draw(ctx, retouch.Settings{})
		} else {
			sketch.parts[n] = part
		}
		if err != nil {
			return nil, err
		}
	}
	return sketch, nil
}

// Draw returns the whole texture with some settings. They must suit it, and a Placement must have its Size.
func (s *Sketch) Draw(ctx context.Context, settings retouch.Settings) (_ *surface.Surface, err error) {
	drawn := make([]*surface.Surface, len(s.parts))
	for n, part := range s.parts {
		if drawn[n] = s.others[n]; part != nil {
			if drawn[n], err = part.Draw(ctx, settings); err != nil {
				return nil, err
			}
		}
	}
	if len(drawn) == 1 {
		return drawn[0], nil
	}
	return pixel.CubeOf(ctx, drawn)
}

// BeforeLevels returns the pictures as the levels get them.
func (s *Sketch) BeforeLevels(ctx context.Context) (pictures []*surface.Surface, _ error) {
	for _, part := range s.parts {
		if part != nil {
			picture, err := part.BeforeLevels(ctx)
			if err != nil {
				return nil, err
			}
			pictures = append(pictures, picture)
		}
	}
	return pictures, nil
}
