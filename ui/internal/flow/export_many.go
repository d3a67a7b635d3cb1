package flow

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
	"texsmith/ui/internal/style"
)

// ExportMany asks for a file type and a folder, and writes one file for each texture. Nil stands for
// everything, once the scan is complete. what names them for the dialog, such as a branch's path.
// original proposes the textures as they were before their edits.
func (f *Flow) ExportMany(textures []*catalog.Texture, what string, original bool) {
	f.act(func(s *session) { showExportMany(s, textures, what, original) })
}

// exportDialog asks how many textures are to be exported.
type exportDialog struct {
	*shell.Prompt
	session         *session
	textures        []*catalog.Texture
	choices         folder.ExportOptions
	kind            *modal.Choice[string]
	version, layout *modal.Choice[bool]
}

func showExportMany(s *session, textures []*catalog.Texture, what string, original bool) *exportDialog {
	d := &exportDialog{session: s, choices: folder.ExportOptions{Extension: ".png"}}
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

func (d *exportDialog) offerChoices(original bool) {
	if slices.ContainsFunc(d.textures, d.session.game.View().IsEdited) {
		d.choices.Original = original
		d.version.Set([]modal.Option[bool]{option("With their edits", false), option("The originals", true)}, original)
	}
	if categories := d.session.game.Catalog().Categories(); len(categories) > 1 {
		d.layout.Set([]modal.Option[bool]{option("By name", false), option("By category, such as "+categories[0]+" and "+categories[1], true)}, false)
	}
}

func (d *exportDialog) write(dir string) {
	s := d.session.Shell
	shell.RunOwn(s, "Exporting", func(ctx context.Context) (folder.Exported, error) {
		return d.session.game.Exporter.Folder(ctx, d.textures, dir, d.choices)
	}, func(exported folder.Exported, err error) {
		if moved := exported.Replaced; len(moved) > 0 {
			s.Tell(&modal.Dialog{
				Title: "Kept " + human.Count(len(moved), "painted file"), Width: 540, Passive: true,
				Body: modal.Paragraph("What you have painted was moved out of the export's way. In "+dir+" it is now "+shell.SomeOf(moved)+".", modal.Normal),
			})
		}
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
