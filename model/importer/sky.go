package importer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"texsmith/codec/pixel"
	"texsmith/codec/retouch"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/codec/usage/infer"
	"texsmith/internal/collect"
	"texsmith/internal/facename"
	"texsmith/internal/filetype"
	"texsmith/internal/parallel"
	"texsmith/model/catalog"
	"texsmith/model/edit"
)

// An import of a sky is one import for each of its six textures, so each keeps its own size, format and rules.

// prepareSky takes a request without Sources for an adjustment.
func (s subject) prepareSky(ctx context.Context, request Request) (*Import, error) {
	if request.Part.Layer != nil || request.Part.Slice != nil {
		return nil, errors.New("a sky has six faces, and no layers or slices")
	}
	sky := &Import{Texture: s.Texture, Before: s.present, Image: s.present.Desc, request: request, faces: make([]*Import, 6)}
	u, err := infer.Usage(ctx, request.corrected(usage.Hint{}), s.Name, cmp.Or(s.original, s.present))
	if err != nil {
		return nil, err
	}
	if sky.LeftOut, err = request.suit(u, s.present.Desc); err != nil {
		return nil, err
	}
	face := request
	face.Reread = nil
	sky.Usage, face.Content = u, u.Role // by itself, a blue face might pass for a normal map
	face.Part, face.Wrap, face.FixSeams = pixel.Part{Channel: request.Part.Channel}, Off, false
	if face.Format == s.present.Format {
		face.Format = 0
	}
	pictures, err := s.picturesOfFaces(ctx, request, sky, &face)
	if err != nil {
		return nil, err
	}
	if request.Retouch.MatchTone && request.Part == (pixel.Part{}) {
		if face.match, err = s.matchSky(ctx, pictures); err != nil {
			return nil, err
		}
	}
	if sky.Texture != s.Texture {
		if sky.Before, err = s.view.Load(ctx, sky.Texture); err != nil {
			return nil, err
		}
	}
	err = parallel.For(ctx, 6, func(n int) error {
		if request.Part.Face != nil && int(*request.Part.Face) != n {
			return sky.prepareFace(ctx, s.view, n, Request{Encoding: Encoding{Content: u.Role}}, pixel.Source{})
		}
		return sky.prepareFace(ctx, s.view, n, face, pictures[n])
	})
	if err == nil {
		err = sky.joinFaces(ctx)
	}
	if err == nil && request.FixSeams {
		err = sky.mendFaces(ctx, s.view, face)
	}
	if err != nil {
		return nil, err
	}
	sky.sumUpFaces()
	return sky, nil
}

// picturesOfFaces cuts up a request's sources. It notes in sky how it has read them, and takes from face what that has used up.
func (s subject) picturesOfFaces(ctx context.Context, request Request, sky *Import, face *Request) ([]pixel.Source, error) {
	files, whole := request.Sources, request.Part.Face == nil
	switch {
	case files == nil:
		return make([]pixel.Source, 6), nil
	case len(files) == 1 && !whole && files[0].Kind == surface.Flat:
		sky.Image = files[0].Desc
		return slices.Repeat(files, 6), nil
	case len(files) > 1 && whole:
		sky.Image, sky.Arranged = files[0].Desc, "six faces, by their names"
		if namesakes := namesakesOf(s.Faces, files); namesakes != nil {
			return namesakes, nil
		}
		ordered, err := pixel.InFaceOrder(files)
		if err == nil {
			err = s.followOrder(request, sky, nil)
		}
		return ordered, err
	}
	arranged, how, err := request.Arrange(ctx, s.present.Desc)
	if err != nil {
		return nil, err
	}
	sky.Image, sky.Arranged, face.Pose = arranged.Desc, how, 0
	pictures := slices.Repeat(files, 6)
	for n := range pictures {
		pictures[n].Surface = arranged.Chain(surface.Face(n%arranged.Faces()), 0).Tagged(files[0].Surface)
	}
	if !whole {
		return pictures, nil
	}
	if err := s.followOrder(request, sky, arranged); err != nil {
		return nil, err
	}
	// This takes the place of a warning for each face.
	clipping, err := pixel.Clipping(ctx, arranged, cmp.Or(request.Format, s.present.Format), pixel.Look{})
	if clipping != "" {
		sky.Notes = append(sky.Notes, Note{Text: clipping, loss: pixel.LostRange})
	}
	return pictures, err
}

// namesakesOf returns the file with each face's own ending, or nil unless there is one for each.
func namesakesOf(faces []*catalog.Texture, files []pixel.Source) (ordered []pixel.Source) {
	for _, face := range faces {
		at := slices.IndexFunc(files, func(file pixel.Source) bool {
			_, ending, _, _ := facename.Split(filetype.Bare(file.Name))
			return ending == face.Ending()
		})
		if at < 0 || len(files) != len(faces) {
			return nil
		}
		ordered = append(ordered, files[at])
	}
	return ordered
}

