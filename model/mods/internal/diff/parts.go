package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/internal/collect"
	"texsmith/internal/human"
	"texsmith/model/mods/internal/bundle"
	"texsmith/model/mods/texmod"
)

const maxParts = 1000

// Need says when a part is installed.
type Need uint8

// The needs.
const (
	Required Need = iota
	Optional
	// UnlessShared is required if no other such part changes one of its textures, and is otherwise optional.
	UnlessShared
)

// Part is a folder, an archive or a FOMOD's option that is installed as a whole or not at all.
type Part struct {
	// Name is empty for what belongs to the mod as a whole. Aliases are other names that a user may know it by.
	Name    string
	Aliases []string
	Need    Need
	// Ranked is set if the mod gives the order of its parts, as numbers and a FOMOD do.
	Ranked bool
	// Pieces are in order: a later one overrides an earlier.
	Pieces []*Piece
	// Notes are of the files that are in no piece.
	Notes
	// Fault says why the part cannot be read. It matters only if the part is wanted.
	Fault error
}

func (p Part) isEmpty() bool { return len(p.Pieces) == 0 && p.Fault == nil }

// split looks into each part with look, and flattens the parts that those have. rest has the files that are in none.
func split(ctx context.Context, parts []Part, rest Notes, look func(i int) ([]Part, error)) ([]Part, error) {
	var found []Part
	for i, part := range parts {
		if len(found)+len(parts)-i > maxParts {
			return nil, fmt.Errorf("it has more than the limit of %d parts", maxParts)
		}
		inner, err := look(i)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, errNothingOfTheGame):
			rest.Add(part.Notes)
			continue
		}
		part.LeftOut, part.Fault = nil, err
		found = append(found, nest(part, inner)...)
	}
	if len(found) == 0 {
		return nil, errNothingOfTheGame
	}
	if !slices.ContainsFunc(found, func(p Part) bool { return p.Fault == nil }) {
		return nil, about(found[0].Name, found[0].Fault)
	}
	if len(found) == 1 {
		found[0].Need = Required
	}
	return append(found, Part{Notes: rest}), nil
}

// nest merges into outer the inner parts that are not optional. The optional ones follow, named below it.
func nest(outer Part, inner []Part) (parts []Part) {
	outer.Name = human.Text(outer.Name)
	for _, part := range inner {
		if part.Need != Optional {
			outer.Pieces, outer.Fault = append(outer.Pieces, part.Pieces...), cmp.Or(outer.Fault, about(part.Name, part.Fault))
			outer.Add(part.Notes)
		}
	}
	if !outer.isEmpty() {
		parts = append(parts, outer)
	}
	for _, part := range inner {
		if part.Need == Optional {
			part.Aliases, part.Name = append(part.Aliases, part.Name), path.Join(outer.Name, part.Name)
			part.Pieces, part.Ranked = slices.Concat(outer.Pieces, part.Pieces), part.Ranked || outer.Ranked
			parts = append(parts, part)
		}
	}
	return parts
}

// splitBundles is split for parts that each have a bundle. One that holds nothing of the game is left out.
func (o *Other) splitBundles(ctx context.Context, parts []Part, bundles []*bundle.Bundle, rest Notes) ([]Part, error) {
	for i, b := range bundles {
		parts[i].LeftOut = leftOut(b, func(bundle.File) bool { return false })
	}
	return split(ctx, parts, rest, func(i int) ([]Part, error) { return o.look(ctx, bundles[i]) })
}

