package flow

import (
	"context"
	"image"
	"path/filepath"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/importer"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
)

// Replace asks for a picture, and goes on as Import does.
func (f *Flow) Replace(t *catalog.Texture, selection inspect.Selection) {
	f.edit(t, func(*session) {
		f.Pick(pick.Request{Title: "Choose a picture", Filters: pick.Pictures()}, func(path string) { f.Import(t, selection, path) })
	})
}

// Import opens the import dialog for one picture, a cube's six faces or a volume's slices, and stages
// the result once the user agrees. The selection gives the palette, and the face or slice that a
// picture of one replaces. t may come from a scan that is still under way.
func (f *Flow) Import(t *catalog.Texture, selection inspect.Selection, paths ...string) {
	f.edit(t, func(s *session) {
		if len(paths) > 0 {
			showImport(s, t, selection, fromFiles(paths))
		}
	})
}

// Adjust opens the import dialog with the texture itself for the picture.
func (f *Flow) Adjust(t *catalog.Texture, selection inspect.Selection) {
	f.edit(t, func(s *session) { showImport(s, t, selection, origin{}) })
}

// origin is where an import's pictures come from. The zero one is the texture itself.
type origin struct {
	name string
	read func(context.Context, *model.Workspace, *catalog.Texture) ([]pixel.Source, error)
}

// nameOfFiles returns the name of a single file, or the number of several.
func nameOfFiles(paths []string) string {
	if len(paths) > 1 {
		return human.Count(len(paths), "file")
	}
	return filepath.Base(paths[0])
}

func fromFiles(paths []string) origin {
	return origin{nameOfFiles(paths), func(ctx context.Context, w *model.Workspace, t *catalog.Texture) ([]pixel.Source, error) {
		return importer.ReadSourcesFor(ctx, w.View(), t, importer.Request{Encoding: importer.Encoding{Size: importer.KeepSize}}, paths...)
	}}
}

func fromClipboard(picture *image.NRGBA) origin {
	return origin{"the pasted picture", func(context.Context, *model.Workspace, *catalog.Texture) ([]pixel.Source, error) {
		s := pixel.FromImage(picture)
		// Clipboards add and drop alpha channels as they like, so only the pixels tell.
		return []pixel.Source{{Name: "pasted", Surface: s, NoAlpha: picture.Opaque()}}, s.Validate()
	}}
}

// material is what an import starts from.
type material struct {
	texture *catalog.Texture
	before  *surface.Surface
	subject inspect.Subject // with before
	limits  game.Limits
	sources []pixel.Source
	// grey says that the picture could stand for one channel, and translucent that the texture has alpha to keep.
	grey, translucent bool
}

func readMaterial(ctx context.Context, w *model.Workspace, t *catalog.Texture, from origin) (m material, err error) {
	if from.read != nil {
		if m.sources, err = from.read(ctx, w, t); err != nil {
			return m, err
		}
		m.grey = isGrey(m.sources[0].Surface)
	}
	details, err := scanned(w, func(ctx context.Context) (*catalog.Details, error) { return w.Catalog().Inspect(ctx, t) })(ctx)
	if err != nil {
		return m, err
	}
	m.texture, m.limits = details.Texture, details.Limits
	if m.before, err = w.View().Load(ctx, m.texture); err != nil {
		return m, err
	}
	if m.subject = subjectOf(ctx, w, m.texture, m.before); from.read == nil {
		m.sources = []pixel.Source{{Name: t.Name, Surface: m.before}}
	}
	m.translucent, err = pixel.HasTransparency(ctx, m.before)
	return m, err
}
