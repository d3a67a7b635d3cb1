// Package filename turns names from archives into file names that are safe on every system.
package filename

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"texsmith/internal/human"
)

const (
	maxSegment = 120
	maxPath    = 180 // leaves a short export folder room within Windows' 260
)

var reserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// Segment returns name as one file or folder name: never empty, hidden, reserved or too long.
func Segment(name string) string {
	name = strings.Map(func(r rune) rune {
		if human.Steers(r) || r == utf8.RuneError || strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, name)
	name = cut(name, maxSegment)
	if name == "" || name[0] == '.' || reserved.MatchString(name) {
		name = "_" + name
	}
	if strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") {
		name += "_"
	}
	return name
}

func cut(s string, size int) string { return strings.ToValidUTF8(s[:min(len(s), size)], "") }

// Fold returns the form in which names are equal if some file system takes them for one.
func Fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(name)
	}
	return norm.NFC.String(cases.Fold().String(strings.ToUpper(name)))
}

// Texture is what a file is named after.
type Texture struct {
	// ID starts with Name.
	ID, Name string
}

// Stems returns a relative path with no extension for each texture. The folders in a name
// become folders. Stems that would collide, case ignored, all get a mark made from the id,
// so that none depends on the order.
func Stems(textures []Texture) []string {
	stems := make([]string, len(textures))
	uses := make(map[string]int, len(textures))
	for i, t := range textures {
		stems[i] = stem(t)
		uses[Fold(stems[i])]++
	}
	for i, t := range textures {
		if uses[Fold(stems[i])] > 1 || marked.MatchString(stems[i]) {
			sum := sha256.Sum256([]byte(t.ID))
			stems[i] += fmt.Sprintf("~%x", sum[:6])
		}
	}
	return stems
}

var marked = regexp.MustCompile(`(?i)~[0-9a-f]{12}$`)

func stem(t Texture) string {
	segments := strings.Split(t.Name, "/")
	last := len(segments) - 1
	segments[last] += strings.TrimPrefix(t.ID, t.Name)
	for i, segment := range segments {
		segments[i] = Segment(segment)
		if i < last {
			// With no dot, a folder cannot take the name of a file.
			segments[i] = strings.ReplaceAll(segments[i], ".", "_")
		}
	}
	path := strings.Join(segments, "/")
	for len(path) > maxPath {
		_, path, _ = strings.Cut(path, "/")
	}
	return path
}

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
