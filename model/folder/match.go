package folder

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"texsmith/internal/filename"
	"texsmith/internal/filetype"
	"texsmith/model/catalog"
)

// matcher finds the texture that a file is named after.
type matcher struct {
	c       *catalog.Catalog
	namings []naming // in order of preference
	// folders has the names of the game's folders, in the form that filename.Fold gives.
	folders map[string]bool
}

// naming indexes the textures under one file naming scheme.
type naming struct {
	keyOf  func(file string) string
	byPath map[string][]*catalog.Texture
	byBase map[string][]*catalog.Texture // by the last element of the export path, and of the texture's name
}

// matcherFor returns a matcher for files. A name like wall@b.pak.png may refer to a split-off copy, so it settles wall first.
func matcherFor(ctx context.Context, c *catalog.Catalog, files []string) (matcher, error) {
	names := map[string]bool{}
	for _, file := range files {
		if name, _, ok := strings.Cut(path.Base(file), "@"); ok {
			names[filename.Fold(name)] = true
		}
	}
	for _, t := range c.All() {
		if len(names) > 0 && names[filename.Fold(filename.Segment(path.Base(t.Name)))] {
			if _, err := c.Settle(ctx, t); err != nil {
				return matcher{}, err
			}
		}
	}
	return newMatcher(c.Regrouped()), nil
}

func bare(name string) string { return filename.Fold(strings.TrimSuffix(name, path.Ext(name))) }

// barePicture is bare for picture files and "" for others, so that the model lower.md3 does not match lower.tga.
func barePicture(name string) string {
	if filetype.ByName(name) == "" {
		return ""
	}
	return bare(name)
}

// newMatcher indexes the textures by their export names, such as wall.jpg.png. A texture that is itself a picture file is
// also indexed by that file's name, with any picture extension.
func newMatcher(c *catalog.Catalog) matcher {
	newNaming := func(keyOf func(string) string) naming {
		return naming{keyOf, map[string][]*catalog.Texture{}, map[string][]*catalog.Texture{}}
	}
	exported, own, converted := newNaming(bare), newNaming(filename.Fold), newNaming(barePicture)
	dirs := map[string]bool{}
	for _, name := range c.ScannedFiles() {
		dirs[path.Dir(name)] = dirs[path.Dir(name)] || c.Listing().Game == nil && !c.IsSpare(name)
	}
	for _, t := range c.All() {
		if t.Palette != nil {
			continue
		}
		shown := slices.ContainsFunc(t.Files(), c.Shows)
		dirs[path.Dir(c.Stem(t))] = true
		exported.add(t, filename.Fold(c.Stem(t)), filename.Fold(t.Name), shown)
		if filetype.ByName(t.Name) != "" {
			own.add(t, filename.Fold(t.Name), filename.Fold(t.Name), shown)
			converted.add(t, bare(t.Name), bare(t.Name), shown)
		}
	}
	m := matcher{c, []naming{exported, own, converted}, map[string]bool{}}
	for dir, counts := range dirs {
		for folder := range strings.SplitSeq(filename.Fold(dir), "/") {
			m.folders[folder] = m.folders[folder] || counts && folder != "."
		}
	}
	return m
}

func (n naming) add(t *catalog.Texture, stem, name string, shown bool) {
	n.byPath[stem] = append(n.byPath[stem], t)
	for _, base := range slices.Compact([]string{path.Base(stem), path.Base(name)}) {
		if shown {
			n.byBase[base] = append(n.byBase[base], t)
		}
	}
}

// atPath looks up the longest suffix of the file's path that names a texture, so that a subfolder of an export can be imported.
func (n naming) atPath(file, onDisk string) []*catalog.Texture {
	if found := n.byPath[n.keyOf(file)]; found != nil && strings.Contains(file, "/") {
		return found
	}
	absolute, _ := filepath.Abs(onDisk) // on failure the name alone is tried
	for end, more := n.keyOf(filepath.ToSlash(absolute)), true; more; _, end, more = strings.Cut(end, "/") {
		if found := n.byPath[end]; found != nil {
			return found
		}
	}
	return nil
}

func (n naming) ofBase(file, _ string) []*catalog.Texture { return n.byBase[n.keyOf(path.Base(file))] }

// beforeRenaming is candidates after removing suffixes that programs add to file names. The longest name that matches wins.
func (m matcher) beforeRenaming(file, onDisk string) []*catalog.Texture {
	if filetype.ByName(file) == "" {
		return nil
	}
	for _, name := range filename.Earlier(path.Base(file)) {
		if found := m.candidates(path.Join(path.Dir(file), name), filepath.Join(filepath.Dir(onDisk), name)); found != nil {
			return found
		}
	}
	return nil
}

// candidates returns the textures that match a file by path, or else by base name. file is relative to the imported
// folder. If the file is in a folder named like one of the game's, only textures in such a folder match.
func (m matcher) candidates(file, onDisk string) []*catalog.Texture {
	folder := m.folderOf(file, onDisk)
	for _, lookUp := range []func(naming, string, string) []*catalog.Texture{naming.atPath, naming.ofBase} {
		for _, n := range m.namings {
			found := slices.DeleteFunc(slices.Clone(lookUp(n, file, onDisk)), func(t *catalog.Texture) bool { return folder != "" && !m.liesIn(t, folder) })
			if len(found) > 0 {
				return inExactCase(found, file)
			}
		}
	}
	return nil
}

// folderOf returns the file's innermost folder that has the same name as a game folder, or "".
func (m matcher) folderOf(file, onDisk string) string {
	folders := strings.Split(filename.Fold(path.Dir(file)), "/")
	// The imported folder's own name counts too, unless it is the generic "textures".
	if absolute, _ := filepath.Abs(onDisk); !strings.Contains(file, "/") {
		folders = slices.DeleteFunc([]string{filename.Fold(filepath.Base(filepath.Dir(absolute)))}, func(name string) bool { return name == "textures" })
	}
	for _, folder := range slices.Backward(folders) {
		if m.folders[folder] {
			return folder
		}
	}
	return ""
}

// liesIn reports whether a texture is below a folder of that name, in the game or in an export.
func (m matcher) liesIn(t *catalog.Texture, folder string) bool {
	return slices.ContainsFunc(append(t.Files(), m.c.Stem(t), t.Name), func(name string) bool {
		return slices.Contains(strings.Split(filename.Fold(path.Dir(name)), "/"), folder)
	}) || slices.Contains(t.Categories(), folder)
}

// inExactCase narrows textures whose names differ only in case to the ones spelt exactly like the file, if there are any.
func inExactCase(found []*catalog.Texture, file string) []*catalog.Texture {
	exact := slices.DeleteFunc(slices.Clone(found), func(t *catalog.Texture) bool {
		return filetype.Stem(path.Base(t.Name)) != filetype.Stem(filetype.Stem(path.Base(file)))
	})
	if len(exact) == 0 || slices.ContainsFunc(found, func(t *catalog.Texture) bool { return !strings.EqualFold(t.Name, found[0].Name) }) {
		return found
	}
	return exact
}
