package pixel

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/filetype"
)

// Content says what a texture's values mean, and so how they are filtered.
// The zero value is "not chosen".
type Content uint8

// The kinds of content.
const (
	Color Content = iota + 1 // sRGB: filtered in linear light and weighted by alpha
	Data                     // normals, masks, tables: each channel filtered as it is
)

// String returns "color", "data" or, where nothing is chosen, "".
func (c Content) String() string {
	switch c {
	case Color:
		return "color"
	case Data:
		return "data"
	}
	return ""
}

// MarshalText stores the content by its name.
func (c Content) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText takes what String returns, in any letter case.
func (c *Content) UnmarshalText(text []byte) error {
	switch strings.ToLower(string(text)) {
	case "":
		*c = 0
	case "color", "colour":
		*c = Color
	case "data":
		*c = Data
	default:
		return fmt.Errorf("%q is not a kind of content; use color or data", text)
	}
	return nil
}

var (
	nameWords = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	// dataWords mean data anywhere in a name. The suffixes count only at its end, since
	// "normal_button" and "metal_door" are pictures.
	dataWords    = strings.Fields("normalmap nrm nml nmap bumpmap heightmap roughness metalness specular occlusion displacement lut")
	dataSuffixes = strings.Fields("n nm nor norm normals bump height disp rough metallic gloss glossiness spec ao orm rma mask flow noise")
	colourWords  = strings.Fields("albedo diffuse diff basecolor")
)

// GuessContent tells colour from data by a texture's or file's name and by its pixels.
// The surface may be nil.
func GuessContent(name string, s *surface.Surface) Content {
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	words := nameWords.FindAllString(bareName(base), -1)
	last := ""
	for _, word := range words {
		last = strings.ToLower(word)
		if slices.Contains(dataWords, last) {
			return Data
		}
	}
	switch {
	case slices.Contains(colourWords, last):
		return Color
	case last == "normal" || last == "map" && len(words) > 1 && strings.EqualFold(words[len(words)-2], "normal"):
		return Data
	case len(words) > 1 && slices.Contains(dataSuffixes, last):
		return Data
	case s != nil && holdsData(s):
		return Data
	}
	return Color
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

func holdsData(s *surface.Surface) bool {
	switch s.Format {
	case surface.BC4, surface.BC4S, surface.BC5, surface.BC5S, surface.A8, surface.R16:
		return true
	}
	return s.Format.Float() || IsLookupTable(s.Desc) || !s.Format.Indexed() && looksLikeNormals(s)
}

// looksLikeNormals samples mip 0 for unit vectors that, on average, point out of the surface.
func looksLikeNormals(s *surface.Surface) bool {
	const grid = 32
	decode, err := bandDecoder(s, Look{})
	if err != nil {
		return false
	}
	data, across, down := s.PlaneData(surface.Plane{}), s.Format.Blocks(s.Width), s.Format.Blocks(s.Height)
	sample := newImage(1, 1)
	var unit, sumX, sumY, sumZ int
	for i := range grid * grid {
		block := (i/grid*down/grid)*across + i%grid*across/grid
		if decode(sample, data[block*s.Format.BlockBytes():][:s.Format.BlockBytes()]) != nil {
			return false
		}
		x, y, z := 2*int(sample.Pix[0])-255, 2*int(sample.Pix[1])-255, 2*int(sample.Pix[2])-255
		if squared := x*x + y*y + z*z; z > 0 && squared > 217*217 && squared < 293*293 {
			unit++
		}
		sumX, sumY, sumZ = sumX+x, sumY+y, sumZ+z
	}
	return unit > grid*grid*9/10 && 4*max(sumX, -sumX, sumY, -sumY) < sumZ
}

// IsLookupTable reports whether a texture has the shape of a colour lookup table:
// an uncompressed colour volume with equal sides.
func IsLookupTable(d surface.Desc) bool {
	return d.Kind == surface.Volume && d.Width > 1 && d.Width == d.Height && d.Width == d.Depth &&
		d.Format.HasColor() && !d.Format.Compressed() && !d.Format.Indexed()
}
