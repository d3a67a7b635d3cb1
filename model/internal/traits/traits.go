// Package traits remembers what only reading a texture tells, so that each state of one is read once.
// It is a cache: any fault in it means reading again.
package traits

import (
	"context"
	"errors"
	"slices"
	"sync"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/catalog"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/stage"
)

// Set is some traits.
type Set uint8

// The traits.
const (
	Alpha    Set = 1 << iota // a pixel is not opaque
	ReadOnly                 // its limits allow no change
)

// Traits belongs to one open game. Any goroutine may use it.
type Traits struct {
	Textures *catalog.Scanner
	Stage    *stage.Stage
	// Load returns a texture with its unsaved edits.
	Load   func(context.Context, *catalog.Texture) (*surface.Surface, error)
	Stored *cache.Table[Record] // by the textures' keys

	mu sync.Mutex

	// The rest holds for one catalogue. current also has the damaged textures, which are never stored.
	currentOf *catalog.Snapshot
	current   map[*catalog.Texture]Record
	ofEdits   map[string]bool // whether a texture with unsaved edits has alpha, by its revision
}

// Record is what is known of one texture.
type Record struct {
	// Inputs are all the files that were read, such as the one with a sheet's palettes.
	catalog.Inputs
	Has, Known Set
}

// Known returns those that a texture is known to have, as the user sees it, and all that are known of it. It reads no texture.
func (r *Traits) Known(t *catalog.Texture) (has, known Set) {
	revision, format := r.revision(t)
	r.mu.Lock()
	defer r.mu.Unlock()
	saved := r.record(r.Textures.Current(), t)
	has, known = saved.Has, saved.Known
	if revision != "" {
		alpha, ok := r.ofEdits[revision]
		has, known = has&^Alpha|when(alpha, Alpha), known&^Alpha|when(ok, Alpha)
	}
	return has, known | when(!format.HasAlpha(), Alpha)
}

// revision identifies the unsaved edits of a texture and of its palettes, and is empty without any.
func (r *Traits) revision(t *catalog.Texture) (revision string, format surface.Format) {
	revision, format = r.Stage.Recoloured(t), t.Desc.Format
	if edit := r.Stage.Of(t); edit != nil {
		revision, format = revision+edit.Hash, edit.Desc.Format
	}
	if revision != "" {
		revision += t.ID + format.String()
	}
	return revision, format
}

func when(holds bool, traits Set) Set {
	if holds {
		return traits
	}
	return 0
}

func (r *Traits) record(c *catalog.Snapshot, t *catalog.Texture) Record {

	if c != r.currentOf {
		r.currentOf, r.current, r.ofEdits = c, map[*catalog.Texture]Record{}, map[string]bool{}
	}
	found, ok := r.current[t]
	if !ok {
		// Most textures have no record, and their stamps are not worth working out.
		if found, ok = r.Stored.Get(catalog.KeyOf(t)); ok {
			found = found.ifFresh(c, t)
			r.current[t] = found
		}
	}
	return found
}

// ifFresh returns the record, or a blank one where any of its files has changed or the texture has another.
func (r Record) ifFresh(c *catalog.Snapshot, t *catalog.Texture) Record {
	if own := t.Files(); len(r.Files) < len(own) || !slices.Equal(r.Files[:len(own)], own) || !c.Unchanged(r.Inputs) {
		return Record{}
	}
	return r
}

// Read finds out what is not known of some traits of some textures. A damaged texture counts as opaque and read-only.
func (r *Traits) Read(ctx context.Context, textures []*catalog.Texture, wanted Set) error {
	c := r.Textures.Current()
	return c.EachByFile(ctx, "Looking at", textures, func(i int) error {
		t := textures[i]
		_, known := r.Known(t)
		var alphaErr, limitsErr error
		if wanted&^known&Alpha != 0 {
			alphaErr = r.readAlpha(ctx, c, t)
		}
		if wanted&^known&ReadOnly != 0 {
			limitsErr = r.readLimits(ctx, c, t)
		}
		return errors.Join(ctx.Err(), alphaErr, limitsErr)
	})
}

func (r *Traits) readAlpha(ctx context.Context, c *catalog.Snapshot, t *catalog.Texture) (err error) {
	var s *surface.Surface
	var others catalog.Inputs
	revision, _ := r.revision(t)
	if own, gone := c.Again(t); gone == nil && revision == "" {
		s, others, err = c.Read(own)
	} else {
		s, err = r.Load(ctx, t)
	}
	alpha := false
	if err == nil {
		alpha, err = pixel.HasTransparency(ctx, s)
	}
	switch {
	case ctx.Err() != nil || disk.Passing(err):
		return err
	case revision == "":
		r.note(c, t, Record{Inputs: others, Has: when(alpha, Alpha), Known: Alpha}, err == nil)
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if c == r.currentOf {
		r.ofEdits[revision] = alpha
	}
	return nil
}

func (r *Traits) readLimits(ctx context.Context, c *catalog.Snapshot, t *catalog.Texture) error {
	limits, err := r.Textures.Limits(ctx, t)
	if ctx.Err() != nil || disk.Passing(err) {
		return err
	}
	sound := err == nil
	r.note(c, t, Record{Has: when(!sound || limits.ReadOnly != "", ReadOnly), Known: ReadOnly}, sound)
	return nil
}

// note adds what was learnt from a catalogue. Only the result of a sound reading outlasts that catalogue.
func (r *Traits) note(c *catalog.Snapshot, t *catalog.Texture, learnt Record, sound bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	with := func(old Record) Record {
		files := t.Files()
		for _, name := range slices.Concat(old.Files, learnt.Files) {
			if !slices.Contains(files, name) {
				files = append(files, name)
			}
		}
		return Record{c.InputsOf(files), old.Has | learnt.Has, old.Known | learnt.Known}
	}
	if c == r.currentOf {
		r.current[t] = with(r.record(c, t))
	}
	if key := catalog.KeyOf(t); sound {
		old, _ := r.Stored.Get(key)
		r.Stored.Set(key, with(old.ifFresh(c, t)))
	}
}

// Keep stores what is new, and forgets the textures that are gone.
func (r *Traits) Keep() {
	if c := r.Textures.Current(); c.Complete {
		r.Stored.Flush(func(key string) bool { return c.Keyed(key) == nil })
	}
}
