package pixel

import (
	"context"
	"fmt"
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/surface"
)

// Seams checks how the faces of a cube meet at its largest level. It returns nil for other kinds.
// Of an array it reports the first layer that has a seam, or else the last.
func Seams(s *surface.Surface) (report *cubemap.Report, err error) {
	for number := 0; s.Kind == surface.Cube && number < s.Layers(); number++ {
		layer := s.Layer(number)
		look := EvenLook(layer, 0)
		var faces [6]*image.NRGBA
		for i := range faces {
			if faces[i], err = Decode(layer, surface.Plane{Face: surface.Face(i)}, look); err != nil {
				return nil, err
			}
		}
		if report = new(cubemap.CheckSeams(faces)); report.BadEdges() > 0 {
			if s.Array > 0 {
				report.Layer = &number
			}
			break
		}
	}
	return report, nil
}

// Mend applies the seam check's cure to each layer of a cube that has one, and returns the advice that it has followed.
// The check runs on encoded, which has the same layers. Moving faces loses no more than Posed does.
// Drawing over a line leaves decoded pixels without mips, for Build to make them again.
func Mend(ctx context.Context, cube, encoded *surface.Surface) (_ *surface.Surface, advice []string, err error) {
	layers := make([]*surface.Surface, cube.Layers())
	for number := range layers {
		layers[number] = cube.Layer(number)
		seams, err := Seams(encoded.Layer(number))
		if seams != nil && seams.Cure != nil {
			layers[number], err = mendCube(ctx, layers[number], *seams.Cure)
			if cube.Array > 0 {
				seams.Advice[0] = fmt.Sprintf("Layer %d: %s", number, seams.Advice[0])
			}
			advice = append(advice, seams.Advice...)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	if advice == nil {
		return cube, nil, nil
	}
	cube, err = stackLayers(ctx, layers)
	return cube, advice, err
}

func mendCube(ctx context.Context, cube *surface.Surface, cure cubemap.Cure) (*surface.Surface, error) {
	lined := cure.Lines != [6][4]int{}
	faces := make([]*surface.Surface, 6)
	for i := range faces {
		face := cube.Chain(cure.From[i], 0)
		var err error
		if lined {
			face, err = toPlain(ctx, levelOf(face, 0))
		}
		if err != nil {
			return nil, err
		}
		if faces[i], err = Posed(ctx, face, cure.Poses[i]); err != nil {
			return nil, err
		}
	}
	mended, err := stack(ctx, faces, surface.Cube)
	for face := surface.PosX; err == nil && lined && face <= surface.NegZ; face++ {
		drawOverLines(mended.Chain(face, 0), cure.Lines[face])
	}
	return mended, err
}

func drawOverLines(face *surface.Surface, rows [4]int) {
	clean, size := boundsOf(face.Desc), face.Format.BlockBytes()
	clean.Min = clean.Min.Add(image.Pt(rows[cubemap.Left], rows[cubemap.Top]))
	clean.Max = clean.Max.Sub(image.Pt(rows[cubemap.Right], rows[cubemap.Bottom]))
	at := func(x, y int) []byte { return face.Data[(y*face.Width+x)*size:][:size] }
	for y := range face.Height {
		for x := range face.Width {
			if !image.Pt(x, y).In(clean) {
				copy(at(x, y), at(min(max(x, clean.Min.X), clean.Max.X-1), min(max(y, clean.Min.Y), clean.Max.Y-1)))
			}
		}
	}
}
