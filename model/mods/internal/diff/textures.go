package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/archive"
	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/source"
)

// fileDiff is the comparison of one pair.
type fileDiff struct {
	Differ
	*Result
	pair   Pair
	game   game.Game
	theirs *archive.Node
}

// meetAll marks all the textures of two identical files as paired.
func (f *fileDiff) meetAll() {
	for _, t := range f.View.Catalog.Regrouped().In(f.pair.In, f.pair.At) {
		f.Paired[t.Key] = true
		f.Untouched = f.Untouched && !t.Modified
	}
}

func (f *fileDiff) other(format string, args ...any) {
	f.Others = append(f.Others, human.Text(f.pair.Name+": "+fmt.Sprintf(format, args...)))
}

// compareTextures compares the copies that the differences affect, and lists the remaining differences in Others.
func (f *fileDiff) compareTextures(ctx context.Context, ours *archive.Node, differences []difference) error {
	own, ownErr := f.ownCopies(ctx, ours)
	others, othersErr := f.scan(ctx, f.theirs)
	if err := cmp.Or(ownErr, othersErr); err != nil {
		return err
	}
	touched, explained := sidesOf(differences), [2]places{{}, {}}
	partners, added := pairCopies(own, others)
	for i, stored := range own {
		t, partner := f.View.Catalog.Regrouped().At(stored.File, stored.Path), partners[i]
		if t == nil {
			continue
		}
		f.Paired[t.Key] = f.Paired[t.Key] || partner != nil
		if partner == nil || !touched[0].above(stored.Parts) && !touched[1].above(partner.Parts) {
			continue
		}
		explained[0].add(stored.Parts...)
		explained[1].add(partner.Parts...)
		if err := f.compareCopy(ctx, t, stored, *partner); err != nil {
			return err
		}
	}
	for _, stored := range added {
		if err := f.addCopy(ctx, stored); err != nil {
			return err
		}
	}
	for _, found := range differences {
		if !found.within(explained) {
			f.other("%s", found.text)
		}
	}
	return nil
}

// ownCopies lists the copies on the game's side. It scans a whole file again, since Base may not be the catalogue's version.
func (f *fileDiff) ownCopies(ctx context.Context, ours *archive.Node) (copies []game.Copy, err error) {
	if len(f.pair.At) == 0 {
		return f.scan(ctx, ours)
	}
	if t := f.View.Catalog.Regrouped().At(f.pair.In, f.pair.At); t != nil {
		copies = f.copiesAt(t)
	}
	return copies, nil
}

// copiesAt returns the copy of t that is the pair's file or member.
func (f *fileDiff) copiesAt(t *catalog.Texture) []game.Copy {
	return slices.DeleteFunc(slices.Clone(t.Copies), func(c game.Copy) bool { return c.File != f.pair.In || !slices.Equal(c.Path, f.pair.At) })
}

// scan lists a file's copies. It ignores damage, which walk reports if the two sides differ there.
func (f *fileDiff) scan(ctx context.Context, file *archive.Node) ([]game.Copy, error) {
	if f.game == nil || file == nil {
		return nil, nil
	}
	copies, _, err := f.game.Scan(ctx, file)
	return copies, err
}

func (f *fileDiff) theirFiles() game.Files { return source.WithFile(f.Base(f.game), f.theirs) }

func (f *fileDiff) compareCopy(ctx context.Context, t *catalog.Texture, own, other game.Copy) error {
	defer f.gate.Enter(other.Desc.Pixels())()
	before, beforeErr := f.game.Load(f.Base(f.game), own)
	after, afterErr := f.loadTheirs(other, own.Desc)
	if beforeErr == nil && afterErr == nil {
		if before.Desc == after.Desc && f.headersDiffer(own, other) {
			f.other("the header of %s differs", own.Name)
		}
		if before.Equal(after) {
			return ctx.Err()
		}
	}
	// Settle first, since this copy may turn out to be a separate texture.
	if _, err := f.View.Settle(ctx, t); err != nil {
		return err
	}
	change, err := f.change(f.View.Catalog.Regrouped().At(own.File, own.Path), other, after, afterErr)
	f.Changed = append(f.Changed, change)
	return cmp.Or(ctx.Err(), err)
}

func (f *fileDiff) addCopy(ctx context.Context, other game.Copy) error {
	defer f.gate.Enter(other.Desc.Pixels())()
	s, fault := f.loadTheirs(other, surface.Desc{})
	change, err := f.change(catalog.Stranger(f.game, other), other, s, fault)
	f.Added = append(f.Added, change)
	return cmp.Or(ctx.Err(), err)
}

// loadTheirs loads a copy of the other side, unless its header shows that it is too large for a texture like own.
func (f *fileDiff) loadTheirs(other game.Copy, own surface.Desc) (*surface.Surface, error) {
	err := checkGrowth(other.Desc, own, f.theirs.Data.Size())
	if err == nil && f.theirs.Container == nil && f.game.IsFallback() {
		err = checkFileSize(f.theirs.Data.Size(), other.Desc)
	}
	if err != nil {
		return nil, err
	}
	return f.game.Load(f.theirFiles(), other)
}

// headersDiffer compares two copies' header fields. It ignores picture files, whose headers depend on the program that saved them.
func (f *fileDiff) headersDiffer(own, other game.Copy) bool {
	if f.game.IsFallback() {
		return false
	}
	before, beforeErr := f.game.Fields(f.Base(f.game), own)
	after, afterErr := f.game.Fields(f.theirFiles(), other)
	return errors.Join(beforeErr, afterErr) == nil && !slices.Equal(before, after)
}

func (f *fileDiff) change(t *catalog.Texture, other game.Copy, s *surface.Surface, fault error) (change Change, err error) {
	if change = (Change{Texture: t, Tail: other.FirstMip > 0, Fault: fault}); fault == nil {
		change.Picture, err = f.View.NewEdit(t, s)
	}
	return change, err
}

// pairCopies returns the counterpart in others, or nil, of each copy in own, and the unpaired rest of others. Copies with
// the same name are paired by place if possible, and otherwise in order.
func pairCopies(own, others []game.Copy) (partners []*game.Copy, added []game.Copy) {
	partners = make([]*game.Copy, len(own))
	taken := make([]bool, len(others))
	byName := func(c game.Copy) string { return c.Name }
	inAnyCase := func(c game.Copy) string { return strings.ToLower(c.Name) }
	byPlace := func(c game.Copy) string { return c.Name + "\x00" + c.Path.String() }
	for _, keyOf := range []func(game.Copy) string{byPlace, byName, inAnyCase} {
		waiting := map[string][]int{}
		for i, c := range others {
			if !taken[i] {
				waiting[keyOf(c)] = append(waiting[keyOf(c)], i)
			}
		}
		for i, c := range own {
			if free := waiting[keyOf(c)]; partners[i] == nil && len(free) > 0 {
				partners[i], taken[free[0]], waiting[keyOf(c)] = &others[free[0]], true, free[1:]
			}
		}
	}
	for i, c := range others {
		if !taken[i] {
			added = append(added, c)
		}
	}
	return partners, added
}
