package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"texsmith/codec/archive"
	"texsmith/internal/filetype"
	"texsmith/internal/human"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/internal/bundle"
	"texsmith/model/mods/texmod"
)

// Other is the other side of a comparison: a mod or a copy of the game. Most have just one part with one piece.
type Other struct {
	Parts []Part

	matcher   func() *matcher
	manifests int // the bytes of all its .texmods' manifests
	closers   []func()
}

// Piece is a .texmod, or else game files below one root.
type Piece struct {
	Texmod *texmod.Reader
	Bundle *bundle.Bundle
	Match
}

func whole(piece *Piece) []Part { return []Part{{Pieces: []*Piece{piece}}} }

// Open looks through a path's folders and archives. Large files are unpacked into tempDir.
func Open(ctx context.Context, c *catalog.Catalog, path, tempDir string) (*Other, error) {
	b, err := bundle.Open(ctx, path, tempDir)
	if err != nil {
		return nil, disk.About(path, err)
	}
	o := &Other{matcher: sync.OnceValue(func() *matcher { return newMatcher(c) })}
	if b.IsSingle() && (texmod.IsName(path) || !o.matcher().hasFileNamed(b.Files[0].Name)) {
		o.Parts, err = o.enter(ctx, b, b.Files[0])
	} else {
		o.Parts, err = o.look(ctx, b)
	}
	if err != nil {
		o.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return o, nil
}

// Close releases the open files.
func (o *Other) Close() {
	for _, release := range slices.Backward(o.closers) {
		release()
	}
}

const maxManifests = 64 << 20

func (o *Other) readTexmod(f bundle.File, data archive.Blob) ([]Part, error) {
	if o.manifests > maxManifests {
		return nil, fmt.Errorf("the manifests before it are past the limit of %s", human.Bytes(maxManifests))
	}
	mod, err := texmod.Open(data, data.Size(), strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)))
	if err != nil {
		return nil, err
	}
	o.manifests += mod.ManifestSize()
	return whole(&Piece{Texmod: mod}), nil
}

var errNothingOfTheGame = errors.New("it is not a mod for this game: it holds none of its files, and no " + texmod.Extension)

// look finds a bundle's parts, and pairs their files with the game's.
func (o *Other) look(ctx context.Context, b *bundle.Bundle) ([]Part, error) {
	m := o.matcher()
	texmods, archives := filesNamed(b, texmod.IsName), filesNamed(b, bundle.IsArchiveName)
	match, err := m.byProject(ctx, b)
	if match == nil && err == nil {
		// A game that was modded by hand may have a FOMOD's list among its own files.
		if lists := filesNamed(b, bundle.IsFomodName); len(lists) == 1 && len(texmods) != 1 && !m.hasFileNamed(path.Base(lists[0].Name)) {
			return o.byFomod(ctx, b, lists[0])
		}
		if folders, areNumbered := m.partFolders(b); len(folders) > 1 && (areNumbered || len(texmods) != 1) {
			return o.byFolder(ctx, b, folders, areNumbered)
		}
		match, err = m.byPath(b)
	}
	// An author may offer both forms in one download, and a player may keep a .texmod in a copy of the game.
	switch {
	case len(texmods) == 1 && (match == nil || !match.coversMost):
		return o.enterOnly(ctx, b, texmods[0])
	case match != nil || err != nil:
	case len(texmods) > 1:
		return o.byArchive(ctx, b, texmods)
	default:
		if match, err = m.byName(b, len(archives) == 0); err != nil || len(match.Pairs) > 0 || len(archives) == 0 {
			break
		}
		if len(archives) > 1 {
			return o.byArchive(ctx, b, archives)
		}
		return o.enterOnly(ctx, b, archives[0])
	}
	switch {
	case err != nil:
		return nil, err
	case len(match.Pairs)+len(match.Others) == 0:
		return nil, errNothingOfTheGame
	}
	return whole(&Piece{Bundle: b, Match: *match}), nil
}

