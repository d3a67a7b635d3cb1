package mods

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/internal/memory"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/internal/diff"
	"texsmith/model/mods/texmod"
	"texsmith/model/store/payload"
)

// DiffStatus says how a texture differs.
type DiffStatus string

// The statuses of a Difference.
const (
	DiffChanged   DiffStatus = "changed"
	DiffOnlyHere  DiffStatus = "only-here"
	DiffOnlyThere DiffStatus = "only-there"
)

// Comparison is what differs between the game as it is saved, and another copy or a mod.
type Comparison struct {
	// Rows are sorted by id.
	Rows []Difference
	// IsMod is set if the other side is not a whole game, so textures that it lacks are not differences.
	IsMod bool
	// OtherChanges names what differs besides textures and palettes.
	OtherChanges []string
	// Parts is empty unless the other side is a mod in parts. Only the chosen ones are compared.
	Parts Parts

	// covered has the keys of the textures that the other side has a picture for, even if that is the game's present one.
	covered []string
}

// Difference is one texture of a comparison.
type Difference struct {
	ID     string
	Status DiffStatus
	// Texture is not in the catalogue if Status is DiffOnlyThere.
	Texture *catalog.Texture
	// There describes the other side's picture. It is zero if there is none, or if Problem says why it cannot be read.
	There   surface.Desc
	Problem string

	picture *edit.Edit
}

// Surface returns the other side's picture, or nil if it has none.
func (d Difference) Surface() (*surface.Surface, error) {
	switch {
	case d.Problem != "":
		return nil, errors.New(d.Problem)
	case d.picture == nil:
		return nil, nil
	}
	return d.picture.Surface()
}

// Compare compares the saved game with another copy of it, or with any mod that Read accepts. It returns only the rows
// that are in scope and match the filter. parts names the optional parts to add.
func (m Mods) Compare(ctx context.Context, path, filter string, parts ...string) (*Comparison, error) {
	if _, err := m.Filters.FindKnown(m.Catalog, filter); err != nil {
		return nil, err
	}
	other, err := m.open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer other.Close()
	chosen, err := (&pieceReader{Mods: m, path: path}).choose(ctx, other, parts)
	if err != nil {
		return nil, err
	}
	result := &Comparison{IsMod: true, Parts: chosen.parts, OtherChanges: chosen.Others}
	for _, piece := range chosen.pieces {
		more := &Comparison{IsMod: true}
		if piece.Texmod != nil {
			err = m.regrouped().compareTexmod(ctx, path, piece.Texmod, more)
		} else if err = m.regrouped().compareFiles(ctx, piece, len(chosen.parts) > 0, more); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
		if err != nil {
			return nil, err
		}
		result.layOver(more)
	}
	slices.SortStableFunc(result.Rows, func(a, b Difference) int { return strings.Compare(a.ID, b.ID) })
	result.Rows, err = m.regrouped().matching(ctx, result.Rows, filter)
	return result, err
}

// layOver adds the comparison with a later piece of a mod, whose textures take the place of the earlier pieces'.
func (c *Comparison) layOver(later *Comparison) {
	covered := map[string]bool{}
	for _, key := range later.covered {
		covered[key] = true
	}
	for _, row := range later.Rows {
		covered[row.ID] = true
	}
	c.Rows = append(slices.DeleteFunc(c.Rows, func(row Difference) bool { return covered[row.ID] || covered[row.Texture.Key] }), later.Rows...)
	c.IsMod, c.OtherChanges = later.IsMod, append(c.OtherChanges, later.OtherChanges...)
}

func (m Mods) matching(ctx context.Context, rows []Difference, filter string) (kept []Difference, err error) {
	rows = slices.DeleteFunc(rows, func(row Difference) bool {
		return row.Texture.Copies[0].File != "" && !slices.ContainsFunc(row.Texture.Files(), m.Shows)
	})
	found, err := m.Filters.Find(ctx, m.Among(differing(rows)), filter)
	for i, matches := range found.Matches {
		if matches {
			kept = append(kept, rows[i])
		}
	}
	return kept, err
}

