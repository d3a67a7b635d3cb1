package catalog

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"texsmith/codec/cubemap"
	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/facename"
	"texsmith/internal/filetype"
	"texsmith/internal/parallel"
)

// A sky's id is "sky:" and the id of one of its files. One that is read in another order than its names stand for has
// the endings around its horizon before the colon, as in "sky.lf.ft.rt.bk:".
const skyMark = "sky"

const longestEnding = len("positive_x1")

// skyName is a texture's name, cut before and after its face's.
type skyName struct {
	prefix, ending, extension string
	face                      int
}

func skyNameOf(t *Texture) (n skyName, ok bool) {
	bare := filetype.Bare(t.Name)
	n.prefix, n.ending, n.face, ok = facename.Split(bare)
	n.extension = t.Name[len(bare):]
	return n, ok && t.Desc.Kind == surface.Flat && t.Desc.Array == 0 && !t.Desc.Format.Indexed() && t.Palette == nil
}

// Ending returns the face's name that the name of one of a sky's Faces ends in.
func (t *Texture) Ending() string {
	n, _ := skyNameOf(t)
	return n.ending
}

// SkyOf returns the sky that t and five others are named as, or nil.
func (c *Catalog) SkyOf(t *Texture) *Texture {
	c = c.knowing(t)
	t, err := c.Again(t)
	if err != nil {
		return nil
	}
	faces := c.facesWith(t)
	if faces == nil {
		return nil
	}
	if front := faces[surface.PosZ]; slices.Equal(c.facesWith(front), faces) {
		t = front
	}
	return newSky(skyMark+":"+t.ID, faces)
}

// facesWith prefers for each face a texture with t's extension, and then the one that a game loads.
func (c *Catalog) facesWith(t *Texture) []*Texture {
	own, ok := skyNameOf(t)
	if !ok {
		return nil
	}
	isAlike := func(other *Texture) bool {
		return strings.EqualFold(other.Name[len(filetype.Bare(other.Name)):], own.extension)
	}
	faces := make([]*Texture, 6)
	for _, other := range c.all {
		if !hasPrefixFold(other.Name, own.prefix) || len(filetype.Bare(other.Name)) > len(own.prefix)+longestEnding {
			continue
		}
		if n, ok := skyNameOf(other); ok && len(n.prefix) == len(own.prefix) {
			if rival := faces[n.face]; rival == nil || cmp.Or(compareBool(isAlike(other), isAlike(rival)), ByLastCopy(other, rival)) > 0 {
				faces[n.face] = other
			}
		}
	}
	if faces[own.face] = t; slices.Contains(faces, nil) {
		return nil
	}
	return faces
}

func newSky(id string, faces []*Texture) *Texture {
	n, _ := skyNameOf(faces[0])
	sky := &Texture{ID: id, Name: cmp.Or(strings.TrimRight(n.prefix, "/_-. "), skyMark), Key: skyMark, Game: faces[0].Game, Faces: faces}
	sky.Desc = pixel.CubeDesc(collect.Map(faces, func(face *Texture) surface.Desc { return face.Desc.From(face.FirstMip) }))
	for _, face := range faces {
		sky.Copies, sky.Modified = append(sky.Copies, face.Copies...), sky.Modified || face.Modified
	}
	slices.SortStableFunc(sky.Copies, func(a, b game.Copy) int { return strings.Compare(a.File, b.File) })
	return sky
}

// Horizon returns the endings of a sky's sides, from left to right.
func (t *Texture) Horizon() []string {
	return collect.Map(cubemap.Horizon[:], func(face surface.Face) string { return t.Faces[face].Ending() })
}

// Reordered returns a sky that is read in another order.
func (t *Texture) Reordered(order cubemap.Order) *Texture {
	sky := newSky("", collect.Map(order[:], func(from surface.Face) *Texture { return t.Faces[from] }))
	_, file, _ := strings.Cut(t.ID, ":")
	sky.ID = skyMark + "." + strings.Join(sky.Horizon(), ".") + ":" + file
	return sky
}

// IsReordered reports whether a sky's id says how it is to be read.
func (t *Texture) IsReordered() bool { return strings.HasPrefix(t.ID, skyMark+".") }

// Sky returns the sky with an id, or nil.
func (c *Catalog) Sky(id string) *Texture {
	sky, _ := c.findSky(id, c.lookup)
	return sky
}

// findSky returns nil, and no error, for a text that is no sky's id.
func (c *Catalog) findSky(text string, find func(string) (*Texture, error)) (*Texture, error) {
	mark, file, cut := strings.Cut(text, ":")
	words := strings.Split(strings.ToLower(mark), ".")
	if !cut || words[0] != skyMark || c.byID[text] != nil {
		return nil, nil
	}
	t, err := find(file)
	if err != nil {
		return nil, err
	}
	sky := c.SkyOf(t)
	if sky == nil {
		return nil, fmt.Errorf("%s is not one of six pictures that are named as a sky", t.ID)
	}
	horizon, endings := words[1:], sky.Horizon()
	if len(horizon) == 0 {
		return sky, nil
	}
	if !slices.Equal(slices.Sorted(slices.Values(horizon)), slices.Sorted(slices.Values(endings))) {
		return nil, fmt.Errorf("an order of this sky names each of %s once", strings.Join(endings, ", "))
	}
	order := cubemap.Order{surface.PosY: surface.PosY, surface.NegY: surface.NegY}
	for i, face := range cubemap.Horizon {
		order[face] = cubemap.Horizon[slices.Index(endings, horizon[i])]
	}
	return sky.Reordered(order), nil
}

// Members returns a sky's faces, and any other texture itself.
func (t *Texture) Members() []*Texture {
	if t.Faces != nil {
		return t.Faces
	}
	return []*Texture{t}
}

// withFaces returns a sky with the counterpart of each face.
func (t *Texture) withFaces(counterpart func(*Texture) (*Texture, error)) (_ *Texture, err error) {
	faces := make([]*Texture, len(t.Faces))
	for i, face := range t.Faces {
		if faces[i], err = counterpart(face); err != nil {
			return nil, err
		}
	}
	return newSky(t.ID, faces), nil
}

// JoinFaces loads a sky's faces, and makes them one cube.
func (t *Texture) JoinFaces(ctx context.Context, load Loader) (*surface.Surface, error) {
	faces := make([]*surface.Surface, len(t.Faces))
	err := parallel.For(ctx, len(faces), func(i int) (err error) {
		if faces[i], err = load(ctx, t.Faces[i]); err != nil {
			return fmt.Errorf("%s: %w", path.Base(t.Faces[i].Name), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return pixel.CubeOf(ctx, faces)
}

// skyLimits offers what every face allows. An import checks each face against its own limits.
func (c *Catalog) skyLimits(ctx context.Context, sky *Texture) (all game.Limits, _ error) {
	for i, face := range sky.Faces {
		limits, err := c.Limits(ctx, face)
		if err != nil {
			return all, err
		}
		if i == 0 {
			all = limits
		}
		all.ReadOnly = cmp.Or(all.ReadOnly, limits.ReadOnly)
		all.Formats = slices.DeleteFunc(slices.Clone(all.Formats), func(f surface.Format) bool { return !slices.Contains(limits.Formats, f) })
	}
	all.Present = sky.Desc
	return all, nil
}
