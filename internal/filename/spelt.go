package filename

import (
	"io/fs"
	"path"
	"strings"
)

// Spelt returns a path in the letter case that it has among some files, as far as it is there.
func Spelt(files fs.FS, name string) string {
	spelt := "."
	for step := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(files, spelt) // what cannot be listed keeps its spelling
		found := step
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), step) {
				if found = entry.Name(); found == step {
					break
				}
			}
		}
		spelt = path.Join(spelt, found)
	}
	return spelt
}
