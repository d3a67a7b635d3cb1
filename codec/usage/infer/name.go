package infer

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/codec/usage"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
)

var (
	nameWords = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	// The words count anywhere in a name. The endings count only at its end, since "normal_button" and "metal_door" are pictures.
	normalWords   = strings.Fields("normalmap nrm nml nmap bumpmap ddn")
	normalEndings = strings.Fields("n nm nor norm normal normals normalgl normaldx bump local")
	dataWords     = strings.Fields("heightmap roughness metalness specular occlusion displacement maskmap lut")
	dataEndings   = strings.Fields("height disp rough metallic gloss glossiness spec ao orm rma arm mra rmaos prm id s m mask masks flow noise")
	colourEndings = strings.Fields("albedo diffuse diff basecolor")
	// These tell the maps of one material apart, but say too little to decide a role.
	siblingColourEndings = strings.Fields("d c col color colour base bc alb")
	specularEndings      = strings.Fields("s spec specular gloss")
	nameEnding           = regexp.MustCompile(`^(.*[^/])[_. -]([A-Za-z]+)$|^(.*[a-z0-9])([A-Z][a-z]+)$`)
)

func wordsOf(name string) []string {
	return collect.Map(nameWords.FindAllString(filetype.Bare(path.Base(strings.ReplaceAll(name, `\`, "/"))), -1), strings.ToLower)
}

// named returns the role that a texture's or file's name suggests, or zero.
func named(name string) usage.Role {
	words := wordsOf(name)
	if len(words) == 0 {
		return 0
	}
	last := words[len(words)-1]
	ending := func(endings []string) bool {
		return (len(words) > 1 || last == "normal") && slices.Contains(endings, last)
	}
	// Two words may be one that was written in camel case, as in "NormalMap".
	if len(words) > 1 {
		words = append(words, words[len(words)-2]+last)
	}
	anywhere := func(known []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(known, word) })
	}
	switch {
	case anywhere(normalWords), ending(normalEndings), slices.Contains([]string{"normalgl", "normaldx"}, words[len(words)-1]):
		return usage.Normal
	case anywhere(dataWords), ending(dataEndings):
		return usage.Data
	case slices.Contains(colourEndings, last):
		return usage.Color
	}
	return 0
}

// Ending is which map of a material a name's last word stands for.
type Ending uint8

// The endings. A name without one of them is taken for a colour map's.
const (
	ColourEnding Ending = iota
	NormalEnding
	SpecularEnding
)

// SplitEnding returns what the names of one material's maps have in common, in lower case, and which of them this one is.
func SplitEnding(name string) (stem string, ending Ending) {
	bare := filetype.Bare(name)
	if parts := nameEnding.FindStringSubmatch(bare); parts != nil {
		stem, word := strings.ToLower(parts[1]+parts[3]), strings.ToLower(parts[2]+parts[4])
		switch {
		case slices.Contains(normalEndings, word) || slices.Contains(normalWords, word):
			return stem, NormalEnding
		case slices.Contains(specularEndings, word):
			return stem, SpecularEnding
		case slices.Contains(colourEndings, word) || slices.Contains(siblingColourEndings, word):
			return stem, ColourEnding
		}
	}
	return strings.ToLower(bare), ColourEnding
}
