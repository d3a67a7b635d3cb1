package model

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"texsmith/codec/game"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/squeeze"
	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
)

// ReadSources reads artists' files into memory, and keeps none open.
func ReadSources(ctx context.Context, paths ...string) ([]pixel.Source, error) {
	sources := make([]pixel.Source, len(paths))
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s, err := picture.Read(path)
		if err != nil {
			return nil, disk.About(path, err)
		}
		sources[i] = pixel.Source{Name: filepath.Base(path), Surface: s}
	}
	return sources, nil
}

// Request asks for a texture, or a part of it, to be replaced.
type Request struct {
	// Sources are one picture, a cube's six faces or a volume's slices.
	Sources []pixel.Source
	Part    pixel.Part
	// Palette is the one that a sprite sheet's picture was painted with.
	Palette int
	Encoding
}

// Import is an encoded replacement: exactly what a save would write.
type Import struct {
	Texture *Texture
	// Before is the texture now, Wanted the pixels that were asked for, and After the result.
	Before, Wanted, After *surface.Surface
	// Changed is false where the texture already is the picture.
	Changed bool

	// Image is the shape that the sources were read as, and Arranged says how, such as "a 4 × 3 cross".
	Image     surface.Desc
	Arranged  string
	Resampled bool
	// Verbatim says that the largest level took stored blocks as they are.
	Verbatim bool
	Content  pixel.Content
	PSNR     float64 // +Inf where nothing is lost
	// Budget is set where the game caps the compressed size.
	Budget *BudgetUse
	// Followers are the ids of other textures that change with it, such as a sprite's mask.
	Followers []string
	Warnings  []string

	seen      map[string]disk.Stamp
	followers map[*Texture]*surface.Surface
}

// BudgetUse is how an import fits a cap on its compressed size.
type BudgetUse struct {
	Bytes, Cap int
	// Squeezed says that detail was given up to fit, and PlainPSNR what there was before.
	Squeezed  bool
	PlainPSNR float64
}

// Prepare encodes a replacement without staging it.
func (w *Workspace) Prepare(ctx context.Context, t *Texture, request Request) (*Import, error) {
	imported, err := w.prepare(ctx, t, request)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%s: %w", t.ID, err)
	}
	return imported, err
}

func (w *Workspace) prepare(ctx context.Context, t *Texture, request Request) (*Import, error) {
	if err := w.textures.Ready(); err != nil {
		return nil, err
	}
	t, err := w.textures.Settle(ctx, t)
	if err != nil {
		return nil, err
	}
	imported := &Import{Texture: t, seen: w.textures.Current().Stamps(t)}
	if imported.Before, err = w.Load(ctx, t); err != nil {
		return nil, err
	}
	// Limits reads every copy, which an unchanged picture in a batch does not need.
	limits := sync.OnceValues(func() (game.Limits, error) { return w.textures.Limits(ctx, t) })
	earlier := w.earlier(ctx, t)
	if err := imported.encode(ctx, request, earlier, limits); err != nil {
		return nil, err
	}
	if imported.After.Equal(imported.Before) && (!catalog.Uneven(t) || w.stagedEdit(t.ID) != nil) {
		return imported, nil
	}
	allowed, err := limits()
	if err != nil {
		return nil, err
	}
	if err := allowed.Check(imported.After.Desc); err != nil {
		return nil, err
	}
	if err := imported.fit(ctx, allowed.Budget); err != nil {
		return nil, err
	}
	if err := w.roundImport(ctx, imported, append(earlier, imported.Before)); err != nil {
		return nil, err
	}
	imported.Changed = catalog.Uneven(t) || !imported.After.Equal(imported.Before)
	imported.Warnings = slices.Concat(imported.Warnings, allowed.Warnings(imported.After.Desc), w.textures.Current().OverrideWarnings(t))
	return imported, w.follow(ctx, imported)
}

// earlier returns what a texture was before its unsaved and its saved edit. An import does without those that cannot be read.
func (w *Workspace) earlier(ctx context.Context, t *Texture) (versions []*surface.Surface) {
	if w.stagedEdit(t.ID) != nil {
		if s, err := w.textures.Saved(ctx, t); err == nil {
			versions = append(versions, s)
		}
	}
	if t.Modified {
		if s, err := w.Original(ctx, t); err == nil {
			versions = append(versions, s)
		}
	}
	return versions
}

