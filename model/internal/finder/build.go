package finder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/internal/cache"
	"texsmith/model/internal/likeness"
	"texsmith/model/internal/stage"
	"texsmith/model/source"
)

// Config is what a Finder works with.
type Config struct {
	Cache   cache.Cache
	Catalog func() *catalog.Snapshot
	Stage   *stage.Stage
	Notice  func(text string)
	// AwaitSave returns once no save is under way, and the catalogue has what the last one wrote.
	AwaitSave func(ctx context.Context) error
}

// Finder may be used by any goroutine.
type Finder struct {
	config Config
	saved  *records

	mu     sync.Mutex // guards the rest
	staged map[*stage.Edit]likeness.Signature
	told   map[string]bool // the ids of textures that could not be read
}

// New returns a Finder for one game. It reads nothing yet.
func New(from *source.Source, config Config) *Finder {
	saved := newRecords(config.Cache, cache.KeyOf("pictures", from.Name(), likeness.Version))
	return &Finder{config: config, saved: saved, staged: map[*stage.Edit]likeness.Signature{}, told: map[string]bool{}}
}

// Update reads the textures that the index lacks. What it has read stays, also when it is cancelled.
func (f *Finder) Update(ctx context.Context) error {
	_, err := f.signatures(ctx, f.config.Catalog().Textures)
	return err
}

// signatures returns what some textures look like to the user. One that is gone or cannot be read gets nil.
func (f *Finder) signatures(ctx context.Context, textures []*catalog.Texture) ([]likeness.Signature, error) {
	f.saved.load()
	f.forgetUnstaged()
	defer func() { f.saved.keep(f.config.Catalog()) }()
	signatures := make([]likeness.Signature, len(textures))
	for {
		c := f.config.Catalog()
		faults, err := f.fill(ctx, c, textures, signatures)
		if err != nil || len(faults) == 0 {
			return signatures, cmp.Or(err, ctx.Err())
		}
		// A save may have replaced their files meanwhile.
		if err := f.config.AwaitSave(ctx); err != nil {
			return nil, err
		}
		if f.config.Catalog().Listing() == c.Listing() {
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
	ctx context.Context, c *catalog.Snapshot, textures []*catalog.Texture, into []likeness.Signature,
) ([]fault, error) {
	var unread []*catalog.Texture
	var places []int
	edits := f.config.Stage.Edits()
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

func (f *Finder) known(c *catalog.Snapshot, t *catalog.Texture, edit *stage.Edit) likeness.Signature {
	if edit != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		return f.staged[edit]
	}
	if r := f.saved.fresh(c, t); r != nil {
		return r.signature
	}
	return nil
}

func (f *Finder) read(c *catalog.Snapshot, t *catalog.Texture, edit *stage.Edit) (likeness.Signature, error) {
	if edit == nil {
		r, err := f.saved.read(c, t)
		if err != nil {
			return nil, err
		}
		return r.signature, nil
	}
	s, err := edit.Surface()
	if err != nil {
		return nil, err
	}
	signature, err := signatureOf(s)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.staged[edit] = signature
	return signature, err
}

func (f *Finder) forgetUnstaged() {
	edits := f.config.Stage.Edits()
	f.mu.Lock()
	defer f.mu.Unlock()
	still := map[*stage.Edit]likeness.Signature{}
	for _, edit := range edits {
		still[edit] = f.staged[edit]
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
		f.config.Notice(fmt.Sprintf("The search leaves out %s that could not be read, such as %s: %s",
			human.Count(len(faults), "texture"), faults[0].id, human.Text(faults[0].err.Error())))
	}
}
