package flow

import (
	"context"
	"path/filepath"
	"strings"

	"texsmith/model"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// ExtractDisc offers to unpack the open disc image.
func (f *Flow) ExtractDisc() { f.act(func(s *session) { offerExtract(s, nil) }) }

// edit is act for an action that would change a texture, which may be nil. In a disc image it offers the way to that.
func (f *Flow) edit(t *model.Texture, action func(*session)) {
	f.act(func(s *session) {
		if s.game.IsDisc() {
			offerExtract(s, t)
		} else {
			action(s)
		}
	})
}

// offerExtract ends with the extracted game open, at the texture that the user was about to change.
func offerExtract(s *session, t *model.Texture) {
	name, id := strings.TrimSuffix(filepath.Base(s.game.Path()), filepath.Ext(s.game.Path())), ""
	if t != nil {
		id = t.ID
	}
	text := "A disc image cannot be changed. Texsmith can extract it into a new folder named " + name + ", in a place of your choice, and open that. " +
		"The folder takes as much room as the image, which stays as it is. Start the game from the folder to see your edits."
	p := s.Ask("Extract the disc to edit it?", text, "Choose a place…", func(p *shell.Prompt) {
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Extract the disc into", Dir: filepath.Dir(s.game.Path())}, func(place string) {
			dir := filepath.Join(place, name)
			shell.Commit(p, "Extracting", func(ctx context.Context) (model.Extracted, error) { return s.game.ExtractDisc(ctx, dir) }, func(_ model.Extracted, err error) {
				if !s.ShowError("Nothing was extracted", err) {
					s.open(dir, id)
				}
			})
		})
	})
	p.Subtitle, p.Width = filepath.Base(s.game.Path()), 560
	p.Show()
}