func differing(rows []Difference) []*catalog.Texture {
	return collect.Map(rows, func(row Difference) *catalog.Texture { return row.Texture })
}

func (m Mods) compareTexmod(ctx context.Context, path string, mod *texmod.Reader, result *Comparison) error {
	if err := m.checkGame(path, mod); err != nil {
		return err
	}
	rows := make([]Difference, len(mod.Textures))
	refs := refsOf(mod)
	gate := memory.NewGate()
	err := m.EachByFile(ctx, "Comparing", m.likelyTargets(mod), func(i int) (err error) {
		listed, change := mod.Textures[i], diff.Change{}
		status, own := DiffChanged, surface.Desc{}
		defer gate.Enter(listed.Pixels())()
		if change.Texture, err = m.modTarget(ctx, refs[i]); disk.Passing(err) {
			return err
		} else if err != nil {
			change.Texture, status = catalog.Described(m.Listing().Games.ByKey(mod.Game), listed.ID, listed.Desc), DiffOnlyThere
		} else if saved, err := m.Saved(ctx, change.Texture); err == nil && saved.Desc == listed.Desc && strings.EqualFold(payload.Hash(saved), listed.Hash) {
			rows[i].Texture = change.Texture
			return nil
		} else {
			own = change.Texture.Desc
		}
		var s *surface.Surface
		if change.Fault = diff.CheckSize(listed.Desc, own); change.Fault == nil {
			s, change.Fault = mod.Surface(listed)
		}
		if change.Fault == nil {
			if change.Picture, err = m.NewEdit(change.Texture, m.inColours(ctx, change.Texture, s)); err != nil {
				return err
			}
		}
		rows[i] = differenceOf(change, status)
		return ctx.Err()
	})
	for _, row := range rows {
		if row.Status != "" {
			result.Rows = append(result.Rows, row)
		} else if row.Texture != nil {
			result.covered = append(result.covered, row.Texture.Key)
		}
	}
	return err
}

// inColours gives a mod's sprite sheet, which has only palette indexes, the game's palettes or else a grey ramp.
func (m Mods) inColours(ctx context.Context, t *catalog.Texture, s *surface.Surface) *surface.Surface {
	if !s.Format.Indexed() {
		return s
	}
	if saved, err := m.Saved(ctx, t); err == nil && saved.Palettes != nil {
		s.Palettes = saved.Palettes
		return s
	}
	greys := make(surface.Palette, int(slices.Max(s.Data))+1)
	for slot := range greys {
		level := uint8(slot * 255 / max(len(greys)-1, 1))
		greys[slot] = color.NRGBA{R: level, G: level, B: level, A: 255}
	}
	s.Palettes = []surface.Palette{greys}
	return s
}

func differenceOf(change diff.Change, status DiffStatus) Difference {
	row := Difference{ID: change.Texture.ID, Status: status, Texture: change.Texture, picture: change.Picture}
	if change.Fault != nil {
		row.Problem = human.Text(change.Fault.Error())
	} else {
		row.There = change.Picture.Desc
	}
	return row
}

func (m Mods) compareFiles(ctx context.Context, other *diff.Piece, isPart bool, result *Comparison) error {
	differ := diff.Differ{View: m.View, Base: m.Listing().Present}
	found, err := differ.Run(ctx, other.Bundle, slices.Concat(other.Pairs, other.Unknown))
	if err != nil {
		return err
	}
	m = m.regrouped()
	result.IsMod, result.covered = isPart || !other.IsWholeCopy(found), found.Pictures
	result.OtherChanges = slices.Concat(other.Others, found.Others)
	result.Rows = m.placeAdded(ctx, found)
	listed := map[string]bool{}
	for _, change := range distinct(found.Changed) {
		// A mod's archive also holds the originals of the textures it does not change. Skip these.
		if key := change.Texture.Key; !listed[key] && (!result.IsMod || !hasPicture(ctx, m.Original, change.Texture, change)) {
			listed[key], result.Rows = true, append(result.Rows, differenceOf(change, DiffChanged))
		}
	}
	for _, t := range m.All() {
		if paired, met := found.Paired[t.Key]; !paired && (met || !result.IsMod) && !t.IsApart() {
			result.Rows = append(result.Rows, Difference{ID: t.ID, Status: DiffOnlyHere, Texture: t})
		}
	}
	return ctx.Err()
}

