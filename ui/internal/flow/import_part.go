package flow

import (
	"cmp"
	"context"
	"fmt"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/facename"
	"texsmith/internal/filetype"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
)

// part is the whole texture, or one layer of an array, or one face of a cube, or one slice of a volume.
type part struct {
	of    surface.Kind // Flat for all faces and slices
	index int
	// layer counts from 1, and is 0 for all of them.
	layer int
}

func (p part) with(channel pixel.Channel) pixel.Part {
	which := pixel.Part{Channel: channel}
	if p.layer > 0 {
		which.Layer = new(p.layer - 1)
	}
	switch p.of {
	case surface.Cube:
		which.Face = new(surface.Face(p.index))
	case surface.Volume:
		which.Slice = &p.index
	}
	return which
}

// face returns the one to look at first.
func (p part) face() surface.Face {
	if p.of == surface.Cube {
		return surface.Face(p.index)
	}
	return surface.PosZ
}

// shape describes this part of a texture.
func (p part) shape(whole surface.Desc) surface.Desc { return p.with(pixel.AllChannels).Shape(whole) }

func (p part) String() string {
	switch {
	case p.of == surface.Cube && p.layer > 0:
		return fmt.Sprintf("Layer %d, face %s", p.layer-1, surface.Face(p.index))
	case p.of == surface.Cube:
		return "Face " + surface.Face(p.index).String()
	case p.of == surface.Volume:
		return fmt.Sprint("Slice ", p.index)
	case p.layer > 0:
		return fmt.Sprint("Layer ", p.layer-1)
	}
	return "Whole texture"
}

// partOf is the reverse of with.
func partOf(which pixel.Part) (p part) {
	if which.Layer != nil {
		p.layer = *which.Layer + 1
	}
	switch {
	case which.Face != nil:
		p.of, p.index = surface.Cube, int(*which.Face)
	case which.Slice != nil:
		p.of, p.index = surface.Volume, *which.Slice
	}
	return p
}

// reading is how some files are taken.
type reading struct {
	part part
	pose surface.Pose
	over bool
}

func (o importOptions) reading() reading { return reading{o.part, o.Pose, o.Retouch.Over.On} }

// arrangement is some files read as a part of a texture, or why they cannot be.
type arrangement struct {
	reading
	surface *surface.Surface
	how     string
	err     error
}

func arrange(ctx context.Context, sources []pixel.Source, like surface.Desc, r reading) arrangement {
	request := importer.Request{Sources: sources, Part: r.part.with(pixel.AllChannels)}
	request.Pose, request.Retouch.Over.On = r.pose, r.over
	s, how, err := request.Arrange(ctx, like)
	return arrangement{r, s, how, err}
}

// arrangeAsMeant lets the picture's shape say whether it is the whole texture or one layer, face or slice of it.
func arrangeAsMeant(ctx context.Context, sources []pixel.Source, like surface.Desc, selection inspect.Selection) arrangement {
	first := sources[0]
	if like.Array > 0 {
		whole := arrange(ctx, sources, like, reading{})
		if whole.err == nil || selection.Layer == nil && (first.Array > 0 || len(sources) > 1 && like.Kind == surface.Flat) {
			return whole
		}
		one, _ := selectedPart(like, selection, "")
		if first.Array > 0 {
			return arrange(ctx, sources, like, reading{part: one})
		}
		inLayer := arrangeAsMeant(ctx, sources, like.Single(), selection)
		inLayer.part.layer = one.layer
		return inLayer
	}
	if like.Kind == surface.Flat || len(sources) > 1 || first.Kind != surface.Flat {
		return arrange(ctx, sources, like, reading{})
	}
	one, selected := selectedPart(like, selection, first.Name)
	likeOne := first.Width*like.Height == first.Height*like.Width && like.Faces()*like.Depth > 1
	// A square of another size may be a Hald image, or a grid of all the slices.
	if likeOne && (!pixel.IsLookupTable(like) || first.Width == like.Width) {
		return arrange(ctx, sources, like, reading{part: one})
	}
	whole := arrange(ctx, sources, like, reading{})
	if likeOne && whole.err != nil {
		return arrange(ctx, sources, like, reading{part: one})
	}
	// A wide picture may divide into some slices by chance. Only a lookup table comes with another depth on purpose.
	if selected && (whole.err != nil || whole.surface.Depth != like.Depth && whole.surface.Depth != whole.surface.Width) {
		return arrange(ctx, sources, like, reading{part: one})
	}
	return whole
}

// selectedPart returns the layer, face or slice that is selected, or else the face that a file is named after, or else the first.
func selectedPart(like surface.Desc, selection inspect.Selection, file string) (p part, selected bool) {
	switch {
	case like.Array > 0:
		if p, selected = selectedPart(like.Single(), selection, file); !selected {
			p = part{}
		}
		p.layer = 1 + *cmp.Or(selection.Layer, new(0))
		return p, selection.Layer != nil
	case like.Kind == surface.Volume && selection.Slice != nil:
		return part{of: surface.Volume, index: min(*selection.Slice<<selection.Mip, like.Depth-1)}, true
	case like.Kind == surface.Cube && selection.Face != nil:
		return part{of: surface.Cube, index: int(*selection.Face)}, true
	case like.Kind == surface.Cube:
		face, _ := facename.In(filetype.Stem(file))
		return part{of: surface.Cube, index: face}, false
	}
	return part{of: like.Kind}, false
}
