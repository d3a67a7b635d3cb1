package inspect

import (
	"math/bits"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/sprite"
	"texsmith/codec/surface"
	"texsmith/codec/usage"
	"texsmith/ui/internal/render"
)

// Selection is the part of the subject that is being looked at.
type Selection struct {
	// Layer, Face or Slice is set while one is shown alone. All are nil for the whole texture.
	Layer *int
	Face  *surface.Face
	Slice *int // among the slices of Mip
	// Channel is the stored one that is shown alone, if any.
	Channel pixel.Channel
	// Mip counts from the top of Subject.Current; the user sees it with FirstMip added.
	Mip int
	// Look has no levels, which are only for looking.
	Look pixel.Look
	// Slots are those that the user has picked in a sprite sheet's palette.
	Slots Slots
	// Original is set while the view is flipped to Subject.Original.
	Original bool
	// Animation is the one that is shown, or nil.
	Animation *sprite.Animation
	// Lit is set while the texture is shown on the shape LitOn.
	Lit   bool
	LitOn render.Shape
	// LooksUp is set while a colour lookup table is shown by what it does.
	LooksUp bool
}

// PartName returns "Face +X", "Slice 3", "Layer 2", "Red", or "" for the whole texture.
func (s Selection) PartName() string {
	var names []string
	if s.Layer != nil {
		names = append(names, "Layer "+strconv.Itoa(*s.Layer))
	}
	if s.Face != nil {
		names = append(names, "Face "+faceName(*s.Face))
	}
	if s.Slice != nil {
		names = append(names, "Slice "+strconv.Itoa(*s.Slice))
	}
	if s.Channel != pixel.AllChannels {
		names = append(names, channelNames[s.Channel-pixel.Red])
	}
	return strings.Join(names, ", ")
}

// Picture returns the selection as an export takes it.
func (s Selection) Picture() picture.Selection {
	return picture.Selection{Mip: s.Mip, Layer: s.Layer, Face: s.Face, Slice: s.Slice, Channel: s.Channel, Look: s.Look}
}

// Selection returns what Replace and Export should act on. It is always a part of the version that is shown.
func (v *Viewer) Selection() Selection {
	current := v.shown()
	if current == nil {
		return Selection{}
	}
	plane := v.plane(current, v.mip)
	if v.showsAllMips() || v.showsLit() {
		plane = v.plane(current, 0)
	}
	selection := v.selectionOf(plane)
	if v.mode != aloneMode {
		selection.Face, selection.Slice, selection.Slots = nil, nil, v.picked
	}
	if v.showsAllLayers() {
		selection.Layer = nil
	}
	return selection
}

// SelectionAt returns the layer, face, slice or channel under a position in the window, as a drop gives it.
// Off the pictures, and on one that is none of those, it returns Selection and false.
func (v *Viewer) SelectionAt(absolute fyne.Position) (selection Selection, onPart bool) {
	i, _, ok := v.stage.hit(absolute.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(v.stage)))
	if ok && v.stage.shown.cells[i].channels != 0 {
		selection = v.Selection()
		selection.Channel = v.storedChannel(v.stage.shown.cells[i].channels)
		return selection, selection.Channel != pixel.AllChannels
	}
	if !ok || v.is(surface.Flat) && v.desc().Array == 0 {
		return v.Selection(), false
	}
	key := v.stage.shown.cells[i].key
	if key.recipe != wholePlane || v.shown().Check(key.plane) != nil {
		return v.Selection(), false
	}
	return v.selectionOf(key.plane), true
}

func (v *Viewer) selectionOf(plane surface.Plane) Selection {
	selection := Selection{Mip: plane.Mip, Look: lookFor(v.shown(), v.look), Original: v.original}
	selection.Look.Levels, selection.Animation, selection.LooksUp = pixel.Levels{}, v.animation(), v.mode == lookupMode
	selection.Lit, selection.LitOn = v.showsLit(), v.litOn
	if !v.showsChannels() && !v.showsLit() {
		selection.Channel = v.storedChannel(v.view.channels & v.channels())
	}
	if v.shown().Array > 0 {
		selection.Layer = &plane.Layer
	}
	switch v.subject.Current.Kind {
	case surface.Cube:
		selection.Face = &plane.Face
	case surface.Volume:
		selection.Slice = &plane.Slice
	}
	return selection
}

// storedChannel returns where the texture keeps the one channel that is shown, or AllChannels if there is no such place.
func (s *state) storedChannel(shown render.Channels) pixel.Channel {
	channel := pixel.Red + pixel.Channel(bits.TrailingZeros8(uint8(shown)))
	switch packing := s.packing(); {
	case bits.OnesCount8(uint8(shown)) != 1, packing != 0 && channel == pixel.Blue:
		return pixel.AllChannels
	case packing == usage.AG && channel == pixel.Red:
		return pixel.Alpha
	case !channel.IsIn(s.desc().Format):
		return pixel.AllChannels
	}
	return channel
}
