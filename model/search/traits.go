package search

import (
	"context"
	"errors"
	"slices"
	"sync"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/disk"
)

// traitSet is a bit set of texture properties that can only be found by reading the texture.
type traitSet uint8

const (
	hasAlpha   traitSet = 1 << iota // a pixel is not opaque
	isReadOnly                      // its limits allow no change
	isColor                         // this and the next three are the roles of its usage, which are learnt together
	isNormal
	isData
	isLookup

	anyRole = isColor | isNormal | isData | isLookup
)

var roleTraits = map[usage.Role]traitSet{usage.Color: isColor, usage.Normal: isNormal, usage.Data: isData, usage.Lookup: isLookup}

// traits caches the textures' traits, so that each version of a texture is read once. It is safe for concurrent use.
type traits struct {
	stage  *edit.Stage
	stored *cache.Table[traitRecord] // by the textures' keys
	index  *records

	mu sync.Mutex
	// The fields below are valid for the catalogue currentOf. current includes damaged textures, which are never stored.
	currentOf *catalog.Catalog
	current   map[*catalog.Texture]traitRecord
	ofEdits   map[string]bool // whether a texture with staged edits has alpha, by its revision
}

// traitRecord is what is known of one texture.
type traitRecord struct {
	// Inputs are all the files that were read, such as the one with a sheet's palettes.
	catalog.Inputs
	Has, Known traitSet
}

// known returns the traits that a texture has, with its staged edits, and which traits are known. It reads no texture.
func (r *traits) known(t *catalog.Texture) (has, known traitSet) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.stage.View() // under the lock, so that currentOf never goes back to an older catalogue
	revision, format := revisionOf(v, t)
	saved := r.record(v.Catalog, t)
	has, known = saved.Has, saved.Known
	if revision != "" {
		alpha, ok := r.ofEdits[revision]
		has, known = has&^hasAlpha|when(alpha, hasAlpha), known&^hasAlpha|when(ok, hasAlpha)
	}
	return has, known | when(!format.HasAlpha(), hasAlpha)
}

// revisionOf identifies the staged edits of a texture and its palettes. The revision is empty if there are none.
func revisionOf(v edit.View, t *catalog.Texture) (revision string, format surface.Format) {
	revision, format = v.EditRevision(t), v.Describe(t).Format
	if revision != "" {
		revision += t.ID + format.String()
	}
	return revision, format
}

func when(holds bool, traits traitSet) traitSet {
	if holds {
		return traits
	}
	return 0
}

func (r *traits) record(c *catalog.Catalog, t *catalog.Texture) traitRecord {
	if c != r.currentOf {
		r.currentOf, r.current, r.ofEdits = c, map[*catalog.Texture]traitRecord{}, map[string]bool{}
	}
	found, ok := r.current[t]
	if !ok {
		// Most textures have no record, so check the files' stamps only when there is one.
		if found, ok = r.stored.Get(t.Key); ok {
			found = found.ifFresh(c, t)
			r.current[t] = found
		}
	}
	return found
}

// ifFresh returns the record, or an empty record if any of its files has changed or the texture's files are different.
func (r traitRecord) ifFresh(c *catalog.Catalog, t *catalog.Texture) traitRecord {
	if own := t.Files(); len(r.Files) < len(own) || !slices.Equal(r.Files[:len(own)], own) || !c.Unchanged(r.Inputs) {
		return traitRecord{}
	}
	return r
}

// read finds the wanted traits that are not yet known. A damaged texture counts as opaque and read-only, and has no role.
// With thorough set, a texture that has never been read is indexed too, and gives all its traits at once.
func (r *traits) read(ctx context.Context, textures []*catalog.Texture, wanted traitSet, thorough bool) error {
	return r.stage.View().EachByFile(ctx, "Looking at", textures, func(i int) error {
		v, t := r.stage.View(), textures[i] // a save may run meanwhile
		if own, gone := v.Again(t); thorough && gone == nil {
			if _, err := r.index.read(ctx, v.Catalog, own); disk.Passing(err) {
				return err
			}
		}
		_, known := r.known(t)
		var alphaErr, limitsErr, roleErr error
		if wanted&^known&hasAlpha != 0 {
			alphaErr = r.readAlpha(ctx, v, t)
		}
		if wanted&^known&isReadOnly != 0 {
			limitsErr = r.readLimits(ctx, v.Catalog, t)
		}
		if wanted&^known&anyRole != 0 {
			roleErr = r.readRole(ctx, v.Catalog, t, nil)
		}
		return errors.Join(ctx.Err(), alphaErr, limitsErr, roleErr)
	})
}

