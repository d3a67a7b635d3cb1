package picture

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/kovidgoyal/imaging/prism/meta/icc"

	"texsmith/codec/internal/deep"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/human"
	"texsmith/internal/parallel"
)

const (
	maxProfileBytes    = 8 << 20
	profileHeaderBytes = 128
)

var errBadProfile = errors.New("its colour profile is damaged, or of a rare kind")

// SameProfile reports whether two ICC profiles give the same colours because they have the same tags. It ignores the
// header's date, intent and id, which editors change when they embed a profile again.
func SameProfile(a, b []byte) bool {
	const spacesAt, spacesEnd = 16, 24
	if min(len(a), len(b)) < profileHeaderBytes {
		return bytes.Equal(a, b)
	}
	return bytes.Equal(a[spacesAt:spacesEnd], b[spacesAt:spacesEnd]) && bytes.Equal(a[profileHeaderBytes:], b[profileHeaderBytes:])
}

// ToSRGB converts a picture's colours from its profile, as an editor would: relative colorimetric, with black point
// compensation, and clipped to the gamut. The result is RGBA, or RGBA16 or indexed if s is deep or indexed. name is the profile's, as safe text.
//
// If there is no profile, or one that is sRGB in effect, it returns s and "". An error is a phrase about the picture.
func ToSRGB(ctx context.Context, s *surface.Surface) (converted *surface.Surface, name string, err error) {
	if len(s.Profile) == 0 {
		return s, "", nil
	}
	p, err := parseProfile(s.Profile)
	if err != nil {
		return nil, "", err
	}
	if p.convert == nil {
		return s, "", nil
	}
	if s.Format.Indexed() {
		return p.convertPalettes(s), p.name, nil
	}
	rgba, err := pixel.Convert(s, surface.RGBA, pixel.Look{})
	if err != nil {
		return nil, "", err
	}
	if p.grey && pixel.HasColour(rgba.Data) {
		return nil, "", fmt.Errorf("its colour profile, %s, is for a grey picture", p.name)
	}
	if s.Format.Deep() {
		if rgba, err = pixel.Convert(s, surface.RGBA16, pixel.Look{}); err != nil {
			return nil, "", err
		}
		p.convert = p.convertDeep
	}
	converted = &surface.Surface{Desc: rgba.Desc, Data: make([]byte, len(rgba.Data))}
	const bandBytes = 1 << 18
	err = parallel.For(ctx, (len(rgba.Data)+bandBytes-1)/bandBytes, func(band int) (err error) {
		defer blameProfile(&err)
		start, end := band*bandBytes, min((band+1)*bandBytes, len(rgba.Data))
		p.convert(converted.Data[start:end], rgba.Data[start:end])
		return nil
	})
	if err != nil {
		return nil, "", err
	}
	return converted, p.name, nil
}

// profile is an ICC profile, ready for use.
type profile struct {
	name string
	grey bool
	// convert takes RGBA pixels. It is nil if the profile is sRGB in effect.
	convert func(dst, src []byte)
	// exact is the library's slow way, for values from 0 to 1.
	exact func(r, g, b float64) (float64, float64, float64)
}

// convertDeep takes RGBA16, for which the tables are too coarse.
func (p profile) convertDeep(dst, src []byte) {
	pixels := make([]deep.Pixel, len(src)/surface.RGBA16.BlockBytes())
	deep.Load(pixels, surface.RGBA16, src)
	for i, v := range pixels {
		r, g, b := p.exact(float64(v[0]), float64(v[1]), float64(v[2]))
		pixels[i] = deep.Pixel{float32(r), float32(g), float32(b), v[3]}
	}
	deep.Store(dst, surface.RGBA16, pixels)
}

// blameProfile is deferred around calls of the library, which may panic on a damaged tag.
func blameProfile(err *error) {
	if recover() != nil {
		*err = errBadProfile
	}
}

func (p profile) convertPalettes(s *surface.Surface) *surface.Surface {
	converted := *s
	converted.Profile, converted.Palettes = nil, nil
	for _, palette := range s.Palettes {
		colours := palette.RGBA()
		p.convert(colours, colours)
		converted.Palettes = append(converted.Palettes, surface.PaletteOf(colours))
	}
	return &converted
}

func parseProfile(data []byte) (p profile, err error) {
	defer blameProfile(&err)
	if !isBounded(data) {
		return p, errBadProfile
	}
	parsed, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return p, errBadProfile
	}
	description, _ := parsed.Description() // it converts as well without one
	p.name = human.Text(fmt.Sprintf("%.60s", cmp.Or(strings.Trim(description, "\x00 \r\n"), "unnamed")))
	channels := 3
	switch parsed.Header.DataColorSpace {
	case icc.ColorSpaceCMYK:
		return p, fmt.Errorf("its colour profile, %s, is for CMYK", p.name)
	case icc.ColorSpaceGray:
		p.grey, channels = true, 1
	}
	const compensate, clamp, mapGamut, optimize = true, false, false, true
	pipeline, err := parsed.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, compensate, channels, clamp, mapGamut, optimize)
	if err != nil {
		return p, errBadProfile
	}
	exact := pipeline.Transform
	if p.grey {
		exact = func(v, _, _ float64) (float64, float64, float64) {
			in, out := [4]float64{v}, [4]float64{}
			pipeline.TransformGeneral(out[:], in[:])
			return out[1], out[1], out[1]
		}
	}
	lightOf := func(c [3]int) light {
		r, g, b := exact(float64(c[0])/255, float64(c[1])/255, float64(c[2])/255)
		return light{deep.LightOfSRGB(r), deep.LightOfSRGB(g), deep.LightOfSRGB(b)}
	}
	if p.exact = exact; p.grey {
		p.convert = greyConverter(func(v int) float64 { return lightOf([3]int{v})[1] })
	} else {
		p.convert = colourConverter(lightOf)
	}
	return p, nil
}

// isBounded checks the counts that the library takes memory for before it has compared them with the data.
func isBounded(profile []byte) bool {
	const mostTags = 100 // as in LittleCMS
	c := cursor{rest: profile}
	c.take(profileHeaderBytes)
	count := c.number(4)
	if c.short || count > mostTags || len(profile) > maxProfileBytes {
		return false
	}
	for range count {
		c.take(4) // the signature
		start, size := c.number(4), c.number(4)
		if c.short || start+size > len(profile) {
			return false
		}
		if !isTagBounded(profile[start:][:size]) {
			return false
		}
	}
	return true
}

func isTagBounded(tag []byte) bool {
	const mostTextBytes, languagesAt, gridOffsetAt, precisionAt = 1 << 24, 8, 24, 16
	number := func(at, size int) int {
		c := cursor{rest: tag}
		c.take(at)
		return c.number(size)
	}
	switch string(tag[:min(len(tag), 4)]) {
	case "mluc", "dmnd", "dmdd": // each language's text may be as long as the tag
		return number(languagesAt, 4)*len(tag) <= mostTextBytes
	case "curv":
		return curvesFit(tag)
	case "mAB ", "mBA ":
		grid := number(gridOffsetAt, 4)
		return curvesFit(tag) && (grid == 0 || number(grid+precisionAt, 1) != 0)
	}
	return true
}

// curvesFit reports whether every curve within a tag has as many points as it claims.
func curvesFit(tag []byte) bool {
	for {
		var found bool
		if _, tag, found = bytes.Cut(tag, []byte("curv")); !found || len(tag) < 8 {
			return true
		}
		if 2*int(be.Uint32(tag[4:])) > len(tag)-8 {
			return false
		}
	}
}
