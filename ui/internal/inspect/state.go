package inspect

import (
	"math/bits"

	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
)

// mode is how a texture is laid out.
type mode uint8

const (
	wholeMode mode = iota // a flat texture, a cube's cross, or all of a volume's slices
	aloneMode             // one face or slice
	insideMode
	mirrorMode
	cutXMode
	cutYMode
	boxMode
	lookupMode
	channelsMode
	modes
)

// habits are the choices that stay from one texture to the next. Each shows only where it applies.
type habits struct {
	compared bool // there are several panes
	allMips  bool
	tiled    bool
	lit      bool
	litOn    render.Shape
	seams    bool
	counting bool // the histogram is shown
	asStored bool // a normal map is not unpacked
	// threshold is that of the alpha test, which a lit cut-out always has.
	alphaTested bool
	threshold   uint8

	outlined, animated bool
	action, facing     int
	lookupPicture      *surface.Surface
}

// state is what the user has chosen to see of a subject.
type state struct {
	subject Subject
	companions
	// beside has the surface of each pane.
	beside [2]*surface.Surface
	habits
	original bool
	mode     mode
	mip      int
	layer    int
	oneLayer bool // otherwise an array shows all of them, in the layouts that have room for that
	face     surface.Face
	// position holds the x of one cut, the y of the other and the slice, in pixels of the top mip.
	position [3]int
	look     pixel.Look
	levels   levelControl
	picked   Slots

	hiddenMaps  [mapUses]bool
	greenTurned bool
	step        int // of the animation
	paused      bool
}

// surfaces returns all that a view may show. Any may be nil.
func (s *state) surfaces() []*surface.Surface {
	all := append([]*surface.Surface{s.subject.Current, s.subject.Original, s.lookupPicture}, s.beside[:]...)
	for _, other := range s.maps.Others {
		all = append(all, other.Surface)
	}
	return all
}

// shown returns the surface on the screen, or nil.
func (s *state) shown() *surface.Surface {
	if s.original {
		return s.subject.Original
	}
	return s.subject.Current
}

// desc describes the surface on the screen. Without one it has no size and no mips.
func (s *state) desc() surface.Desc {
	if s.shown() == nil {
		return surface.Desc{}
	}
	return s.shown().Desc
}

// largest has the greater size and mip count of the edit and the original. The bar goes by
// it, because a bar that changed with a flip would move the picture.
func (s *state) largest() surface.Desc {
	if !s.edited() {
		return s.desc()
	}
	a, b := s.subject.Current, s.subject.Original
	return surface.Desc{Width: max(a.Width, b.Width), Height: max(a.Height, b.Height), Mips: max(a.Mips, b.Mips)}
}

// resetUnavailable resets the choices that the subject no longer offers. It leaves the mip
// alone, since one that only the original or the edit has is needed again after a flip.
func (s *state) resetUnavailable() {
	s.original = s.original && s.edited()
	if !s.offers(s.mode) {
		s.mode = wholeMode
	}
	if !s.offersLevels() || !s.levels.on || s.levels.span != pixel.Span(s.shown()) {
		s.resetLevels()
	}
}

func (s *state) loaded() bool              { return s.subject.Current != nil }
func (s *state) edited() bool              { return s.loaded() && s.subject.Original != nil }
func (s *state) is(kind surface.Kind) bool { return s.loaded() && s.desc().Kind == kind }
func (s *state) laidFlat() bool            { return s.loaded() && s.space() == flatSpace }
func (s *state) single() bool              { return s.is(surface.Flat) || s.mode == aloneMode }
func (s *state) showsAllMips() bool        { return s.allMips && s.offersAllMips() }
func (s *state) offersTiling() bool {
	return s.single() && !s.is(surface.Cube) && !s.isSheet()
}
func (s *state) showsTiles() bool  { return s.tiled && s.offersTiling() && !s.showsAllMips() }
func (s *state) offersLit() bool   { return s.is(surface.Flat) && !s.isSheet() }
func (s *state) isSheet() bool     { return s.subject.Palettes != nil || s.sprites != nil }
func (s *state) showsLit() bool    { return s.lit && s.offersLit() }
func (s *state) offersSeams() bool { return s.is(surface.Cube) && !s.showsAllMips() }
func (s *state) shownMip() int     { return clamp(s.mip, 0, s.desc().Mips-1) }

func (s *state) showsAllLayers() bool {
	return s.desc().Array > 0 && !s.oneLayer && !s.compared && s.mode == wholeMode &&
		!s.showsAllMips() && !s.showsTiles() && !s.showsLit() && (!s.seams || !s.offersSeams())
}