// learnAll finds the unknown traits of a saved texture while it is at hand as s. What fails here is left to read.
func (r *traits) learnAll(ctx context.Context, c *catalog.Catalog, t *catalog.Texture, s *surface.Surface, others catalog.Inputs) {
	if alpha, err := pixel.HasTransparency(ctx, s); err == nil {
		r.note(c, t, traitRecord{Inputs: others, Has: when(alpha, hasAlpha), Known: hasAlpha}, true)
	}
	_, known := r.known(t)
	if known&anyRole == 0 {
		_ = r.readRole(ctx, c, t, s)
	}
	if known&isReadOnly == 0 {
		_ = r.readLimits(ctx, c, t)
	}
}

func (r *traits) flush() {
	v := r.stage.View()
	if r.index.keep(v.Catalog); v.Complete {
		r.stored.Flush(func(key string) bool { return v.Keyed(key) == nil })
	}
}

func (r *traits) readAlpha(ctx context.Context, v edit.View, t *catalog.Texture) (err error) {
	var s *surface.Surface
	var others catalog.Inputs
	revision, _ := revisionOf(v, t)
	if own, gone := v.Again(t); gone == nil && revision == "" {
		s, others, err = v.Read(own)
	} else {
		s, err = v.Load(ctx, t)
	}
	alpha := false
	if err == nil {
		alpha, err = pixel.HasTransparency(ctx, s)
	}
	switch {
	case ctx.Err() != nil || disk.Passing(err):
		return err
	case revision == "":
		r.note(v.Catalog, t, traitRecord{Inputs: others, Has: when(alpha, hasAlpha), Known: hasAlpha}, err == nil)
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.Catalog == r.currentOf {
		r.ofEdits[revision] = alpha
	}
	return nil
}

func (r *traits) readLimits(ctx context.Context, c *catalog.Catalog, t *catalog.Texture) error {
	limits, err := c.Limits(ctx, t)
	if ctx.Err() != nil || disk.Passing(err) {
		return err
	}
	sound := err == nil
	r.note(c, t, traitRecord{Has: when(!sound || limits.ReadOnly != "", isReadOnly), Known: isReadOnly}, sound)
	return nil
}

// readRole may be given the saved texture.
func (r *traits) readRole(ctx context.Context, c *catalog.Catalog, t *catalog.Texture, saved *surface.Surface) error {
	materials, err := c.Materials()
	if err != nil {
		return err
	}
	role, err := c.Role(ctx, t, saved)
	if ctx.Err() != nil || disk.Passing(err) {
		return err
	}
	r.note(c, t, traitRecord{Inputs: materials.Inputs, Has: when(err == nil, roleTraits[role]), Known: anyRole}, err == nil)
	return nil
}

// note records traits that were read from catalogue c. They go to the cache only if sound, meaning that the read succeeded.
func (r *traits) note(c *catalog.Catalog, t *catalog.Texture, learnt traitRecord, sound bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	with := func(old traitRecord) traitRecord {
		files := t.Files()
		for _, name := range slices.Concat(old.Files, learnt.Files) {
			if !slices.Contains(files, name) {
				files = append(files, name)
			}
		}
		return traitRecord{c.InputsOf(files), old.Has | learnt.Has, old.Known | learnt.Known}
	}
	if c == r.currentOf {
		r.current[t] = with(r.record(c, t))
	}
	if sound {
		old, _ := r.stored.Get(t.Key)
		r.stored.Set(t.Key, with(old.ifFresh(c, t)))
	}
}
