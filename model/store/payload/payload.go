// Package payload converts between a surface and the bytes that an edit, draft, layer or mod stores for it.
// These are its mip levels or, if the pixels came from a JPEG, the JPEG file. Pinned slots follow the levels, with their palette.
// So does one byte, 1, for a flipped sRGB flag.
package payload

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image/jpeg"
	"slices"

	"texsmith/codec/archive"
	"texsmith/codec/dds"
	"texsmith/codec/picture"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
)

// Of returns the bytes to store for a surface.
func Of(s *surface.Surface) (data []byte, isJPEG bool) {
	if s.JPEG != nil {
		return s.JPEG, true
	}
	if slots := s.PinnedSlots(); slots != nil {
		return slices.Concat(s.Data, slots.Data, slots.Palette.RGBA()), false
	}
	if s.FlippedSRGB {
		return append(slices.Clip(s.Data), 1), false
	}
	return s.Data, false
}

// Fits reports whether that many stored bytes can be the levels that d describes, with all that may follow them.
func Fits(d surface.Desc, size int) bool {
	return size == d.Bytes() || hasFlip(d, size) || hasSlots(d, size)
}

func hasFlip(d surface.Desc, size int) bool { return size == d.Bytes()+1 && dds.Holds(d) }

// hasSlots reports whether that many stored bytes are the pixels that d describes together with their slots.
func hasSlots(d surface.Desc, size int) bool {
	palette := size - d.Bytes() - d.Pixels()
	return (d.Format == surface.RGB || d.Format == surface.RGBA) && d == surface.FlatDesc(d.Format, d.Width, d.Height) &&
		palette > 0 && palette <= 4*256 && palette%4 == 0
}

// Hash returns the SHA-256 of a surface's stored bytes, in hex.
func Hash(s *surface.Surface) string {
	data, _ := Of(s)
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// MaxJPEG returns an upper bound on the size of a JPEG described by d, even one of pure noise.
func MaxJPEG(d surface.Desc) int { return 2*d.Bytes() + 1<<20 }

// Surface is the reverse of Of. The result shares memory with data.
func Surface(d surface.Desc, data []byte, isJPEG bool) (*surface.Surface, error) {
	if !isJPEG && d.Validate() == nil && hasSlots(d, len(data)) {
		slots, palette := data[d.Bytes():][:d.Pixels()], surface.PaletteOf(data[d.Bytes()+d.Pixels():])
		return &surface.Surface{Desc: d, Data: data[:d.Bytes()], Slots: &surface.Slots{Palette: palette, Data: slots, Pinned: true}}, nil
	}
	if !isJPEG && d.Validate() == nil && hasFlip(d, len(data)) && data[d.Bytes()] == 1 {
		return &surface.Surface{Desc: d, Data: data[:d.Bytes()], FlippedSRGB: true}, nil
	}
	if !isJPEG {
		return surface.Wrap(d, data)
	}
	other := fmt.Errorf("its JPEG is not %s", d)
	if config, err := jpeg.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != d.Width || config.Height != d.Height {
		return nil, other
	}
	s, err := picture.DecodeNarrow(data)
	if err == nil {
		s, err = pixel.Convert(s, d.Format, pixel.Look{})
	}
	if err != nil {
		return nil, err
	}
	s.JPEG = data
	if s.Desc != d {
		return nil, other
	}
	return s, nil
}

// Spooled is a surface whose bytes are in a spool, so that many surfaces take little memory.
type Spooled struct {
	Desc   surface.Desc
	Data   archive.Blob
	IsJPEG bool
	Hash   string

	bare surface.Surface // without its pixels
	// palette and slots are those that Data lacks because they are not pinned.
	palette surface.Palette
	slots   archive.Blob
}

// Spool puts a surface's bytes into a spool.
func Spool(spool *archive.Spool, s *surface.Surface) (p Spooled, err error) {
	data, isJPEG := Of(s)
	p = Spooled{Desc: s.Desc, IsJPEG: isJPEG, Hash: Hash(s), bare: *s}
	p.bare.Data, p.bare.JPEG, p.bare.Slots = nil, nil, nil
	if p.Data, err = spool.Keep(archive.Bytes(data)); err == nil && s.Slots != nil && !s.Slots.Pinned {
		p.palette = s.Slots.Palette
		p.slots, err = spool.Keep(archive.Bytes(s.Slots.Data))
	}
	return p, err
}

// Surface reads the surface back.
func (p *Spooled) Surface() (*surface.Surface, error) {
	data, err := p.Data.Bytes()
	if err != nil {
		return nil, err
	}
	s, err := Surface(p.Desc, data, p.IsJPEG)
	if err != nil {
		return nil, err
	}
	if p.palette != nil {
		s.Slots = &surface.Slots{Palette: p.palette}
		if s.Slots.Data, err = p.slots.Bytes(); err != nil {
			return nil, err
		}
	}
	s.Palettes, s.Tone = p.bare.Palettes, p.bare.Tone
	return s.Tagged(&p.bare), nil
}
