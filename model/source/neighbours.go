package source

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/filename"
)

// Neighbours returns the full paths of the opened file and of the pictures beside it, in the order of a file manager.
// Files with its own extension count as pictures, and hidden ones are left out.
func (s *Source) Neighbours() ([]string, error) {
	dir, own := filepath.Split(s.Opened)
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		alike := s.Games.NameTexture(name) || filepath.Ext(own) != "" && strings.EqualFold(filepath.Ext(name), filepath.Ext(own))
		if name == own || alike && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			paths = append(paths, dir+name)
		}
	}
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(filename.Compare(a[len(dir):], b[len(dir):]), strings.Compare(a, b))
	})
	return paths, err
}