func (i *Import) encode(ctx context.Context, request Request, earlier []*surface.Surface, limits func() (game.Limits, error)) error {
	if count := len(i.Before.Palettes); request.Palette < 0 || request.Palette >= max(count, 1) {
		return fmt.Errorf("there is no palette %d: the texture has %d", request.Palette, count)
	}
	source, arranged, err := pixel.Arrange(ctx, request.Sources, i.Before.Desc, request.Part)
	if err != nil {
		return err
	}
	i.Image, i.Arranged = source.Desc, arranged
	target := i.Before.Desc
	if i.Texture.Copies[0].Widens && cmp.Or(request.Format, target.Format) == target.Format {
		if request.Format, err = widened(target.Format, source, request.Part.Channel); err != nil {
			return err
		}
	}
	if !request.keeps(target, source.Desc, request.Part) {
		allowed, err := limits()
		if err != nil {
			return err
		}
		if target, err = request.target(target, source.Desc, request.Part, allowed); err != nil {
			return err
		}
	}
	i.Content = request.content(i.Texture.Name, source, target.Format)
	result, err := pixel.Build(ctx, pixel.Job{
		Source: source, Previous: i.Before, Earlier: earlier, Target: target, Part: request.Part,
		Content: i.Content, Quality: request.Quality, Palette: request.Palette,
	})
	if err != nil {
		return err
	}
	i.After, i.Wanted, i.PSNR, i.Warnings = result.Surface, result.Wanted, result.PSNR, result.Warnings
	i.Resampled, i.Verbatim = result.Resampled, result.Verbatim
	return nil
}

// fit gives up as little as will bring the texture under a cap.
func (i *Import) fit(ctx context.Context, budget *game.Budget) error {
	if budget == nil {
		return nil
	}
	wanted, err := pixel.Decode(i.Wanted, surface.Plane{}, pixel.Look{})
	if err != nil {
		return err
	}
	fitted, err := squeeze.Fit(ctx, i.After, wanted, *budget)
	if err != nil {
		return err
	}
	i.Budget = &BudgetUse{Cap: budget.Bytes, Squeezed: !fitted.Equal(i.After), PlainPSNR: i.PSNR}
	if i.Budget.Bytes, err = budget.Measure(fitted); err != nil || !i.Budget.Squeezed {
		return err
	}
	got, err := pixel.Decode(fitted, surface.Plane{}, pixel.Look{})
	if err == nil {
		i.After, i.PSNR, i.Verbatim = fitted, pixel.PSNR(wanted, got), false
	}
	return err
}

// Stage makes an import, with its followers, one step that can be undone. Nothing is written to the game.
func (w *Workspace) Stage(ctx context.Context, i *Import) error {
	own, followers, err := w.editsOf(ctx, i)
	if err != nil || !i.Changed {
		return err
	}
	followers[i.Texture.ID] = own
	w.stage("Replace "+i.Texture.Name, followers)
	return nil
}

// editsOf spools an import. An edit is nil where it brings a texture back to what is on disk.
func (w *Workspace) editsOf(ctx context.Context, i *Import) (own *edit, followers edits, err error) {
	followers = edits{}
	if !i.Changed {
		return nil, followers, nil
	}
	for t, s := range i.followers {
		if followers[t.ID], err = w.editUnlessSaved(ctx, t, s, w.textures.Current().Stamps(t)); err != nil {
			return nil, nil, err
		}
	}
	own, err = w.editUnlessSaved(ctx, i.Texture, i.After, i.seen)
	return own, followers, err
}

func (w *Workspace) editUnlessSaved(ctx context.Context, t *Texture, s *surface.Surface, seen map[string]disk.Stamp) (*edit, error) {
	if w.stagedEdit(t.ID) != nil && !catalog.Uneven(t) {
		if saved, err := w.textures.Saved(ctx, t); err != nil || saved.Equal(s) {
			return nil, err
		}
	}
	return w.newEdit(s, seen)
}
