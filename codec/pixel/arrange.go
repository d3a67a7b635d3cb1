package pixel

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"texsmith/codec/surface"
)

// Arrange reads one or several files as that part of a texture shaped like `like`, at the
// files' own size. The result is flat for one face or slice, and otherwise of like's kind.
// Blocks and mips that came in a DDS are kept. how is a phrase for the user, such as
// "a 4 × 3 cross", or "" where there is nothing to say.
func Arrange(ctx context.Context, sources []Source, like surface.Desc, part Part) (arranged *surface.Surface, how string, err error) {
	if len(sources) == 0 || slices.ContainsFunc(sources, func(s Source) bool { return s.Surface == nil }) {
		return nil, "", errors.New("there is no picture to import")
	}
	if err := part.check(like); err != nil {
		return nil, "", err
	}
	first := sources[0]
	switch whole := !part.onePlane(); {
	case len(sources) > 1 && whole && like.Kind == surface.Cube:
		return cubeFromFiles(ctx, sources)
	case len(sources) > 1 && whole && like.Kind == surface.Volume:
		return volumeFromFiles(ctx, sources)
	case len(sources) > 1:
		return nil, "", fmt.Errorf("%d files cannot replace one picture: choose one", len(sources))
	case first.Kind == surface.Flat && whole && like.Kind == surface.Cube:
		return cubeFromPicture(ctx, first.Surface)
	case first.Kind == surface.Flat && whole && like.Kind == surface.Volume:
		return volumeFromStrip(ctx, first.Surface, like)
	case first.Kind == surface.Flat || first.Kind == like.Kind && whole:
		return first.Surface, "", nil
	case first.Kind != like.Kind:
		return nil, "", fmt.Errorf("%q is a %s, and the texture is %s", first.Name, first.Kind, kindPhrases[like.Kind])
	case first.Kind == surface.Cube:
		return first.Chain(*part.Face, 0), fmt.Sprintf("face %s of a cube", *part.Face), nil
	}
	if err := first.Check(part.plane()); err != nil {
		return nil, "", fmt.Errorf("%q: %w", first.Name, err)
	}
	return first.Picture(part.plane()), fmt.Sprintf("slice %d of a volume", *part.Slice), nil
}

var kindPhrases = [...]string{surface.Flat: "a flat picture", surface.Cube: "a cube", surface.Volume: "a volume"}

// stackFiles joins flat files of one size as faces or slices.
func stackFiles(ctx context.Context, files []Source, kind surface.Kind) (*surface.Surface, error) {
	var layers []*surface.Surface
	for _, file := range files {
		if file.Kind != surface.Flat {
			return nil, fmt.Errorf("%q is a whole %s: import it by itself", file.Name, file.Kind)
		}
		if !sameSize(file.Desc, files[0].Desc) {
			return nil, fmt.Errorf("%q is %s and %q is %s: all must have one size",
				files[0].Name, files[0].Dimensions(), file.Name, file.Dimensions())
		}
		layers = append(layers, file.Surface)
	}
	return stack(ctx, layers, kind)
}

// stack joins layers of one size. It keeps their format where they share one, and for a
// cube the mips that all have. A single layer is shared, not copied.
func stack(ctx context.Context, layers []*surface.Surface, kind surface.Kind) (*surface.Surface, error) {
	desc := layers[0].Desc
	desc.Kind = kind
	for _, layer := range layers {
		desc.Mips = min(desc.Mips, layer.Mips)
		if layer.Format != desc.Format || layer.Format.Indexed() {
			desc.Format = surface.RGBA
		}
	}
	if kind == surface.Volume {
		desc.Depth, desc.Mips = desc.Depth*len(layers), 1
	}
	if err := desc.Validate(); err != nil {
		return nil, err
	}
	parts := make([][]byte, len(layers))
	for i, layer := range layers {
		if layer.Format != desc.Format {
			var err error
			if layer, err = toRGBA(ctx, layer, Look{}); err != nil {
				return nil, err
			}
		}
		parts[i] = layer.Data[:desc.Bytes()/len(layers)]
	}
	if len(parts) == 1 {
		return surface.Wrap(desc, parts[0])
	}
	return surface.Wrap(desc, slices.Concat(parts...))
}

// cutCells copies cells of a grid, in the order given, into the faces or slices of a new RGBA surface.
func cutCells(img *image.NRGBA, desc surface.Desc, cells []image.Point) (*surface.Surface, error) {
	desc.Format, desc.Mips = surface.RGBA, 1
	s, err := surface.New(desc)
	if err != nil {
		return nil, err
	}
	rest := s.Data
	for _, cell := range cells {
		from := cellOf(img, cell, desc.Width, desc.Height)
		for y := range desc.Height {
			rest = rest[copy(rest, from.Pix[y*from.Stride:][:4*desc.Width]):]
		}
	}
	return s, nil
}

// strip returns count cells in a line, each a step from the last.
func strip(count int, step image.Point) []image.Point {
	cells := make([]image.Point, count)
	for i := range cells {
		cells[i] = step.Mul(i)
	}
	return cells
}

// topImage returns mip 0 of a flat surface, for reading only.
func topImage(ctx context.Context, s *surface.Surface) (*image.NRGBA, error) {
	top, err := toRGBA(ctx, levelOf(s, 0), Look{})
	if err != nil {
		return nil, err
	}
	return imageOf(top, surface.Plane{}), nil
}
