package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/model/internal/disk"
	"texsmith/model/store/ledger"
	"texsmith/model/store/payload"
)

// ErrGone is wrapped by the error for a recorded texture that cannot be found.
var ErrGone = errors.New("is no longer in the game")

// refOf returns the reference that Resolve needs to find t again. The caller adds Original and Desc.
func refOf(t *Texture) ledger.Ref {
	return ledger.Ref{ID: t.ID, Name: t.Name, Key: t.Key, Palette: t.Palette != nil, Namesakes: t.namesakeKeys, Files: t.Files()}
}

// StoredRefOf returns a reference to t for storing on disk. It omits a very long list of namesakes; Resolve then distrusts the id.
func StoredRefOf(t *Texture) ledger.Ref {
	const mostNamesakes = 32
	ref := refOf(t)
	if len(ref.Namesakes) > mostNamesakes {
		ref.Namesakes = nil
	}
	return ref
}

// Again returns t's counterpart in this catalogue. t may be from an earlier one.
func (c *Catalog) Again(t *Texture) (*Texture, error) {
	if t.Faces != nil {
		return t.withFaces(c.Again)
	}
	if now := c.byKey[t.Key]; now != nil {
		return now, nil
	}
	return c.Resolve(refOf(t))
}

// Resolve finds a recorded texture among the textures with its name, or with any name for a sprite sheet. It tries the key,
// the id and the original together, the original alone, the file or id (unless a known namesake has it now), and finally
// other letter cases. If two textures match equally well, it fails rather than guess.
func (c *Catalog) Resolve(ref ledger.Ref) (*Texture, error) {
	if t := c.byKey[ref.Key]; t != nil {
		return t, nil
	}
	gone := fmt.Errorf("%s %w", ref.ID, ErrGone)
	if strings.Contains(ref.Key, apartMark) {
		return nil, gone // it exists only after Settle has split it off again
	}
	r := resolver{Catalog: c, ref: ref}
	for _, t := range c.namedIn(cmp.Or(ref.Name, ref.ID)) {
		switch {
		case (t.Palette != nil) != ref.Palette:
		case t.Name == ref.Name || ref.Name == "" && strings.HasPrefix(ref.ID, t.Name):
			r.named = append(r.named, t)
		default:
			r.otherCase = append(r.otherCase, t)
		}
	}
	if t := c.byID[ref.ID]; t != nil && (t.Palette != nil) == ref.Palette && (ref.Key == "" || slices.Contains(r.named, t)) {
		r.withID = []*Texture{t}
	}
	// With a single candidate there is no need to read any original.
	if len(r.named) == 1 && slices.Equal(r.named, r.withID) && len(ref.Namesakes) == 0 && !ref.Desc.Format.Indexed() && (len(ref.Files) == 0 || r.inPlace(r.named[0])) {
		return r.named[0], nil
	}
	for _, step := range []func() []*Texture{
		func() []*Texture { return r.withOriginal(r.withID) },
		func() []*Texture { return r.withOriginal(r.named) },
		func() []*Texture { return r.withOriginal(r.sheets()) },
		r.updated,
		func() []*Texture { return r.withOriginal(r.strangers(r.otherCase)) },
		r.recased,
	} {
		found := step()
		if here := where(found, r.inPlace); len(here) > 0 {
			found = here
		}
		switch {
		case r.err != nil:
			return nil, r.err
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return nil, ambiguous(fmt.Sprintf("%s may be %s or %s, which have the same original", ref.ID, found[0].ID, found[1].ID))
		}
	}
	return nil, gone
}

type ambiguous string

func (e ambiguous) Error() string { return string(e) }
func (ambiguous) Unwrap() error   { return ErrGone }

// IsAmbiguous reports whether Resolve failed because several textures fit.
func IsAmbiguous(err error) bool { return errors.As(err, new(ambiguous)) }

// resolver holds the candidate textures for one reference.
type resolver struct {
	*Catalog
	ref                      ledger.Ref
	withID, named, otherCase []*Texture
	err                      error // a temporary read error
}

func where(textures []*Texture, test func(*Texture) bool) []*Texture {
	return slices.DeleteFunc(slices.Clone(textures), func(t *Texture) bool { return !test(t) })
}

func (r *resolver) inPlace(t *Texture) bool {
	return slices.ContainsFunc(t.Copies, func(stored game.Copy) bool { return slices.Contains(r.ref.Files, stored.File) })
}

// sheets returns the sprite sheets of any name with the recorded size and format. A sheet's name comes from others, so it can change.
func (r *resolver) sheets() []*Texture {
	if !r.ref.Desc.Format.Indexed() || r.ref.Original == "" {
		return nil
	}
	return r.strangers(where(r.all, func(t *Texture) bool { return t.Desc == r.ref.Desc && !slices.Contains(r.named, t) }))
}

func (r *resolver) withOriginal(textures []*Texture) []*Texture {
	return where(textures, func(t *Texture) bool {
		if slices.Contains(r.ref.Namesakes, t.Key) {
			return false
		}
		if r.ref.Holds != "" && t.Modified && r.hashOf(t, r.list.Present(t.Game)) == r.ref.Holds {
			return true
		}
		return r.ref.Original != "" && r.originalOf(t) == r.ref.Original
	})
}

// strangers filters out the textures that the reference lists as namesakes, by key or, for a mod, by id or original.
func (r *resolver) strangers(textures []*Texture) []*Texture {
	return where(textures, func(t *Texture) bool {
		known := r.ref.Namesakes
		return len(known) == 0 || !slices.Contains(known, t.Key) && (r.ref.Key != "" || !slices.Contains(known, t.ID) && !slices.Contains(known, r.originalOf(t)))
	})
}

