package pixel

import (
	"context"
	"errors"
	"slices"
	"strings"

	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/layout"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
)

// InFaceOrder sorts six files by the faces that their names stand for.
func InFaceOrder(files []Source) ([]Source, error) { return inOrder(files, layout.FaceOrder) }

// CubeDesc describes what CubeOf makes of six flat pictures.
func CubeDesc(faces []surface.Desc) surface.Desc {
	side := 0
	for _, face := range faces {
		side = max(side, face.Width, face.Height)
	}
	cube := asFace(faces[0], side)
	for _, face := range faces {
		cube = joinedWith(cube, asFace(face, side))
	}
	cube.Kind = surface.Cube
	return cube
}

// asFace describes a picture once it is a square with that side.
func asFace(d surface.Desc, side int) surface.Desc {
	switch {
	case d.Width == side && d.Height == side:
		return d
	case d.Format.Plain():
		return surface.FlatDesc(d.Format, side, side)
	}
	return surface.FlatDesc(deep.Working(d.Format), side, side)
}

// CubeOf joins six flat pictures, and stretches any that is smaller than the others, as a game does.
func CubeOf(ctx context.Context, faces []*surface.Surface) (*surface.Surface, error) {
	desc := CubeDesc(collect.Map(faces, func(face *surface.Surface) surface.Desc { return face.Desc }))
	if err := desc.Validate(); err != nil {
		return nil, err
	}
	faces = slices.Clone(faces)
	for i, face := range faces {
		if target := asFace(face.Desc, desc.Width); target != face.Desc {
			built, err := Build(ctx, Job{Source: face, Target: target, Tone: face.Tone})
			if err != nil {
				return nil, err
			}
			faces[i] = built.Surface.Toned(face.Tone)
		}
	}
	return join(ctx, faces, desc)
}

// CubeLayout is how a cube lies in one picture. The zero value is not chosen, and gives a cross except in a DDS.
type CubeLayout uint8

// The layouts, each of which Arrange reads.
const (
	Cross    CubeLayout = iota + 1
	Strip               // the faces from left to right, in their stored order
	Panorama            // equirectangular, four faces wide and two high, with +Z in its middle
)

var cubeLayouts = []string{"", "cross", "strip", "panorama"}

func (l CubeLayout) String() string { return cubeLayouts[l] }

// UnmarshalText takes a layout's name, in any letter case.
func (l *CubeLayout) UnmarshalText(text []byte) error {
	if *l = CubeLayout(max(slices.Index(cubeLayouts, strings.ToLower(string(text))), 0)); *l == 0 {
		return errors.New("a layout is cross, strip or panorama")
	}
	return nil
}

// IsCubeLayout reports whether a picture has the proportions of a whole cube in one of the ways that Arrange reads.
func IsCubeLayout(d surface.Desc) bool {
	_, side := layout.CubeCells(d)
	return d.Kind == surface.Cube || side > 0
}

// LayOut returns the largest mip of a cube as a strip or a panorama, and that of an array of cubes as an array of those.
func LayOut(ctx context.Context, cubes *surface.Surface, as CubeLayout) (*surface.Surface, error) {
	desc := surface.FlatDesc(deep.Working(cubes.Format), 6*cubes.Width, cubes.Width)
	if desc.Array = cubes.Array; as == Panorama {
		desc.Width, desc.Height = 4*cubes.Width, 2*cubes.Width
	}
	if err := desc.Validate(); err != nil {
		return nil, err
	}
	flat, err := surface.New(desc)
	if err != nil {
		return nil, err
	}
	flat.Tone = cubes.Tone
	for layer := range cubes.Layers() {
		cube, err := stack(ctx, slices.Collect(tops(cubes.Layer(layer))), surface.Cube)
		if err == nil {
			cube, err = convert(ctx, cube, desc.Format, Look{})
		}
		if err != nil {
			return nil, err
		}
		if as == Strip {
			layout.ToStrip(flat.Layer(layer), cube)
		} else if err := layout.ToPanorama(ctx, flat.Layer(layer), cube); err != nil {
			return nil, err
		}
	}
	return flat, nil
}
