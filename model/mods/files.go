package mods

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/human"
	"texsmith/model/mods/internal/diff"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/payload"
)

// readFiles makes a plan of the textures in which a mod's files differ from the game's originals.
func (m Mods) readFiles(ctx context.Context, other *diff.Other, plan *ModPlan) error {
	differ := diff.Differ{View: m.View, Base: m.Originals, OnlyListed: true}
	found, err := differ.Run(ctx, other.Bundle, other.Pairs)
	if err != nil {
		return err
	}
	plan.OtherChanges, plan.LeftOut = slices.Concat(other.Others, found.Others), slices.Concat(plan.LeftOut, found.Unlisted)
	changes := distinct(found.Changed)
	if len(changes)+len(plan.OtherChanges) == 0 {
		return errors.New("none of its textures differs from this game's originals. If you have copied it over the game by hand, get the game's own files back first")
	}
	plan.Rows = make([]ModRow, len(changes))
	for i, change := range changes {
		plan.Rows[i] = ModRow{ID: change.Texture.ID, Texture: change.Texture, Desc: change.Texture.Desc}
	}
	return m.EachByFile(ctx, "Checking", texturesOf(plan.Rows), func(i int) error {
		if err := m.admitChange(ctx, changes[i], &plan.Rows[i]); err != nil {
			plan.Rows[i].Refused, plan.Rows[i].edit = human.Text(err.Error()), nil
		}
		return ctx.Err()
	})
}

// distinct sorts changes by id, and keeps one for each picture. A copy of the smaller
// mips counts only where no whole one differs, since a save makes it from that.
func distinct(changes []diff.Change) (kept []diff.Change) {
	type version struct{ key, hash string }
	seen, hasWhole := map[version]bool{}, map[string]bool{}
	for _, change := range changes {
		key := change.Texture.Key
		hasWhole[key] = hasWhole[key] || !change.Tail
	}
	for _, change := range changes {
		v := version{key: change.Texture.Key}
		if change.Picture != nil && !change.Tail {
			v.hash = change.Picture.Desc.String() + change.Picture.Hash
		}
		if !seen[v] && (!change.Tail || !hasWhole[v.key]) {
			seen[v], kept = true, append(kept, change)
		}
	}
	slices.SortStableFunc(kept, func(a, b diff.Change) int { return strings.Compare(a.Texture.ID, b.Texture.ID) })
	return kept
}

var errOnlyTail = errors.New("only a copy of its smaller mips differs, from which the whole texture cannot be made")

func (m Mods) admitChange(ctx context.Context, change diff.Change, row *ModRow) error {
	switch {
	case change.Fault != nil:
		return change.Fault
	case change.Tail:
		return errOnlyTail
	}
	row.Desc = change.Picture.Desc
	s, err := change.Picture.Surface()
	if err != nil {
		return err
	}
	original, err := m.Original(ctx, row.Texture)
	if err != nil {
		return err
	}
	row.authorsOriginal = payload.Hash(original)
	row.edit, err = m.Admit(ctx, row.Texture, s)
	return err
}

// nameOfFiles returns that of a mod's archive or folder. One that is named as the game's own folders goes by what it lies in.
func nameOfFiles(path string, g game.Game) string {
	name := nameOfModFile(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		var usual []string
		if g != nil {
			usual = strings.Split(strings.ToLower(g.Home()), "/")
		}
		dir, _ := filepath.Abs(path)
		for slices.Contains(usual, strings.ToLower(filepath.Base(dir))) {
			dir = filepath.Dir(dir)
		}
		name = filepath.Base(dir)
	}
	return texmod.AsName(name)
}
