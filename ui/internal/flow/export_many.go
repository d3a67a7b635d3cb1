package flow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"texsmith/internal/plain"
	"texsmith/model"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/pick"
)

// ExportMany asks for a file type and a folder, and writes one file for each texture. Nil stands for
// everything, once the scan is complete. what names them for the dialog, such as a branch's path.
func (f *Flow) ExportMany(textures []*model.Texture, what string) {
	f.act(func(w *model.Workspace) { f.showExportMany(w, textures, what) })
}

// exportDialog asks how many textures are to be exported.
type exportDialog struct {
	*prompt
	workspace *model.Workspace
	textures  []*model.Texture
	extension string
	kind      *modal.Choice[string]
}

func (f *Flow) showExportMany(w *model.Workspace, textures []*model.Texture, what string) *exportDialog {
	d := &exportDialog{workspace: w, extension: ".png"}
	d.prompt = f.newPrompt("Export textures", "Choose a folder…", func() {
		d.Close()
		f.pick(pick.Request{Kind: pick.Folder, Title: "Export into a folder"}, d.checkFolder)
	})
	d.kind = modal.NewChoice(f.dialogs, "Type", func(extension string) { d.extension = extension })
	d.kind.Set([]modal.Option[string]{option("PNG: the largest mip, for any editor", ".png"), option("DDS: the stored blocks, with every mip", ".dds")}, d.extension)
	d.Subtitle, d.Width = what, 520
	d.Body = modal.Column(10, d.kind.Row,
		modal.Paragraph("Each texture becomes one file that is named after it. Import the folder later, and only what you have edited changes.", modal.Dim))
	d.show()
	prepare(d.prompt, "Listing", func(ctx context.Context) ([]*model.Texture, error) { return allCurrent(ctx, w, textures) },
		func(textures []*model.Texture, err error) {
			if err != nil {
				d.fail("Cannot export", err)
				return
			}
			if d.textures, d.Title = textures, "Export "+plain.Count(len(textures), "texture"); len(textures) == 0 {
				d.refuse()
			}
		})
	return d
}

// allCurrent returns textures as the complete catalogue has them, each once, or for nil all of it.
func allCurrent(ctx context.Context, w *model.Workspace, textures []*model.Texture) (now []*model.Texture, err error) {
	if err := scanned(ctx, w); err != nil || textures == nil {
		return w.Catalog().Textures, err
	}
	seen := map[string]bool{}
	for _, t := range textures {
		if t, err = current(w, t); err != nil {
			return nil, err
		}
		if !seen[t.ID] {
			seen[t.ID], now = true, append(now, t)
		}
	}
	return now, nil
}

// checkFolder asks before writing over an earlier export, which may hold weeks of work.
func (d *exportDialog) checkFolder(dir string) {
	f, catalog := d.flow, d.workspace.Catalog()
	runOwn(f, "Looking at the folder", func(ctx context.Context) (present []string, err error) {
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
			f.ShowError("Cannot export to "+dir, err)
		case len(present) > 0:
			f.askToOverwrite(plain.Count(len(present), "file"), dir+" already has "+someOf(present)+". Any edits in there will be lost.", func() { d.write(dir) })
		default:
			d.write(dir)
		}
	})
}

func (d *exportDialog) write(dir string) {
	f := d.flow
	runOwn(f, "Exporting", func(ctx context.Context) (model.Exported, error) {
		return d.workspace.ExportAll(ctx, d.textures, dir, d.extension)
	}, func(exported model.Exported, err error) {
		switch failures := exported.Failures; {
		case err != nil:
			f.ShowError("Cannot export to "+dir, err)
		case len(failures) > 0:
			f.ShowError(fmt.Sprintf("%d of %s could not be exported", len(failures), plain.Count(exported.Written+len(failures), "texture")), errors.Join(failures...))
		default:
			f.status.say("Exported " + plain.Count(exported.Written, "texture") + " to " + filepath.Base(dir))
		}
	})
}
