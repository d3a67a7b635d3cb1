package pixel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"texsmith/codec/internal/deep"
	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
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
	case like.Array > 0:
		return arrangeArray(ctx, sources, like, part)
	case first.Array > 0:
		return nil, "", fmt.Errorf("%q is %s, and the texture is %s: save one layer by itself", first.Name, phrase(first.Desc), phrase(like))
	case len(sources) > 1 && whole && like.Kind == surface.Cube:
		arranged, err = stackFiles(ctx, sources, surface.Cube, layout.FaceOrder)
		return arranged, "six faces, by their names", err
	case len(sources) > 1 && whole && like.Kind == surface.Volume:
		arranged, err = stackFiles(ctx, sources, surface.Volume, func(names []string) ([]string, error) { return layout.NumberOrder(names, "slice") })
		return arranged, fmt.Sprintf("%d numbered slices", len(sources)), err
	case len(sources) > 1:
		return nil, "", fmt.Errorf("%d files cannot replace one picture: choose one", len(sources))
	case first.Kind == surface.Flat && whole && like.Kind != surface.Flat:
		return unfold(ctx, first.Surface, like)
	case first.Kind == surface.Flat || first.Kind == like.Kind && whole:
		return first.Surface, "", nil
	case first.Kind != like.Kind:
		return nil, "", fmt.Errorf("%q is a %s, and the texture is %s", first.Name, first.Kind, phrase(like))
	case first.Kind == surface.Cube:
		return first.Chain(*part.Face, 0), fmt.Sprintf("face %s of a cube", *part.Face), nil
	}
	if err := first.Check(part.Plane()); err != nil {
		return nil, "", fmt.Errorf("%q: %w", first.Name, err)
	}
	return first.Picture(part.Plane()), fmt.Sprintf("slice %d of a volume", *part.Slice), nil
}

// phrase returns, for example, "a cube" or "an array of 3 pictures".
func phrase(d surface.Desc) string {
	if d.Array > 0 {
		return fmt.Sprintf("an array of %d %s", d.Array, [...]string{surface.Flat: "pictures", surface.Cube: "cubes"}[d.Kind])
	}
	return [...]string{surface.Flat: "a flat picture", surface.Cube: "a cube", surface.Volume: "a volume"}[d.Kind]
}

// unfold reads a whole cube or volume out of one flat picture.
func unfold(ctx context.Context, flat *surface.Surface, like surface.Desc) (*surface.Surface, string, error) {
	top, err := toPlain(ctx, levelOf(flat, 0))
	if err != nil {
		return nil, "", err
	}
	picture := layout.Picture{Surface: top, Shown: sync.OnceValue(func() *surface.Surface {
		shown, _ := Convert(top, surface.RGBA, EvenLook(top, 0)) // both formats are plain, and RGBA is no larger
		return shown
	})}
	switch {
	case like.Kind == surface.Cube:
		return layout.Cube(ctx, picture)
	case IsLookupTable(like):
		return layout.Table(picture, like)
	}
	return layout.Volume(top, like)
}

// inOrder sorts files by their names. order refuses a name that is repeated.
func inOrder(files []Source, order func([]string) ([]string, error)) ([]Source, error) {
	names, byName := make([]string, len(files)), map[string]Source{}
	for i, file := range files {
		names[i], byName[file.Name] = file.Name, file
	}
	names, err := order(names)
	return collect.Map(names, func(name string) Source { return byName[name] }), err
}

func differInSize(a, b Source) error {
	return fmt.Errorf("%q is %s and %q is %s: all must have one size", a.Name, a.Dimensions(), b.Name, b.Dimensions())
}

// stackFiles joins flat files of one size as faces or slices.
func stackFiles(ctx context.Context, files []Source, kind surface.Kind, order func([]string) ([]string, error)) (*surface.Surface, error) {
	ordered, err := inOrder(files, order)
	if err != nil {
		return nil, err
	}
	var parts []*surface.Surface
	for _, file := range ordered {
		if file.Kind != surface.Flat || file.Array > 0 {
			return nil, fmt.Errorf("%q is %s: import it by itself", file.Name, phrase(file.Desc))
		}
		if !file.SameSize(files[0].Desc) {
			return nil, differInSize(files[0], file)
		}
		parts = append(parts, file.Surface)
	}
	return stack(ctx, parts, kind)
}

// stack joins the faces of a cube, or the slices of a volume.
func stack(ctx context.Context, parts []*surface.Surface, kind surface.Kind) (*surface.Surface, error) {
	desc := parts[0].Desc
	if desc.Kind = kind; kind == surface.Volume {
		desc.Depth, desc.Mips = desc.Depth*len(parts), 1
	}
	return join(ctx, parts, desc)
}

// join makes one texture of parts that have one size. It keeps their format where they share one, and the mips that all have.
// A single part is shared, not copied.
func join(ctx context.Context, parts []*surface.Surface, desc surface.Desc) (*surface.Surface, error) {
	tone := parts[0].Tone
	for _, part := range parts {
		if desc = joinedWith(desc, part.Desc); part.Format.Float() {
			tone = part.Tone
		}
	}
	if len(parts) == 1 && desc.Format == parts[0].Format {
		return &surface.Surface{Desc: desc, Data: parts[0].Data[:desc.Bytes()], Tone: tone}, nil
	}
	joined, err := surface.New(desc)
	if err != nil {
		return nil, err
	}
	joined.Tone = tone
	rest := joined.Data
	for _, part := range parts {
		if part, err = convert(ctx, part.Toned(tone), desc.Format, Look{}); err != nil {
			return nil, err
		}
		for face := range surface.Face(part.Faces()) {
			rest = rest[copy(rest, part.Chain(face, 0).Data[:desc.Bytes()/len(parts)/part.Faces()]):]
		}
	}
	return joined, nil
}

// joinedWith returns d with a format that also holds part's values, and no more mips than part has.
func joinedWith(d, part surface.Desc) surface.Desc {
	if d.Mips = min(d.Mips, part.Mips); part.Format != d.Format || part.Format.Indexed() {
		d.Format = slices.MaxFunc([]surface.Format{deep.Working(d.Format), deep.Working(part.Format)}, func(a, b surface.Format) int {
			return a.BlockBytes() - b.BlockBytes()
		})
	}
	return d
}

// Posed turns and flips a picture, or each face or slice of a texture. BC1 to BC5 keep their
// blocks, and so lose nothing; a format whose blocks cannot be turned comes back decoded.
func Posed(ctx context.Context, s *surface.Surface, pose surface.Pose) (*surface.Surface, error) {
	if turned := turn.Surface(s, pose); turned != nil {
		return turned, nil
	}
	plain, err := toPlain(ctx, s)
	if err != nil {
		return nil, err
	}
	return turn.Surface(plain, pose), nil
}

// IsLookupTable reports whether a texture has the shape of a colour lookup table:
// an uncompressed colour volume with equal sides.
func IsLookupTable(d surface.Desc) bool {
	return d.Kind == surface.Volume && d.Width > 1 && d.Width == d.Height && d.Width == d.Depth &&
		d.Format.HasColor() && !d.Format.Compressed() && !d.Format.Indexed()
}
