package flow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// ExportMany asks for a file type and a folder, and writes one file for each texture. Nil stands for
// everything, once the scan is complete. what names them for the dialog, such as a branch's path.
func (f *Flow) ExportMany(textures []*model.Texture, what string) {
	f.act(func(s *session) { showExportMany(s, textures, what) })
}

// exportDialog asks how many textures are to be exported.
type exportDialog struct {
	*shell.Prompt
	session   *session
	textures  []*model.Texture
	extension string
	kind      *modal.Choice[string]
}

func showExportMany(s *session, textures []*model.Texture, what string) *exportDialog {
	d := &exportDialog{session: s, extension: ".png"}
	d.Prompt = s.NewPrompt("Export textures", "Choose a folder…", func(*shell.Prompt) {
		d.Close()
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Export into a folder"}, d.checkFolder)
	})
	d.kind = modal.NewChoice(s.Dialogs, "Type", func(extension string) { d.extension = extension })
	d.kind.Set([]modal.Option[string]{option("PNG: the largest mip, for any editor", ".png"), option("DDS: the stored blocks, with every mip", ".dds")}, d.extension)
	d.Subtitle, d.Width = what, 520
	d.Body = modal.Column(10, d.kind.Row,
		modal.Paragraph("Each texture becomes one file that is named after it. Import the folder later, and only what you have edited changes.", modal.Dim))
	d.Show()
	shell.Prepare(d.Prompt, "Listing", scanned(s.game, func(context.Context) (none, error) { return none{}, nil }), func(_ none, err error) {
		if err != nil {
			d.Fail("Cannot export", err)
			return
		}
		if textures == nil {
			textures = s.game.Catalog().Textures
		}
		d.textures = slices.Compact(slices.SortedFunc(slices.Values(textures), func(a, b *model.Texture) int { return strings.Compare(a.ID, b.ID) }))
		d.Title = "Export " + plain.Count(len(d.textures), "texture")
		if len(textures) == 0 {
			d.Refuse()
		}
	})
	return d
}

// checkFolder asks before writing over an earlier export, which may hold weeks of work.
func (d *exportDialog) checkFolder(dir string) {
	s, catalog := d.session.Shell, d.session.game.Catalog()
	shell.RunOwn(s, "Looking at the folder", func(ctx context.Context) (present []string, err error) {
		for _, t := range d.textures {
			name := catalog.Stem(t) + d.extension
			if _, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name))); err == nil {
				present = append(present, name)
			}
		}
		return present, ctx.Err()
	}, func(present []string, err error) {
		switch {
		case err != nil:
			s.ShowError("Cannot export to "+dir, err)
		case len(present) > 0:
			s.AskToOverwrite(plain.Count(len(present), "file"), dir+" already has "+shell.SomeOf(present)+". Any edits in there will be lost.", func() { d.write(dir) })
		default:
			d.write(dir)
		}
	})
}

func (d *exportDialog) write(dir string) {
	s := d.session.Shell
	shell.RunOwn(s, "Exporting", func(ctx context.Context) (model.Exported, error) {
		return d.session.game.ExportAll(ctx, d.textures, dir, d.extension)
	}, func(exported model.Exported, err error) {
		switch failures := exported.Failures; {
		case err != nil:
			s.ShowError("Cannot export to "+dir, err)
		case len(failures) > 0:
			s.ShowError(fmt.Sprintf("%d of %s could not be exported", len(failures), plain.Count(exported.Written+len(failures), "texture")), errors.Join(failures...))
		default:
			s.Say("Exported " + plain.Count(exported.Written, "texture") + " to " + filepath.Base(dir))
		}
	})
}
