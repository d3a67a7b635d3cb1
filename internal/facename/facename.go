// Package facename reads what people and tools call a cube's faces, which it numbers as they are stored.
package facename

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// spellings has each face's names in lower case: by its axis, and then by where it lies for a viewer.
// Quake's horizon runs rt, ft, lf, bk from left to right, with up and dn joined to rt, so its ft is not the front.
var spellings = [6][2]string{
	{"px +x xp x+ posx xpos positivex xpositive plusx xplus", "right ft"},
	{"nx -x xn x- negx xneg negativex xnegative minusx xminus", "left bk"},
	{"py +y yp y+ posy ypos positivey ypositive plusy yplus", "top up"},
	{"ny -y yn y- negy yneg negativey ynegative minusy yminus", "bottom down dn"},
	{"pz +z zp z+ posz zpos positivez zpositive plusz zplus", "front forward rt"},
	{"nz -z zn z- negz zneg negativez znegative minusz zminus", "back lf"},
}

// Short returns "px", "nx" and so on.
func Short(face int) string { return spellings[face][0][:2] }

func fold(text string) string { return strings.ReplaceAll(strings.ToLower(text), "−", "-") }

// Parse reads one name. byAxis is false for one such as "front", on which tools disagree.
func Parse(name string) (face int, byAxis, ok bool) {
	for face, kinds := range spellings {
		for kind, names := range kinds {
			if slices.Contains(strings.Fields(names), fold(name)) {
				return face, kind == 0, true
			}
		}
	}
	return 0, false, false
}

var (
	filler = regexp.MustCompile(`[^a-z+-]+`)
	words  = regexp.MustCompile(`[a-z]+`)
)

// In reads a file's stem as a whole or, failing that, the last of its words that names a face.
func In(stem string) (face int, ok bool) {
	stem = filler.ReplaceAllString(fold(stem), " ")
	joined := strings.ReplaceAll(stem, " ", "")
	guesses := slices.Concat(words.FindAllString(stem, -1), strings.Fields(stem), []string{strings.ReplaceAll(joined, "-", ""), joined})
	for _, guess := range slices.Backward(guesses) {
		if face, _, ok := Parse(guess); ok {
			return face, true
		}
	}
	return 0, false
}

// ending matches a face's name at the end of a stem, where an axis may stand apart from its sign and a digit may follow.
var ending = sync.OnceValue(func() *regexp.Regexp {
	var names []string
	axis := regexp.MustCompile(`^([xyz])(.{3,})$|^(.{3,})([xyz])$`)
	for _, kinds := range spellings {
		for _, name := range strings.Fields(kinds[0] + " " + kinds[1]) {
			names = append(names, axis.ReplaceAllString(regexp.QuoteMeta(name), `$1$3[_ -]?$2$4`))
		}
	}
	return regexp.MustCompile(`(?i)^(.*?)(` + strings.Join(names, "|") + `)\d?$`)
})

// Split cuts a stem that ends in a face's name before that name, which it returns in lower case.
func Split(stem string) (prefix, name string, face int, ok bool) {
	parts := ending().FindStringSubmatch(stem)
	if parts == nil {
		return "", "", 0, false
	}
	face, ok = In(parts[2])
	return parts[1], fold(parts[2]), face, ok
}
