package flow

import (
	"context"
	"image"

	"texsmith/codec/picture"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/ui/internal/clip"
	"texsmith/ui/internal/inspect"
	"texsmith/ui/internal/shell"
)

// Copy puts the selected part of a texture on the clipboard, as an export would have it.
func (f *Flow) Copy(t *catalog.Texture, selection inspect.Selection) {
	f.act(func(s *session) {
		load := edit.View.Load
		if selection.Original {
			load = edit.View.Original
		}
		// A paste that follows at once must find it there.
		shell.Change(s.Shell, "Copying", func(ctx context.Context) (none, error) {
			v := s.game.View()
			texture, err := load(v, ctx, t)
			if err == nil {
				texture, err = v.Unpacked(ctx, t, texture, selection.Channel)
			}
			if err != nil {
				return none{}, err
			}
			part := selection.Picture()
			part.Bleed = true
			img, err := picture.Image(texture, part)
			if err != nil {
				return none{}, err
			}
			return none{}, f.config.Clipboard.Write(img)
		}, func(_ none, err error) {
			if !s.ShowError("Cannot copy "+t.Name, err) {
				s.Say("Copied the picture")
			}
		})
	})
}

// Paste goes on as Import does with the picture, or the copied files, on the clipboard.
func (f *Flow) Paste(t *catalog.Texture, selection inspect.Selection) {
	f.edit(t, func(s *session) {
		f.readClipboard(func(picture *image.NRGBA, files []string) {
			switch {
			case picture != nil:
				showImport(s, t, selection, fromClipboard(picture))
			case files != nil:
				showImport(s, t, selection, fromFiles(files))
			default:
				s.Say("There is no picture to paste")
			}
		})
	})
}

// readClipboard calls then with what can be pasted, which may be nothing.
func (f *Flow) readClipboard(then func(picture *image.NRGBA, files []string)) {
	shell.Change(f.Shell, "Pasting", func(context.Context) (clip.Content, error) { return f.config.Clipboard.Read() }, func(c clip.Content, err error) {
		if !f.ShowError("Cannot paste", err) {
			then(c.Picture, c.Files)
		}
	})
}
