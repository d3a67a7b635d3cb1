package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/search/internal/likeness"
)

// Update reads the textures that the index lacks. What it has read stays, also when it is cancelled.
func (f *Finder) Update(ctx context.Context) error {
	_, err := f.signatures(ctx, f.stage.View().Textures)
	return err
}

// signatures returns what some textures look like to the user. One that is gone or cannot be read gets nil.
func (f *Finder) signatures(ctx context.Context, textures []*catalog.Texture) ([]likeness.Signature, error) {
	f.saved.load()
	f.forgetUnstaged()
	defer func() { f.saved.keep(f.stage.View().Catalog) }()
	signatures := make([]likeness.Signature, len(textures))
	for {
		c := f.stage.View()
		faults, err := f.fill(ctx, c, textures, signatures)
		if err != nil || len(faults) == 0 {
			return signatures, cmp.Or(err, ctx.Err())
		}
		// A save may have replaced their files meanwhile.
		if err := f.awaitSave(ctx); err != nil {
			return nil, err
		}
		if f.stage.View().Listing() == c.Listing() {
			f.tell(faults)
			return signatures, nil
		}
	}
}

// fault is why a texture could not be read.
type fault struct {
	id  string
	err error
}

// fill gives a signature to each texture that lacks one.
func (f *Finder) fill(
	ctx context.Context, v edit.View, textures []*catalog.Texture, into []likeness.Signature,
) ([]fault, error) {
	var unread []*catalog.Texture
	var places []int
	c, edits := v.Catalog, v.Edits
	for i, t := range textures {
		t, err := c.Again(t)
		if into[i] != nil || errors.Is(err, catalog.ErrGone) {
			continue
		}
		if into[i] = f.known(c, t, edits[t.ID]); into[i] == nil {
			unread, places = append(unread, t), append(places, i)
		}
	}
	faults := make([]fault, len(unread))
	err := c.EachByFile(ctx, "Indexing", unread, func(i int) error {
		faults[i].id = unread[i].ID
		into[places[i]], faults[i].err = f.read(c, unread[i], edits[unread[i].ID])
		return nil
	})
	return slices.DeleteFunc(faults, func(f fault) bool { return f.err == nil }), err
}

func (f *Finder) known(c *catalog.Catalog, t *catalog.Texture, e *edit.Edit) likeness.Signature {
	if e != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		return f.staged[e]
	}
	if r := f.saved.fresh(c, t); r != nil {
		return r.signature
	}
	return nil
}

func (f *Finder) read(c *catalog.Catalog, t *catalog.Texture, e *edit.Edit) (likeness.Signature, error) {
	if e == nil {
		return f.saved.read(c, t)
	}
	s, err := e.Surface()
	if err != nil {
		return nil, err
	}
	signature, err := signatureOf(s)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.staged[e] = signature
	return signature, err
}

func (f *Finder) forgetUnstaged() {
	edits := f.stage.View().Edits
	f.mu.Lock()
	defer f.mu.Unlock()
	still := map[*edit.Edit]likeness.Signature{}
	for _, e := range edits {
		still[e] = f.staged[e]
	}
	f.staged = still
}

// tell gives one notice for the textures that have not been told of yet.
func (f *Finder) tell(faults []fault) {
	f.mu.Lock()
	faults = slices.DeleteFunc(faults, func(one fault) bool { return f.told[one.id] })
	for _, one := range faults {
		f.told[one.id] = true
	}
	f.mu.Unlock()
	if len(faults) > 0 {
		f.notice(fmt.Sprintf("The search leaves out %s that could not be read, such as %s: %s",
			human.Count(len(faults), "texture"), faults[0].id, human.Text(faults[0].err.Error())))
	}
}
