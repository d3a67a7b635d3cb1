package pixel

import (
	"context"
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/internal/layout"
	"texsmith/codec/surface"
)

// Seams checks how the faces of a cube meet at its largest level. It returns nil for other kinds.
func Seams(s *surface.Surface) (*cubemap.Report, error) {
	if s.Kind != surface.Cube {
		return nil, nil
	}
	var faces [6]*image.NRGBA
	for i := range faces {
		var err error
		if faces[i], err = Decode(s, surface.Plane{Face: surface.Face(i)}, Look{}); err != nil {
			return nil, err
		}
	}
	report := cubemap.CheckSeams(faces)
	return &report, nil
}

// Mend applies a seam check's cure to a cube. Moving faces loses no more than Posed does.
// Drawing over a line leaves RGBA without mips, for Build to make them again.
func Mend(ctx context.Context, cube *surface.Surface, cure cubemap.Cure) (*surface.Surface, error) {
	lined := cure.Lines != [6][4]int{}
	faces := make([]*surface.Surface, 6)
	for i := range faces {
		face := cube.Chain(cure.From[i], 0)
		var err error
		if lined {
			face, err = toRGBA(ctx, levelOf(face, 0), Look{})
		}
		if err != nil {
			return nil, err
		}
		if faces[i], err = Posed(ctx, face, cure.Poses[i]); err != nil {
			return nil, err
		}
	}
	mended, err := stack(ctx, faces, surface.Cube)
	if err == nil && lined {
		for i, face := range layout.Faces(mended) {
			drawOverLines(face, cure.Lines[i])
		}
	}
	return mended, err
}

func drawOverLines(face *image.NRGBA, rows [4]int) {
	clean := face.Rect
	clean.Min = clean.Min.Add(image.Pt(rows[cubemap.Left], rows[cubemap.Top]))
	clean.Max = clean.Max.Sub(image.Pt(rows[cubemap.Right], rows[cubemap.Bottom]))
	for y := range face.Rect.Dy() {
		for x := range face.Rect.Dx() {
			if !image.Pt(x, y).In(clean) {
				face.SetNRGBA(x, y, face.NRGBAAt(min(max(x, clean.Min.X), clean.Max.X-1), min(max(y, clean.Min.Y), clean.Max.Y-1)))
			}
		}
	}
}
