package importer

import (
	"context"
	"errors"
	"image"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/model/catalog"
	"texsmith/model/edit"
)

// UnsuitedError refuses retouching that makes no sense for a texture. The note has any fixes.
type UnsuitedError struct{ Note }

func (e *UnsuitedError) Error() string { return e.Text }

// Suited returns the retouching that makes sense for a part of a texture, and a reason for all that it leaves out.
// texture has the format that it is to get.
func (e Encoding) Suited(u usage.Usage, texture surface.Desc, part pixel.Part) (r retouch.Settings, unsuited []Note) {
	r = e.Retouch
	drop := func(why string, fix Fix, reset func()) {
		before := r
		if reset(); r != before {
			note := Note{Kind: Reading, Text: why}
			if fix != (Fix{}) {
				note.Fixes = []Fix{fix}
			}
			unsuited = append(unsuited, note)
		}
	}
	format, shape := texture.Format, part.Shape(texture)
	normals, noColours := u.Role == usage.Normal && part.Channel == pixel.AllChannels, func() { r.Colours = retouch.Colours{} }
	if format.Indexed() {
		drop("a sprite sheet is not retouched: its colours are its palettes', and its pixels are parts of frames", Fix{},
			func() { r = retouch.Settings{Over: r.Over} })
	}
	if !normals {
		drop("the texture is no normal map, so it gets no normals", Fix{Content: usage.Normal}, func() { r.Relief = 0 })
	}
	switch {
	case r.Relief != 0: // the colours are the heights'
	case format == surface.A8 && part.Channel == pixel.AllChannels:
		drop("the texture has only alpha, and no colours", Fix{}, noColours)
	case normals:
		drop("the texture is a normal map, and has no colours to change", Fix{Content: usage.Data}, noColours)
	case e.Mixed && e.Content == 0 && u.Role != usage.Color:
		drop("the texture is not colour, so its values are left alone", Fix{Content: usage.Data}, noColours)
	}
	if shape.Kind == surface.Cube || pixel.IsLookupTable(shape) {
		drop("a cube or a lookup table does not tile", Fix{}, func() { r.Offset, r.Seamless = image.Point{}, false })
	}
	if shape.Kind != surface.Flat || shape.Array > 0 {
		drop("a picture is laid over one face, slice or layer, so choose one", Fix{}, func() { r.Over = retouch.Placement{} })
	}
	if !format.HasAlpha() || format.OneBitAlpha() && u.Alpha == usage.Opaque && e.Alpha <= usage.Opaque {
		drop("the texture has no alpha to invert", Fix{}, func() { r.Invert &^= surface.A })
	}
	return r, unsuited
}

// suit leaves out what does not suit one texture of many. For a texture that was named alone, that is an error.
func (r *Request) suit(u usage.Usage, texture surface.Desc) (leftOut []Note, err error) {
	if r.Retouch, leftOut = r.Suited(u, texture, r.Part); len(leftOut) > 0 && !r.Mixed {
		return nil, &UnsuitedError{leftOut[0]}
	}
	return leftOut, nil
}

// ColourMapOf returns the colour map that a normal map is drawn with, or nil.
func ColourMapOf(ctx context.Context, v edit.View, t *catalog.Texture) (*catalog.Texture, error) {
	own, others, err := v.DrawnWith(ctx, t)
	if own != game.AsNormals {
		return nil, err
	}
	return others[game.AsColour], err
}

// HoldsNormals reports whether a picture looks like a normal map that could go into a texture of some usage.
func HoldsNormals(picture *surface.Surface, u usage.Usage) bool {
	look, err := infer.Look(picture)
	return err == nil && look.Packing(u) != 0
}

// heights returns the picture from which an adjustment makes a normal map anew: the colour map that it is drawn with.
func (s subject) heights(ctx context.Context) (pixel.Source, error) {
	colour, err := ColourMapOf(ctx, s.view, s.Texture)
	if err != nil {
		return pixel.Source{}, err
	}
	if colour == nil {
		return pixel.Source{}, errors.New("it has no colour map to make normals from: replace it with a picture of heights")
	}
	other, err := read(ctx, s.view, colour)
	if err != nil {
		return pixel.Source{}, err
	}
	picture := other.master(ctx)
	if picture == nil {
		picture = other.present
	}
	return pixel.Source{Name: colour.Name, Surface: picture.Layer(0)}, nil
}

// retouchJob completes a job's retouching. A picture is made to tile both ways, unless the original clearly tiles in only one.
func (a *adapter) retouchJob(job *pixel.Job) {
	r, tiles := a.Retouch, a.usage.Tiles
	job.Retouch, a.altered = r, a.altered || r != retouch.Settings{}
	if !r.Seamless || a.Wrap == On || a.original == nil || tiles != usage.X && tiles != usage.Y {
		return
	}
	if look, err := infer.Look(a.original); err == nil && look.Seams(^tiles) != 0 {
		job.SeamlessAxes = tiles
		a.decided(Fix{Wrap: On}, "The picture was made to tile only %s, as the texture does.", [...]string{usage.X: "across", usage.Y: "down"}[tiles])
	}
}

// IsDecal reports whether a flat picture has a transparent background, as a logo or a sign has.
func IsDecal(ctx context.Context, picture *surface.Surface) bool {
	const faint = 8
	look, err := infer.Look(picture)
	if err != nil || picture.Kind != surface.Flat || picture.Array > 0 {
		return false
	}
	if alpha, err := look.Alpha(ctx, surface.RGBA); err != nil || alpha != usage.Cutout && alpha != usage.Blend {
		return false
	}
	// Most of its border is clear or, round a sign that fills the picture, its corners are.
	var border, empty, corners int
	right, bottom := picture.Width-1, picture.Height-1
	for _, edge := range []image.Rectangle{image.Rect(0, 0, right+1, 1), image.Rect(0, bottom, right+1, bottom+1), image.Rect(0, 0, 1, bottom+1), image.Rect(right, 0, right+1, bottom+1)} {
		img := look.Area(surface.Plane{}, edge)
		for i := range edge.Dx() * edge.Dy() {
			at := edge.Min.Add(image.Pt(i%edge.Dx(), i/edge.Dx()))
			if border++; img.NRGBAAt(at.X, at.Y).A < faint {
				if empty++; (at.X == 0 || at.X == right) && (at.Y == 0 || at.Y == bottom) {
					corners++
				}
			}
		}
	}
	return 2*empty >= border || corners == 8 // each is on two edges
}
