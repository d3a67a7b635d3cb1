package source

import (
	"path"
	"slices"
	"strings"

	"texsmith/codec/game"
	"texsmith/internal/filename"
	"texsmith/internal/filetype"
	"texsmith/model/internal/disk"
)

// Spare returns the file or folder whose name makes a file one of the user's spare copies, or "".
// A file that the game's table lists is the game's, whatever its name.
func (l *Listing) Spare(name string) string {
	if l.Chose(name) {
		return ""
	}
	spare, isPicture := "", filetype.ByName(name) != ""
	if filename.IsSpareFile(path.Base(name)) {
		spare = name
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if base := path.Base(dir); filename.IsSpareFolder(base) || !isPicture && filename.IsOldFolder(base) {
			spare = dir
		}
	}
	if spare != "" {
		if listed, _ := l.tabled(); listed[strings.ToLower(name)] {
			return ""
		}
	}
	return spare
}

// Unlisted reports whether the game has a table of its files, and that has none of a file's names.
func (l *Listing) Unlisted(name string) bool {
	listed, _ := l.tabled()
	isListed := func(name string) bool { return listed[strings.ToLower(name)] }
	return listed != nil && !isListed(name) && !slices.ContainsFunc(l.LinksTo(name), isListed)
}

// TableFault says why the system could not read that table just now.
func (l *Listing) TableFault() error {
	if _, err := l.tabled(); disk.Passing(err) {
		return err
	}
	return nil
}

func (l *Listing) readTable() (map[string]bool, error) {
	if lister, lists := l.Game.(game.Lister); lists {
		return lister.Listed(l.Present(l.Game))
	}
	return nil, nil
}
