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
)

func wordsOf(name string) []string {
	return collect.Map(nameWords.FindAllString(bareName(path.Base(strings.ReplaceAll(name, `\`, "/"))), -1), strings.ToLower)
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

// bareName drops a texture file's extension with what a converter has added, as in "rock_n.png.cached.dds".
func bareName(name string) string {
	parts := strings.Split(name, ".")
	for i := 1; i < len(parts); i++ {
		if extension := "." + strings.ToLower(parts[i]); filetype.ByName(extension) != "" || extension == ".tex" || extension == ".btx" {
			return strings.Join(parts[:i], ".")
		}
	}
	return name
}
