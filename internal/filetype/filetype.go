// Package filetype knows the kinds of picture file by their extensions and their first bytes, and the extensions of mods.
package filetype

import (
	"path"
	"slices"
	"strings"
)

// Type is a kind of picture file, by the name that people use for it. It is empty for any other file.
type Type string

// The types.
const (
	DDS  Type = "DDS"
	PNG  Type = "PNG"
	TGA  Type = "TGA"
	JPEG Type = "JPEG"
	BMP  Type = "BMP"
	TIFF Type = "TIFF"
	WebP Type = "WebP"
	PSD  Type = "PSD"
	HDR  Type = "Radiance HDR"
	Cube Type = ".cube"
)

// table is in the order in which users are told of the types.
var table = []struct {
	Type
	extensions []string
	magics     []string // in which ? is any byte
	written    bool
}{
	{PNG, []string{".png"}, []string{"\x89PNG"}, true},
	{DDS, []string{".dds"}, []string{"DDS "}, true},
	{TGA, []string{".tga"}, nil, true},
	{BMP, []string{".bmp"}, []string{"BM"}, true},
	{JPEG, []string{".jpg", ".jpeg"}, []string{"\xFF\xD8\xFF"}, true},
	{TIFF, []string{".tif", ".tiff"}, []string{"II*\x00", "MM\x00*"}, true},
	{WebP, []string{".webp"}, []string{"RIFF????WEBP"}, false},
	{PSD, []string{".psd", ".psb"}, []string{"8BPS"}, false},
	{HDR, []string{".hdr"}, []string{"#?RADIANCE", "#?RGBE"}, true},
	{Cube, []string{".cube"}, nil, true},
}

// Extensions returns those that Texsmith reads, and those that it writes too.
func Extensions() (read, written []string) {
	for _, row := range table {
		read = append(read, row.extensions...)
		if row.written {
			written = append(written, row.extensions...)
		}
	}
	return read, written
}

// zipExtensions are those under which games and mods use the zip format.
var zipExtensions = []string{".zip", ".pk3", ".pk4"}

// IsZip reports whether a file is named as a zip.
func IsZip(name string) bool { return slices.Contains(zipExtensions, strings.ToLower(path.Ext(name))) }

// ModExtensions returns the extensions of the files that can hold a mod: Texsmith's own, then those of archives.
func ModExtensions() []string { return append([]string{".texmod", ".7z"}, zipExtensions...) }

// ByName goes by the extension, in any letter case.
func ByName(name string) Type {
	extension := strings.ToLower(path.Ext(name))
	for _, row := range table {
		if slices.Contains(row.extensions, extension) {
			return row.Type
		}
	}
	return ""
}

// Stem drops a picture's extension, and no other ending: "sky.px" keeps its face.
func Stem(name string) string {
	if ByName(name) == "" {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// Bare drops a texture file's extension with what a converter has added, as in "rock_n.png.cached.dds".
func Bare(name string) string {
	folder, file := path.Split(name)
	parts := strings.Split(file, ".")
	for i := 1; i < len(parts); i++ {
		if extension := "." + strings.ToLower(parts[i]); ByName(extension) != "" || extension == ".tex" || extension == ".btx" {
			return folder + strings.Join(parts[:i], ".")
		}
	}
	return name
}

// ByMagic goes by a file's first 12 bytes.
func ByMagic(head []byte) Type {
	matches := func(got, want byte) bool { return got == want || want == '?' }
	for _, row := range table {
		for _, magic := range row.magics {
			if len(head) >= len(magic) && slices.EqualFunc(head[:len(magic)], []byte(magic), matches) {
				return row.Type
			}
		}
	}
	return ""
}
