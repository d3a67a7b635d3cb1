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
	// Textures has the sorted ids of the textures whose picture the save changed.
	Textures []string `json:"textures"`
	Undone   bool     `json:"undone"`
}

// List returns the saves that affect the source, newest first. If only is not nil, it returns just the saves that changed it.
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
		line.Textures = slices.Compact(line.Textures)
		if only == nil || slices.ContainsFunc(only.Members(), func(t *catalog.Texture) bool { return slices.Contains(line.Textures, t.ID) }) {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// event is one save's change to a texture.
type event struct {
	ledger.Entry
	ledger.Change
	// unseen is set if Before is an edit that the save only removed from the texture's stack. It may not have been in the game.
	unseen bool
}

// eventsOf returns the saves' changes to t, oldest first.
func eventsOf(c *catalog.Catalog, t *catalog.Texture) (events []event, err error) {
	if t, err = c.Again(t); err != nil {
		return nil, err
	}
	concerns := func(stored ledger.Ref) bool {
		// Rule out other textures cheaply first, since Resolve may have to read originals.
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
	// Number and Time identify the first save that wrote the picture or, if Earlier is set, the save that replaced it.
	Number  int
	Time    time.Time
	Earlier bool
	// Picture is nil for the game's original.
	Picture *ledger.Picture
	// Present is set if the texture has this picture now, counting any staged edit.
	Present bool

	original string // the hash of the game's picture that it replaced
}

// Versions returns a texture's kept pictures, newest first, followed by the original. It returns nil if none are kept.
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

// has reports whether t has the picture p, counting any staged edit. A nil p means the original.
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

// Pictures yields the pixels of each of a texture's kept versions that can be read.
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

// After returns the version that t had after a save, or before the first save if number is 0. It is nil if no save changed t.
func After(v edit.View, t *catalog.Texture, number int) (*Version, error) {
	saves := v.Ledger().Saves
	if number != 0 && !slices.ContainsFunc(saves, func(e ledger.Entry) bool { return e.Number == number }) {
		return nil, fmt.Errorf("the history has no save %d", number)
	}
	return heldAt(v, t, number, false)
}

// heldAt returns the version that t had just after a save, or just before it if earlier is set.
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

// GoBack returns the edits that return t, which must be settled, to a version, and its followers to what they had at that time.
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
	if err == nil {
		pixels, version.original, err = v.Upgraded(ctx, t, pixels, version.original)
	}
	if err != nil {
		return nil, err
	}
	if saved, err := v.Saved(ctx, t); err == nil && saved.Equal(pixels) && !t.Uneven {
		return &edit.Edit{Texture: t, AsSaved: true}, nil
	}
	return editOf(ctx, v, t, pixels, ledger.Layer{Picture: *version.Picture, Original: version.original}, t.Modified)
}

// Load returns a version's pixels. A kept version of a sprite sheet gets the sheet's current palettes.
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
