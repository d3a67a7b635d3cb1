package picture

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/tiff"

	"texsmith/codec/dds"
	"texsmith/codec/internal/layout"
	"texsmith/codec/internal/packing"
	"texsmith/codec/internal/quickpng"
	"texsmith/codec/pixel"
	"texsmith/codec/surface"
	"texsmith/internal/collect"
	"texsmith/internal/filetype"
)

// Selection is the part of a texture to write. The zero value is all that the file can hold.
type Selection struct {
	Mip   int // a DDS also gets the mips below it
	Face  *surface.Face
	Slice *int
	Look  pixel.Look
	// KeepFormat stops the widening of a format that DDS has and common tools lack,
	// for a user who asked for that very format.
	KeepFormat bool
	// Bleed hides the colours of the faces' edges in a cross's blank cells. An upscaler would draw black ones into the faces.
	Bleed bool
	// AlphaChannel gives a PNG an alpha channel if the texture has one, even where all is opaque. Importing the file
	// then brings that alpha back, whereas one without the channel leaves a texture's alpha as it is.
	AlphaChannel bool
}

// Write picks the kind of file by its extension, such as ".png", in any letter case.
func Write(w io.Writer, extension string, s *surface.Surface, sel Selection) error {
	write := codecs[filetype.ByName("."+extension)].write
	if write == nil {
		_, written := filetype.Extensions()
		return fmt.Errorf("a file ending in %q cannot be written: use one of %s", extension, strings.Join(written, ", "))
	}
	part, err := sel.of(s)
	if err != nil {
		return err
	}
	return write(w, part, sel)
}

// Image returns what Write would put in a PNG, as RGBA.
func Image(s *surface.Surface, sel Selection) (*image.NRGBA, error) {
	part, err := sel.of(s)
	if err != nil {
		return nil, err
	}
	return sel.flatten(part)
}

// flattened makes a writer of an encoder that takes one image.
func flattened(encode func(io.Writer, *image.NRGBA) error) func(io.Writer, *surface.Surface, Selection) error {
	return func(w io.Writer, part *surface.Surface, sel Selection) error {
		img, err := sel.flatten(part)
		if err != nil {
			return err
		}
		return encode(w, img)
	}
}

func (sel Selection) flatten(part *surface.Surface) (*image.NRGBA, error) {
	img, err := pixel.Flatten(part, 0, sel.Look)
	if err == nil && sel.Bleed && part.Kind == surface.Cube {
		layout.Bleed(img)
	}
	return img, err
}

func writeTIFF(w io.Writer, img *image.NRGBA) error {
	return tiff.Encode(w, img, &tiff.Options{Compression: tiff.Deflate})
}

// of returns the selected part as a texture of its own.
func (sel Selection) of(s *surface.Surface) (*surface.Surface, error) {
	p := surface.Plane{Mip: sel.Mip}
	if sel.Face != nil {
		if p.Face = *sel.Face; s.Kind != surface.Cube {
			return nil, fmt.Errorf("a %s texture has no faces", s.Kind)
		}
	}
	if sel.Slice != nil {
		if p.Slice = *sel.Slice; s.Kind == surface.Cube {
			return nil, errors.New("a cube texture has no slices")
		}
	}
	if err := s.Check(p); err != nil {
		return nil, err
	}
	switch {
	case sel.Slice != nil && s.Kind == surface.Volume:
		return s.Picture(p), nil
	case sel.Face != nil || s.Kind != surface.Cube:
		return s.Chain(p.Face, p.Mip), nil
	case sel.Mip == 0:
		return s, nil
	}
	cube := *s
	cube.Desc, cube.Data = s.From(p.Mip), nil
	for face := range surface.Face(s.Faces()) {
		cube.Data = append(cube.Data, s.Chain(face, p.Mip).Data...)
	}
	return &cube, nil
}

// writePNG writes one mip with straight alpha: a whole cube as a cross, a whole volume as a
// strip, and a sprite sheet or an indexed picture file as an indexed PNG.
func writePNG(w io.Writer, part *surface.Surface, sel Selection) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if part.Format.Indexed() && part.Kind == surface.Flat {
		img, err := paletted(part, sel.Look)
		if err != nil {
			return err
		}
		return encoder.Encode(w, img)
	}
	img, err := sel.flatten(part)
	if err != nil {
		return err
	}
	if indexed, ok := slotsOf(part, img); ok {
		palette := collect.Map(indexed.Palette, func(c color.NRGBA) color.Color { return c })
		return encoder.Encode(w, &image.Paletted{Pix: indexed.Slots, Stride: part.Width, Rect: img.Rect, Palette: palette})
	}
	if sel.AlphaChannel && part.Format.HasAlpha() && part.Format != surface.BC1 {
		return quickpng.EncodeRGBA(w, img)
	}
	return quickpng.Encode(w, img)
}

// slotsOf returns the image of an indexed picture file in that file's slots.
func slotsOf(part *surface.Surface, img *image.NRGBA) (_ packing.Indexed, ok bool) {
	if part.Slots == nil {
		return packing.Indexed{}, false
	}
	return packing.Indexed{}.Or(part).Repaint(img.Pix, 256)
}

// paletted gives the image a colour for every slot that it uses, or that an artist may use.
func paletted(s *surface.Surface, look pixel.Look) (*image.Paletted, error) {
	everySlot := *s
	everySlot.Desc, everySlot.Data = surface.FlatDesc(surface.P8, 256, 1), make([]byte, 256)
	for slot := range everySlot.Data {
		everySlot.Data[slot] = byte(slot)
	}
	colours, err := pixel.Decode(&everySlot, surface.Plane{}, look)
	if err != nil {
		return nil, err
	}
	img := &image.Paletted{Pix: s.LevelData(0, 0), Stride: s.Width, Rect: image.Rect(0, 0, s.Width, s.Height)}
	count := min(len(s.Palettes[look.Palette]), s.Format.Slots())
	for slot := range max(count, int(slices.Max(img.Pix))+1) {
		img.Palette = append(img.Palette, colours.NRGBAAt(slot, 0))
	}
	return img, nil
}

// writeDDS writes the stored bytes with their mips, faces and slices. An 8-bit or narrower
// format that DDS, DirectXTex or Pillow lacks goes out as L8, BGR or BGRA, which loses nothing.
func writeDDS(w io.Writer, part *surface.Surface, sel Selection) (err error) {
	rare := slices.Contains([]surface.Format{surface.A8, surface.B5G6R5, surface.B5G5R5A1}, part.Format)
	switch {
	case part.Format == surface.B8:
		part, err = pixel.Convert(part, surface.L8, sel.Look)
	case part.Format == surface.RGB:
		part, err = pixel.Convert(part, surface.BGR, sel.Look)
	case !dds.Holds(part.Format) || rare && !sel.KeepFormat:
		part, err = pixel.Convert(part, surface.BGRA, sel.Look)
	}
	if err != nil {
		return err
	}
	return dds.Encode(w, part)
}
