package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"texsmith/codec/game"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/store/ledger"
)

// Line is one save, as the history lists it.
type Line struct {
	Number  int       `json:"number"`
	Time    time.Time `json:"time"`
	Summary string    `json:"summary"`
	// Textures are the sorted ids of those that it gave another picture.
	Textures []string `json:"textures"`
	Undone   bool     `json:"undone"`
}

// List returns the saves to what was opened, newest first. With a texture, it returns only those that changed it.
func List(ctx context.Context, c *catalog.Catalog, only *catalog.Texture) ([]Line, error) {
	if fault := c.Ledger().Fault; fault != "" {
		return nil, errors.New(fault)
	}
	lines := []Line{}
	for _, entry := range slices.Backward(c.Ledger().Saves) {
		if some, _ := c.Ledger().Reaches(entry.Number); !some {
			continue
		}
		record, err := c.Ledger().ReadSave(entry.Number)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		line := Line{entry.Number, entry.Time, human.Text(entry.Summary), []string{}, entry.Undone()}
		for _, change := range record.Changes {
			if ref, included := c.Ledger().LocalRef(change.Texture); included {
				if t, err := c.Resolve(ref); err == nil {
					ref.ID = t.ID
				}
				line.Textures = append(line.Textures, human.Text(ref.ID))
			}
		}
		slices.Sort(line.Textures)
		if line.Textures = slices.Compact(line.Textures); only == nil || slices.Contains(line.Textures, only.ID) {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// event is one save's change to a texture.
type event struct {
	ledger.Entry
	ledger.Change
	// unseen says that Before is only an edit that the save took out of the texture's stack, and was perhaps not in the game.
	unseen bool
}

// eventsOf returns them oldest first.
func eventsOf(c *catalog.Catalog, t *catalog.Texture) (events []event, err error) {
	if t, err = c.Again(t); err != nil {
		return nil, err
	}
	concerns := func(stored ledger.Ref) bool {
		// Resolving another texture's record may mean reading originals.
		ref, included := c.Ledger().LocalRef(stored)
		mayBe := ref.Key == t.Key || strings.EqualFold(ref.Name, t.Name) || ref.Desc.Format.Indexed() && ref.Desc == t.Desc
		if !included || !mayBe {
			return false
		}
		found, _ := c.Resolve(ref)
		return found == t
	}
	for _, entry := range c.Ledger().Saves {
		record, err := c.Ledger().ReadSave(entry.Number)
		if err != nil {
			return nil, err
		}
		for _, stack := range record.Before.Stacks {
			for _, layer := range stack.Layers {
				if layer.Mod == "" && layer.Hash != layer.Original && concerns(stack.Texture) {
					events = append(events, event{entry, ledger.Change{Texture: stack.Texture, Before: &layer.Picture}, true})
				}
			}
		}
		for _, change := range record.Changes {
			if concerns(change.Texture) {
				events = append(events, event{entry, change, false})
			}
		}
	}
	return events, nil
}

// Version is a picture that a texture has had.
type Version struct {
	// Number and Time are those of the first save that wrote it. For one that was there Earlier, they are those of the save that covered it.
	Number  int
	Time    time.Time
	Earlier bool
	// Picture is nil for the game's original.
	Picture *ledger.Picture
	// Present says that the texture has it now, with any unsaved edit.
	Present bool

	original string // the hash of what it replaced
}

// Versions returns each picture of a texture that is still kept, newest first, and last the original. Without any it returns none.
func Versions(v edit.View, t *catalog.Texture) (versions []Version, err error) {
	events, err := eventsOf(v.Catalog, t)
	for _, e := range events {
		for side, p := range []*ledger.Picture{e.Before, e.After} {
			if p != nil && !slices.ContainsFunc(versions, func(known Version) bool { return p.Is(known.Picture) }) && v.Keeps(*p) {
				versions = append(versions, Version{e.Number, e.Time, side == 0, p, has(v, t, p), e.Texture.Original})
			}
		}
	}
	if slices.Reverse(versions); len(versions) == 0 {
		return nil, err
	}
	return append(versions, Version{Present: has(v, t, nil)}), nil
}

// has reports whether the user sees a picture or, with nil, the original.
func has(v edit.View, t *catalog.Texture, p *ledger.Picture) bool {
	if e := v.Of(t); e != nil {
		return p == nil && e.Restore || !e.Restore && p.Is(new(e.Picture()))
	}
	t, err := v.Again(t)
	if err != nil || p == nil {
		return err == nil && !t.Modified
	}
	return t.Modified && !slices.ContainsFunc(t.Copies, func(stored game.Copy) bool {
		place, _ := v.Ledger().Place(stored)
		return place.Picture != ledger.PictureOf(p.Hash) || stored.Desc != p.Desc
	})
}

// Pictures yields those of a texture's Versions that can be read.
func Pictures(v edit.View, t *catalog.Texture) iter.Seq[*surface.Surface] {
	return func(yield func(*surface.Surface) bool) {
		versions, _ := Versions(v, t)
		for _, version := range versions {
			if version.Picture == nil {
				continue
			}
			if s, err := v.Kept(t, *version.Picture); err == nil && !yield(s) {
				return
			}
		}
	}
}

// After returns what a texture held after the save with a number, or with 0 before the first. It is nil if no save has changed it.
func After(v edit.View, t *catalog.Texture, number int) (*Version, error) {
	saves := v.Ledger().Saves
	if number != 0 && !slices.ContainsFunc(saves, func(e ledger.Entry) bool { return e.Number == number }) {
		return nil, fmt.Errorf("the history has no save %d", number)
	}
	return heldAt(v, t, number, false)
}

// heldAt is After or, with earlier, goes by the moment just before that save.
func heldAt(v edit.View, t *catalog.Texture, number int, earlier bool) (*Version, error) {
	events, err := eventsOf(v.Catalog, t)
	if events = slices.DeleteFunc(events, func(e event) bool { return e.unseen }); len(events) == 0 {
		return nil, err
	}
	held := &Version{Number: number, Earlier: earlier, Picture: events[0].Before, original: events[0].Texture.Original}
	for _, e := range events {
		switch {
		case e.Number == number && earlier:
			held.Picture, held.original = e.Before, e.Texture.Original
		case e.StoodAt(number):
			held.Picture, held.original = e.After, e.Texture.Original
		}
	}
	return held, nil
}

// GoBack returns the edits that give a settled texture one of its versions, and its followers what they held with it.
func GoBack(ctx context.Context, v edit.View, t *catalog.Texture, version Version) (edits []*edit.Edit, err error) {
	for _, each := range append(v.Followers(t), t) {
		held := &version
		if each != t && version.Picture != nil {
			if held, err = heldAt(v, each, version.Number, version.Earlier); err != nil {
				return nil, err
			}
		}
		if held == nil {
			continue
		}
		e, err := versionEdit(ctx, v, each, *held)
		if err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	return edits, nil
}

func versionEdit(ctx context.Context, v edit.View, t *catalog.Texture, version Version) (*edit.Edit, error) {
	if version.Picture == nil {
		return v.Restore(ctx, t)
	}
	pixels, err := v.Kept(t, *version.Picture)
	if err != nil {
		return nil, err
	}
	if saved, err := v.Saved(ctx, t); err == nil && saved.Equal(pixels) && !t.Uneven {
		return &edit.Edit{Texture: t, AsSaved: true}, nil
	}
	return editOf(ctx, v, t, pixels, ledger.Layer{Picture: *version.Picture, Original: version.original}, t.Modified)
}

// Load returns a version's picture. A sprite sheet gets the colours that it has now.
func (version Version) Load(ctx context.Context, v edit.View, t *catalog.Texture) (*surface.Surface, error) {
	if version.Picture == nil {
		return v.Original(ctx, t)
	}
	s, err := v.Kept(t, *version.Picture)
	if err != nil || !s.Format.Indexed() {
		return s, err
	}
	present, err := v.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	s.Palettes = present.Palettes
	return s, nil
}
