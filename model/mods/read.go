// Package mods reads, compares, packs and exports mods, and plans how they are installed and arranged. It keeps no state.
package mods

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/internal/memory"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/importer"
	"texsmith/model/mods/internal/diff"
	"texsmith/model/mods/texmod"
	"texsmith/model/output"
	"texsmith/model/search"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// Mods works with one view of a game, for one operation.
type Mods struct {
	edit.View
	Filters *search.Filters
	Output  output.Writer
}

// regrouped returns m with the textures that Settle has split off since its view was taken.
func (m Mods) regrouped() Mods {
	m.View = m.Regrouped()
	return m
}

// IsModName reports whether a file has an extension that only mods have.
func IsModName(path string) bool {
	return texmod.IsName(path) || strings.EqualFold(filepath.Ext(path), ".7z")
}

// IsMod reports whether a folder or a zip is meant as a mod for this game, rather than as another game or as pictures to import.
func (m Mods) IsMod(ctx context.Context, path string) bool {
	return diff.IsMod(ctx, m.Catalog, path, m.TempDir())
}

// ModPlan is a mod that has been read and checked against the game, but not installed.
type ModPlan struct {
	ModInfo
	// Upgrade is set if a mod with this name is installed, and will be replaced.
	Upgrade bool
	// Namesake is set if the installed mod of this name seems unrelated. Install then fails unless the user sets Replace.
	Namesake, Replace bool
	Rows              []ModRow
	// Parts is empty unless the mod comes in parts. Rows has the textures of the chosen ones, and may then be empty.
	Parts Parts
	// Asked has the names of the optional parts, as Read got them.
	Asked []string
	// OfFiles is set if the mod consists of replacement game files, and so has no name of its own.
	OfFiles bool
	// OtherChanges lists what such a mod changes besides textures and palettes. These changes are never installed.
	OtherChanges []string
	// LeftOut lists the mod's files that the game does not have.
	LeftOut  []string
	Warnings []string

	// pictures has the keys of the textures for which it has a picture file, changed or not.
	pictures []string
}

// ModRow is one texture of a mod.
type ModRow struct {
	ID string
	// Texture is nil if the game has no matching texture.
	Texture *catalog.Texture
	Desc    surface.Desc
	// Refused says why the texture cannot be installed. Installable leaves such rows out.
	Refused string
	// Encoded is set if the texture cannot hold the mod's picture as it is, which was therefore imported.
	Encoded bool
	importer.Remarks
	// Clash names another mod that shows a different picture here.
	Clash string
	// OverOwnEdit is set if the mod would cover a different picture of the user's. Removing the mod brings that edit back.
	OverOwnEdit bool
	// OtherOriginal is set if the author's original differs from this game's.
	OtherOriginal bool
	// KeepPresent is the user's choice to keep the current picture on top of this mod's.
	KeepPresent bool
	// Follows is the id of this texture's leader, if the leader's row has a clash. The choice made there applies here too.
	Follows string

	edit *edit.Edit
	// authorsOriginal is the hash of the picture that the author replaced. It is empty for a follower added by completePlan.
	authorsOriginal string
}

// Surface returns the mod's picture for a row that is not refused.
func (r ModRow) Surface() (*surface.Surface, error) {
	if r.edit == nil {
		return nil, errors.New(r.Refused)
	}
	return r.edit.Surface()
}

func (m Mods) open(ctx context.Context, path string) (*diff.Other, error) {
	if err := m.Ready(); err != nil {
		return nil, err
	}
	return diff.Open(ctx, m.Catalog, path, m.TempDir())
}

// Read checks every texture of a mod as an import would, and keeps no file open. The mod may be a .texmod, even inside an
// archive; a folder, zip or 7z of replacement files; or another editor's project. parts names the optional parts to add.
func (m Mods) Read(ctx context.Context, path string, parts ...string) (*ModPlan, error) {
	other, err := m.open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer other.Close()
	r := &pieceReader{Mods: m, path: path}
	chosen, err := r.choose(ctx, other, parts)
	if err != nil {
		return nil, err
	}
	plan := &ModPlan{Parts: chosen.parts, Asked: parts, LeftOut: chosen.LeftOut, OtherChanges: chosen.Others, Warnings: chosen.Warnings}
	for _, piece := range chosen.pieces {
		more, err := r.read(ctx, piece)
		if err != nil {
			return nil, err
		}
		m.regrouped().layOver(plan, more)
	}
	if plan.OfFiles = len(chosen.pieces) != 1 || chosen.pieces[0].Texmod == nil; plan.OfFiles {
		plan.ModInfo = ModInfo{Name: nameOfFiles(path, m.Listing().Game)}
	}
	if len(plan.Rows)+len(plan.OtherChanges)+len(plan.Parts.Optional()) == 0 {
		return nil, fmt.Errorf("%s: none of its textures differs from this game's originals. "+
			"If you have copied it over the game by hand, get the game's own files back first", path)
	}
	return plan, m.regrouped().completePlan(ctx, plan)
}

