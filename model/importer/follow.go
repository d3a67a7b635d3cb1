package importer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
)

// follow renews the textures that depend on the imported one.
func (im Importer) follow(ctx context.Context, i *Import) error {
	c := im.Textures.Current()
	i.followers = map[*catalog.Texture]*surface.Surface{}
	for _, follower := range c.Followers(i.Texture) {
		present, err := im.Load(ctx, follower)
		if err != nil {
			return err
		}
		renewed, err := catalog.GameOf(i.Texture).Follow(ctx, i.Before, i.After, present)
		if err != nil {
			return fmt.Errorf("renewing %s: %w", follower.ID, err)
		}
		if renewed == nil || renewed.Equal(present) {
			continue
		}
		i.followers[follower] = renewed
		i.Followers = append(i.Followers, follower.ID)
		var others []string
		for _, leader := range c.Leaders(follower) {
			if leader.ID != i.Texture.ID {
				others = append(others, leader.ID)
			}
		}
		if len(others) > 0 {
			i.Warnings = append(i.Warnings, fmt.Sprintf("The game also clips %s to %s, which changes. Give them the same outline.",
				strings.Join(others, ", "), follower.ID))
		}
	}
	return nil
}

// passOverLeftovers keeps a follower's file that was exported before its leader was edited
// from undoing the follower's renewal.
func (im Importer) passOverLeftovers(ctx context.Context, rows []BatchRow) {
	changed := map[string]*BatchRow{}
	for i := range rows {
		if rows[i].Status == Changed && !rows[i].itself {
			changed[rows[i].ID] = &rows[i]
		}
	}
	for i := range im.Textures.Current().ByFile(texturesOf(rows)) {
		leader := rows[i]
		if leader.Status != Changed && leader.Status != Same {
			continue
		}
		for _, follower := range im.Textures.Current().Followers(leader.texture) {
			row := changed[follower.ID]
			if row == nil {
				continue
			}
			if leftOver, err := im.isLeftOver(ctx, *row, leader); err != nil {
				row.Status, row.Reason = Refused, err.Error()
			} else if leftOver {
				row.Status, row.Warnings = Same, nil
				row.Reason = "it dates from before the edit of " + leader.File + ", so the texture follows that file"
			}
		}
	}
}

// isLeftOver reports whether a follower's file is older than its leader's or still the game's
// own picture, while the leader has changed so that it needs another.
func (im Importer) isLeftOver(ctx context.Context, follower, leader BatchRow) (bool, error) {
	before, beforeErr := im.Textures.Original(ctx, leader.texture)
	original, originalErr := im.Textures.Original(ctx, follower.texture)
	after, afterErr := im.Load(ctx, leader.texture)
	if leader.own != nil && !leader.own.AsSaved {
		after, afterErr = leader.own.Surface()
	}
	if err := errors.Join(beforeErr, originalErr, afterErr); err != nil {
		return false, err
	}
	if renewed, err := catalog.GameOf(leader.texture).Follow(ctx, before, after, original); renewed == nil {
		return false, err
	}
	own, ownErr := os.Stat(follower.Path)
	leaders, leaderErr := os.Stat(leader.Path)
	sources, readErr := ReadSources(ctx, follower.Path)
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
