package folder

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
	"texsmith/model/edit"
	"texsmith/model/importer"
)

// rivalsOf returns the groups of two or more rows that match the same texture.
func rivalsOf(rows []Row) (sets [][]*Row) {
	byID := map[string][]*Row{}
	for i := range rows {
		if row := &rows[i]; row.ID != "" && row.Status != LeftOut {
			byID[row.ID] = append(byID[row.ID], row)
		}
	}
	for _, rivals := range byID {
		if len(rivals) > 1 {
			sets = append(sets, rivals)
		}
	}
	return sets
}

func (row *Row) skip(reason string) {
	*row = Row{File: row.File, Path: row.Path, Status: Unmatched, Reason: reason}
}

// preferNewerWorkingFiles keeps the newer of a Photoshop file and a flat picture for the same texture. A working file that
// cannot be read is skipped, and is not an error.
func preferNewerWorkingFiles(rows []Row) {
	for _, rivals := range rivalsOf(rows) {
		var layered, flat []*Row
		for _, row := range rivals {
			switch kind := filetype.ByName(row.File); {
			case kind == "" && row.Status == Refused:
				row.skip("it is not a picture that Texsmith reads")
			case kind == filetype.PSD:
				layered = append(layered, row)
			default:
				flat = append(flat, row)
			}
		}
		if len(layered) == 0 || len(flat) == 0 {
			continue
		}
		winners, losers := flat, layered
		if readable := !slices.ContainsFunc(layered, func(row *Row) bool { return row.unread }); readable && newest(layered).After(newest(flat)) {
			winners, losers = layered, flat
		}
		for _, loser := range losers {
			note, reason := "It is newer than "+loser.File+", which is left out.", winners[0].File+" is newer, and is taken"
			if loser.unread {
				note, reason = loser.File+" cannot be read, and is left out.", loser.Reason
			}
			winners[0].Notes = append(slices.Clip(winners[0].Notes), importer.Note{Text: note})
			loser.skip(reason)
		}
	}
}

func newest(rows []*Row) (latest time.Time) {
	for _, row := range rows {
		if info, err := os.Stat(row.Path); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	return latest
}

// keepPresentEdits stops two files for one texture from replacing each other on every import. If one file is the texture's
// current edit, another replaces it only if it is newer and differs from the game's original.
func keepPresentEdits(ctx context.Context, v edit.View, rows []Row) {
	for _, rivals := range rivalsOf(rows) {
		present := slices.DeleteFunc(slices.Clone(rivals), func(row *Row) bool { return row.Status != Same || row.Reason != "" || row.exported })
		if t := rivals[0].texture; len(present) == 0 || !v.IsEdited(t) {
			continue
		}
		for _, row := range rivals {
			if row.Status == Changed && (!newest([]*Row{row}).After(newest(present)) || isOriginal(ctx, v, row)) {
				row.Status, row.Notes = Same, nil
				row.Reason = "it is left out, since " + present[0].File + " is the texture's present edit"
			}
		}
	}
}

func isOriginal(ctx context.Context, v edit.View, row *Row) bool {
	original, err := v.Original(ctx, row.texture)
	return err == nil && shows(ctx, v, row.Path, row.texture, original, picture.Selection{})
}

// ErrRivals is the Cause of rows that are refused because they change the same texture.
var ErrRivals = errors.New("several files change this texture")

// refuseRivals refuses all the files that change the same texture, since there is no way to choose between them.
func refuseRivals(rows []Row) {
	for _, rivals := range rivalsOf(rows) {
		rivals = slices.DeleteFunc(rivals, func(row *Row) bool { return row.Status != Changed })
		files := collect.Map(rivals, func(row *Row) string { return row.File })
		for i := 0; i < len(rivals) && len(rivals) > 1; i++ {
			rivals[i].Status, rivals[i].Cause = Refused, ErrRivals
			rivals[i].Reason = ErrRivals.Error() + ": " + strings.Join(files, ", ")
		}
	}
}

// skipLeftovers skips a follower's file that was exported before its leader was edited. Importing it would undo the
// regeneration of the follower.
func skipLeftovers(ctx context.Context, v edit.View, rows []Row) {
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

// isLeftOver reports whether the leader's change needs a new follower, and the follower's file is older than the leader's
// or still has the original picture.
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
