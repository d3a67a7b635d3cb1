// Package surface describes a texture and does all size arithmetic.
//
// Every texture, whatever file it came from, becomes a Surface: untiled, unpadded
// and still compressed bytes in DDS order, with straight alpha.
package surface

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"iter"
	"slices"

	"texsmith/internal/memory"
)

// Palette gives the colour of each slot of an indexed surface.
type Palette []color.NRGBA

// PaletteOf makes a palette from RGBA bytes.
func PaletteOf(rgba []byte) (palette Palette) {
	for c := range slices.Chunk(rgba, 4) {
		palette = append(palette, color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
	}
	return palette
}

// RGBA is the reverse of PaletteOf.
func (p Palette) RGBA() (rgba []byte) {
	for _, c := range p {
		rgba = append(rgba, c.R, c.G, c.B, c.A)
	}
	return rgba
}

// Opaque reports whether every colour is.
func (p Palette) Opaque() bool {
	return !slices.ContainsFunc(p, func(c color.NRGBA) bool { return c.A != 255 })
}

// Surface is a texture's pixels: for each layer, each face; for each face, each mip; for each mip, each slice.
// Once handed on it is not written to again, so goroutines may share it.
type Surface struct {
	Desc
	Data     []byte
	Palettes []Palette // at least one where the format is indexed
	// SolidSlotZero says that slot 0 has the alpha that its palette gives it, as in an
	// artist's indexed file. In a sprite sheet it is always transparent.
	SolidSlotZero bool
	// SRGB says that its DDS has the graphics card make the colours linear. It changes no value here.
	SRGB bool
	// StatesSRGB is set if its file's header could say either. FlippedSRGB is set if SRGB is not as in the texture's
	// original file. Whatever keeps the surface must then keep that too.
	StatesSRGB, FlippedSRGB bool
	// XInAlpha says that its file declares a normal map with X in alpha, as Doom 3's RXGB does.
	XInAlpha bool
	// Tone applies whenever the pixels go from a float format to another, or the other way.
	Tone Tone
	// Profile is the ICC profile that its file carries, or nil. It changes no value here.
	Profile []byte
	// JPEG, unless nil, is the file that Data was decoded from. Encoding those pixels
	// again would lose more detail, so whatever keeps the surface keeps that in their place.
	JPEG []byte
	// Slots, unless nil, are how an indexed picture file holds the pixels, which Data has as RGB or RGBA.
	Slots *Slots
}

// Slots are a flat picture's pixels as indexes into a palette. A game may treat two slots of one colour differently.
// Where they disagree with the surface's colours, the colours count.
type Slots struct {
	Palette Palette
	Data    []byte
	// Pinned is set if the colours alone would get other slots in the texture's original file.
	// Whatever keeps the surface must then keep these too.
	Pinned bool
}

// PinnedSlots returns the slots if they are pinned, and otherwise nil.
func (s *Surface) PinnedSlots() *Slots {
	if s.Slots == nil || !s.Slots.Pinned {
		return nil
	}
	return s.Slots
}

// New returns a surface of zero bytes. They may pass MaxBytes, so that any valid texture can be decoded to floats.
func New(d Desc) (*Surface, error) {
	if err := d.validateShape(); err != nil {
		return nil, err
	}
	return &Surface{Desc: d, Data: memory.Make[byte](d.Bytes())}, nil
}

// Wrap returns a surface that shares data, which must have exactly the described size.
func Wrap(d Desc, data []byte) (*Surface, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	if len(data) != d.Bytes() {
		return nil, fmt.Errorf("%s takes %d bytes, but there are %d", d, d.Bytes(), len(data))
	}
	return &Surface{Desc: d, Data: data}, nil
}

// Tagged returns a copy of s, sharing its bytes, with what the file of another surface says about its values.
func (s *Surface) Tagged(like *Surface) *Surface {
	tagged := *s
	tagged.SRGB, tagged.XInAlpha, tagged.Profile = like.SRGB, like.XInAlpha && s.Format == like.Format, like.Profile
	tagged.FlippedSRGB = like.FlippedSRGB
	return &tagged
}

// WithSRGB returns s with that flag, sharing its bytes.
func (s *Surface) WithSRGB(on bool) *Surface {
	marked := *s
	marked.SRGB, marked.FlippedSRGB = on, s.FlippedSRGB != (on != s.SRGB)
	return &marked
}

// VersionOf is Tagged for a stored version of an original, whose sRGB flag it may have flipped.
func (s *Surface) VersionOf(original *Surface) *Surface {
	return s.Tagged(original).WithSRGB(original.SRGB != s.FlippedSRGB)
}

// Toned returns s with a tone, sharing its bytes.
func (s *Surface) Toned(tone Tone) *Surface {
	if s.Tone == tone {
		return s
	}
	toned := *s
	toned.Tone = tone
	return &toned
}

// Equal reports whether both have the same description, bytes and slots. Palettes do not count.
// A surface without Slots stands for one with slots that are not pinned.
func (s *Surface) Equal(other *Surface) bool {
	if s.Desc != other.Desc || s.FlippedSRGB != other.FlippedSRGB || !bytes.Equal(s.Data, other.Data) {
		return false
	}
	if s.Slots == nil || other.Slots == nil {
		return s.PinnedSlots() == nil && other.PinnedSlots() == nil
	}
	return bytes.Equal(s.Slots.Data, other.Slots.Data)
}

// Plane names one picture of a texture.
type Plane struct {
	Layer int
	Face  Face
	Mip   int
	Slice int
}

// Check reports why the texture has no such plane.
func (d Desc) Check(p Plane) error {
	if p.Layer < 0 || p.Layer >= d.Layers() {
		return fmt.Errorf("there is no layer %d: they run from 0 to %d", p.Layer, d.Layers()-1)
	}
	if int(p.Face) >= d.Faces() {
		return fmt.Errorf("a %s texture has no face %s", d.Kind, p.Face)
	}
	if p.Mip < 0 || p.Mip >= d.Mips {
		return fmt.Errorf("there is no mip %d: they run from 0 to %d", p.Mip, d.Mips-1)
	}
	if _, _, depth := d.Level(p.Mip); p.Slice < 0 || p.Slice >= depth {
		return fmt.Errorf("there is no slice %d: they run from 0 to %d", p.Slice, depth-1)
	}
	return nil
}

// Planes yields every plane in the order in which they are stored.
func (d Desc) Planes() iter.Seq[Plane] {
	return func(yield func(Plane) bool) {
		for chain := range d.Layers() * d.Faces() {
			for mip := range d.Mips {
				_, _, depth := d.Level(mip)
				for slice := range depth {
					if !yield(Plane{chain / d.Faces(), Face(chain % d.Faces()), mip, slice}) {
						return
					}
				}
			}
		}
	}
}

// start returns where the mip begins that a plane is in.
func (d Desc) start(p Plane) int {
	return (p.Layer*d.Faces()+int(p.Face))*d.bytesAbove(d.Mips) + d.bytesAbove(p.Mip)
}

// LevelData returns the bytes of one face's mip in the first layer, with all its slices.
func (s *Surface) LevelData(face Face, mip int) []byte {
	start := s.start(Plane{Face: face, Mip: mip})
	end := start + s.LevelBytes(mip)
	return s.Data[start:end:end]
}

// PlaneData returns the bytes of a plane that Check accepts.
func (s *Surface) PlaneData(p Plane) []byte {
	width, height, _ := s.Level(p.Mip)
	size := s.Format.PlaneBytes(width, height)
	return s.Data[s.start(p)+p.Slice*size:][:size:size]
}

// Layer returns one layer of an array as a texture of its own, sharing the bytes. Any other texture is its own layer 0.
func (s *Surface) Layer(number int) *Surface {
	if s.Array == 0 {
		return s
	}
	layer := *s
	layer.Array = 0
	size := layer.Bytes()
	layer.Data = s.Data[number*size:][:size:size]
	return &layer
}

// Chain returns one face's mips from first down as a texture of its own, sharing the bytes.
// A cube's face comes back flat. Of an array it is the first layer's.
func (s *Surface) Chain(face Face, first int) *Surface {
	chain := *s
	chain.Desc = s.From(first).Single()
	if s.Kind == Cube {
		chain.Kind = Flat
	}
	size := chain.Bytes()
	chain.Data = s.Data[s.start(Plane{Face: face, Mip: first}):][:size:size]
	return &chain
}

// Picture returns a plane that Check accepts as a flat texture of one mip, sharing the bytes.
func (s *Surface) Picture(p Plane) *Surface {
	picture := *s
	width, height, _ := s.Level(p.Mip)
	picture.Desc, picture.Data = FlatDesc(s.Format, width, height), s.PlaneData(p)
	return &picture
}

// Crop returns the whole blocks that cover an area inside a plane as a picture, and where they start. It may share the bytes.
func (s *Surface) Crop(p Plane, area image.Rectangle) (part *Surface, origin image.Point) {
	format, first := s.Format, area.Min.Div(s.Format.BlockEdge())
	part, origin = s.Picture(p), first.Mul(format.BlockEdge())
	stride := format.RowBytes(part.Width)
	part.Width, part.Height = area.Max.X-origin.X, area.Max.Y-origin.Y
	data, rowBytes := part.Data[first.Y*stride+first.X*format.BlockBytes():], format.RowBytes(part.Width)
	if rowBytes == stride {
		part.Data = data[:part.Bytes()]
		return part, origin
	}
	part.Data = make([]byte, 0, part.Bytes())
	for row := range format.Blocks(part.Height) {
		part.Data = append(part.Data, data[row*stride:][:rowBytes]...)
	}
	return part, origin
}

// EndsWith reports whether tail is the surface's smallest levels, or all of them.
func (s *Surface) EndsWith(tail *Surface) bool {
	skipped := s.Mips - tail.Mips
	if skipped < 0 || s.From(skipped) != tail.Desc {
		return false
	}
	for p := range tail.Planes() {
		if !bytes.Equal(s.PlaneData(Plane{p.Layer, p.Face, skipped + p.Mip, p.Slice}), tail.PlaneData(p)) {
			return false
		}
	}
	return true
}
