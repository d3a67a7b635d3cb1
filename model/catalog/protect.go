package catalog

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/filetype"
	"texsmith/model/internal/disk"
	"texsmith/model/mods/texmod"
)

// Protects reports whether a full path is one of the game's files, even through links.
// Files that the user has exported into the game's folder don't count.
func (c *Catalog) Protects(full string) bool {
	root, inFolder := c.list.ResolvedRoot(), filepath.Join(disk.Resolved(filepath.Dir(full)), filepath.Base(full))
	if name, err := filepath.Rel(root, inFolder); err == nil && c.owns(filepath.ToSlash(name)) {
		return true
	}
	file, err := disk.Stat(full)
	if err != nil {
		return false
	}
	suspects := slices.Concat(c.byLooks()[strings.ToLower(filepath.Base(full))], c.byLooks()[looksOf(file.Stamp)])
	matches := func(name string) bool { return c.owns(name) && disk.Same(full, c.list.PathOf(name)) }
	return disk.Same(full, c.list.Root) || slices.ContainsFunc(suspects, matches)
}

func (c *Catalog) owns(name string) bool {
	name, known := c.list.Spelling(name)
	exported := filetype.ByName(name) != "" || texmod.IsName(name)
	if c.files[name] == nil {
		return known && !exported && c.list.Game != nil
	}
	return len(c.files[name].Copies) > 0 || !exported && (c.list.Game != nil || c.files[name].Game != "")
}

// looksOf returns a byLooks key for a size and time. It contains a slash, so it cannot clash with a base name.
func looksOf(stamp disk.Stamp) string { return fmt.Sprint(stamp.Size, "/", stamp.Modified) }

// filesByLooks indexes the files by base name, and by size and time. Any other path to a file matches on at least one of the two.
func (c *Catalog) filesByLooks() map[string][]string {
	files := map[string][]string{}
	for name, stamp := range c.list.Stamps {
		for _, looks := range []string{strings.ToLower(path.Base(name)), looksOf(stamp)} {
			files[looks] = append(files[looks], name)
		}
	}
	return files
}
