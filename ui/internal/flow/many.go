package flow

import (
	"context"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/folder"
	"texsmith/ui/internal/shell"
)

// AdjustMany shows what one change of size, format or mips would make of many textures, and stages it as one step.
func (f *Flow) AdjustMany(textures []*catalog.Texture) {
	f.edit(nil, func(s *session) {
		d := newBatchDialog(s, true)
		d.Subtitle = human.Count(len(textures), "texture")
		d.list(func(context.Context) (*folder.Batch, error) { return folder.ListOwn(s.game.View(), textures) })
	})
}

// RestoreMany stages the return of many textures to their originals, as one step.
func (f *Flow) RestoreMany(textures []*catalog.Texture) {
	f.act(func(s *session) { restoreMany(s, textures) })
}

func restoreMany(s *session, textures []*catalog.Texture) {
	shell.Change(s.Shell, "Restoring", scanned(s.game, func(ctx context.Context) (int, error) {
		return s.game.StageRestoreMany(ctx, textures)
	}), func(count int, err error) {
		switch {
		case s.ShowError("Cannot restore them", err):
		case count == 0:
			s.Say("None of them has an edit")
		default:
			s.changed()
			s.Say("Staged the original of " + human.Count(count, "texture"))
			if len(textures) == 1 {
				s.selectTexture(textures[0].ID)
			}
		}
	})
}

// SetFavorite marks textures, or takes their marks off.
func (f *Flow) SetFavorite(marked bool, textures ...*catalog.Texture) {
	f.act(func(s *session) {
		shell.Change(s.Shell, "Marking", scanned(s.game, func(context.Context) (none, error) {
			return none{}, s.game.Favorites.Mark(marked, textures...)
		}), func(_ none, err error) {
			if !s.ShowError("Cannot change the favourites", err) {
				s.changed()
			}
		})
	})
}
