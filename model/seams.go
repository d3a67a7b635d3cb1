package model

import (
	"image"

	"texsmith/codec/cubemap"
	"texsmith/codec/pixel"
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
		if faces[i], err = pixel.Decode(s, surface.Plane{Face: surface.Face(i)}, pixel.Look{}); err != nil {
			return nil, err
		}
	}
	report := cubemap.CheckSeams(faces)
	return &report, nil
}
