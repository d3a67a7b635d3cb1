package pixel

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/codec/surface"
)

// faceLabels maps what tools call a face, in lower case and without separators, to the face.
var faceLabels = func() map[string]surface.Face {
	labels := map[string]surface.Face{}
	for i, words := range []string{"right rt", "left lf", "top up", "bottom down dn", "front ft forward", "back bk"} {
		axis, signs := "xyz"[i/2:][:1], []string{"+ p pos positive plus", "- n neg negative minus"}[i%2]
		for word := range strings.FieldsSeq(words) {
			labels[word] = surface.Face(i)
		}
		for sign := range strings.FieldsSeq(signs) {
			labels[sign+axis], labels[axis+sign] = surface.Face(i), surface.Face(i)
		}
	}
	return labels
}()

var (
	labelFiller = regexp.MustCompile(`[^a-z+-]+`)
	labelWords  = regexp.MustCompile(`[a-z]+`)
)

func cubeFromFiles(ctx context.Context, files []Source) (*surface.Surface, string, error) {
	if len(files) != 6 {
		return nil, "", fmt.Errorf("a cube takes one file or six, not %d", len(files))
	}
	faces := make([]Source, 6)
	for i, label := range distinctParts(files) {
		face, ok := faceNamed(label)
		if !ok {
			return nil, "", fmt.Errorf("the name %q does not say which face it is: end the names in px, nx, py, ny, pz and nz, "+
				"or in right, left, top, bottom, front and back", files[i].Name)
		}
		if faces[face].Surface != nil {
			return nil, "", fmt.Errorf("%q and %q are both named as face %s", faces[face].Name, files[i].Name, face)
		}
		faces[face] = files[i]
	}
	cube, err := stackFiles(ctx, faces, surface.Cube)
	return cube, "six faces, by their names", err
}

// faceNamed reads the whole label or, failing that, the last of its words that names a face.
func faceNamed(label string) (surface.Face, bool) {
	label = labelFiller.ReplaceAllString(strings.ReplaceAll(label, "−", "-"), " ")
	joined := strings.ReplaceAll(label, " ", "")
	guesses := slices.Concat(labelWords.FindAllString(label, -1), strings.Fields(label), []string{strings.ReplaceAll(joined, "-", ""), joined})
	for _, guess := range slices.Backward(guesses) {
		if face, ok := faceLabels[guess]; ok {
			return face, true
		}
	}
	return 0, false
}

// distinctParts returns the files' names in lower case, without the extension and without
// the start and the end that all share.
func distinctParts(files []Source) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.ToLower(stem(file.Name))
	}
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

var fileExtensions = strings.Fields(".png .tga .bmp .jpg .jpeg .tif .tiff .webp .dds .cube .tex .btx")

// stem drops a picture's extension, and no other ending: "sky.px" keeps its face.
func stem(name string) string {
	if extension := path.Ext(name); slices.Contains(fileExtensions, strings.ToLower(extension)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
