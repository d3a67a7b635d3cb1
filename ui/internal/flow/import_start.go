package flow

import (
	"context"
	"image"
	"path"
	"path/filepath"

	"texsmith/codec/pixel"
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

// Adjust opens the import dialog with the texture itself for the picture, or with the source and choices of its unsaved edit.
func (f *Flow) Adjust(t *catalog.Texture, selection inspect.Selection) {
	f.edit(t, func(s *session) { showImport(s, t, selection, origin{}) })
}

// origin is where an import's pictures come from. The zero one is the texture itself.
type origin struct {
	name string
	// files are those that read reads, if it reads any.
	files []string
	read  func(context.Context, *model.Workspace, *catalog.Texture) ([]pixel.Source, error)
	// fresh starts from an unsaved edit's result, and not from its source. heights makes normals of the picture.
	fresh, heights bool
}

// nameOfFiles returns the name of a single file, or the number of several.
func nameOfFiles(paths []string) string {
	if len(paths) > 1 {
		return human.Count(len(paths), "file")
	}
	return filepath.Base(paths[0])
}

func fromFiles(paths []string) origin {
	return origin{name: nameOfFiles(paths), files: paths, read: func(ctx context.Context, w *model.Workspace, t *catalog.Texture) ([]pixel.Source, error) {
		return importer.ReadSourcesFor(ctx, w.View(), t, importer.Request{Encoding: importer.Encoding{Size: importer.KeepSize}}, paths...)
	}}
}

func fromClipboard(picture *image.NRGBA) origin {
	return origin{name: "the pasted picture", read: func(context.Context, *model.Workspace, *catalog.Texture) ([]pixel.Source, error) {
		s := pixel.FromImage(picture)
		// Clipboards add and drop alpha channels as they like, so only the pixels tell.
		return []pixel.Source{{Name: "pasted", Surface: s, NoAlpha: picture.Opaque()}}, s.Validate()
	}}
}

// fromColours takes a colour map's new picture for heights.
func fromColours(colours *importer.Import) origin {
	name := path.Base(colours.Texture.Name)
	return origin{name: name, heights: true, read: func(context.Context, *model.Workspace, *catalog.Texture) ([]pixel.Source, error) {
		return []pixel.Source{{Name: name, Surface: colours.Wanted.Layer(0)}}, nil
	}}
}
