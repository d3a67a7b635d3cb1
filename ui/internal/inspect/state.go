package inspect

import (
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/ui/internal/render"
)

// mode is how a texture is laid out.
type mode uint8

const (
	wholeMode mode = iota // a flat texture, a cube's cross, or all of a volume's slices
	aloneMode             // one face or slice
	insideMode
	cutXMode
	cutYMode
	lookupMode
	modes
)

// state is what the user has chosen to see of a subject.
type state struct {
	subject  Subject
	original bool
	mode     mode
	mip      int
	layer    int
	oneLayer bool // otherwise an array shows all of them, in the layouts that have room for that
	face     surface.Face
	// position holds the x of one cut, the y of the other and the slice, in pixels of the top mip.
	position      [3]int
	look          pixel.Look
	levels        levelControl
	picked        Slots
	allMips       bool
	tiled         bool
	seams         bool
	counting      bool // the histogram is shown
	lookupPicture *surface.Surface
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
func (s *state) laidFlat() bool            { return s.loaded() && s.mode != insideMode }
func (s *state) single() bool              { return s.is(surface.Flat) || s.mode == aloneMode }
func (s *state) showsAllMips() bool        { return s.allMips && s.offersAllMips() }
func (s *state) offersTiling() bool        { return s.single() && !s.is(surface.Cube) && !s.showsAllMips() }
func (s *state) offersSeams() bool         { return s.is(surface.Cube) && !s.showsAllMips() }
func (s *state) shownMip() int             { return clamp(s.mip, 0, s.desc().Mips-1) }

func (s *state) showsAllLayers() bool {
	return s.desc().Array > 0 && !s.oneLayer && s.mode == wholeMode && !s.showsAllMips() && (!s.tiled || !s.offersTiling()) && (!s.seams || !s.offersSeams())
}

func (s *state) scrubs() bool {
	return s.is(surface.Volume) && s.mode != wholeMode && s.mode != lookupMode
}

func (s *state) offersAllMips() bool {
	return s.largest().Mips > 1 && (s.single() || s.is(surface.Cube) && s.mode == wholeMode)
}

func (s *state) offers(m mode) bool {
	switch m {
	case wholeMode, aloneMode:
		return s.is(surface.Cube) || s.is(surface.Volume)
	case insideMode:
		return s.is(surface.Cube)
	case lookupMode:
		return s.is(surface.Volume) && pixel.IsLookupTable(s.desc())
	default:
		return s.is(surface.Volume)
	}
}

func (s *state) channels() render.Channels { return channelsOf(s.subject.Current, s.subject.Original) }

// channelsOf returns the channels that are worth a control for some surfaces, of which any may be nil.
func channelsOf(surfaces ...*surface.Surface) (channels render.Channels) {
	for _, s := range surfaces {
		if s != nil && s.Format.HasAlpha() {
			return render.AllChannels
		}
		if s != nil && s.Format.HasColor() {
			channels = render.AllChannels &^ render.Alpha
		}
	}
	return channels
}

// plane returns the chosen layer, face and slice in a mip, or the nearest that a surface has.
func (s *state) plane(of *surface.Surface, mip int) surface.Plane {
	mip = clamp(mip, 0, of.Mips-1)
	_, _, depth := of.Level(mip)
	return surface.Plane{Layer: min(s.layer, of.Layers()-1), Face: min(s.face, surface.Face(of.Faces()-1)), Mip: mip, Slice: min(s.position[2]>>mip, depth-1)}
}

// axis returns which of position the mode moves along.
func (s *state) axis() int {
	return [modes]int{wholeMode: 2, aloneMode: 2, cutYMode: 1}[s.mode]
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

func (s *state) scene() scene {
	if !s.loaded() {
		return scene{}
	}
	out := scene{inside: s.mode == insideMode, alert: s.original}
	switch {
	case s.showsAllMips():
		out.cells = mipCells(s.shown(), s.subject.FirstMip, s.cells)
	case s.showsAllLayers():
		out.cells = gridCells(s.desc().Array, func(layer int) []cell { return wholeCells(s.shown(), layer, s.shownMip(), s.look) })
	case s.tiled && s.offersTiling():
		out.cells = tiledCells(s.cells(s.shownMip())[0])
	default:
		out.cells = s.cells(s.shownMip())
	}
	switch {
	case s.subject.Trial && s.original:
		out.badge = "Before"
	case s.subject.Trial:
	case s.original:
		out.badge = "Original"
	case s.edited():
		out.badge = "Edited"
	}
	return out
}

func (s *state) cells(mip int) []cell {
	at, _ := s.scrub()
	switch s.mode {
	case aloneMode:
		return aloneCells(s.shown(), s.plane(s.shown(), mip), s.look)
	case cutXMode:
		return cutCells(s.shown(), cutX, mip, at, s.look)
	case cutYMode:
		return cutCells(s.shown(), cutY, mip, at, s.look)
	case lookupMode:
		return lookupCells(s.shown(), mip, s.look, s.lookupPicture)
	default:
		return wholeCells(s.shown(), s.plane(s.shown(), mip).Layer, mip, s.look)
	}
}

// counted returns the pictures whose histogram is to be shown, or none.
func (s *state) counted() counted {
	if !s.counting {
		return nil
	}
	return countedIn(s.scene())
}

// seamKey names the mip whose seams are to be checked, or is zero.
func (s *state) seamKey() pictureKey {
	if !s.seams || !s.offersSeams() {
		return pictureKey{}
	}
	return pictureKey{surface: s.shown(), plane: surface.Plane{Layer: s.plane(s.shown(), 0).Layer, Mip: s.shownMip()}}
}