// updated matches by file or id, to find a texture whose original picture a game update has changed.
func (r *resolver) updated() []*Texture {
	ref, here := r.ref, where(r.named, r.inPlace)
	// An id that includes a file or path is unreliable unless the reference lists the namesakes that it was distinguished from.
	blind := ref.Key != "" && len(ref.Namesakes) == 0
	switch {
	case len(here) == 1 && (!blind || !strings.Contains(strings.TrimPrefix(ref.ID, here[0].Name), "#")):
		return r.strangers(here)
	case len(here) == 0 && slices.ContainsFunc(ref.Files, func(name string) bool { return !r.list.Has(name) }):
		return nil // the texture may return when its file does
	case blind && len(r.withID) > 0 && ref.ID != r.withID[0].Name:
		return nil
	}
	return r.strangers(r.withID)
}

// recased matches an id whose letter case has changed. It needs a key, since without one it could match a different texture.
func (r *resolver) recased() []*Texture {
	if r.ref.Key == "" {
		return nil
	}
	return r.strangers(where(r.otherCase, func(t *Texture) bool { return strings.EqualFold(t.ID, r.ref.ID) }))
}

func (r *resolver) originalOf(t *Texture) string {
	if hash, known := r.originals.Load(t); known {
		return hash.(string)
	}
	hash := r.hashOf(t, r.Originals(t.Game))
	if hash != "" {
		r.originals.Store(t, hash)
	}
	return hash
}

func (r *resolver) hashOf(t *Texture, files game.Files) string {
	s, err := r.loadAsStored(files, t, t.Shown())
	if err == nil {
		return payload.Hash(s)
	}
	if disk.Passing(err) {
		r.err = err
	}
	return ""
}

// namedIn returns the textures whose name, ignoring case, is id or the part of id before an "@".
func (c *Catalog) namedIn(id string) (named []*Texture) {
	for end := len(id); end > 0; end = strings.LastIndex(id[:end], "@") {
		named = append(named, c.byName[strings.ToLower(id[:end])]...)
	}
	return named
}

// ResolveSettled is like Resolve, but also finds a copy that Settle has yet to split off. It returns a settled texture.
func (c *Catalog) ResolveSettled(ctx context.Context, ref ledger.Ref) (*Texture, error) {
	if err := c.Ready(); err != nil {
		return nil, err
	}
	if c.byKey[ref.Key] == nil {
		for _, t := range c.namedIn(cmp.Or(ref.Name, ref.ID)) {
			if _, err := c.Settle(ctx, t); err != nil {
				return nil, err
			}
		}
	}
	t, err := c.Regrouped().Resolve(ref)
	if err != nil {
		return nil, err
	}
	return c.Settle(ctx, t)
}

// IDOf returns t's id in this catalogue. If t is gone, it returns an id that no other texture has.
func (c *Catalog) IDOf(t *Texture) string {
	if now, err := c.Again(t); err == nil {
		return now.ID
	}
	if c.byID[t.ID] != nil {
		return t.ID + " (gone)"
	}
	return t.ID
}

// Find returns the texture with the given id or unique name, or a sky by its id. The result may exist only in Regrouped.
func (c *Catalog) Find(ctx context.Context, text string) (*Texture, error) {
	if sky, err := c.findSky(text, func(file string) (*Texture, error) { return c.Find(ctx, file) }); sky != nil || err != nil {
		return sky, err
	}
	// Settle first, since the text may name a copy that has yet to be split off.
	name, _, _ := strings.Cut(text, "@")
	for _, t := range c.all {
		if strings.EqualFold(t.Name, name) {
			if _, err := c.Settle(ctx, t); err != nil {
				return nil, err
			}
		}
	}
	return c.Regrouped().lookup(text)
}

// lookup finds a texture by id or name, first in the scope and then in the whole game.
// It prefers an exact match, and otherwise ignores letter case and the kind of slash.
func (c *Catalog) lookup(text string) (*Texture, error) {
	loose := strings.ReplaceAll(text, `\`, "/")
	tests := []func(t *Texture) bool{
		func(t *Texture) bool { return t.ID == text },
		func(t *Texture) bool { return t.Name == text },
		func(t *Texture) bool { return strings.EqualFold(t.ID, loose) },
		func(t *Texture) bool { return strings.EqualFold(t.Name, loose) },
	}
	for _, among := range [][]*Texture{c.Textures, c.all} {
		for _, test := range tests {
			if ids := idsWhere(among, test); len(ids) == 1 {
				return c.byID[ids[0]], nil
			} else if len(ids) > 1 {
				return nil, fmt.Errorf("%d textures are named %s; choose one by its id: %s", len(ids), text, strings.Join(ids, ", "))
			}
		}
	}
	part := strings.ToLower(loose)
	similar := idsWhere(c.Textures, func(t *Texture) bool { return strings.Contains(strings.ToLower(t.ID), part) })
	if len(similar) == 0 || text == "" {
		return nil, fmt.Errorf("there is no texture %q", text)
	}
	return nil, fmt.Errorf("there is no texture %q; did you mean %s?", text, strings.Join(similar[:min(len(similar), 5)], " or "))
}

func idsWhere(textures []*Texture, test func(*Texture) bool) []string {
	var ids []string
	for _, t := range textures {
		if test(t) {
			ids = append(ids, t.ID)
		}
	}
	return ids
}