// followOrder gives sky the order in which the game's own faces fit. A cube that does not fit together itself was exported
// in the order of the names, and goes back in that.
func (s subject) followOrder(request Request, sky *Import, cube *surface.Surface) error {
	if !request.does(FollowSkyOrder) || s.IsReordered() || s.original == nil {
		return nil
	}
	seams, err := pixel.Seams(s.original)
	if err != nil || seams.Order == nil {
		return err
	}
	if cube != nil {
		if own, err := pixel.Seams(cube); err != nil || own.Order != nil {
			return err
		}
	}
	sky.Texture = s.Reordered(*seams.Order)
	text := "The sides were laid around the horizon as " + strings.Join(sky.Texture.Horizon(), ", ") + ", since the game's own fit in that order."
	sky.Notes = []Note{{Kind: Decision, Text: text, Fixes: []Fix{{Skip: FollowSkyOrder}}}}
	return nil
}

// prepareFace imports a picture into one of a sky's textures. The zero picture stands for the texture itself.
func (i *Import) prepareFace(ctx context.Context, v edit.View, n int, request Request, picture pixel.Source) error {
	s, err := read(ctx, v, i.Texture.Faces[n])
	if err != nil {
		return err
	}
	// A texture that is smaller than the others has been stretched to their size, for the user to see and to export.
	if shown := i.Before.Chain(surface.Face(n), 0); picture.Surface != nil && !request.Retouch.Over.On && picture.SameSize(shown.Desc) && !s.present.SameSize(shown.Desc) {
		if request.Size == "" {
			request.Size = KeepSize
		}
		if samePixels(picture.Surface, shown) {
			picture.Surface = nil
		}
	}
	if request.Sources = []pixel.Source{picture}; picture.Surface == nil {
		if request.Sources = nil; request.Size == "" && request.Pose != 0 {
			request.Size = KeepSize
		}
	}
	if i.faces[n], err = s.prepare(ctx, request); err != nil {
		return fmt.Errorf("%s: %w", path.Base(s.Name), err)
	}
	return nil
}

func samePixels(a, b *surface.Surface) bool {
	format := surface.RGBA
	if a.Format.Deep() || b.Format.Deep() {
		format = surface.RGBA32F
	}
	first, errA := pixel.LayFlat(a, 0, format, pixel.Look{})
	second, errB := pixel.LayFlat(b, 0, format, pixel.Look{})
	return errA == nil && errB == nil && bytes.Equal(first.Data, second.Data)
}

func (i *Import) joinFaces(ctx context.Context) (err error) {
	if i.Wanted, err = pixel.CubeOf(ctx, collect.Map(i.faces, func(face *Import) *surface.Surface { return face.Wanted })); err == nil {
		i.After, err = pixel.CubeOf(ctx, collect.Map(i.faces, func(face *Import) *surface.Surface { return face.After }))
	}
	return err
}

// mendFaces is mend for a sky. It imports again only the faces that the cure changes.
func (i *Import) mendFaces(ctx context.Context, v edit.View, face Request) error {
	cube := i.Wanted
	if !slices.ContainsFunc(i.faces, func(face *Import) bool { return !face.Verbatim }) {
		cube = i.After
	}
	mended, advice, err := pixel.Mend(ctx, cube, i.After)
	if advice == nil || err != nil {
		return err
	}
	i.Mended, face.Pose, face.Fit, face.KeepAlpha, face.Retouch = advice, 0, 0, false, retouch.Settings{}
	err = parallel.For(ctx, 6, func(n int) error {
		picture := mended.Chain(surface.Face(n), 0)
		if samePixels(picture, cube.Chain(surface.Face(n), 0)) {
			return nil
		}
		request := Request{Encoding: face.Encoding, Series: face.Series}
		request.Size = SizeOf(i.faces[n].After.Desc)
		return i.prepareFace(ctx, v, n, request, pixel.Source{Name: i.Texture.Name, Surface: picture})
	})
	if err != nil {
		return err
	}
	return i.joinFaces(ctx)
}

// sumUpFaces reports the worst of the faces, and each note once.
func (i *Import) sumUpFaces() {
	i.PSNR, i.Verbatim = math.Inf(1), true
	for _, face := range i.faces {
		if !face.Changed {
			continue
		}
		i.Changed, i.PSNR, i.Verbatim, i.altered = true, min(i.PSNR, face.PSNR), i.Verbatim && face.Verbatim, i.altered || face.altered
		i.Resampled = i.Resampled || face.Resampled && !i.Image.SameSize(i.After.Desc)
		for _, note := range face.Notes {
			if !slices.ContainsFunc(i.Notes, func(known Note) bool { return known.Text == note.Text || note.loss != 0 && known.loss == note.loss }) {
				i.Notes = append(i.Notes, note)
			}
		}
	}
}

func (i *Import) editsOfFaces(ctx context.Context, v edit.View) (all []*edit.Edit, _ error) {
	for _, face := range i.faces {
		edits, err := face.Edits(ctx, v)
		if err != nil {
			return nil, err
		}
		all = append(all, edits...)
	}
	return all, nil
}

// matchSky returns one match of tone for all the faces of a sky. A zero picture stands for the face itself.
func (s subject) matchSky(ctx context.Context, pictures []pixel.Source) (*retouch.Match, error) {
	if s.original == nil {
		return nil, pixel.ErrNoOriginal
	}
	faces := collect.Map(pictures, func(picture pixel.Source) *surface.Surface { return picture.Surface })
	var originals []*surface.Surface
	for n := range faces {
		if originals = append(originals, s.original.Chain(surface.Face(n), 0)); faces[n] == nil {
			faces[n] = s.present.Chain(surface.Face(n), 0)
		}
	}
	match, err := pixel.MatchTone(ctx, faces, originals, true)
	return &match, err
}
