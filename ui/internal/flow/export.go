package flow

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/internal/facename"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ExportAnimation asks where, and writes the selected animation of a sprite sheet as a GIF.
func (f *Flow) ExportAnimation(t *catalog.Texture, selection inspect.Selection) {
	f.act(func(s *session) {
		a, palette := selection.Animation, selection.Look.Palette
		name := fmt.Sprintf("%s_action%d_facing%d.gif", exportName(s.game, t, picture.Selection{Look: selection.Look}), a.Action, a.Facing)
		request := pick.Request{Title: "Export the animation", Filters: []pick.Filter{{Name: "GIF", Extensions: []string{"gif"}}}, Name: name}
		f.PickToSave(request, ".gif", func(file string) {
			writeFile(s, "Cannot export "+t.Name, file, func(ctx context.Context) error {
				return s.game.Exporter.Animation(ctx, t, selection.Original, a.Action, a.Facing, palette, file)
			})
		})
	})
}

// exportName names a whole texture so that it can be imported by name again. A picture file's own extension
// stays only where it must: "wall.tga" and "wall.jpg" are both textures.
func exportName(w *model.Workspace, t *catalog.Texture, part picture.Selection) string {
	c := w.Catalog()
	name := path.Base(c.Stem(t))
	bare := filetype.Stem(name)
	if !slices.ContainsFunc(c.Textures, func(other *catalog.Texture) bool {
		return other.ID != t.ID && strings.EqualFold(filetype.Stem(path.Base(other.Name)), bare)
	}) {
		name = bare
	}
	if part.Layer != nil {
		name += fmt.Sprint("_layer", *part.Layer)
	}
	if part.Face != nil {
		name += "_" + facename.Short(int(*part.Face))
	}
	if part.Slice != nil {
		name += fmt.Sprint("_slice", *part.Slice)
	}
	if part.Channel != pixel.AllChannels {
		name += "_" + part.Channel.String()
	}
	if part.Layout > pixel.Cross {
		name += "_" + part.Layout.String()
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

// ExportMany asks for a file type and a folder, and writes one file for each texture. Nil stands for
// everything, once the scan is complete. what names them for the dialog, such as a branch's path.
// original proposes the textures as they were before their edits.
func (f *Flow) ExportMany(textures []*catalog.Texture, what string, original bool) {
	f.act(func(s *session) { showExportMany(s, textures, what, original) })
}

// exportManyDialog asks how many textures are to be exported.
type exportManyDialog struct {
	*shell.Prompt
	session         *session
	textures        []*catalog.Texture
	choices         folder.ExportOptions
	kind            *modal.Choice[string]
	version, layout *modal.Choice[bool]
}

func showExportMany(s *session, textures []*catalog.Texture, what string, original bool) *exportManyDialog {
	d := &exportManyDialog{session: s, choices: folder.ExportOptions{Extension: ".png"}}
	d.Prompt = s.NewPrompt("Export textures", "Choose a folder…", func(*shell.Prompt) {
		d.Close()
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Export into a folder"}, d.write)
	})
	d.kind = modal.NewChoice(s.Dialogs, "Type", func(extension string) { d.choices.Extension = extension })
	d.version = modal.NewChoice(s.Dialogs, "Version", func(original bool) { d.choices.Original = original })
	d.layout = modal.NewChoice(s.Dialogs, "Folders", func(byCategory bool) { d.choices.ByCategory = byCategory })
	d.kind.Set([]modal.Option[string]{option("PNG: the largest mip, for any editor", ".png"), option("DDS: the stored blocks, with every mip", ".dds")}, d.choices.Extension)
	d.Subtitle, d.Width = what, 520
	d.Body = style.Column(10, d.kind.Row, d.version.Row, d.layout.Row,
		modal.Paragraph("Each texture becomes one file that is named after it. Import the folder later, and only what you have edited changes.", modal.Dim))
	d.Show()
	list := scanned(s.game, func(context.Context) (none, error) { return none{}, nil })
	shell.PrepareOrFail(d.Prompt, "Listing", "Cannot export", list, func(none) {
		if textures == nil {
			textures = s.game.Catalog().Textures
		}
		d.textures = slices.Compact(slices.SortedFunc(slices.Values(textures), func(a, b *catalog.Texture) int { return strings.Compare(a.ID, b.ID) }))
		d.Title = "Export " + human.Count(len(d.textures), "texture")
		d.offerChoices(original)
		if len(textures) == 0 {
			d.Refuse()
		}
	})
	return d
}

func (d *exportManyDialog) offerChoices(original bool) {
	if slices.ContainsFunc(d.textures, d.session.game.View().IsEdited) {
		d.choices.Original = original
		d.version.Set([]modal.Option[bool]{option("With their edits", false), option("The originals", true)}, original)
	}
	if categories := d.session.game.Catalog().Categories(); len(categories) > 1 {
		d.layout.Set([]modal.Option[bool]{option("By name", false), option("By category, such as "+categories[0]+" and "+categories[1], true)}, false)
	}
}

func (d *exportManyDialog) write(dir string) {
	s := d.session.Shell
	shell.RunOwn(s, "Exporting", func(ctx context.Context) (folder.Exported, error) {
		return d.session.game.Exporter.Folder(ctx, d.textures, dir, d.choices)
	}, func(exported folder.Exported, err error) {
		if moved := exported.Replaced; len(moved) > 0 {
			s.Note(modal.Info, "What you have painted was moved out of the export's way. In "+dir+" it is now "+shell.SomeOf(moved)+".")
		}
		s.Note(modal.Warning, exported.Clipped...)
		switch failures := exported.Failures; {
		case err != nil:
			s.ShowError("Cannot export to "+dir, err)
		case len(failures) > 0:
			s.ShowError(fmt.Sprintf("%d of %s could not be exported", len(failures), human.Count(exported.Written+len(failures), "texture")), errors.Join(failures...))
		default:
			s.Say("Exported " + human.Count(exported.Written, "texture") + " to " + filepath.Base(dir))
		}
	})
}
