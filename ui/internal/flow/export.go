package flow

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"texsmith/codec/picture"
	"texsmith/internal/facename"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// Export asks where, and writes the selected part and version of a texture as PNG, DDS or, for a lookup table, .cube.
// It proposes a PNG, and goes by the extension that the user leaves.
func (f *Flow) Export(t *catalog.Texture, selection inspect.Selection) {
	f.ExportAs(t, selection, "png")
}

// ExportAs is Export that proposes "png", "dds" or "cube". The last is for a lookup table.
func (f *Flow) ExportAs(t *catalog.Texture, selection inspect.Selection, extension string) {
	f.act(func(s *session) {
		filter := pick.Filter{Name: "PNG or DDS", Extensions: []string{"png", "dds"}}
		if picture.FitsCubeFile(t.Desc) {
			filter = pick.Filter{Name: "PNG, DDS or .cube", Extensions: []string{"png", "dds", "cube"}}
		}
		part := picture.Selection{Mip: selection.Mip, Face: selection.Face, Slice: selection.Slice, Look: selection.Look}
		partFor := func(file string) picture.Selection {
			if strings.EqualFold(filepath.Ext(file), ".cube") {
				return picture.Selection{} // it has no room for less than a whole table
			}
			return part
		}
		name := exportName(s.game, t, partFor("."+extension)) + "." + extension
		request, export := pick.Request{Title: "Export the texture", Filters: []pick.Filter{filter}, Name: name}, s.game.Exporter.Texture
		if selection.Original {
			request.Title, export = "Export the original", s.game.Exporter.Original
		}
		f.PickToSave(request, "."+extension, func(file string) {
			writeFile(s, "Cannot export "+t.Name, file, func(ctx context.Context) error { return export(ctx, t, file, partFor(file)) })
		})
	})
}

// exportName names a whole texture as a folder export does, so that it can be imported by name again.
func exportName(w *model.Workspace, t *catalog.Texture, part picture.Selection) string {
	name := path.Base(w.Catalog().Stem(t))
	if part.Face != nil {
		name += "_" + facename.Short(int(*part.Face))
	}
	if part.Slice != nil {
		name += fmt.Sprint("_slice", *part.Slice)
	}
	if part.Mip > 0 {
		name += fmt.Sprint("_mip", part.Mip+t.FirstMip)
	}
	if part.Look.Palette > 0 {
		name += fmt.Sprint("_palette", part.Look.Palette)
	}
	return name
}

// Extract asks where, and writes an entry of a file: decoded, or else as it is stored.
func (f *Flow) Extract(file string, entry catalog.Entry, decoded bool) {
	f.act(func(s *session) {
		at := entry.Path
		if decoded {
			at = entry.Content
		}
		f.PickToSave(pick.Request{Title: "Extract the entry", Name: entry.FileName(file)}, "", func(to string) {
			writeFile(s, "Cannot extract from "+file, to, func(ctx context.Context) error { return s.game.Exporter.Entry(ctx, file, at, to) })
		})
	})
}

// writeFile writes a file for the user in the background, and says in the status bar when it is there.
func writeFile(s *session, failure, file string, write func(context.Context) error) {
	shell.RunOwn(s.Shell, "Writing", func(ctx context.Context) (none, error) { return none{}, write(ctx) }, func(_ none, err error) {
		if !s.ShowError(failure, err) {
			s.Say("Wrote " + filepath.Base(file))
		}
		s.showNotices()
	})
}
