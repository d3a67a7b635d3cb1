package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/edit"
	"texsmith/model/search/internal/likeness"
)

// Finder ranks one game's textures by how much they look like a picture. It is safe for concurrent use.
type Finder struct {
	stage  *edit.Stage
	notice func(text string)
	// awaitSave blocks until any running save has finished and the catalogue is up to date.
	awaitSave func(context.Context) error
	traits    *traits

	mu     sync.Mutex // guards the rest
	staged map[*edit.Edit]likeness.Signature
	told   map[string]bool // the ids of unreadable textures that have been reported
}

// NewFinder returns the Finder of the game that filters are for. Whichever of the two reads a texture first does so for both.
func NewFinder(filters *Filters, notice func(string), awaitSave func(context.Context) error) *Finder {
	return &Finder{stage: filters.traits.stage, traits: filters.traits, notice: notice, awaitSave: awaitSave, told: map[string]bool{}}
}

// Match is a texture and its similarity to the query.
type Match struct {
	Texture *catalog.Texture
	// Score runs from 0 to 1.
	Score float64
}

// ByPicture ranks textures, with their staged edits, best first. It indexes them as needed, and omits unreadable textures.
func (f *Finder) ByPicture(ctx context.Context, img *image.NRGBA, among []*catalog.Texture) ([]Match, error) {
	query, err := likeness.NewQuery(img)
	if err != nil {
		return nil, err
	}
	// Sort by id, so that the order of ties does not depend on the caller's order.
	among = slices.Clone(among)
	slices.SortStableFunc(among, func(a, b *catalog.Texture) int { return strings.Compare(a.ID, b.ID) })
	signatures, err := f.signatures(ctx, among)
	if err != nil {
		return nil, err
	}
	scores, err := query.Scores(ctx, signatures)
	if err != nil {
		return nil, err
	}
	if query.Flat() {
		f.notice("The picture has no pattern, so the textures are in order of their colour alone.")
	}
	matches := make([]Match, 0, len(among))
	for i, t := range among {
		if signatures[i] != nil {
			matches = append(matches, Match{t, scores[i]})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches, nil
}

// Similar is ByPicture for a texture's own pixels, and leaves that texture out.
func (f *Finder) Similar(ctx context.Context, t *catalog.Texture, among []*catalog.Texture) ([]Match, error) {
	v := f.stage.View()
	s, err := v.Load(ctx, t)
	if err != nil {
		return nil, err
	}
	mip := 0
	if s.Kind == surface.Cube {
		mip = smallMip(s.Desc)
	}
	img, err := pictureAt(s, mip)
	if err != nil {
		return nil, err
	}
	own := v.IDOf(t)
	others := slices.DeleteFunc(slices.Clone(among), func(other *catalog.Texture) bool { return v.IDOf(other) == own })
	matches, err := f.ByPicture(ctx, img, others)
	if errors.Is(err, likeness.ErrBlank) {
		err = fmt.Errorf("%s: %w", t.ID, err)
	}
	return matches, err
}

// Update indexes the textures that are not yet indexed. If it is cancelled, the work done so far is kept.
func (f *Finder) Update(ctx context.Context) error {
	_, err := f.signatures(ctx, f.stage.View().Textures)
	return err
}

// signatures returns each texture's signature, with any staged edit. It is nil for a texture that is gone or unreadable.
func (f *Finder) signatures(ctx context.Context, textures []*catalog.Texture) ([]likeness.Signature, error) {
	f.traits.index.load()
	f.forgetUnstaged()
	defer f.traits.flush()
	signatures := make([]likeness.Signature, len(textures))
	for {
		v := f.stage.View()
		faults, err := f.fill(ctx, v, textures, signatures)
		if err != nil || len(faults) == 0 {
			return signatures, cmp.Or(err, ctx.Err())
		}
		// A save may have replaced their files meanwhile.
		if err := f.awaitSave(ctx); err != nil {
			return nil, err
		}
		if f.stage.View().Listing() == v.Listing() {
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
func (f *Finder) fill(ctx context.Context, v edit.View, textures []*catalog.Texture, into []likeness.Signature) ([]fault, error) {
	var unread []*catalog.Texture
	var places []int
	for i, t := range textures {
		t, err := v.Again(t)
		if into[i] != nil || errors.Is(err, catalog.ErrGone) {
			continue
		}
		if into[i] = f.known(v, t); into[i] == nil {
			unread, places = append(unread, t), append(places, i)
		}
	}
	faults := make([]fault, len(unread))
	err := v.EachByFile(ctx, "Indexing", unread, func(i int) error {
		faults[i].id = unread[i].ID
		into[places[i]], faults[i].err = f.read(ctx, v, unread[i])
		return nil
	})
	return slices.DeleteFunc(faults, func(f fault) bool { return f.err == nil }), err
}

func (f *Finder) known(v edit.View, t *catalog.Texture) likeness.Signature {
	if e := v.Edits[t.ID]; e != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		return f.staged[e]
	}
	if r := f.traits.index.fresh(v.Catalog, t); r != nil {
		return r.signature
	}
	return nil
}

func (f *Finder) read(ctx context.Context, v edit.View, t *catalog.Texture) (likeness.Signature, error) {
	e := v.Edits[t.ID]
	if e == nil {
		return f.traits.index.read(ctx, v.Catalog, t)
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

// tell sends one notice for the unreadable textures that have not been reported yet.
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
