package source

import (
	"path"
	"strings"

	"texsmith/internal/filename"
	"texsmith/internal/filetype"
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
		if listed, _ := l.tabled(); listed[strings.ToLower(name)] != "" {
			return ""
		}
	}
	return spare
}
