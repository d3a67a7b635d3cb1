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

	"texsmith/codec/archive"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/internal/bundle"
	"texsmith/model/mods/texmod"
)

// Other is the other side of a comparison: a .texmod, or else game files.
type Other struct {
	Texmod *texmod.Reader
	Bundle *bundle.Bundle
	// If Texmod is set, Match has only LeftOut.
	Match

	matcher *matcher
	closers []func()
}

// Open looks through a path's folders and archives. Large files are unpacked into tempDir.
func Open(ctx context.Context, c *catalog.Catalog, path, tempDir string) (*Other, error) {
	b, err := bundle.Open(ctx, path, tempDir)
	if err != nil {
		return nil, disk.About(path, err)
	}
	o := &Other{Bundle: b}
	if b.IsSingle() && texmod.IsName(path) {
		err = o.openTexmod(ctx, b.Files[0])
	} else {
		o.matcher = newMatcher(c)
		err = o.look(ctx)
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

func (o *Other) openTexmod(ctx context.Context, f bundle.File) error {
	data, release, err := o.Bundle.Content(ctx, f)
	if err != nil {
		return err
	}
	o.closers = append(o.closers, release)
	return o.readTexmod(f, data)
}

func (o *Other) readTexmod(f bundle.File, data archive.Blob) (err error) {
	o.Texmod, err = texmod.Open(data, data.Size(), strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)))
	return err
}

var errNothingOfTheGame = errors.New("it is not a mod for this game: it holds none of its files, and no " + texmod.Extension)

func (o *Other) look(ctx context.Context) error {
	b, m := o.Bundle, o.matcher
	if b.IsSingle() && !m.hasFileNamed(b.Files[0].Name) {
		return o.enter(ctx, b.Files[0])
	}
	match, err := m.byProject(ctx, b)
	if match == nil && err == nil {
		match, err = m.byPath(b)
	}
	// An author may offer both forms in one download, and a player may keep a .texmod in a copy of the game.
	texmods := filesNamed(b, texmod.IsName)
	switch archives := filesNamed(b, bundle.IsArchiveName); {
	case len(texmods) == 1 && (match == nil || !match.coversMost):
		o.leaveOutAllBut(texmods[0])
		return inside(texmods[0], o.openTexmod(ctx, texmods[0]))
	case match != nil || err != nil:
	case len(texmods) > 1:
		return errSeveral(texmods)
	default:
		if match, err = m.byName(b); err != nil || len(match.Pairs) > 0 || len(archives) == 0 {
			break
		}
		if len(archives) > 1 {
			return errSeveral(archives)
		}
		o.leaveOutAllBut(archives[0])
		return inside(archives[0], o.enter(ctx, archives[0]))
	}
	if err == nil && len(match.Pairs)+len(match.Others) == 0 {
		err = errNothingOfTheGame
	}
	if err == nil {
		match.LeftOut = append(o.LeftOut, match.LeftOut...)
		o.Match = *match
	}
	return err
}

// enter opens an archive. A zip with a valid manifest is read as a .texmod, whatever its extension.
func (o *Other) enter(ctx context.Context, f bundle.File) error {
	inner, err := o.Bundle.Enter(ctx, f)
	if err != nil {
		return err
	}
	o.Bundle, o.closers = inner, append(o.closers, inner.Close)
	var asTexmod error
	if len(filesNamed(inner, texmod.IsManifestName)) > 0 {
		if asTexmod = o.readTexmod(f, inner.Archive); asTexmod == nil {
			return nil
		}
	}
	if err = o.look(ctx); errors.Is(err, errNothingOfTheGame) {
		return cmp.Or(asTexmod, err)
	}
	return err
}

func (o *Other) leaveOutAllBut(kept bundle.File) {
	o.LeftOut = append(o.LeftOut, leftOut(o.Bundle, func(f bundle.File) bool { return f.Name == kept.Name })...)
}

func filesNamed(b *bundle.Bundle, is func(name string) bool) []bundle.File {
	return slices.DeleteFunc(slices.Clone(b.Files), func(f bundle.File) bool { return !is(f.Name) })
}

func inside(f bundle.File, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

func errSeveral(mods []bundle.File) error {
	return fmt.Errorf("it holds %d mods or archives, such as %s and %s; choose one of those, unpacked", len(mods), mods[0].Name, mods[1].Name)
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
	isPicture := func(name string) bool { return filetype.ByName(name) != "" }
	switch {
	case !info.IsDir():
		return true
	case o.Texmod != nil || o.Bundle.Archive.Size() > 0: // authors keep a .texmod or zip among their pictures
		return !slices.ContainsFunc(o.LeftOut, isPicture)
	case !slices.ContainsFunc(o.Pairs, func(pair Pair) bool { return !isPicture(pair.Name) }):
		return false
	}
	return !o.IsWholeCopy(&Result{Untouched: o.coversMost && slices.ContainsFunc(o.Pairs, func(pair Pair) bool { return o.isUntouched(ctx, c, pair) })})
}

func (o *Other) isUntouched(ctx context.Context, c *catalog.Catalog, pair Pair) bool {
	data, release, err := o.Bundle.Content(ctx, pair.File)
	if err != nil {
		return false
	}
	defer release()
	own := c.Listing().File(pair.In)
	same, _ := data.Equal(archive.Section(own, own.Stamp.Size)) // an unreadable file counts as different
	return same && !c.Ledger().BackedUp(pair.In)
}