// layOver adds a later piece of a mod to a plan. Its textures take the place of the earlier pieces', followers and all.
func (m Mods) layOver(plan, later *ModPlan) {
	ids, keys := map[string]bool{}, map[string]bool{}
	for _, row := range later.Rows {
		if ids[row.ID] = true; row.Texture != nil {
			for _, follower := range m.Followers(row.Texture) {
				ids[follower.ID] = true
			}
		}
	}
	for _, key := range later.pictures {
		keys[key] = true
	}
	plan.Rows = slices.DeleteFunc(plan.Rows, func(row ModRow) bool { return ids[row.ID] || row.Texture != nil && keys[row.Texture.Key] })
	if plan.ModInfo, plan.Rows = later.ModInfo, append(plan.Rows, later.Rows...); len(plan.Rows) > len(later.Rows) {
		slices.SortStableFunc(plan.Rows, func(a, b ModRow) int { return strings.Compare(a.ID, b.ID) })
	}
	plan.LeftOut, plan.OtherChanges = append(plan.LeftOut, later.LeftOut...), append(plan.OtherChanges, later.OtherChanges...)
	plan.Warnings = append(plan.Warnings, later.Warnings...)
}

func (m Mods) checkGame(path string, mod *texmod.Reader) error {
	list := m.Listing()
	if g := list.Games.ByKey(mod.Game); g == nil {
		return fmt.Errorf("%s is for the game %q, which this Texsmith does not know", path, mod.Game)
	} else if list.Game != nil && g.Key() != list.Game.Key() {
		return fmt.Errorf("%s is for %s, not for %s", path, g.Title(), list.Game.Title())
	}
	return nil
}

func (m Mods) readTexmod(ctx context.Context, path string, mod *texmod.Reader, plan *ModPlan) error {
	if err := m.checkGame(path, mod); err != nil {
		return err
	}
	plan.ModInfo = ModInfo{Name: mod.Name, Author: mod.Author, Description: mod.Description, Version: mod.ModVersion}
	plan.Rows = make([]ModRow, len(mod.Textures))
	refs := refsOf(mod)
	return m.EachByFile(ctx, "Checking", m.likelyTargets(mod), func(i int) error {
		row := &plan.Rows[i]
		row.ID, row.Desc = human.Text(mod.Textures[i].ID), mod.Textures[i].Desc
		if err := m.readModRow(ctx, mod, mod.Textures[i], refs[i], row); err != nil {
			row.Refused, row.edit = err.Error(), nil
		}
		return ctx.Err()
	})
}

func (m Mods) readModRow(ctx context.Context, mod *texmod.Reader, listed texmod.Texture, ref ledger.Ref, row *ModRow) error {
	t, err := m.modTarget(ctx, ref)
	if err != nil {
		return err
	}
	if t.Game.Key() != mod.Game {
		return errNoSuchTexture
	}
	row.Texture, row.ID = t, t.ID
	original, err := m.Original(ctx, t)
	if err != nil {
		return err
	}
	row.authorsOriginal, row.Desc = payload.Hash(original), payload.UpgradedDesc(listed.Desc, original, listed.Original)
	if !strings.EqualFold(row.authorsOriginal, listed.Original) && !payload.IsNarrowed(original, listed.Original) {
		row.OtherOriginal, row.authorsOriginal = true, strings.ToLower(listed.Original)
	}
	// Check the size and format before decompressing the pixels.
	limits, err := m.Limits(ctx, t)
	if err != nil {
		return err
	}
	if err := cmp.Or(edit.Allows(limits, row.Desc, original.Desc), diff.CheckSize(listed.Desc, original.Desc)); err != nil {
		return err
	}
	s, err := mod.Surface(listed)
	if err == nil {
		s, err = payload.Upgraded(s, original, listed.Original)
	}
	if err == nil {
		row.edit, err = m.AdmitWithin(ctx, t, s, original, limits)
	}
	return err
}

var errNoSuchTexture = errors.New("this game has no such texture")

