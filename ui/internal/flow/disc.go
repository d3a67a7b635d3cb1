package flow

import (
	"context"
	"path/filepath"
	"strings"

	"texsmith/model/catalog"
	"texsmith/model/source/iso"
	"texsmith/ui/internal/pick"
	"texsmith/ui/internal/shell"
)

// ExtractDisc offers to unpack the open disc image.
func (f *Flow) ExtractDisc() { f.act(func(s *session) { offerExtract(s, nil) }) }

// edit is act for an action that would change a texture, which may be nil. In a disc image it offers the way to that.
func (f *Flow) edit(t *catalog.Texture, action func(*session)) {
	f.act(func(s *session) {
		if s.game.Source.Disc != nil {
			offerExtract(s, t)
		} else {
			action(s)
		}
	})
}

// offerExtract ends with the extracted game open, at the texture that the user was about to change.
func offerExtract(s *session, t *catalog.Texture) {
	name, id := strings.TrimSuffix(filepath.Base(s.game.Source.Opened), filepath.Ext(s.game.Source.Opened)), ""
	if t != nil {
		id = t.ID
	}
	text := "A disc image cannot be changed. Texsmith can extract it into a new folder named " + name + ", in a place of your choice, and open that. " +
		"The folder takes as much room as the image, which stays as it is. Start the game from the folder to see your edits."
	p := s.Ask("Extract the disc to edit it?", text, "Choose a place…", func(p *shell.Prompt) {
		s.Pick(pick.Request{Kind: pick.Folder, Title: "Extract the disc into", Dir: filepath.Dir(s.game.Source.Opened)}, func(place string) {
			dir := filepath.Join(place, name)
			shell.Commit(p, "Extracting", func(ctx context.Context) (iso.Extracted, error) { return s.game.ExtractDisc(ctx, dir) }, func(_ iso.Extracted, err error) {
				if !s.ShowError("Nothing was extracted", err) {
					s.open(dir, id)
				}
			})
		})
	})
	p.Subtitle, p.Width = filepath.Base(s.game.Source.Opened), 560
	p.Show()
}
