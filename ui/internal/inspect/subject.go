package inspect

import (
	"context"

	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/work"
)

// Subject is the texture that a pane shows.
type Subject struct {
	// ID tells textures apart. Showing the same ID again, as after an edit, keeps the view.
	ID       string
	Current  *surface.Surface
	Original *surface.Surface // nil unless the texture is edited
	// Usage decides which views there are. Without one the texture is shown as it is stored.
	Usage usage.Usage
	// Company may be nil. What it reads is kept for as long as a pane has the same one.
	Company *Company
	// FirstMip is the number shown for the surfaces' top mip, where the levels above it are not stored.
	FirstMip int
	// Palettes is nil but for a sprite sheet whose palettes can be changed.
	Palettes *Palettes
	// InSky says that it is one of a sky's six textures. The sky itself has the endings of their names.
	InSky   bool
	Endings [6]string
	// Trial says that Current is being tried out, and Original is what it started from.
	Trial bool
}

func (s Subject) isSky() bool { return s.Endings[0] != "" }

// Company reads what the game draws together with a texture, once a view needs it. Its functions run in the background.
type Company struct {
	Maps func(context.Context) (Maps, error)
	// Sprites returns nil for a sheet without animations.
	Sprites func(context.Context) (*sprite.Set, error)
}

// MapUse is which of a material's maps a texture is.
type MapUse uint8

// The uses.
const (
	ColourMap MapUse = iota
	NormalMap
	SpecularMap
	mapUses
)

// Map is a texture of a material. Its Surface is nil if the material has none for that use.
type Map struct {
	Name    string
	Surface *surface.Surface
	Usage   usage.Usage
}

// Maps says what a subject is used as, and has the other maps of its material.
type Maps struct {
	Own    MapUse
	Others [mapUses]Map
}

// companions are what a Company has read. What cannot be read is gone without, since selecting that gives the cause.
type companions struct {
	maps    Maps
	sprites *sprite.Set
}

// companyReader reads one Company.
type companyReader struct {
	companions
	slot                    *work.Slot
	askedMaps, askedSprites bool
}

// read starts on what a state needs and lacks, and calls then once that is there.
func (r *companyReader) read(s *state, then func()) {
	switch company := s.subject.Company; {
	case r.slot.Busy():
	case s.showsLit() && !r.askedMaps:
		work.Latest(r.slot, company.Maps, func(maps Maps, _ error) {
			r.maps, r.askedMaps = maps, true
			then()
		})
	case s.desc().Format.Indexed() && !r.askedSprites:
		work.Latest(r.slot, company.Sprites, func(set *sprite.Set, _ error) {
			r.sprites, r.askedSprites = set, true
			then()
		})
	}
}

// companionsOf returns what has been read for a state's subject, and whether its view is still waiting for more.
func (v *Viewer) companionsOf(s *state) (_ companions, waiting bool) {
	company := s.subject.Company
	if company == nil {
		return companions{}, false
	}
	if v.readers[company] == nil {
		v.readers[company] = &companyReader{slot: v.runner.NewSlot()}
	}
	r := v.readers[company]
	r.read(s, v.update)
	return r.companions, r.slot.Busy() && (s.showsLit() || s.animated)
}

// ReadCompanyAgain is for when another texture may have changed.
func (v *Viewer) ReadCompanyAgain() {
	for _, r := range v.readers {
		r.slot.Cancel()
		r.askedMaps, r.askedSprites = false, false
	}
	v.update()
}