func (s *state) showsChannels() bool {
	return s.mode == channelsMode && !s.showsAllMips() && !s.showsTiles() && !s.showsLit()
}

func (s *state) space() space {
	if s.showsLit() {
		return litShape
	}
	return [modes]space{insideMode: insideCube, mirrorMode: mirrorBall, boxMode: volumeBox}[s.mode]
}

// shape returns what the eye circles, in a space that has such a thing.
func (s *state) shape() render.Shape {
	return [spaces]render.Shape{litShape: s.litOn, mirrorBall: render.Sphere, volumeBox: render.Box}[s.space()]
}

// usage is the subject's, in the format of the surface on the screen.
func (s *state) usage() usage.Usage { return s.subject.Usage.In(s.desc().Format) }

// isPacked reports whether the texture is a normal map that does not look like one as it is stored.
func (s *state) isPacked() bool { return s.loaded() && s.usage().Packing > usage.RGB }

// packing returns how the normals are to be unpacked, or 0 if they are not.
func (s *state) packing() usage.Packing {
	if !s.isPacked() || s.asStored && !s.showsLit() {
		return 0
	}
	return s.usage().Packing
}

func (s *state) isCutOut() bool {
	return s.is(surface.Flat) && s.subject.Usage.Alpha == usage.Cutout && s.desc().Format.HasAlpha() && !s.isSheet()
}

func (s *state) offersAlphaTest() bool { return s.isCutOut() && !s.showsLit() && !s.showsChannels() }
func (s *state) showsAlphaTest() bool  { return s.alphaTested && s.offersAlphaTest() }

func (s *state) scrubs() bool {
	return s.is(surface.Volume) && s.mode != wholeMode && s.mode != lookupMode
}

func (s *state) offersAllMips() bool {
	return s.largest().Mips > 1 && !s.showsLit() && (s.single() || s.is(surface.Cube) && s.mode == wholeMode)
}

func (s *state) offers(m mode) bool {
	switch m {
	case wholeMode, aloneMode:
		return s.is(surface.Cube) || s.is(surface.Volume)
	case insideMode, mirrorMode:
		return s.is(surface.Cube)
	case channelsMode:
		return s.is(surface.Flat) && s.usage().Role == usage.Data && bits.OnesCount8(uint8(s.desc().Format.Channels())) > 1
	case lookupMode:
		return s.is(surface.Volume) && pixel.IsLookupTable(s.desc())
	default:
		return s.is(surface.Volume)
	}
}

// channels returns those that are worth a control, in any version of the texture.
func (s *state) channels() (channels render.Channels) {
	for _, version := range append([]*surface.Surface{s.subject.Current, s.subject.Original}, s.beside[:]...) {
		if version != nil && version.Format.HasAlpha() && s.packing() != usage.AG {
			return render.AllChannels
		}
		if version != nil && version.Format.HasColor() {
			channels = render.AllChannels &^ render.Alpha
		}
	}
	return channels
}

// showsBackdrop reports whether anything may let that through. The usage is the original's, so it says nothing of an edit.
func (s *state) showsBackdrop() bool {
	switch alpha := s.usage().Alpha; {
	case s.channels()&render.Alpha == 0 || s.showsChannels():
		return false
	case s.showsLit():
		return alpha == usage.Cutout || alpha == usage.Blend
	default:
		return alpha != usage.Opaque || s.edited() || s.compared
	}
}

// plane returns the chosen layer, face and slice in a mip, or the nearest that a surface has.
func (s *state) plane(of *surface.Surface, mip int) surface.Plane {
	mip = clamp(mip, 0, of.Mips-1)
	_, _, depth := of.Level(mip)
	return surface.Plane{Layer: min(s.layer, of.Layers()-1), Face: min(s.face, surface.Face(of.Faces()-1)), Mip: mip, Slice: min(s.position[2]>>mip, depth-1)}
}

// axis returns which of position the mode moves along.
func (s *state) axis() int {
	return [modes]int{wholeMode: 2, aloneMode: 2, boxMode: 2, cutYMode: 1}[s.mode]
}

// scrub returns the place along the axis, and how many there are, in the mip that is shown.
func (s *state) scrub() (at, count int) {
	width, height, depth := s.desc().Level(s.shownMip())
	count = [3]int{width, height, depth}[s.axis()]
	return min(s.position[s.axis()]>>s.shownMip(), count-1), count
}

// setPosition goes round at either end.
func (s *state) setPosition(at int) {
	_, count := s.scrub()
	s.position[s.axis()] = (at + count) % count << s.shownMip()
}
