package diff

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"texsmith/codec/archive"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/internal/bundle"
)

// IsMod guesses what a drop is meant as. It reads little more than names.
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
	case o.Texmod != nil || o.Bundle.Archive.Size() > 0: // an author keeps those among the pictures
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
	same, _ := data.Equal(archive.Section(own, own.Stamp.Size)) // what cannot be read is not alike
	return same && !c.Ledger().BackedUp(pair.In)
}
