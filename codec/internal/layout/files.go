package layout

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/facename"
	"texsmith/internal/filetype"
)

// FaceOrder returns the names of six files in the order of the faces that they name.
func FaceOrder(files []string) ([]string, error) {
	if len(files) != 6 {
		return nil, fmt.Errorf("a cube takes one file or six, not %d", len(files))
	}
	faces := make([]string, 6)
	for i, label := range distinctParts(files) {
		face, ok := facename.In(label)
		if !ok {
			return nil, fmt.Errorf("the name %q does not say which face it is: end the names in px, nx, py, ny, pz and nz, "+
				"or in right, left, top, bottom, front and back", files[i])
		}
		if faces[face] != "" {
			return nil, fmt.Errorf("%q and %q are both named as face %s", faces[face], files[i], surface.Face(face))
		}
		faces[face] = files[i]
	}
	return faces, nil
}

// distinctParts returns the files' names in lower case, without the extension and without
// the start and the end that all share.
func distinctParts(files []string) []string {
	names := collect.Map(files, func(file string) string { return strings.ToLower(filetype.Stem(file)) })
	for _, cut := range []func(name string) (edge, rest string){
		func(name string) (string, string) { return name[:1], name[1:] },
		func(name string) (string, string) { return name[len(name)-1:], name[:len(name)-1] },
	} {
		for !slices.Contains(names, "") {
			shared, _ := cut(names[0])
			if slices.ContainsFunc(names, func(name string) bool { edge, _ := cut(name); return edge != shared }) {
				break
			}
			for i, name := range names {
				_, names[i] = cut(name)
			}
		}
	}
	return names
}

var nameNumbers = regexp.MustCompile(`[0-9]{1,9}`)

// NumberOrder returns the names of files in the order of their numbers. part is what each file is, such as "slice".
func NumberOrder(files []string, part string) ([]string, error) {
	numbers := map[string][]int{}
	for _, file := range files {
		var found []int
		for _, digits := range nameNumbers.FindAllString(filetype.Stem(file), -1) {
			number, _ := strconv.Atoi(digits) // nine digits always fit
			found = append(found, number)
		}
		if found == nil {
			return nil, fmt.Errorf("the name %q has no number to say which %s it is", file, part)
		}
		numbers[file] = found
	}
	order := func(a, b string) int { return slices.Compare(numbers[a], numbers[b]) }
	files = slices.SortedStableFunc(slices.Values(files), order)
	for i, file := range files[1:] {
		before := files[i]
		switch step := firstDifference(numbers[before], numbers[file]); {
		case step == 0:
			return nil, fmt.Errorf("%q and %q have the same number", before, file)
		case step > 1:
			return nil, fmt.Errorf("a %s is missing between %q and %q", part, before, file)
		}
	}
	return files, nil
}

// firstDifference skips the numbers that both names share, such as a size or a version.
func firstDifference(a, b []int) (difference int) {
	for i := range min(len(a), len(b)) {
		difference = cmp.Or(difference, b[i]-a[i])
	}
	return difference
}