// enter opens a .texmod or an archive. A zip with a valid manifest is read as a .texmod, whatever its extension.
func (o *Other) enter(ctx context.Context, b *bundle.Bundle, f bundle.File) ([]Part, error) {
	if texmod.IsName(f.Name) {
		data, release, err := b.Content(ctx, f)
		if err != nil {
			return nil, err
		}
		o.closers = append(o.closers, release)
		return o.readTexmod(f, data)
	}
	inner, err := b.Enter(ctx, f)
	if err != nil {
		return nil, err
	}
	o.closers = append(o.closers, inner.Close)
	var parts []Part
	var asTexmod error
	if len(filesNamed(inner, texmod.IsManifestName)) > 0 {
		if parts, asTexmod = o.readTexmod(f, inner.Archive); asTexmod == nil {
			return parts, nil
		}
	}
	if parts, err = o.look(ctx, inner); errors.Is(err, errNothingOfTheGame) {
		return nil, cmp.Or(asTexmod, err)
	}
	return parts, err
}

// enterOnly enters one file of a bundle, and leaves the others out.
func (o *Other) enterOnly(ctx context.Context, b *bundle.Bundle, kept bundle.File) ([]Part, error) {
	parts, err := o.enter(ctx, b, kept)
	rest := Notes{LeftOut: leftOut(b, func(f bundle.File) bool { return f.Name == kept.Name })}
	return append(parts, Part{Notes: rest}), about(kept.Name, err)
}

func filesNamed(b *bundle.Bundle, is func(name string) bool) []bundle.File {
	return slices.DeleteFunc(slices.Clone(b.Files), func(f bundle.File) bool { return !is(f.Name) })
}

func about(name string, err error) error {
	if err == nil || name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// IsMod guesses whether a dropped folder or archive is a mod. It reads little more than file names.
func IsMod(ctx context.Context, c *catalog.Catalog, path, tempDir string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() && !bundle.IsArchiveName(path) {
		return false
	}
	root, dropped := disk.Resolved(c.Listing().Root), disk.Resolved(path)
	if info.IsDir() && c.Listing().WholeFolder() && (disk.Within(root, dropped) || disk.Within(dropped, root)) {
		return false
	}
	if !info.IsDir() && newMatcher(c).hasFileNamed(filepath.Base(path)) {
		return false // one of the game's zips, or another game's of that name
	}
	o, err := Open(ctx, c, path, tempDir)
	if err != nil {
		return !info.IsDir() && c.Listing().Game != nil && !errors.Is(err, errNothingOfTheGame)
	}
	defer o.Close()
	parts := slices.DeleteFunc(slices.Clone(o.Parts), Part.isEmpty)
	if !info.IsDir() || slices.ContainsFunc(parts, func(p Part) bool { return p.Ranked && p.Name != "" }) {
		return true
	}
	if len(parts) > 1 || len(parts[0].Pieces) > 1 {
		return false // several folders of pictures to import, or another game's zips
	}
	piece, isPicture := parts[0].Pieces[0], func(name string) bool { return filetype.ByName(name) != "" }
	switch {
	case piece.Texmod != nil || piece.Bundle.Archive.Size() > 0: // authors keep a .texmod or zip among their pictures
		return !slices.ContainsFunc(piece.LeftOut, isPicture) &&
			!slices.ContainsFunc(o.Parts, func(p Part) bool { return slices.ContainsFunc(p.LeftOut, isPicture) })
	case !slices.ContainsFunc(piece.Pairs, func(pair Pair) bool { return !isPicture(pair.Name) }):
		return false
	}
	isUntouched := func(pair Pair) bool { return piece.isUntouched(ctx, c, pair) }
	return !piece.IsWholeCopy(&Result{Untouched: piece.coversMost && slices.ContainsFunc(piece.Pairs, isUntouched)})
}

func (p *Piece) isUntouched(ctx context.Context, c *catalog.Catalog, pair Pair) bool {
	data, release, err := p.Bundle.Content(ctx, pair.File)
	if err != nil {
		return false
	}
	defer release()
	own := c.Listing().File(pair.In)
	same, _ := data.Equal(archive.Section(own, own.Stamp.Size)) // an unreadable file counts as different
	return same && !c.Ledger().BackedUp(pair.In)
}
