package dds

import (
	"texsmith/codec/surface"
)

// Info is what a file's headers and size say.
type Info struct {
	// Desc has the shape that Decode returns. Where that returns RGBA for pixels of another
	// kind, the format is the narrowest of L8, L8A8, RGB and RGBA that holds them.
	surface.Desc
	DX10, SRGB bool
	// Formats are those that Rewrite can store under a header of this kind, with its sRGB flag.
	// There are none for a file that it cannot rewrite: one with a palette or premultiplied alpha.
	Formats []surface.Format
}

// Describe reads the headers at the start of a file of size bytes.
func Describe(head []byte, size int) (Info, error) {
	f, err := parse(head, size)
	if err != nil {
		return Info{}, err
	}
	info := Info{Desc: f.desc(), DX10: f.isExtended(), SRGB: f.isSRGB()}
	if f.encoding.paletted || f.isPremultiplied() {
		info.Format = surface.RGBA
		return info, nil
	}
	for _, n := range natives {
		if _, named := f.naming(n); named {
			info.Formats = append(info.Formats, n.format)
		}
	}
	if f.encoding.format == 0 {
		info.Format = f.encoding.masks.narrowest()
	}
	return info, nil
}

// narrowest returns the plain format that holds the channels which the masks have.
func (m masks) narrowest() surface.Format {
	switch hasAlpha := m.of[3] != 0; {
	case m.grey && hasAlpha:
		return surface.L8A8
	case m.grey:
		return surface.L8
	case hasAlpha:
		return surface.RGBA
	}
	return surface.RGB
}
