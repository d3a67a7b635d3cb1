package importer

import (
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
)

// tone returns how a picture's values go into the texture's floats.
func (a *adapter) tone() surface.Tone {
	if !a.does(ApplyTone) {
		return surface.AsStored
	}
	return a.usage.Tone(a.format)
}

// toned gives a picture the tone by which its floats go into the texture, and notes any curve on the way.
// Only an HDR and the texture itself are known to be light: any other file's floats are taken as stored.
func (a *adapter) toned(s *surface.Surface) (*surface.Surface, error) {
	switch {
	case !s.Format.Float():
		if a.tone() == surface.Light {
			a.altered = true
			a.decided(Fix{Content: usage.Data}, "The picture's colours were made linear, as a float texture holds them.")
		}
		return s, nil
	case a.usage.Role == usage.Normal && a.does(ApplyTone):
		tone := surface.AsStored
		if a.ownPicture && a.usage.Signed || pixel.HasNegatives(s) {
			tone = surface.Signed
		}
		if s = s.Toned(tone); a.format.Float() && tone != a.tone() {
			a.altered = true
			return pixel.Convert(s, surface.RGBA16, pixel.Look{})
		}
		return s, nil
	case a.format.Float() || s.Tone != surface.Light:
		return s, nil
	case s.Format == surface.RGBE && picture.HasCurve(a.format):
		a.note(Note{Kind: Reading, Text: "The HDR's linear light was put through the sRGB curve, and clipped at 1."})
		return s, nil
	case s.Format != surface.RGBE && a.usage.Role == usage.Color:
		a.decided(Fix{Content: usage.Data}, "The texture's linear light was put through the sRGB curve.")
		return s, nil
	}
	return s.Toned(surface.AsStored), nil
}
