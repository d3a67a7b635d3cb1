// Package traits remembers what only reading a texture tells, so that each state of one is read once.
// It is a cache: any fault in it means reading again.
package traits

import (
	"context"
	"errors"
	"maps"
	"sync"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/model/internal/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/internal/index"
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
	// Path is where they are kept between runs, or empty.
	Path string

	mu      sync.Mutex
	stored  map[string]record // by the textures' keys
	changed bool
	// current holds the records that are known to fit the textures of one catalogue.
	current   map[*catalog.Texture]record
	currentOf *catalog.Snapshot
	ofEdits   map[string]bool // whether a staged edit has alpha, by its hash
}

type record struct {
	Stamps     uint64
	Has, Known Set
}

// Known returns those that a texture is known to have, as the user sees it, and all that are known of it. It reads no texture.
func (r *Traits) Known(t *catalog.Texture) (has, known Set) {
	edit := r.Stage.Of(t)
	r.mu.Lock()
	defer r.mu.Unlock()
	saved, format := r.record(r.Textures.Current(), t), t.Desc.Format
	has, known = saved.Has, saved.Known
	if edit != nil {
		has, known, format = has&^Alpha, known&^Alpha, edit.Desc.Format
		if alpha, ok := r.ofEdits[edit.Hash]; ok {
			has, known = has|when(alpha, Alpha), known|Alpha
		}
	}
	return has, known | when(!format.HasAlpha(), Alpha)
}

func when(holds bool, traits Set) Set {
	if holds {
		return traits
	}
	return 0
}

func (r *Traits) record(c *catalog.Snapshot, t *catalog.Texture) record {
	if r.stored == nil {
		r.stored, r.ofEdits = map[string]record{}, map[string]bool{}
		maps.Copy(r.stored, index.Load[record](r.Path))
	}
	if c != r.currentOf {
		r.current, r.currentOf = map[*catalog.Texture]record{}, c
	}
	found, ok := r.current[t]
	if !ok {
		// Most textures have no record, and their stamps are not worth working out.
		if found, ok = r.stored[catalog.KeyOf(t)]; ok && found.Stamps != c.StateOf(t.Files()) {
			found = record{}
		}
		if ok {
			r.current[t] = found
		}
	}
	return found
}

// Read finds out what is not known of some traits of some textures.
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

// isPassing tells an error that says nothing of the texture. With any other it is damaged: without alpha, and read-only.
func isPassing(ctx context.Context, err error) bool {
	return err != nil && (ctx.Err() != nil || errors.Is(err, disk.ErrChanged) || disk.Locked(err))
}

func (r *Traits) readAlpha(ctx context.Context, c *catalog.Snapshot, t *catalog.Texture) (err error) {
	var s *surface.Surface
	edit, alpha := r.Stage.Of(t), false
	if edit != nil {
		s, err = edit.Surface()
	} else {
		s, err = r.Textures.Saved(ctx, t)
	}
	if err == nil {
		alpha, err = pixel.HasTransparency(ctx, s)
	}
	if isPassing(ctx, err) {
		return err
	}
	if edit == nil {
		r.note(c, t, Alpha, alpha)
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ofEdits[edit.Hash] = alpha
	return nil
}

func (r *Traits) readLimits(ctx context.Context, c *catalog.Snapshot, t *catalog.Texture) error {
	limits, err := r.Textures.Limits(ctx, t)
	if isPassing(ctx, err) {
		return err
	}
	if err != nil {
		limits.ReadOnly = err.Error()
	}
	r.note(c, t, ReadOnly, limits.ReadOnly != "")
	return nil
}

// note takes the stamps from the catalogue that was current before the reading, so that it never passes old news for new.
func (r *Traits) note(c *catalog.Snapshot, t *catalog.Texture, trait Set, has bool) {
	stamps := c.StateOf(t.Files())
	r.mu.Lock()
	defer r.mu.Unlock()
	found := r.stored[catalog.KeyOf(t)]
	if found.Stamps != stamps {
		found = record{Stamps: stamps}
	}
	found.Has, found.Known = found.Has|when(has, trait), found.Known|trait
	r.stored[catalog.KeyOf(t)], r.changed = found, true
	delete(r.current, t)
}

// Keep stores what is new, and forgets the textures that are gone. Where that fails, the next query is only slower.
func (r *Traits) Keep() {
	c := r.Textures.Current()
	if r.Path == "" || !c.Complete {
		return
	}
	var records map[string]record
	r.mu.Lock()
	if r.changed {
		records, r.changed = maps.Clone(r.stored), false
	}
	r.mu.Unlock()
	if records != nil {
		maps.DeleteFunc(records, func(key string, _ record) bool { return c.Keyed(key) == nil })
		_ = index.Store(r.Path, records)
	}
}