// byArchive makes a part of each of several archives, or a choice of each of several .texmods.
func (o *Other) byArchive(ctx context.Context, b *bundle.Bundle, files []bundle.File) ([]Part, error) {
	slices.SortFunc(files, func(a, b bundle.File) int { return inNameOrder(a.Name, b.Name) })
	isPart := map[string]bool{}
	names := trimCommonFolders(collect.Map(files, func(f bundle.File) string { return f.Name }))
	parts := make([]Part, len(files))
	for i, f := range files {
		base := path.Base(f.Name)
		aliases := []string{f.Name, base, strings.TrimSuffix(base, path.Ext(base)), path.Dir(names[i])}
		parts[i] = Part{Name: names[i], Aliases: aliases, Need: UnlessShared, Notes: Notes{LeftOut: []string{human.Text(f.Name)}}}
		if isPart[f.Name] = true; texmod.IsName(f.Name) || optionalName.MatchString(path.Dir(names[i])) {
			parts[i].Need = Optional
		}
	}
	rest := Notes{LeftOut: leftOut(b, func(f bundle.File) bool { return isPart[f.Name] })}
	return split(ctx, parts, rest, func(i int) ([]Part, error) { return o.enter(ctx, b, files[i]) })
}

// byFomod makes a part of each option of a FOMOD.
func (o *Other) byFomod(ctx context.Context, b *bundle.Bundle, list bundle.File) ([]Part, error) {
	options, err := b.Fomod(ctx, list)
	if err != nil {
		return nil, err
	}
	named := map[string]int{}
	for _, option := range options {
		named[strings.ToLower(option.Name)]++
	}
	parts, taken := make([]Part, len(options)), map[string]int{}
	for i, option := range options {
		part := Part{Name: cmp.Or(option.Name, option.Sources[0], "More"), Aliases: option.Sources, Need: Optional, Ranked: true}
		switch {
		case option.Required:
			part.Name, part.Need = "Required files", Required
		case option.Name != "" && option.Group != "" && named[strings.ToLower(option.Name)] > 1:
			part.Name = option.Group + ": " + option.Name
		}
		if taken[strings.ToLower(part.Name)]++; taken[strings.ToLower(part.Name)] > 1 {
			part.Name += fmt.Sprintf(" (%d)", taken[strings.ToLower(part.Name)])
		}
		if len(option.Missing) > 0 {
			part.Warnings = []string{human.Text(fmt.Sprintf("%s lists %s, which the mod lacks.", list.Name, option.Missing[0]))}
		}
		parts[i] = part
	}
	return o.splitBundles(ctx, parts, collect.Map(options, func(option bundle.FomodOption) *bundle.Bundle { return option.Files }), Notes{})
}

var (
	// numbered matches a path up to its last folder with a number in front, such as "01 Optional sky/".
	numbered = regexp.MustCompile(`^(.*/)?\d{1,3}([ _.-][^/]*)?/`)
	// numberedZero matches the name of a part that is required.
	numberedZero = regexp.MustCompile(`^(0{1,3}([ _.-][^/]*)?(/|$))+$`)
	optionalName = regexp.MustCompile(`(?i)option|alternat|variant`)
)

// partFolders returns, in lower case, the folders that hold a bundle's parts, and whether they are numbered.
// It returns fewer than two if the bundle is not in parts.
func (m *matcher) partFolders(b *bundle.Bundle) (folders []string, areNumbered bool) {
	all, _ := m.allRoots(b.Files)
	outer := outermost(all)
	// A root inside another is a part only if its folder says so, and is none of the game's.
	roots := slices.DeleteFunc(all, func(root string) bool {
		enclosing, _ := longestPrefix(outer, root)
		below := strings.TrimPrefix(root, enclosing)
		return below != "" && !m.isPartFolder(below)
	})
	found := map[string]bool{}
	for _, root := range roots {
		found[cmp.Or(numbered.FindString(root), root)] = true
	}
	for _, f := range b.Files {
		name := strings.ToLower(f.Name)
		enclosing, inRoot := longestPrefix(outer, name)
		switch folder := numbered.FindString(name); {
		case bundle.IsFomodName(name):
			found[strings.TrimSuffix(name, "fomod/moduleconfig.xml")] = true
		case folder == "" || m.folders[path.Base(folder)]:
		case len(roots) == 0, isPackedName(name) && (!inRoot || m.isPartFolder(strings.TrimPrefix(folder, enclosing))):
			found[folder] = true
		}
	}
	if len(found) < 2 {
		return roots, false
	}
	folders = slices.SortedFunc(maps.Keys(found), inNameOrder)
	return folders, slices.ContainsFunc(trimCommonFolders(folders), numbered.MatchString)
}

