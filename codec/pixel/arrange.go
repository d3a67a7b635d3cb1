package pixel

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/turn"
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
		arranged, err = stackFiles(ctx, sources, surface.Cube, layout.FaceOrder)
		return arranged, "six faces, by their names", err
	case len(sources) > 1 && whole && like.Kind == surface.Volume:
		arranged, err = stackFiles(ctx, sources, surface.Volume, layout.SliceOrder)
		return arranged, fmt.Sprintf("%d numbered slices", len(sources)), err
	case len(sources) > 1:
		return nil, "", fmt.Errorf("%d files cannot replace one picture: choose one", len(sources))
	case first.Kind == surface.Flat && whole && like.Kind != surface.Flat:
		return unfold(ctx, first.Surface, like)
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

// unfold reads a whole cube or volume out of one flat picture.
func unfold(ctx context.Context, flat *surface.Surface, like surface.Desc) (*surface.Surface, string, error) {
	top, err := toRGBA(ctx, levelOf(flat, 0), Look{})
	switch {
	case err != nil:
		return nil, "", err
	case like.Kind == surface.Cube:
		return layout.Cube(ctx, top)
	case IsLookupTable(like):
		return layout.Table(top, like)
	}
	return layout.Volume(top, like)
}

// stackFiles joins flat files of one size as faces or slices. order refuses a name that is repeated.
func stackFiles(ctx context.Context, files []Source, kind surface.Kind, order func([]string) ([]string, error)) (*surface.Surface, error) {
	names, byName := make([]string, len(files)), map[string]Source{}
	for i, file := range files {
		names[i], byName[file.Name] = file.Name, file
	}
	names, err := order(names)
	if err != nil {
		return nil, err
	}
	var layers []*surface.Surface
	for _, name := range names {
		file := byName[name]
		if file.Kind != surface.Flat {
			return nil, fmt.Errorf("%q is a whole %s: import it by itself", file.Name, file.Kind)
		}
		if !file.SameSize(files[0].Desc) {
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

// Posed turns and flips a picture, or each face or slice of a texture. BC1 to BC5 keep their
// blocks, and so lose nothing; a format whose blocks cannot be turned comes back as RGBA.
func Posed(ctx context.Context, s *surface.Surface, pose surface.Pose) (*surface.Surface, error) {
	if turned := turn.Surface(s, pose); turned != nil {
		return turned, nil
	}
	rgba, err := toRGBA(ctx, s, Look{})
	if err != nil {
		return nil, err
	}
	return turn.Surface(rgba, pose), nil
}

// IsLookupTable reports whether a texture has the shape of a colour lookup table:
// an uncompressed colour volume with equal sides.
func IsLookupTable(d surface.Desc) bool {
	return d.Kind == surface.Volume && d.Width > 1 && d.Width == d.Height && d.Width == d.Depth &&
		d.Format.HasColor() && !d.Format.Compressed() && !d.Format.Indexed()
}