type loader func(context.Context, *catalog.Texture) (*surface.Surface, error)

// hasPicture reports whether a change has the same picture that load returns for t.
func hasPicture(ctx context.Context, load loader, t *catalog.Texture, change diff.Change) bool {
	if change.Picture == nil {
		return false
	}
	own, ownErr := load(ctx, t)
	other, otherErr := change.Picture.Surface()
	return cmp.Or(ownErr, otherErr) == nil && (own.Equal(other) || change.Tail && own.EndsWith(other))
}

// placeAdded returns rows for the textures that only the other side has. A texture that just moved to another file is paired.
func (m Mods) placeAdded(ctx context.Context, found *diff.Result) (rows []Difference) {
	taken := map[string]bool{}
	for _, change := range distinct(found.Added) {
		namesakes := m.Named(change.Texture.Name)
		same := slices.IndexFunc(namesakes, func(t *catalog.Texture) bool { return hasPicture(ctx, m.Saved, t, change) })
		switch {
		case same >= 0:
			found.Paired[namesakes[same].Key] = true
		case len(namesakes) == 1 && !found.Paired[namesakes[0].Key]:
			change.Texture = namesakes[0]
			found.Paired[change.Texture.Key], found.Changed = true, append(found.Changed, change)
		default:
			row := differenceOf(change, DiffOnlyThere)
			if len(namesakes) > 0 || taken[row.ID] {
				row.ID += "@" + human.Text(strings.ToLower(change.Texture.Copies[0].File))
			}
			taken[row.ID], rows = true, append(rows, row)
		}
	}
	return rows
}

// Take returns edits that copy the other side's picture for the given rows. It fails if a picture breaks its texture's limits.
func (m Mods) Take(ctx context.Context, all *Comparison, rows []Difference) (edits []*edit.Edit, err error) {
	for i := range m.ByFile(differing(rows)) {
		more, err := m.takeWithFollowers(ctx, all, rows[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", rows[i].ID, err)
		}
		edits = append(edits, more...)
	}
	return edits, nil
}

// takeWithFollowers takes a row and its followers. A follower is copied if it differs too, and is regenerated otherwise.
func (m Mods) takeWithFollowers(ctx context.Context, all *Comparison, taken Difference) (edits []*edit.Edit, err error) {
	own, err := m.takeOne(ctx, taken)
	if err != nil {
		return nil, err
	}
	for _, follower := range m.Followers(own.Texture) {
		var e *edit.Edit
		if at := slices.IndexFunc(all.Rows, func(row Difference) bool { return row.ID == follower.ID && row.Status == DiffChanged }); at >= 0 {
			e, err = m.takeOne(ctx, all.Rows[at])
		} else {
			e, err = m.followerEdit(ctx, ModRow{Texture: own.Texture, edit: own}, follower)
		}
		if err != nil {
			return nil, fmt.Errorf("renewing %s: %w", follower.ID, err)
		}
		if present, err := m.Load(ctx, follower); err != nil || payload.Hash(present) != e.Hash {
			edits = append(edits, e)
		}
	}
	return append(edits, own), nil
}

func (m Mods) takeOne(ctx context.Context, row Difference) (*edit.Edit, error) {
	if row.Status != DiffChanged {
		return nil, errors.New("a texture can be replaced, but not added or removed")
	}
	t, err := m.Settle(ctx, row.Texture)
	if err != nil {
		return nil, err
	}
	s, err := row.Surface()
	if err != nil {
		return nil, err
	}
	taken := ModRow{Texture: t}
	err = m.admitOrEncode(ctx, s, &taken)
	return taken.edit, err
}
