package inspect

import (
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
)

// scene returns what a state shows.
func (s *state) scene() scene {
	if !s.loaded() {
		return scene{}
	}
	out := scene{space: s.space(), shape: s.shape(), alert: s.original, firstMip: s.subject.FirstMip}
	switch {
	case s.showsLit():
		s.light(&out)
	case s.showsAllMips():
		out.cells = mipCells(s.shown(), s.subject.FirstMip, s.cells)
	case s.showsAllLayers():
		out.cells = gridCells(s.desc().Array, func(layer int) []cell { return wholeCells(s.shown(), layer, s.shownMip(), s.look) })
	case s.showsTiles():
		out.cells, out.endless = tiledCells(s.cells(s.shownMip())[0]), true
	case s.showsChannels():
		out.cells = channelCells(s.cells(s.shownMip())[0], s.desc().Format.Channels())
	default:
		out.cells = s.cells(s.shownMip())
		s.addSprites(&out)
	}
	out.cut, _ = s.scrub()
	for i := 0; i < len(out.cells) && !s.showsLit(); i++ {
		c := &out.cells[i]
		if c.key.packing = s.packing(); s.showsAlphaTest() {
			c.key.tested, c.key.threshold = true, s.threshold
		}
		if s.subject.isSky() && c.labels[0] == faceName(c.key.plane.Face) {
			c.labels[0] += " · " + s.subject.Endings[c.key.plane.Face]
		}
	}
	if s.showsAlphaTest() {
		out.threshold, out.coverage = s.threshold, pictureKey{recipe: mipChain, surface: s.shown(), plane: s.plane(s.shown(), 0)}
	}
	out.badge = s.badge()
	return out
}

func (s *state) badge() string {
	switch {
	case s.subject.Trial && s.original:
		return "Before"
	case s.subject.Trial:
	case s.original:
		return "Original"
	case s.edited():
		return "Edited"
	}
	return ""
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
		cells := lookupCells(s.shown(), mip, s.look, s.lookupPicture)
		if s.compared { // the pane beside it stands for before
			return []cell{{key: cells[1].key, rect: cells[0].rect}}
		}
		return cells
	default:
		return wholeCells(s.shown(), s.plane(s.shown(), mip).Layer, mip, s.look)
	}
}

// material returns the subject and its companions by their use, and which of them it is.
func (s *state) material() (maps [mapUses]Map, own MapUse) {
	maps, own = s.maps.Others, s.maps.Own
	if s.usage().Role == usage.Normal {
		own = NormalMap
	} else if own == NormalMap {
		own = ColourMap
	}
	maps[own] = Map{Surface: s.shown(), Usage: s.subject.Usage}
	return maps, own
}

// light gives a scene a cell for each map of the material, the subject's first.
func (s *state) light(out *scene) {
	maps, own := s.material()
	for _, use := range []MapUse{own, (own + 1) % mapUses, (own + 2) % mapUses} {
		m := maps[use]
		if m.Surface == nil || use != own && s.hiddenMaps[use] {
			continue
		}
		u := m.Usage.In(m.Surface.Format)
		c := cell{key: pictureKey{recipe: mipChain, surface: m.Surface, plane: s.plane(m.Surface, 0), tested: m.Surface.Format.HasAlpha()}, use: use}
		switch {
		case use == NormalMap:
			c.key.packing, out.greenDown = u.Packing, (u.Green == usage.GreenDown) != s.greenTurned
		case use == ColourMap && u.Alpha == usage.Cutout:
			c.key.tested, out.threshold = false, s.threshold
		case use == ColourMap && u.Alpha == usage.Blend:
			c.key.tested = false
		}
		if use == own {
			c.key.look, c.rect = lookFor(m.Surface, s.look), render.Rect{W: float64(m.Surface.Width), H: float64(m.Surface.Height)}
		}
		out.cells = append(out.cells, c)
	}
}

// counted returns the pictures whose histogram is to be shown, or none.
func (s *state) counted() counted {
	if !s.counting || s.showsLit() {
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
