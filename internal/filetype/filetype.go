// Package filetype knows the kinds of picture file by their extensions and their first bytes.
package filetype

import (
	"path"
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
	Cube Type = ".cube"
)

var byExtension = map[string]Type{
	".dds": DDS, ".png": PNG, ".tga": TGA, ".jpg": JPEG, ".jpeg": JPEG, ".bmp": BMP,
	".tif": TIFF, ".tiff": TIFF, ".webp": WebP, ".cube": Cube,
}

// ByName goes by the extension, in any letter case.
func ByName(name string) Type { return byExtension[strings.ToLower(path.Ext(name))] }

// ByMagic goes by a file's first 12 bytes. TGA and .cube have no magic number.
func ByMagic(head []byte) Type {
	has := func(at int, magic string) bool {
		return len(head) >= at+len(magic) && string(head[at:][:len(magic)]) == magic
	}
	switch {
	case has(0, "DDS "):
		return DDS
	case has(0, "\x89PNG"):
		return PNG
	case has(0, "\xFF\xD8\xFF"):
		return JPEG
	case has(0, "BM"):
		return BMP
	case has(0, "II*\x00"), has(0, "MM\x00*"):
		return TIFF
	case has(0, "RIFF") && has(8, "WEBP"):
		return WebP
	}
	return ""
}