// isPartFolder reports whether a path below a root starts with a folder that is named like a part.
func (m *matcher) isPartFolder(below string) bool {
	first, _, _ := strings.Cut(below, "/")
	return !m.folders[first] && (numbered.MatchString(first+"/") || optionalName.MatchString(first))
}

func isPackedName(name string) bool { return bundle.IsArchiveName(name) || texmod.IsName(name) }

// byFolder makes a part of each folder. Those numbered 00 are required, and so is one that has the others inside it.
func (o *Other) byFolder(ctx context.Context, b *bundle.Bundle, folders []string, areNumbered bool) ([]Part, error) {
	sorted, files := slices.Sorted(slices.Values(folders)), map[string][]bundle.File{}
	inAPart := func(f bundle.File) bool {
		folder, is := longestPrefix(sorted, strings.ToLower(f.Name))
		if is {
			files[folder] = append(files[folder], f)
		}
		return is
	}
	rest := Notes{LeftOut: leftOut(b, inAPart)}
	folders = slices.DeleteFunc(folders, func(folder string) bool { return files[folder] == nil })
	spelt := collect.Map(folders, func(folder string) string {
		steps := strings.SplitAfter(files[folder][0].Name, "/")
		return strings.Join(steps[:strings.Count(folder, "/")], "")
	})
	parts, names := make([]Part, len(folders)), trimCommonFolders(spelt)
	for i, name := range trimCommonEndings(names) {
		name = strings.TrimSuffix(name, "/")
		parts[i] = Part{Name: name, Aliases: []string{spelt[i], names[i], path.Base(name)}, Need: Optional, Ranked: areNumbered}
		if name == "" || numberedZero.MatchString(name) {
			parts[i].Need, parts[i].Ranked = Required, true
		}
		if number, title, has := strings.Cut(name, " "); has && numbered.MatchString(name+"/") {
			parts[i].Aliases = append(parts[i].Aliases, number, strings.TrimLeft(title, " -"))
		}
	}
	return o.splitBundles(ctx, parts, collect.Map(folders, func(folder string) *bundle.Bundle { return b.With(files[folder]) }), rest)
}

// longestPrefix returns the longest of some sorted folders that a name lies in. Each ends in a slash, or is "".
func longestPrefix(folders []string, name string) (folder string, found bool) {
	for end := len(name); ; {
		folder = name[:strings.LastIndex(name[:end], "/")+1]
		if _, found = slices.BinarySearch(folders, folder); found || folder == "" {
			return folder, found
		}
		end = len(folder) - 1
	}
}

// trimCommonFolders removes the leading folders that all the paths have.
func trimCommonFolders(paths []string) []string {
	for {
		first, _, more := strings.Cut(paths[0], "/")
		if !more || slices.ContainsFunc(paths, func(p string) bool { return !strings.HasPrefix(strings.ToLower(p), strings.ToLower(first)+"/") }) {
			return paths
		}
		paths = collect.Map(paths, func(p string) string { return p[strings.Index(p, "/")+1:] })
	}
}

// trimCommonEndings removes the last folders that all the folders end in, such as Data.
func trimCommonEndings(folders []string) []string {
	for {
		last := path.Base(folders[0])
		if slices.ContainsFunc(folders, func(f string) bool { return strings.Count(f, "/") < 2 || !strings.EqualFold(path.Base(f), last) }) {
			return folders
		}
		folders = collect.Map(folders, func(f string) string { return path.Dir(path.Clean(f)) + "/" })
	}
}

var digits = regexp.MustCompile(`\d+`)

// inNameOrder ignores letter case, and puts 2 before 10.
func inNameOrder(a, b string) int {
	padded := func(name string) string {
		return digits.ReplaceAllStringFunc(strings.ToUpper(name), func(number string) string { return fmt.Sprintf("%09s", number) })
	}
	return cmp.Or(strings.Compare(padded(a), padded(b)), strings.Compare(a, b))
}