// refsOf returns a Ref for each texture of a mod. Its Namesakes are the mod's other textures with the same name.
func refsOf(mod *texmod.Reader) []ledger.Ref {
	const mostNamesakes = 32
	byName := map[string][]texmod.Texture{}
	for _, listed := range mod.Textures {
		byName[strings.ToLower(listed.Name)] = append(byName[strings.ToLower(listed.Name)], listed)
	}
	refs := make([]ledger.Ref, len(mod.Textures))
	for i, listed := range mod.Textures {
		ref := ledger.Ref{ID: listed.ID, Name: listed.Name, Original: strings.ToLower(listed.Original), Desc: listed.Desc, Palette: listed.Palette}
		if others := byName[strings.ToLower(listed.Name)]; len(others) <= mostNamesakes && listed.Name != "" {
			for _, other := range others {
				if original := strings.ToLower(other.Original); original != ref.Original && original != "" {
					ref.Namesakes = append(ref.Namesakes, original)
				} else if other.Name != listed.Name {
					ref.Namesakes = append(ref.Namesakes, other.ID)
				}
			}
		}
		refs[i] = ref
	}
	return refs
}

// modTarget finds the texture that a mod's picture is for, in what may be another edition of the game.
func (m Mods) modTarget(ctx context.Context, ref ledger.Ref) (*catalog.Texture, error) {
	t, err := m.ResolveSettled(ctx, ref)
	if errors.Is(err, catalog.ErrGone) && !catalog.IsAmbiguous(err) {
		return nil, errNoSuchTexture
	}
	return t, err
}

// likelyTargets guesses the texture of each of a mod's pictures, which is enough to order them by file.
func (m Mods) likelyTargets(mod *texmod.Reader) []*catalog.Texture {
	return m.WithIDs(collect.Map(mod.Textures, func(listed texmod.Texture) string { return listed.ID }))
}

// readFiles makes a plan of the textures in which a mod's files differ from the game's originals.
func (m Mods) readFiles(ctx context.Context, other *diff.Piece, plan *ModPlan) error {
	differ := diff.Differ{View: m.View, Base: m.Originals, OnlyListed: true}
	found, err := differ.Run(ctx, other.Bundle, other.Pairs)
	if err != nil {
		return err
	}
	plan.OtherChanges, plan.LeftOut = slices.Concat(other.Others, found.Others), slices.Concat(other.LeftOut, found.Unlisted)
	plan.Warnings, plan.pictures = other.Warnings, found.Pictures
	changes, gate := distinct(found.Changed), memory.NewGate()
	plan.Rows = make([]ModRow, len(changes))
	for i, change := range changes {
		plan.Rows[i] = ModRow{ID: change.Texture.ID, Texture: change.Texture, Desc: change.Texture.Desc}
	}
	return m.EachByFile(ctx, "Checking", texturesOf(plan.Rows), func(i int) error {
		if err := m.admitChange(ctx, gate, changes[i], &plan.Rows[i]); err != nil {
			plan.Rows[i].Refused, plan.Rows[i].edit = human.Text(err.Error()), nil
		}
		return ctx.Err()
	})
}

// distinct sorts changes by id, and drops duplicates of a picture. A copy with only the smaller mips is kept only if no
// full copy differs, since a save derives it from the full copy.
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

func (m Mods) admitChange(ctx context.Context, gate memory.Gate, change diff.Change, row *ModRow) error {
	switch {
	case change.Fault != nil:
		return change.Fault
	case change.Tail:
		return errOnlyTail
	}
	defer gate.Enter(change.Picture.Desc.Pixels())()
	row.Desc, row.Encoded, row.Remarks = change.Picture.Desc, change.Converted, change.Remarks
	s, err := change.Picture.Surface()
	if err != nil {
		return err
	}
	original, err := m.Original(ctx, row.Texture)
	if err != nil {
		return err
	}
	if row.authorsOriginal = payload.Hash(original); !change.Converted {
		return m.admitOrEncode(ctx, s, row)
	}
	row.edit, err = m.Readmit(row.Texture, s, original) // the import has made the checks
	return err
}

// admitOrEncode gives a row a picture as it is if its texture can hold that. Otherwise a picture file is imported, and so is
// a picture from an archive if it needs no scaling.
func (m Mods) admitOrEncode(ctx context.Context, s *surface.Surface, row *ModRow) (err error) {
	t := row.Texture
	row.edit, err = m.Admit(ctx, t, s)
	broken, is := errors.AsType[*game.LimitError](err)
	if !is || t.Palette != nil || !t.Game.IsFallback() && !broken.Nearest.SameSize(s.Desc) {
		return err
	}
	if s, row.Remarks, err = importer.Adopt(ctx, m.Regrouped(), t, pixel.Source{Name: t.Name, Surface: s}); err != nil {
		return err
	}
	row.Desc, row.Encoded = s.Desc, true
	row.edit, err = m.Admit(ctx, t, s)
	return err
}

// nameOfFiles names a mod after its archive or folder. If the folder is named like one of the game's, its parent is used.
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
