package folder

import (
	"bytes"
	"context"
	"errors"
	"os"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/edit"
	"texsmith/model/importer"
)

// passOverLeftovers keeps a follower's file that was exported before its leader was edited
// from undoing the follower's renewal.
func passOverLeftovers(ctx context.Context, v edit.View, rows []Row) {
	changed := map[string]*Row{}
	for i := range rows {
		if rows[i].Status == Changed && !rows[i].itself {
			changed[rows[i].ID] = &rows[i]
		}
	}
	for i := range v.ByFile(texturesOf(rows)) {
		leader := rows[i]
		if leader.Status != Changed && leader.Status != Same {
			continue
		}
		for _, follower := range v.Followers(leader.texture) {
			row := changed[follower.ID]
			if row == nil {
				continue
			}
			if leftOver, err := isLeftOver(ctx, v, *row, leader); err != nil {
				row.Status, row.Reason = Refused, err.Error()
			} else if leftOver {
				row.Status, row.Notes = Same, nil
				row.Reason = "it dates from before the edit of " + leader.File + ", so the texture follows that file"
			}
		}
	}
}

// isLeftOver reports whether a follower's file is older than its leader's or still the game's
// own picture, while the leader has changed so that it needs another.
func isLeftOver(ctx context.Context, v edit.View, follower, leader Row) (bool, error) {
	before, beforeErr := v.Original(ctx, leader.texture)
	original, originalErr := v.Original(ctx, follower.texture)
	after, afterErr := v.Load(ctx, leader.texture)
	if leader.own != nil && !leader.own.AsSaved {
		after, afterErr = leader.own.Surface()
	}
	if err := errors.Join(beforeErr, originalErr, afterErr); err != nil {
		return false, err
	}
	if renewed, err := leader.texture.Game.Follow(ctx, before, after, original); renewed == nil {
		return false, err
	}
	own, ownErr := os.Stat(follower.Path)
	leaders, leaderErr := os.Stat(leader.Path)
	sources, readErr := importer.ReadSources(ctx, follower.Path)
	if err := errors.Join(ownErr, leaderErr, readErr); err != nil {
		return false, err
	}
	if own.ModTime().Before(leaders.ModTime()) {
		return true, nil
	}
	inFile, fileErr := pixel.Decode(sources[0].Surface, surface.Plane{}, pixel.Look{})
	inGame, gameErr := pixel.Decode(original, surface.Plane{}, pixel.Look{})
	if err := errors.Join(fileErr, gameErr); err != nil {
		return false, err
	}
	return bytes.Equal(inFile.Pix, inGame.Pix), nil
}
